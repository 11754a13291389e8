"""Chains as exchanges have really listed them: several roots, closures and other weeks."""

import datetime

import exchange_calendars
import numpy as np
import pandas as pd
from pytest import approx

from scenes import Scene


def test_legs_cross_the_roots_of_one_expiration(project, save):
    scene = Scene()
    scene.chain["root"] = "APV"
    calls, puts = (scene.chain[scene.chain["call_put"] == it] for it in "CP")
    scene.add(calls.assign(strike=53.0, delta=0.25, bid=0.95, ask=1.05))
    scene.add(puts.assign(strike=49.0, delta=-0.38, bid=1.45, ask=1.55))
    scene.add(puts.assign(strike=47.0, delta=-0.26, bid=0.45, ask=0.55, root="QAA"))
    later = Scene(expiration="2012-03-16").chain.assign(bid=2.9, ask=3.1)
    scene.add(later.assign(root="QAA")).add(later.assign(root="APV", strike=51.0, delta=0.1))
    spread = [
        {"right": "put", "quantity": 1, "delta": 0.45},
        {"right": "put", "quantity": -1, "strike_of": 1, "offset": -3},
    ]
    labels = [{"name": it, "structure": it, "exit": 1} for it in ("strangle", "calendar")]
    labels.append({"name": "spread", "legs": spread, "exit": 1})
    built = project.build(**save(**scene.frames), labels=labels)
    assert built.rows(
        """select structure, list(legs.strike order by leg), any_value(abs(entry_mid))
        from trades join trade_legs as legs using (trade_id) group by all order by all"""
    ) == [("calendar", [50, 50], 1), ("spread", [50, 47], 1.5), ("strangle", [53, 47], 1.5)]


def test_a_closure_does_not_merge_two_expirations(project, save):
    scene, closed = Scene("2024-12-10", "2025-01-08"), datetime.date(2025, 1, 9)
    n_rows = len(scene.chain)
    thursdays = scene.chain.assign(expiration=closed, bid=2.9, ask=3.1)
    scene.add(thursdays).add(thursdays.assign(symbol="B"))
    built = project.build(**save(chain=scene.chain))
    assert built.rows("select symbol, expiration, entry_mid from trades order by all") == [
        ("A", scene.expiration, 4),
        ("B", scene.expiration, 6),
    ]
    assert built.one("select n_rows from input_rows where reason = 'closure'") == n_rows


def test_legs_on_two_futures_are_hedged_in_the_nearer_whatever_their_order(project, save):
    def priced(expiration, future):
        """Calls are at 2.00 and 20 is the strike, so parity sets the puts."""
        chain = Scene(expiration=expiration, strike=20).chain.assign(symbol="VIX")
        chain.loc[chain["call_put"] == "P", ["bid", "ask"]] = [21.95 - future, 22.05 - future]
        return chain

    chain = pd.concat([priced("2012-02-15", 20), priced("2012-03-21", 21)])
    bars = Scene(strike=20).bars.assign(symbol="VIX", settlement_price=19)
    legs = [
        {"right": "call", "quantity": 1, "delta": 0.55},
        {"right": "call", "quantity": 2, "delta": 0.55, "dte": 64},
    ]
    terms = {"exit": "expiry", "hedge": "once", "delta_tolerance": 0.01}
    labels = [terms | {"name": "near", "legs": legs}, terms | {"name": "far", "legs": legs[::-1]}]
    labels += [labels[0] | {"name": "financed", "financing": True}]
    built = project.build(**save(chain=chain, bars=bars), labels=labels, rates=0.0365)
    value = (4 - 6 - 3 * 0.55 * (19 - 20)) / 6
    interest = -28 * 0.0001  # on the premium alone: a future takes no cash
    expected = {"near": value, "far": value, "financed": value + interest}
    assert built.outcomes("VIX") == approx(expected)


def test_a_settlement_price_that_no_trade_uses_gets_a_warning(project, save):
    scene = Scene().bar(23, settlement_price=52.0)
    built = project.build(**save(**scene.frames))
    query = "select message from build_warnings where kind = 'unused_settlement_prices'"
    assert "settlement_price for A," in built.one(query)


def test_a_spin_off_voids_a_trade_whose_strike_is_listed_anew(project, save):
    scene = Scene()
    chain = scene.chain.assign(root="A", contract_size=100)
    adjusted = chain[chain["date"] >= scene.days[8]].assign(root="A1", bid=2.9, ask=3.1)
    # B's adjusted series is an old one, and nearer the target than its standard one.
    other = chain.assign(symbol="B", root="B")
    old = other.assign(root="B1", delta=other["delta"].round(0) - 0.5, bid=2.9, ask=3.1)
    built = project.build(
        **save(chain=pd.concat([chain, adjusted, other, old])),
        chain_columns={"contract_size": "contract_size"},
    )
    assert built.rows("select symbol, timestamp, kind from data_faults") == [
        ("A", scene.days[8], "relisting")
    ]
    outcomes = built.outcomes()
    assert (outcomes["fwd_ret_5d"], outcomes["fwd_ret_10d"]) == (0, "corporate_action")
    assert built.rows("select root, entry_mid from trades order by all") == [("A", 4), ("B", 4)]


