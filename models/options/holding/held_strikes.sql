{{ config(enabled=has_study('options')) }}

select
    legs.strike_id,
    legs.symbol,
    legs.root,
    legs.expiration,
    legs.strike,
    bool_or(legs.is_call) as holds_call,
    bool_or(not legs.is_call) as holds_put,
    min(first_session.timestamp) as first_session,
    max(last_session.timestamp) as last_session
from {{ ref('trade_legs') }} as legs
inner join {{ ref('positions') }} as positions on legs.trade_id = positions.position_id
inner join {{ ref('sessions') }} as first_session on positions.first_bar = first_session.bar
inner join {{ ref('sessions') }} as last_session on positions.last_bar = last_session.bar
group by legs.strike_id, legs.symbol, legs.root, legs.expiration, legs.strike
