{{ config(enabled=has_study('options')) }}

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
    -- The checks also read the session before, and the last days of a trade that settles.
    min(positions.day_before) as watched_from,
    max(if(
        structures.settles and setting('method') = 'corrected',
        positions.expiration,
        positions.last_session
    )) as watched_until,
    watched_until - if(isodow(watched_until) = 1, 3, 1) as last_watch_from
from {{ ref('trade_legs') }} as legs
inner join {{ ref('positions') }} as positions on legs.trade_id = positions.position_id
inner join {{ source('input', 'structures') }} as structures
    on positions.structure_id = structures.structure_id
group by legs.strike_id, legs.symbol, legs.root, legs.expiration, legs.strike
