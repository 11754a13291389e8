{{ config(enabled=has_study('options')) }}

with positions as (
    select
        position_id,
        symbol,
        root,
        expiration,
        call_strike,
        put_strike,
        min(signal_bar) as first_bar,
        max(last_quoted_bar) as last_bar
    from {{ ref('selections') }}
    group by position_id, symbol, root, expiration, call_strike, put_strike
),

strikes as (
    select
        *,
        unnest(list_distinct([call_strike, put_strike])) as strike
    from positions
)

select
    dense_rank() over (
        order by strikes.symbol, strikes.expiration, strikes.strike, strikes.root
    )::integer as held_id,
    strikes.position_id,
    strikes.symbol,
    strikes.root,
    strikes.expiration,
    strikes.strike,
    strikes.strike is not distinct from strikes.call_strike as holds_call,
    strikes.strike is not distinct from strikes.put_strike as holds_put,
    coalesce(strikes.call_strike <> strikes.put_strike, false) as is_one_of_two,
    first_session.timestamp as first_session,
    last_session.timestamp as last_session
from strikes
inner join {{ ref('sessions') }} as first_session on strikes.first_bar = first_session.bar
inner join {{ ref('sessions') }} as last_session on strikes.last_bar = last_session.bar
