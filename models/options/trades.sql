{{ config(enabled=has_study('options')) }}

with next_restatements as (
    select
        selections.trade_id,
        min(restatements.bar) filter (restatements.reason is not null) as restated_bar,
        min(restatements.bar) filter (restatements.breaks_basis) as basis_break_bar
    from {{ ref('selections') }} as selections
    inner join {{ ref('restatements') }} as restatements
        on selections.symbol = restatements.symbol and selections.signal_bar < restatements.bar
    group by selections.trade_id
)

select
    selections.trade_id,
    selections.timestamp,
    selections.symbol,
    selections.instrument_id,
    selections.structure,
    nullif(selections.root, '') as root,
    selections.expiration,
    coalesce(selections.call_strike, selections.put_strike) as strike,
    selections.call_strike,
    selections.put_strike,
    selections.is_am_settled,
    (selections.expiration - selections.timestamp)::integer as dte_calendar,
    selections.iv_atm,
    selections.iv_atm - volatility.realised_vol as vrp,
    2 * {{ half_spread('signal') }} / signal.mid as signal_spread,
    signal.spot as signal_spot,
    entry_session.timestamp as entry_date,
    entry.mid as entry_mid,
    {{ half_spread('entry') }} as entry_half_spread,
    entry.delta as entry_delta,
    entry.spot as entry_spot,
    case when not selections.is_am_settled then settlement.close end as settlement_close,
    selections.position_id,
    selections.signal_bar,
    selections.expiry_bar,
    selections.last_quoted_bar,
    next_restatements.restated_bar,
    next_restatements.basis_break_bar
from {{ ref('selections') }} as selections
inner join {{ ref('sessions') }} as entry_session on selections.signal_bar + 1 = entry_session.bar
left join {{ ref('position_marks') }} as signal
    on selections.position_id = signal.position_id and selections.signal_bar = signal.bar
left join {{ ref('position_marks') }} as entry
    on selections.position_id = entry.position_id and entry_session.bar = entry.bar
left join {{ ref('closes') }} as settlement
    on selections.symbol = settlement.symbol and selections.expiry_bar = settlement.bar
left join {{ ref('realised_volatility') }} as volatility
    on selections.symbol = volatility.symbol and selections.signal_bar = volatility.bar
left join next_restatements on selections.trade_id = next_restatements.trade_id
