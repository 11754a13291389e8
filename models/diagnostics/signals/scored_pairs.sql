{{ config(materialized='ephemeral') }}

select
    0 as signal_id,
    label,
    bar,
    timestamp,
    baseline_signal as signal_value,
    value
from {{ ref('development') }}
where baseline_signal is not null

union all

select
    signals.signal_id,
    development.label,
    development.bar,
    development.timestamp,
    signals.signal_value,
    development.value
from {{ ref('development') }} as development
inner join {{ ref('stg_signals') }} as signals
    on development.timestamp = signals.timestamp and development.symbol = signals.symbol
