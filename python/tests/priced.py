"""A chain at Black's prices, whose numbers all agree until a test changes one."""

import datetime

import pandas as pd
import QuantLib as ql

from scenes import sessions

DAYS, EXPIRY = sessions("2024-03-01", "2024-04-05"), datetime.date(2024, 4, 5)


FIRST = "select {} from labels where label = '{}' and symbol = 'A' and timestamp = '2024-03-01'"


def priced(path, strikes=range(70, 135, 5), symbol="A", expiry=EXPIRY, carry=1):
    """Black's prices, 2 cents either side, for a stock that follows `path` and then stays."""
    rows = []
    for number, day in enumerate(DAYS):
        spot, total = path[min(number, len(path) - 1)], 0.3 * ((expiry - day).days / 365) ** 0.5
        for strike in strikes:
            for right, kind in (("C", ql.Option.Call), ("P", ql.Option.Put)):
                price = round(ql.blackFormula(kind, strike, spot * carry, total), 2)
                quote = (max(price - 0.02, 0), price + 0.02, spot)
                rows.append((day, symbol, expiry, float(strike), right, *quote))
    names = "date symbol expiration strike call_put bid ask underlying_price"
    return pd.DataFrame(rows, columns=names.split()).astype({"underlying_price": float})


def closes(chain):
    bars = chain.groupby(["symbol", "date"], as_index=False)["underlying_price"].first()
    return bars.set_axis(["symbol", "timestamp", "close"], axis=1)


def at(chain, day, strike=None, right="C"):
    is_day = chain["date"] == DAYS[day]
    return is_day & (chain["strike"] == strike) & (chain["call_put"] == right) if strike else is_day


def faults(built):
    return dict(built.rows("select kind, count(*) from data_faults group by kind"))


def first(built, label):
    return built.one(FIRST.format("coalesce(missing_cause, value::varchar)", label))


def value(built, label):
    return built.one(FIRST.format("value", label))


WALK = [100, 100, 101, 99.5, 102, 100.5, 103, 101, 104, 102, 105, 103, 106, 104, 107, 105, 109]
