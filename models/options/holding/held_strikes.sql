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
    max(positions.last_session) as last_session
from {{ ref('trade_legs') }} as legs
inner join {{ ref('positions') }} as positions on legs.trade_id = positions.position_id
group by legs.strike_id, legs.symbol, legs.root, legs.expiration, legs.strike
