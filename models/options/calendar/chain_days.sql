{{ config(enabled=has_study('options')) }}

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
    dropped.symbol is not null as is_dropped,
    lag(sessions.bar ignore nulls) over history as previous_bar,
    lag(case when sessions.bar is not null then days.lowest_spot end ignore nulls) over history
        as previous_spot
from days
left join {{ ref('sessions') }} as sessions on days.timestamp = sessions.timestamp
left join {{ ref('dropped_symbols') }} as dropped
    on days.symbol = dropped.symbol and dropped.input = 'chain'
window history as (partition by days.symbol order by days.timestamp)
