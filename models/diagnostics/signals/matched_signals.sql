{{ config(materialized='view') }}

select
    latest.signal_id,
    decisions.label,
    latest.symbol,
    decisions.period,
    latest.signal_value
from {{ ref('latest_signals') }} as latest
inner join {{ ref('label_decisions') }} as decisions
    using (previous_decision, decision_date, first_key, last_key)
where decisions.label in (select label from {{ ref('signal_labels') }})
