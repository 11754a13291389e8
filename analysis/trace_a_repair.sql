-- Each day of a trade on which a mark was repaired: as given, as used, and the verdict behind it.
-- To follow your own, filter on its symbol and signal timestamp.
select
    ledger.symbol,
    ledger.timestamp,
    ledger.session,
    faults.kind,
    faults.action,
    faults.strike,
    faults.right,
    faults.bid_as_given,
    faults.ask_as_given,
    faults.low,
    faults.high,
    ledger.mid_as_given,
    ledger.mid,
    ledger.spot_as_given,
    ledger.spot
from data_faults as faults
inner join trade_ledger as ledger
    on faults.symbol = ledger.symbol and faults.timestamp = ledger.session
where
    (faults.action = 'replaced' and ledger.spot <> ledger.spot_as_given)
    or (ledger.trade_id, faults.strike_id, faults.right) in (
        select (legs.trade_id, legs.strike_id, legs.right) from trade_legs as legs
    )
order by ledger.symbol, ledger.session, ledger.timestamp
