"""User-defined labels: each key by hand, and what holds for any definition."""

import datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from quantlabels.errors import Refusal
from scenes import Scene

definitions = st.fixed_dictionaries(
    {
        "exit": st.just("expiry") | st.integers(1, 24),
        "hedge": st.booleans(),
        "side": st.sampled_from(["short", "long"]),
        "structure": st.sampled_from(["straddle", "call", "put", "strangle"]),
        "spread_paid": st.sampled_from([0, 0.4, 1]),
        "commission": st.sampled_from([0, 0.65]),
        "hedge_cost_bps": st.sampled_from([0, 3]),
        "scale": st.sampled_from(["premium", "spot"]),
    }
)


def named(labels):
    return [label | {"name": f"label_{n}"} for n, label in enumerate(labels)]


def values(built, name):
    query = "select symbol, timestamp, value, missing_cause from labels where label = ?"
    return {(symbol, day): cause or value for symbol, day, value, cause in built.rows(query, name)}


def test_each_key_and_structure_by_hand(project, save):
    scene = Scene().move(2, 52).quote(2, "C", delta=0.75).move(3, 51).move(23, 53)
    scene.quote(3, "C", bid=2.3, ask=2.7).quote(3, "P", bid=0.9, ask=1.1).drop(23)
    wing = scene.chain.assign(bid=0.95, ask=1.05)
    scene.add(wing[wing["call_put"] == "C"].assign(strike=52.0, delta=0.25))
    scene.add(wing[wing["call_put"] == "P"].assign(strike=47.0, delta=-0.2))
    hedged = {"exit": 2, "hedge": True}
    cases = [
        ({"exit": 2}, (4 - 3.5) / 4),
        ({"exit": 2, "side": "long"}, (3.5 - 4) / 4),
        ({"exit": 2, "scale": "spot"}, 0.5 / 50),
        ({"exit": 2, "spread_paid": 0.5}, (0.5 - 0.5 * (0.2 + 0.3)) / 4),
        ({"exit": 2, "commission": 1}, (0.5 - 4 * 0.01) / 4),
        (hedged, (0.5 + 0.1 * 2 - 0.3 * 1) / 4),
        (hedged | {"hedge_cost_bps": 100}, (0.4 - 0.01 * (0.1 * 50 + 0.2 * 52 + 0.3 * 51)) / 4),
        ({"exit": "expiry", "spread_paid": 1, "commission": 1}, (4 - 3 - 0.2 - 2 * 0.01) / 4),
        ({"exit": "expiry", "hedge": True}, (4 - 3 + 0.1 * 2 - 0.3 * 1 + 0.1 * 2) / 4),
        ({"exit": 2, "structure": "call"}, (2 - 2.5) / 2),
        ({"exit": "expiry", "structure": "put", "side": "long"}, -1),
        ({"exit": "expiry", "structure": "strangle"}, (2 - 1) / 2),
        ({"exit": 23}, "window_past_end"),
    ]
    built = project.build(**save(**scene.frames), labels=named(label for label, _ in cases))
    assert built.outcomes() == approx({f"label_{n}": it for n, (_, it) in enumerate(cases)})
    assert built.rows("select instrument_id from trades order by 1") == [
        *[("call_30d_50delta",), ("put_30d_50delta",)],
        *[("straddle_30d_atm",), ("strangle_30d_25delta",)],
    ]


def leg(right, quantity, **target):
    return {"right": right, "quantity": quantity, **target}


