{{ config(enabled=has_study('options')) }}

with first_legs as (
    select
        position_id,
        list_filter(legs, lambda leg: leg.is_call)[1] as call_leg,
        list_filter(legs, lambda leg: not leg.is_call)[1] as put_leg
    from {{ ref('positions') }}
),

days as (
    select
        trade_id,
        position_id,
        unnest(range(signal_bar, entry_bar + 1))::integer as bar
    from {{ ref('selections') }}
),

-- The ledger is by far the larger, so it is read once for the two sessions that each trade needs.
marks as materialized (
    select
        days.trade_id,
        ledger.*
    from {{ ref('ledger') }} as ledger
    inner join days on ledger.position_id = days.position_id and ledger.bar = days.bar
)

select
    selections.* exclude (choice_id, root, call_delta, put_delta),
    structures.instrument_id,
    structures.structure,
    nullif(selections.root, '') as root,
    coalesce(first_legs.call_leg.strike, first_legs.put_leg.strike) as strike,
    first_legs.call_leg.strike as call_strike,
    first_legs.put_leg.strike as put_strike,
    first_legs.call_leg.strike_id as call_strike_id,
    first_legs.put_leg.strike_id as put_strike_id,
    (selections.expiration - selections.timestamp)::integer as dte_calendar,
    implied.iv_atm,
    implied.iv_atm - realised.realised_vol as vrp,
    2 * signal.half_spread / nullif(abs(signal.mid), 0) as signal_spread,
    signal.spot as signal_spot,
    entry_session.timestamp as entry_date,
    entry.mid as entry_mid,
    entry.half_spread as entry_half_spread,
    entry.delta as entry_delta,
    entry.spot as entry_spot,
    settlements.price as settlement_close
from {{ ref('selections') }} as selections
anti join {{ ref('frozen_sessions') }} as frozen
    on selections.symbol = frozen.symbol and selections.signal_bar = frozen.bar
inner join {{ source('input', 'structures') }} as structures
    on selections.structure_id = structures.structure_id
inner join first_legs on selections.position_id = first_legs.position_id
inner join {{ ref('sessions') }} as entry_session on selections.entry_bar = entry_session.bar
left join marks as signal
    on selections.trade_id = signal.trade_id and selections.signal_bar = signal.bar
left join
    marks as entry
    on selections.trade_id = entry.trade_id and selections.entry_bar = entry.bar
left join
    {{ ref('settlements') }} as settlements
    on selections.position_id = settlements.position_id
left join {{ ref('signal_volatilities') }} as implied on selections.trade_id = implied.trade_id
left join {{ ref('realised_volatility') }} as realised
    on selections.symbol = realised.symbol and selections.signal_bar = realised.bar
