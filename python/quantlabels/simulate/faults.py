"""Faults of the kinds that vendors' files have, each planted in one name's data on one day."""

import pandas as pd

from quantlabels.simulate.market import Name

FAULTS = (
    *("absurd_ask", "impossible_quote", "after_hours_price", "frozen_day"),
    *("special_dividend", "adjusted_closes", "filler_volatility"),
)


def plant(name: Name, fault: str, session: int) -> Name:
    chain, bars = name.chain.reset_index(drop=True), name.bars.reset_index(drop=True)
    days = chain["date"].unique()
    is_today, is_later = chain["date"] == days[session], chain["date"] >= days[session]
    spot = chain.loc[is_today, "underlying_price"].iloc[0]
    # In each expiration, the call that was nearest the money the day before.
    before = chain[(chain["date"] == days[session - 1]) & (chain["call_put"] == "C")]
    nearest = before.loc[(before["strike"] - spot).abs().groupby(before["expiration"]).idxmin()]
    contracts = pd.MultiIndex.from_frame(chain[["expiration", "strike", "call_put"]])
    is_quote = is_today & contracts.isin(contracts[nearest.index])

    if fault == "absurd_ask":
        chain.loc[is_quote, "ask"] = 9999.99
    elif fault == "impossible_quote":
        chain.loc[is_quote, ["bid", "ask"]] += round(0.4 * spot, 2)
    elif fault == "after_hours_price":
        chain.loc[is_today, "underlying_price"] = round(1.08 * spot, 2)
    elif fault == "frozen_day":
        copy = chain[(chain["date"] == days[session - 1]) & (chain["expiration"] >= days[session])]
        chain = pd.concat([chain[~is_today], copy.assign(date=days[session])])
    elif fault == "special_dividend":
        cash = round(0.03 * spot, 1) + 0.03
        chain.loc[is_later, ["strike", "underlying_price"]] -= cash
        bars.loc[bars["timestamp"] >= days[session], "close"] -= cash
    elif fault == "adjusted_closes":
        bars.loc[bars["timestamp"].between(days[session - 15], days[session]), "close"] *= 0.97
    elif fault == "filler_volatility":
        chain.loc[is_today, "implied_vol"] = 0.00001
    return Name(chain, bars, name.event)
