{{ config(enabled=has_study('firms')) }}

-- Counts and sums by month, straight from the staged panel, against those of the labels.
with panel as (
    select
        symbol,
        last_day(timestamp) as month,
        ret
    from {{ ref('stg_firms') }}
),

observed as (
    select
        panel.month,
        count(*) as n_rows,
        count(earned.ret) as n_values,
        sum(hash(panel.symbol)) filter (earned.ret is not null) as firms,
        sum(hash(panel.symbol, earned.ret)) filter (earned.ret is not null) as returns
    from panel
    left join panel as earned
        on
            panel.symbol = earned.symbol
            and last_day(panel.month + if(setting('return_timing') = 'same_month', 1, 0))
            = earned.month
    group by panel.month
),

labelled as (
    select
        label,
        last_day(timestamp) as month,
        count(*) as n_rows,
        count(value) as n_values,
        sum(hash(symbol)) filter (value is not null) as firms,
        sum(hash(symbol, value)) filter (value is not null) as returns
    from {{ ref('firm_labels') }}
    group by all
)

select
    definitions.label,
    observed.month
from observed
cross join {{ source('input', 'label_definitions') }} as definitions
left join labelled on definitions.label = labelled.label and observed.month = labelled.month
where
    definitions.study = 'firms'
    and (
        (observed.n_rows, observed.n_values, observed.firms)
        is distinct from (labelled.n_rows, labelled.n_values, labelled.firms)
        or definitions.label = 'fwd_ret_1m' and observed.returns is distinct from labelled.returns
    )
