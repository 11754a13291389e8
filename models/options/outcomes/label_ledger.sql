{{ config(enabled=has_study('options'), materialized='view') }}

select
    labels.label,
    labels.trade_id,
    labels.option_pnl / labels.divisor as option_return,
    labels.hedge_pnl / labels.divisor as hedge_return,
    labels.dividend_pnl / labels.divisor as dividend_return,
    labels.interest / labels.divisor as interest_return,
    -definitions.spread_paid * labels.half_spreads / labels.divisor as spread_cost,
    -labels.commissions / labels.divisor as commission_cost,
    -labels.hedge_cost / labels.divisor as hedge_cost,
    labels.value
from {{ ref('option_labels') }} as labels
inner join {{ source('input', 'label_definitions') }} as definitions
    on labels.label = definitions.label
where labels.value is not null
