{{ config(enabled=has_study('options'), materialized='view') }}

select
    feature_date,
    symbol,
    strike,
    expiration,
    holding_day,
    holding_date,
    call_delta,
    put_delta,
    call_delta + put_delta as instr_delta,
    underlying_price
from {{ ref('straddle_days') }}