def test_legs_dividends_interest_scales_and_early_exits_by_hand(project, save):
    scene = Scene().move(2, 52).move(3, 51).bar(3, adjustment_factor=0.99)
    scene.quote(2, bid=0.9, ask=1.1).quote(3, bid=1.4, ask=1.6).drop(5).quote(7, bid=3.9, ask=4.1)
    wing = scene.chain[scene.chain["call_put"] == "C"]
    scene.add(wing.assign(strike=52.0, delta=0.25, bid=0.45, ask=0.55))
    later = Scene(expiration="2012-03-16").chain
    scene.add(later.assign(bid=2.9, ask=3.1)).move(3, 51).move(23, 53)
    spread = [leg("call", -1, moneyness=1), leg("call", 1, strike_of=1, offset=2)]
    cases = [
        # 0.1 share earns 1 on the stock, and a dividend of 1% of 52.
        ({"exit": 2, "hedge": True}, (1 + 0.1 + 0.052) / 4),
        ({"exit": 5, "hedge": "once", "scale": "capital"}, (0.1 + 0.052) / abs(-4 + 5)),
        ({"exit": 5, "hedge": True}, "incomplete_hedge_path"),
        ({"exit": 5, "hedge": True, "max_hedge_gap": 1}, (0.1 + 0.052) / 4),
        ({"exit": 5, "financing": True}, 4 * 0.05 * 7 / 365 / 4),
        ({"exit": 2, "entry_lag": 0}, (4 - 2) / 4),
        ({"exit": "expiry", "balance": True}, (4 - 0.9 * 3) / 4),
        ({"exit": "expiry", "take_profit": 0.5}, (4 - 3) / 4),
        ({"exit": "expiry", "take_profit": 0.5, "entry_lag": 0}, (4 - 2) / 4),
        ({"exit": "expiry", "stop_loss": 1, "entry_lag": 0}, (4 - 8) / 4),
        ({"exit": "22dte"}, (4 - 8) / 4),
        ({"exit": "30dte"}, "exit_after_expiry"),
        ({"exit": "expiry", "legs": spread, "scale": "max_loss"}, (1.5 - 2) / (2 - 1.5)),
        ({"exit": "expiry", "structure": "calendar", "side": "long"}, (3 - 3 - 1) / 1),
        ({"exit": 1, "legs": [leg("call", 1, delta=0.5), leg("put", -1, strike_of=1)]}, "no_scale"),
    ]
    labels = named(label for label, _ in cases)
    built = project.build(**save(**scene.frames), labels=labels, rates=0.05)
    assert built.outcomes() == approx({f"label_{n}": it for n, (_, it) in enumerate(cases)})
    early = "select exit_reason, label_end, scheduled_end from labels where label = 'label_7'"
    assert built.rows(early) == [("take_profit", scene.days[3], scene.expiration)]


def test_an_am_contract_settles_at_the_opening_quotation(project, save):
    scene = Scene()
    bars = scene.bars.assign(symbol="SPX", settlement_price=53)
    built = project.build(**save(chain=scene.chain.assign(symbol="SPX"), bars=bars))
    assert built.outcomes("SPX")["ret_to_expiry"] == 0.25


def test_sessions_without_a_trade_and_an_entry_without_a_quote_say_so(project, save):
    scene = Scene().quote(2, iv_convergence="Converged", delta=None).drop(1)
    built = project.build(**save(**scene.frames), method="book")
    assert dict(built.rows("select reason, n_sessions from untraded_sessions")) == {
        "no_greeks": 1,
        "no_eligible_contract": 2,
        "no_expiration_in_range": 19,
    }
    assert built.one("select entry_half_spread from trades") is None


@pytest.mark.parametrize(
    ("rates", "message"),
    [
        ({"2012-01-03": 4.5}, "rate: 0.01 in rates_scales"),
        ({"2012-01-03": -0.55, "2012-01-04": 0.01}, "such as -0.55"),
        ({"2012-02-01": 0.1}, "no rate on or"),
    ],
)
def test_rates_in_percent_or_too_late_are_refused(project, save, rates, message):
    rates = pd.DataFrame(rates.items(), columns=["timestamp", "rate"])
    labels = named([{"exit": 1, "financing": True}])
    with pytest.raises(Refusal, match=message):
        project.build(**save(**Scene().frames, rates=rates), labels=labels)


