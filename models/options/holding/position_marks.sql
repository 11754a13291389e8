{{ config(enabled=has_study('options'), materialized='view') }}

with pairs as (
    select distinct
        position_id,
        call_strike_id,
        put_strike_id
    from {{ beside('trades') }}
)

select
    ledger.position_id,
    ledger.bar,
    calls.bid as call_bid,
    calls.ask as call_ask,
    puts.bid as put_bid,
    puts.ask as put_ask,
    ledger.mid,
    ledger.delta,
    ledger.is_delta_derived,
    ledger.spot,
    ledger.mid_as_given,
    ledger.spot_as_given,
    previous.delta as delta_carried,
    case when ledger.mid is not null then previous.delta * (ledger.spot - previous.spot) end
        as hedge_pnl
from {{ beside('ledger') }} as ledger
inner join pairs on ledger.position_id = pairs.position_id
inner join {{ beside('sessions') }} as sessions on ledger.bar = sessions.bar
left join {{ beside('ledger') }} as previous
    on ledger.position_id = previous.position_id and ledger.bar - 1 = previous.bar
left join {{ beside('contract_marks') }} as calls
    on
        pairs.call_strike_id = calls.strike_id
        and sessions.timestamp = calls.timestamp
        and calls.is_call
left join {{ beside('contract_marks') }} as puts
    on
        pairs.put_strike_id = puts.strike_id
        and sessions.timestamp = puts.timestamp
        and not puts.is_call
