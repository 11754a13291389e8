{{ config(materialized='view') }}

with studies as (
    {% if has_study('options') %}
        -- A window spans as many periods as there are signals from its own to its last session.
        select
            labels.*,
            labels.trade_id as row_id,
            labels.timestamp as decision_date,
            null::double as size,
            opens.period,
            closes.period - opens.period + 1 as n_periods
        from {{ ref('option_labels') }} as labels
        inner join {{ source('input', 'label_definitions') }} as definitions
            on labels.label = definitions.label
        left join {{ ref('signal_days') }} as opens
            on definitions.form = opens.form and labels.bar = opens.bar
        left join {{ ref('signal_days') }} as closes
            on definitions.form = closes.form and labels.bar + labels.window_length - 1 = closes.bar
    {% endif %}
    {% if has_study('options') and has_study('firms') %} union all by name {% endif %}
    {% if has_study('firms') %}
        select * from {{ ref('firm_labels') }}
    {% endif %}
)

select
    label,
    row_id,
    timestamp,
    symbol,
    bar,
    window_length,
    period,
    n_periods,
    value,
    missing_cause,
    label_end,
    scheduled_end,
    exit_reason::{{ exit_reasons() }} as exit_reason,
    decision_date,
    size,
    baseline_signal
from studies
