{{ config(enabled=has_study('options')) }}

select
    'chain' as input,
    timestamp,
    bar,
    is_dropped,
    sum(n_rows)::bigint as n_rows
from {{ ref('chain_days') }}
group by all

union all

select
    'bars' as input,
    bars.timestamp,
    sessions.bar,
    dropped.symbol is not null as is_dropped,
    count(*) as n_rows
from {{ ref('stg_bars') }} as bars
left join {{ ref('sessions') }} as sessions on bars.timestamp = sessions.timestamp
left join {{ ref('dropped_symbols') }} as dropped
    on bars.symbol = dropped.symbol and dropped.input = 'chain'
group by all
