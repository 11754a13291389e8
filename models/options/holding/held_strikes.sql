{{ config(enabled=has_study('options'), meta={'rows_span': ['watched_from', 'watched_until']}) }}

with strikes as (
    select
        legs.strike_id,
        legs.symbol,
        legs.root,
        legs.expiration,
        legs.strike,
        bool_or(legs.is_call) as holds_call,
        bool_or(not legs.is_call) as holds_put,
        min(positions.first_session) as first_session,
        max(positions.last_session) as last_session,
        -- The checks also read the session before, and follow a trade that settles to its end.
        min(positions.day_before) as watched_from,
        max(if(
            structures.settles and setting('method') = 'corrected',
            positions.expiration,
            positions.last_session
        )) as watched_until
    from {{ ref('trade_legs') }} as legs
    inner join {{ ref('positions') }} as positions on legs.trade_id = positions.position_id
    inner join {{ source('input', 'structures') }} as structures
        on positions.structure_id = structures.structure_id
    group by legs.strike_id, legs.symbol, legs.root, legs.expiration, legs.strike
),

reached as (
    select
        *,
        max(last_session) over history as held_until,
        lead(watched_from) over history as next_from
    from strikes
    window history as (
        partition by symbol order by watched_from, strike_id rows unbounded preceding
    )
)

-- While another strike is held, that one vouches for the stock price, so this one is not read.
select
    * exclude (held_until, next_from),
    least(
        min(case when coalesce(next_from > held_until, true) then held_until + 1 end) over later,
        watched_until - if(isodow(watched_until) = 1, 3, 1)
    ) as last_watch_from
from reached
window later as (
    partition by symbol order by watched_from desc, strike_id desc rows unbounded preceding
)
