"""Stocks with planted corporate events, and Black-Scholes quotes on them in AlgoSeek's layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import exchange_calendars
import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import ndtr

type Array = NDArray[Any]


class Event(NamedTuple):
    multiple: float
    recorded_as: str | None
    replaces_contracts: bool


EVENTS = {
    "split_4_for_1": Event(1 / 4, "Subdiv", True),
    "crash": Event(0.55, None, False),
    "delisting": Event(1.0, None, False),
    "split_5_for_4": Event(4 / 5, "Subdiv", True),
    "unflagged_split": Event(1 / 3, None, True),
    "takeover_bid": Event(1.5, None, False),
    "ticker_reuse": Event(1.2, None, True),
    "spin_off": Event(0.85, "DeMerger", True),
    "reverse_1_for_8": Event(8.0, "Cons", True),
    "split_2_for_1": Event(1 / 2, "Subdiv", True),
    "split_3_for_2": Event(2 / 3, "Subdiv", True),
}


@dataclass(frozen=True)
class Market:
    names: int = 627
    first: str = "2017-01-03"
    last: str = "2021-12-31"
    width: float = 1.0  # multiplies the range of strikes listed
    event_share: float = 0.12
    weekly_share: float = 0.36
    gap_share: float = 0.0005  # of quotes absent; as many again lack greeks
    seed: int = 1


class Name(NamedTuple):
    chain: pd.DataFrame
    bars: pd.DataFrame
    event: tuple[str, np.datetime64, str] | None


def simulate_names(market: Market) -> Iterator[Name]:
    rng = np.random.default_rng(market.seed)
    end = pd.Timestamp(market.last) + pd.Timedelta(days=130)
    calendar = exchange_calendars.get_calendar("XNYS", start=market.first, end=end)
    sessions = calendar.sessions.to_numpy().astype("datetime64[D]")
    days = sessions[sessions <= np.datetime64(market.last)]
    fridays = pd.date_range(days[0], end, freq="W-FRI")
    expirations = sessions[np.searchsorted(sessions, fridays.to_numpy(), side="right") - 1]
    is_monthly = np.asarray((fridays.day >= 15) & (fridays.day <= 21))
    index = rng.standard_normal(days.size)

    for number in range(market.names):
        kind = list(EVENTS)[number % len(EVENTS)]
        is_planted = number < market.names * market.event_share
        day = int(rng.integers(days.size // 5, days.size - days.size // 5))
        event = EVENTS[kind] if is_planted else None
        bars, volatility = _stock(rng, days, index, number, event, day)
        cuts = [0, day, days.size] if event and event.replaces_contracts else [0, days.size]
        if is_planted and kind == "delisting":
            cuts = [0, day]
        if is_planted and kind == "ticker_reuse":
            bars.loc[day:, "sec_id"] += 100_000

        is_listed = is_monthly | (rng.random() < market.weekly_share)
        listings = list(
            zip(expirations[is_listed], np.where(is_monthly, 110, 44)[is_listed], strict=True)
        )
        spot = bars["close"].to_numpy()
        grid = [
            listed
            for start, stop in pairwise(cuts)
            for listed in _list_strikes(
                np.arange(start, stop), days, spot, volatility, listings, market
            )
        ]
        chain = _quotes(rng, days, spot, volatility, grid, market.gap_share)
        bars = bars[: cuts[-1]][rng.random(cuts[-1]) > 0.6 * market.gap_share]
        symbol = f"S{number:04d}"
        planted = (symbol, days[day], kind) if is_planted else None
        yield Name(chain.assign(symbol=symbol), bars.assign(symbol=symbol), planted)


def _stock(
    rng: np.random.Generator, days: Array, index: Array, number: int, event: Event | None, day: int
) -> tuple[pd.DataFrame, Array]:
    """Fat-tailed daily moves, a little smaller than the options imply, and quarterly dividends."""
    n = days.size
    drift = np.convolve(rng.standard_normal(n + 200), 0.97 ** np.arange(200), "valid")[:n]
    volatility = rng.uniform(0.18, 0.45) * np.exp(0.05 * drift)
    shock = 0.5 * index + 0.87 * rng.standard_t(5, n) / 1.29
    is_payday = np.arange(n) % 63 == rng.integers(63)
    factor = np.where(is_payday, 0.995, np.nan)
    reason = pd.Series("CashDiv", index=range(n)).where(is_payday)
    growth = np.exp(0.94 * volatility / np.sqrt(252) * shock) * np.nan_to_num(factor, nan=1)
    if event:
        growth[day] *= event.multiple
        factor[day] = event.multiple if event.recorded_as else np.nan
        reason[day] = event.recorded_as
    bars = {
        "timestamp": days,
        "sec_id": number,
        "close": (np.exp(rng.uniform(3.4, 5.6)) * growth.cumprod()).round(2).clip(1),
        "adjustment_factor": factor,
        "adj_factor": (1 / np.nan_to_num(factor, nan=1)).cumprod(),
        "adjustment_reason": reason,
    }
    return pd.DataFrame(bars), volatility


def _list_strikes(
    stretch: Array,
    days: Array,
    spot: Array,
    volatility: Array,
    listings: list[tuple[np.datetime64, int]],
    market: Market,
) -> Iterator[tuple[Array, Array, Array]]:
    """(day, strike, expiration) for each listing. Strikes follow the stock until the last weeks."""
    for expiration, lead in listings:
        dte = (expiration - days[stretch]).astype(int)
        is_live = (dte >= 0) & (dte <= lead)
        if not is_live.any():
            continue
        live = stretch[is_live]
        step = [0.5, 1.0, 2.5, 5.0, 10.0][np.searchsorted([25, 90, 250, 700], spot[live[0]])]
        reach = market.width * 0.10 * volatility[live] * spot[live] + step
        is_adding = (dte[is_live] >= 22) | (live == live[0])
        low = np.minimum.accumulate(np.where(is_adding, spot[live] - reach, np.inf))
        high = np.maximum.accumulate(np.where(is_adding, spot[live] + reach, -np.inf))
        strikes = np.arange(max(np.ceil(low[-1] / step), 1), np.floor(high[-1] / step) + 1) * step
        row, column = np.nonzero((strikes >= low[:, None]) & (strikes <= high[:, None]))
        yield live[row], strikes[column], np.full(row.size, expiration)


def _quotes(
    rng: np.random.Generator,
    days: Array,
    spot: Array,
    volatility: Array,
    grid: list[tuple[Array, Array, Array]],
    gap_share: float,
) -> pd.DataFrame:
    day, strike, expiration = (np.concatenate(part) for part in zip(*grid, strict=True))
    by_day = np.argsort(day, kind="stable").repeat(2)
    day, strike, expiration = day[by_day], strike[by_day], expiration[by_day]
    is_call = np.arange(day.size) % 2 == 0
    dte, stock = (expiration - days[day]).astype(np.int32), spot[day]
    smile = (stock / strike).clip(0.5, 2) ** 0.4
    implied = volatility[day] * smile * (1 + 0.004 * rng.standard_normal(day.size))
    total = implied * np.sqrt(np.maximum(dte, 0.05) / 365)
    d1 = np.log(stock / strike) / total + total / 2
    price = stock * ndtr(d1) - strike * ndtr(d1 - total) + np.where(is_call, 0, strike - stock)
    half = (0.02 + np.exp(rng.uniform(-4.6, -2.2)) * price) * rng.uniform(0.6, 1.4, day.size)
    bid, ask = np.floor((price - half) * 100).clip(0) / 100, np.ceil((price + half) * 100) / 100
    draw = rng.random(day.size)
    has_failed = draw > 1 - gap_share
    statuses = pd.array(["Converged", "SmallBid_FlatExtrapol", "Failed"], dtype="str")
    quotes = {
        "date": days[day],
        "expiration": expiration,
        "strike": strike,
        "call_put": pd.array(["P", "C"], dtype="str").take(is_call.astype(int)),
        "bid": bid,
        "ask": ask,
        "mid_price": (bid + ask) / 2,
        "days_to_maturity": dte,
        "underlying_price": stock,
        "delta": np.where(has_failed, np.nan, ndtr(d1) - ~is_call).round(6),
        "implied_vol": np.where(has_failed, np.nan, implied).round(6),
        "iv_convergence": statuses.take(np.where(has_failed, 2, bid == 0)),
    }
    return pd.DataFrame(quotes)[draw >= gap_share]
