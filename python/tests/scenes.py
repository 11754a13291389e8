"""Inputs small enough to work out by hand."""

import datetime

import exchange_calendars
import pandas as pd

EXCHANGE = exchange_calendars.get_calendar("XNYS", "1990-01-01", "2035-12-31")
LABELS = ("ret_to_expiry", "fwd_ret_5d", "fwd_ret_10d", "fwd_ret_dh_5d", "fwd_ret_dh_10d")
FIRMS = {"return_timing": "paired", "holdout_start": "2016-01-01", "n_folds": 2}
LABEL = "fwd_ret_1m"


def sessions(first, last):
    return list(EXCHANGE.sessions_in_range(first, last).date)


class Scene:
    """One stock at its strike, with a call and a put at 1.90/2.10 and deltas 0.55 and -0.45.

    Day 0 is the only signal: later quotes have not converged. Day 1 is the entry.
    """

    def __init__(self, signal="2012-01-17", expiration="2012-02-17", strike=50.0, history=0):
        self.expiration = datetime.date.fromisoformat(expiration)
        start = datetime.date.fromisoformat(signal)
        self.days = sessions(start, self.expiration + datetime.timedelta(days=45))
        earlier = sessions(start - datetime.timedelta(days=90), start)[-1 - history : -1]
        self.chain = pd.DataFrame(
            {
                "date": day,
                "symbol": "A",
                "expiration": self.expiration,
                "strike": float(strike),
                "call_put": right,
                "bid": 1.9,
                "ask": 2.1,
                "delta": delta,
                "implied_vol": 0.3,
                "underlying_price": float(strike),
                "iv_convergence": "Converged" if day == start else "Failed",
            }
            for day in self.days
            if day <= self.expiration
            for right, delta in (("C", 0.55), ("P", -0.45))
        )
        self.bars = pd.DataFrame({"timestamp": earlier + self.days}).assign(
            symbol="A",
            close=float(strike),
            sec_id=1,
            adjustment_factor=float("nan"),
            adj_factor=1.0,
            adjustment_reason=pd.Series(dtype="str"),
        )

    def on(self, day, rights="CP"):
        return (self.chain["date"] == self.days[day]) & self.chain["call_put"].isin(list(rights))

    def quote(self, day, rights="CP", **values):
        for column, value in values.items():
            self.chain.loc[self.on(day, rights), column] = value
        return self

    def drop(self, day, rights="CP"):
        self.chain = self.chain[~self.on(day, rights)]
        return self

    def bar(self, day, **values):
        is_day = self.bars["timestamp"] == self.days[day]
        self.bars.loc[is_day, list(values)] = list(values.values())
        return self

    def drop_bar(self, day):
        self.bars = self.bars[self.bars["timestamp"] != self.days[day]]
        return self

    def move(self, day, price, **bar_values):
        """The stock trades at a new price from this day on."""
        self.chain.loc[self.chain["date"] >= self.days[day], "underlying_price"] = price
        later = self.bars["timestamp"] >= self.days[day]
        self.bars.loc[later, ["close", *bar_values]] = [price, *bar_values.values()]
        return self

    def add(self, rows):
        self.chain = pd.concat([self.chain, rows], ignore_index=True)
        return self

    @property
    def frames(self):
        return {"chain": self.chain, "bars": self.bars}


def panel(returns, first="2000-01"):
    """A firm panel from {symbol: its return in each month}. `...` is a month without a row."""
    months = pd.period_range(first, periods=max(map(len, returns.values())), freq="M")
    return pd.DataFrame(
        {"timestamp": month.end_time.date(), "symbol": str(symbol), "ret": ret}
        for symbol, history in returns.items()
        for month, ret in zip(months, history, strict=False)
        if ret is not ...
    ).astype({"ret": float})