def test_only_financed_trades_need_a_rate(project, save):
    scene = Scene().quote(3, iv_convergence="Converged")  # a Friday
    rates = pd.DataFrame({"timestamp": [scene.days[3]], "rate": 0.0365})
    labels = named([{"exit": 1}, {"exit": 1, "financing": True, "form": "weekly"}])
    built = project.build(**save(**scene.frames, rates=rates), labels=labels)
    assert values(built, "label_1") == {("A", scene.days[3]): approx(0.0001)}


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ({"exit": 25}, "exit: 25 is past every expiration"),
        ({"exit": "45dte"}, "exit: 45dte is never after entry"),
        (
            {"legs": [leg("put", 1, strike_of=2), leg("call", 1, delta=0.5)]},
            "leg 1 refers to leg 2",
        ),
        ({"legs": [leg("put", 1, delta=0.5), leg("put", 1, strike_of=1)]}, "two legs would always"),
        ({"legs": [leg("put", 1, delta=0.5, moneyness=1)]}, "leg 1 needs exactly one"),
        ({"legs": [leg("put", 1, delta=0.5)], "side": "long"}, "legs replaces"),
        ({"structure": "call", "scale": "max_loss"}, "scale: max_loss has no limit"),
        ({"structure": "calendar", "scale": "max_loss"}, "scale: max_loss needs every leg"),
        ({"structure": "condor"}, "structure condor is not known. Did you mean iron_condor"),
        ({"structure": "put", "balance": True}, "balance needs"),
        ({"financing": True}, "financing needs"),
        ({"min_volume": 1}, "min_volume needs"),
        ({"structure": "calendar", "dte": 365}, "the later leg of calendar is over 390 days"),
        ({"dte": 45, "max_dte": 30}, "min_dte, 35, is above"),
    ],
)
def test_a_definition_that_cannot_work_is_refused_by_name(project, save, label, message):
    with pytest.raises(Refusal, match=f"labels: mine: {message}"):
        project.open(**save(**Scene().frames), labels=[{"name": "mine", "exit": 1} | label])


def test_selection_follows_its_vars(project, save):
    inputs = save(**Scene(expiration="2012-03-16").frames)
    with pytest.raises(Refusal, match=r"No trade was selected.*min_dte"):
        project.build(**inputs)
    built = project.build(**inputs, min_dte=50, max_dte=70)
    assert built.one("select instrument_id from trades") == "straddle_60d_atm"
    assert built.one("select distinct buffer from label_audit") == "70 days"
    call = [{"name": "call", "exit": 1, "structure": "call"}]
    with pytest.raises(Refusal, match="no call is eligible"):
        project.build(**inputs, min_dte=50, max_dte=70, labels=call, call_delta=0.3)


@settings(max_examples=3)
@given(definitions, st.dates(datetime.date(2020, 6, 1), datetime.date(2021, 3, 1)))
def test_sides_mirror_costs_lower_and_the_future_is_not_read(project, market, label, last):
    free = label | {"spread_paid": 0, "commission": 0, "hedge_cost_bps": 0}
    labels = named([label, free, free | {"side": "long" if label["side"] == "short" else "short"}])
    built = project.build(**market, labels=labels)
    net, gross, opposite = (values(built, it["name"]) for it in labels)
    labelled = [key for key, value in gross.items() if isinstance(value, float)]
    assert labelled
    assert all(net[key] <= gross[key] == -opposite[key] for key in labelled)

    cut = project.build(**market, labels=labels, end_date=last)
    known = "select * exclude (weight, bar, row_id) from labels where label_end <= ? order by all"
    assert cut.rows(known, last) == built.rows(known, last)


def test_the_break_even_spread_takes_the_mean_to_zero(project, save):
    inputs = save(**Scene().quote(6, bid=1.8, ask=2.0).frames)
    built = project.build(**inputs)
    shares = "select break_even_spread_paid from break_even_spreads where label = 'fwd_ret_5d'"
    assert built.rows(shares) == [(approx(0.2 / 0.4),)] * 2


def test_the_audit_finds_the_losses_that_the_book_drops(project, market):
    query = """select any_value(labelled_mean), any_value(restored_mean) from missing_label_audit
        where label = 'fwd_ret_10d'"""
    warned = "select count(*) from build_warnings where message like 'The trades of fwd_ret_10d %'"
    book, corrected = project.build(**market, method="book"), project.build(**market)
    [(reported, restored)], [(true, _)] = book.rows(query), corrected.rows(query)
    assert abs(restored - true) < abs(reported - true) / 2
    assert (book.one(warned), corrected.one(warned)) == (1, 0)
