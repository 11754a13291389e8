"""Stock prices and closes that the quotes contradict, and those that only seem to."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from priced import DAYS, WALK, at, closes, faults, first, priced, value
from quantlabels.errors import Refusal
from scenes import Scene


@pytest.mark.parametrize("day", [6, -1])
def test_an_after_hours_price_gives_way_to_the_quotes_but_not_to_a_close(build, day):
    chain = priced(WALK)
    clean = build(chain)
    chain.loc[at(chain, day), "underlying_price"] *= 1.1
    built = build(chain)
    assert faults(built) == {"odd_stock_price": 1}
    for label in ("ret_to_expiry", "fwd_ret_dh_5d"):
        assert value(built, label) == approx(value(clean, label), abs=0.005)
    assert faults(build(chain, closes(chain))) == {}


def test_a_steady_gap_of_a_few_percent_is_carry(build):
    chain = priced(WALK)
    chain["underlying_price"] *= 1.015
    assert faults(build(chain)) == {}


def test_a_dividend_in_the_next_expiration_does_not_move_the_settlement(build):
    later = priced([100], expiry=datetime.date(2024, 5, 17), carry=0.965)
    expiring = priced([100])
    built = build(pd.concat([expiring[~at(expiring, -1)], later]))
    assert (value(built, "ret_to_expiry"), faults(built)) == (1, {})


def test_the_expiring_strikes_settle_a_trade_on_the_day_that_a_dividend_is_announced(build):
    later, cut = (priced([100], expiry=datetime.date(2024, 5, 17), carry=it) for it in (1, 0.965))
    labels = [{"name": "held", "exit": "expiry"}, {"name": "later", "exit": 5, "dte": 45}]
    chain = pd.concat([priced([100]), later[~at(later, -1)], cut[at(cut, -1)]])
    built = build(chain, labels=labels)
    assert (value(built, "held"), faults(built)) == (1, {})


def test_stale_expiring_quotes_do_not_replace_a_price_that_the_next_expiration_confirms(build):
    path = [100] * (len(DAYS) - 1) + [105]
    later = priced(path, expiry=datetime.date(2024, 5, 17), carry=0.985)
    stale = priced([100])
    stale.loc[at(stale, -1), "underlying_price"] = 105
    built = build(pd.concat([stale, later]))
    assert (built.one("select max(settlement_close) from trades"), faults(built)) == (105, {})


def test_carry_in_a_rising_market_is_no_shift_of_the_closes(build):
    path = list(100 + np.random.default_rng(1).uniform(0.2, 1, len(DAYS)).cumsum())
    chain = priced(path, carry=1.02)
    bars, chain = closes(chain), chain.drop(columns="underlying_price")
    assert faults(build(chain, bars)) == {}
    with pytest.raises(Refusal, match="match the chain's previous session"):
        build(chain, bars.assign(close=bars["close"].shift(1).bfill()))


def test_a_years_borrow_cost_is_no_other_basis(build):
    chain = priced(WALK)
    far = priced(WALK, expiry=datetime.date(2025, 2, 21), carry=0.86)
    both = pd.concat([chain, far]).drop(columns="underlying_price")
    labels = [{"name": "year", "exit": 5, "dte": 340, "min_dte": 300, "max_dte": 380}]
    assert faults(build(both, closes(chain), labels=labels)) == {}


def test_a_price_stale_for_days_is_replaced_on_each_where_the_closes_agree(build):
    chain = priced([100] * 3 + [105])
    bars = closes(chain)
    chain.loc[chain["date"].between(DAYS[3], DAYS[8]), "underlying_price"] = 100
    assert faults(build(chain, bars)) == {"odd_stock_price": 6}


def test_wide_quotes_on_a_cheap_stock_are_not_far_from_it(build):
    chain = priced([2], [1, 1.5, 2, 2.5, 3, 3.5, 4])
    chain["delta"] = (chain["strike"] == 2) * chain["call_put"].map({"C": 0.5, "P": -0.5})
    chain.loc[chain["strike"] == 2, ["bid", "ask"]] += 0.2
    chain.loc[at(chain, -1) & (chain["call_put"] == "C"), "ask"] += 0.8
    assert "far_from_quotes" not in faults(build(chain))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it * 0.99, "look adjusted for splits or dividends"),
        (lambda it: it.shift(-1).ffill(), "match the chain's next session"),
        (lambda it: it.shift(1).bfill(), "match the chain's previous session"),
    ],
)
def test_closes_on_another_basis_void_a_few_names_and_refuse_most(build, change, message):
    chain = pd.concat(priced(WALK, symbol=it) for it in "ABC")
    bars = closes(chain)
    for symbol in "AB":
        bars.loc[bars["symbol"] == symbol, "close"] = change(
            closes(priced(WALK))["close"]
        ).to_numpy()
        if symbol == "A":
            built = build(chain, bars)
            assert (first(built, "fwd_ret_5d"), built.outcomes("B")["fwd_ret_5d"] < 1) == (
                "price_basis",
                True,
            )
    with pytest.raises(Refusal, match=message):
        build(chain, bars)


def test_a_fault_in_the_holdout_voids_only_holdout_rows(build):
    chain = priced(WALK)
    bars = closes(chain)
    bars.loc[12:, "close"] *= 0.97
    built = build(chain, bars, holdout_start=DAYS[12])
    assert first(built, "ret_to_expiry") == "price_basis"
    assert built.one("select count(*) from labels where value is null and not is_holdout") == 0


@pytest.mark.parametrize("has_spot", [True, False])
def test_a_trade_held_to_expiry_is_watched_to_expiry(build, has_spot):
    chain = pd.concat(priced(WALK, symbol=it) for it in "ABC")
    bars = closes(chain)
    bars.loc[12 : len(DAYS) - 1, "close"] *= 0.97 if has_spot else 0.9
    chain = chain if has_spot else chain.drop(columns="underlying_price")
    built = build(chain, bars, labels=[{"name": "held", "exit": "expiry"}])
    assert [built.outcomes(it)["held"] == "price_basis" for it in "ABC"] == [True, False, False]


def test_a_stock_price_adjusted_for_splits_is_refused(build):
    chain = priced(WALK)
    with pytest.raises(Refusal, match=r"underlying_price .* adjusted for splits"):
        build(chain.assign(underlying_price=chain["underlying_price"] / 4))


def test_conflicting_copies_of_another_contract_do_not_move_the_close(project, save):
    scene = Scene()
    other = scene.chain[scene.on(23, "C")].assign(strike=80.0, bid=0, ask=0.01)
    scene.add(pd.concat(other.assign(underlying_price=it) for it in (50.4, 50.5, 50.6)))
    assert project.build(**save(chain=scene.chain)).outcomes()["ret_to_expiry"] == 1
