{{ config(enabled=has_study('options')) }}

select
    days.*,
    sessions.bar,
    dropped.symbol is not null as is_dropped
from (
    select
        symbol,
        timestamp,
        count(*) as n_rows,
        min(case when setting('bars') is null then spot end) as lowest_spot,
        max(case when setting('bars') is null then spot end) as highest_spot
    from {{ ref('stg_chain') }}
    group by symbol, timestamp
) as days
left join {{ ref('sessions') }} as sessions on days.timestamp = sessions.timestamp
left join {{ ref('dropped_symbols') }} as dropped
    on days.symbol = dropped.symbol and dropped.input = 'chain'