def test_an_old_adjusted_series_hides_no_spin_off_and_a_mini_is_none(project, save):
    scene = Scene()
    chain = scene.chain.assign(contract_size=100)
    new = chain[chain["date"] >= scene.days[8]]
    old = chain.assign(contract_size=150, strike=30.0, expiration=datetime.date(2013, 1, 18))
    minis = chain.assign(symbol="B"), new.assign(symbol="B", contract_size=10)
    built = project.build(
        **save(chain=pd.concat([chain, old, new.assign(contract_size=120), *minis])),
        chain_columns={"contract_size": "contract_size"},
    )
    assert built.rows("select symbol, timestamp from data_faults") == [("A", scene.days[8])]


def test_a_leg_at_anothers_strike_keeps_its_root(project, save):
    scene = Scene().move(22, 55.0)
    scene.chain["root"] = "MSQ"
    puts = scene.chain[scene.chain["call_put"] == "P"]
    scene.add(puts.assign(root="AJX", bid=7.9, ask=8.1, delta=-0.85))
    scene.add(Scene().chain.assign(symbol="DB1.DE", root="DB1"))  # a digit, but no adjustment
    legs = [
        {"right": "call", "quantity": 1, "delta": 0.55},
        {"right": "put", "quantity": 1, "strike_of": 1},
    ]
    built = project.build(**save(**scene.frames), labels=[{"name": "x", "legs": legs, "exit": 1}])
    rows = built.rows("select symbol, entry_mid from trades order by all")
    assert rows == [("A", 4), ("DB1.DE", 4)]


def test_missing_calendar_spreads_are_not_judged_by_their_payoff(project, save):
    scene = Scene().add(Scene(expiration="2012-03-16").chain.assign(bid=2.9, ask=3.1))
    other = scene.chain.assign(symbol="B")
    scene.drop(6).add(other)
    bars = pd.concat([scene.bars, scene.bars.assign(symbol="B")])
    labels = [{"name": it, "structure": it, "exit": 5} for it in ("calendar", "straddle")]
    built = project.build(**save(chain=scene.chain, bars=bars), labels=labels)
    assert built.rows(
        """select label::varchar, n_assessed from missing_label_audit
        where missing_cause = 'no_exit_quote' order by all"""
    ) == [("calendar", 0), ("straddle", 1)]


def test_an_am_contract_has_no_quote_on_its_last_day(project, save):
    chain = Scene().chain.assign(symbol="SPX")
    labels = [{"name": "eve", "exit": 21}, {"name": "last", "exit": 22}]
    built = project.build(**save(chain=chain), labels=labels)
    assert built.outcomes("SPX") == {"eve": 0, "last": "no_exit_quote"}


def test_a_root_can_say_that_options_are_on_a_future(project, save):
    built = project.build(**save(chain=Scene().chain.assign(symbol="117801", root="VIX")))
    assert built.rows("from futures_symbols") == [("117801",)]


def on_calendar(calendar, expiration):
    """Scene's first quotes, on every session of that calendar up to the expiration."""
    days = exchange_calendars.get_calendar(calendar, "2024-01-01", expiration).sessions.date
    quotes = Scene(expiration=expiration).chain[:2]
    return pd.concat(quotes.assign(date=day) for day in days)


def test_a_month_of_a_market_that_never_closes(project, save):
    label = {"name": "month", "dte": 45, "form": "month_end", "entry_lag": 0, "exit": "month_end"}
    labels = [label, {"name": "long", "dte": 35, "exit": 40}]
    chain = on_calendar("24/7", "2024-03-15")
    days = pd.date_range("2023-12-01", "2024-03-15")
    bars = pd.DataFrame({"timestamp": days, "symbol": "A"})
    bars["close"] = 50 * np.exp(0.002 * (bars.index % 2))
    given = save(chain=chain, bars=bars) | {"calendar": "24/7", "volatility_window": 2}
    built = project.build(**given, labels=labels)
    # Returns of 0.002 and -0.002 have a variance of 8e-6.
    assert built.one("select max(vrp) from trades") == approx(0.3 - (365 * 8e-6) ** 0.5)
    assert built.one("select windows_a_year from label_periods where label = 'long'") == 365 / 40
    rows = built.rows("select label_end, window_length, value from labels where label = 'month'")
    assert rows == [(datetime.date(2024, 2, 29), 29, 0)]


def test_a_week_from_sunday_ends_on_thursday(project, save):
    labels = [{"name": "weekly", "form": "weekly", "exit": 1, "dte": 40}]
    chain = on_calendar("XTAE", "2024-02-22")
    built = project.build(**save(chain=chain), labels=labels, calendar="XTAE")
    assert built.rows("select distinct dayname(timestamp) from labels") == [("Thursday",)]
