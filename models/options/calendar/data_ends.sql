{{ config(enabled=has_study('options'), materialized='ephemeral') }}

select
    max(bar) filter (input = 'chain') as last_quote_bar,
    max(bar) filter (input = if(setting('bars') is null, 'chain', 'bars')) as last_close_bar
from {{ ref('input_days') }}
