{{ config(enabled=has_study('options'), materialized='incremental_scan') }}

with days as (
    select
        symbol,
        timestamp,
        count(*) as n_rows,
        min(spot) as lowest_spot,
        max(spot) as highest_spot
    from {{ ref('stg_chain') }}
    group by symbol, timestamp
)

select
    days.*,
    sessions.bar,
    dropped.symbol is not null as is_dropped
from days
left join {{ ref('sessions') }} as sessions on days.timestamp = sessions.timestamp
left join {{ ref('dropped_symbols') }} as dropped
    on days.symbol = dropped.symbol and dropped.input = 'chain'
