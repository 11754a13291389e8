{{ config(enabled=has_study('options')) }}

select
    days.*,
    sessions.bar,
    dropped.symbol is not null as is_dropped
from (
    select
        symbol,
        timestamp,
        sum(n_rows)::bigint as n_rows
    from {{ ref('listings') }}
    group by symbol, timestamp
) as days
left join {{ ref('sessions') }} as sessions on days.timestamp = sessions.timestamp
left join {{ ref('dropped_symbols') }} as dropped
    on days.symbol = dropped.symbol and dropped.input = 'chain'
