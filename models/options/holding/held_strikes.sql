{{ config(enabled=has_study('options')) }}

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

-- The last session of each stretch over which some strike of the symbol is held.
stretch_ends as (
    select
        symbol,
        max(last_session) over history as last_session
    from strikes
    window history as (
        partition by symbol order by watched_from, strike_id rows unbounded preceding
    )
    qualify coalesce(lead(watched_from) over history > max(strikes.last_session) over history, true)
)

-- While another strike is held, that one vouches for the stock price, and this one need not be read.
select
    strikes.*,
    least(
        stretch_ends.last_session + 1,
        strikes.watched_until - if(isodow(strikes.watched_until) = 1, 3, 1)
    ) as last_watch_from
from strikes
asof inner join stretch_ends
    on strikes.symbol = stretch_ends.symbol and strikes.last_session <= stretch_ends.last_session
