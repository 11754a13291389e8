"""Single trades, against hand arithmetic. The premium is 4 unless a test changes it."""

import datetime

import pandas as pd
import pyarrow.parquet
import pytest
import QuantLib as ql
from pytest import approx

from quantlabels.errors import Refusal
from scenes import LABELS, Scene


@pytest.fixture
def build(project, save):
    return lambda scene, **given: project.build(**save(**scene.frames), **given)


def test_a_zero_bid_is_a_price_except_by_the_book(build):
    scene = Scene().move(6, 57).quote(6, "C", bid=9.9, ask=10.1).quote(6, "P", bid=0, ask=0.05)
    assert build(scene).outcomes()["fwd_ret_5d"] == approx(-1.50625)
    assert build(scene, method="book").outcomes()["fwd_ret_5d"] == "no_exit_quote"


@pytest.mark.parametrize(
    "quote",
    [
        {"bid": 0, "ask": 9999},
        {"bid": 0, "ask": 5, "underlying_price": 53},
        {"bid": 2.2, "ask": 2.1},
        {"bid": 0, "ask": 0},
        {"bid": float("nan")},
        {"bid": -99.99},
        {"ask": float("inf")},
    ],
)
def test_a_stub_or_a_broken_quote_is_no_exit(build, quote):
    assert build(Scene().quote(6, **quote)).outcomes()["fwd_ret_5d"] == "no_exit_quote"


def test_a_saturday_expiration_settles_on_friday(build):
    built = build(Scene(expiration="2012-02-18").bar(23, close=53).bar(24, close=48))
    settled = built.rows("select value, label_end from labels where label = 'ret_to_expiry'")
    assert settled == [(0.25, datetime.date(2012, 2, 17))]


def test_the_window_of_days_is_measured_to_the_last_session(build):
    built = build(Scene(signal="2012-01-13", expiration="2012-02-18"))
    assert built.one("select dte_calendar from trades") == 35


def test_the_hedge_earns_yesterdays_delta_on_todays_move(build):
    scene = Scene().move(2, 52).quote(2, "C", delta=0.75).move(3, 51).quote(6, bid=1.4, ask=1.6)
    outcomes = build(scene).outcomes()
    assert outcomes["fwd_ret_5d"] == approx(0.25)
    assert outcomes["fwd_ret_dh_5d"] == approx(0.25 + (0.1 * 2 - 0.3 * 1) / 4)


def test_a_recorded_split_voids_the_labels_that_span_it(build):
    scene = Scene(strike=120).move(8, 97).bar(8, adjustment_factor=0.8, adjustment_reason="Subdiv")
    spanning = ("ret_to_expiry", "fwd_ret_10d", "fwd_ret_dh_10d")
    assert build(scene).outcomes() == {
        label: "corporate_action" if label in spanning else 0 for label in LABELS
    }
    assert build(scene, method="book").outcomes()["ret_to_expiry"] == approx((4 - 23) / 4)


def crash():
    scene = Scene().move(3, 23)
    for day in range(3, 24):
        scene.quote(day, "C", bid=0, ask=0.1).quote(day, "P", bid=26.9, ask=27.1)
    return scene


def test_a_crash_that_the_chain_confirms_is_labelled(build):
    outcomes = build(crash()).outcomes()
    assert outcomes["ret_to_expiry"] == approx((4 - 27) / 4)
    assert outcomes["fwd_ret_5d"] == approx((4 - 27.05) / 4)
    assert build(crash(), method="book").outcomes()["ret_to_expiry"] == "corporate_action"


def test_a_jump_beside_stale_quotes_is_a_restatement(build):
    assert set(build(Scene().move(3, 23)).outcomes().values()) == {"corporate_action"}


def test_a_jump_that_replaces_the_contracts_is_a_restatement(build):
    scene = crash()
    wings = scene.chain[scene.on(2) | scene.on(3)].assign(strike=55.0)
    scene.add(wings).add(
        scene.chain[scene.on(2) & (scene.chain["strike"] == 50)].assign(strike=52.5)
    )
    assert set(build(scene).outcomes().values()) == {"corporate_action"}


def test_a_split_is_found_without_a_bar_on_the_signal_date(build):
    scene = Scene(history=2).drop_bar(0).move(3, 12.5).bar(3, adjustment_factor=0.25)
    assert set(build(scene).outcomes().values()) == {"corporate_action"}


def test_a_split_is_found_from_adj_factor_when_its_own_bar_is_missing(build):
    scene = Scene().move(3, 40, adj_factor=1.25).drop_bar(3)
    scene.bars = scene.bars[["timestamp", "symbol", "close", "adj_factor"]]
    assert set(build(scene).outcomes().values()) == {"corporate_action"}


def test_a_reused_ticker_voids_labels_and_restarts_volatility(build):
    assert set(build(Scene().move(3, 60, sec_id=2)).outcomes().values()) == {"corporate_action"}
    scene = Scene(history=30)
    assert build(scene).one("select vrp from trades") == approx(0.3)
    scene.bars.loc[:15, "sec_id"] = 7
    assert build(scene).one("select vrp from trades") is None


def test_realised_volatility_is_the_sample_deviation_of_21_adjusted_returns(build):
    scene = Scene(history=21)
    scene.bars.loc[:9, ["close", "adj_factor"]] = [100 / 1.1, 0.5]
    scene.bars.loc[5:9, ["close"]] = 100.0
    # Twenty returns of 0, and one of ln 1.1: the split is adjusted away.
    expected = 0.3 - 0.09531017980432493 * (252 / 21) ** 0.5
    assert build(scene).one("select vrp from trades") == approx(expected)


@pytest.mark.parametrize("missing", [None, float("nan"), -99.99])
def test_a_missing_delta_is_derived_and_never_used(project, save, tmp_path, missing):
    scene = Scene().quote(4, "P", delta=missing).move(5, 51)
    chain = pyarrow.table(scene.chain)
    deltas = [missing if pd.isna(it) else it for it in scene.chain["delta"]]
    inputs = save(bars=scene.bars) | {"chain": tmp_path / "chain.parquet"}
    chain = chain.drop("delta").append_column("delta", pyarrow.array(deltas))
    pyarrow.parquet.write_table(chain, inputs["chain"])  # pandas would write NaN as NULL
    built = project.build(**inputs)
    # At the money, N(d1) = 1/2 + price / (2 x strike), so the put's delta is -0.48.
    assert built.outcomes()["fwd_ret_dh_5d"] == approx((0.55 - 0.48) / 4)
    assert built.rows("select day from trade_ledger where is_delta_derived") == [(3,)]
    by_the_book = project.build(**inputs, method="book").outcomes()
    assert (by_the_book["fwd_ret_5d"], by_the_book["fwd_ret_dh_5d"]) == (0, "incomplete_hedge_path")


def test_zero_deltas_on_both_legs_are_fillers(build):
    built = build(Scene().quote(4, delta=0).move(5, 51))
    assert built.outcomes()["fwd_ret_dh_5d"] == approx((0.52 - 0.48) / 4)


def test_a_leg_at_intrinsic_value_takes_its_limiting_delta(build):
    scene = Scene().move(4, 57).quote(4, delta=None).move(5, 56)
    scene.quote(4, "C", bid=6.9, ask=7.1).quote(4, "P", bid=0, ask=0.05)
    assert build(scene).outcomes()["fwd_ret_dh_5d"] == approx((0.1 * 7 - 1) / 4)


def test_no_other_day_or_strike_stands_in_for_the_exit(build):
    scene = Scene()
    scene.add(scene.chain.assign(strike=52.5, iv_convergence="Failed"))
    scene.chain = scene.chain[~(scene.on(6) & (scene.chain["strike"] == 50))]
    outcomes = build(scene).outcomes()
    assert [outcomes[label] for label in LABELS] == [
        *(1, "no_exit_quote", 0),
        *("no_exit_quote", "incomplete_hedge_path"),
    ]


def test_the_first_cause_that_applies_is_given(build):
    assert set(build(Scene().drop(1, "P").move(3, 12)).outcomes().values()) == {"no_entry_quote"}
    outcomes = build(Scene().move(9, 12), end_date="2012-01-30").outcomes()
    assert (outcomes["fwd_ret_5d"], outcomes["fwd_ret_10d"]) == (0, "window_past_end")
    assert build(Scene().drop_bar(23)).outcomes()["ret_to_expiry"] == "no_settlement_price"


def test_rows_on_closed_days_are_left_out_and_counted(build):
    scene = Scene()
    built = build(scene.add(scene.chain[scene.on(0)].assign(date=datetime.date(2012, 1, 16))))
    assert built.one("select count(*) from trades") == 1
    warning = built.one("select message from build_warnings where kind = 'closed_days'")
    assert warning.startswith("2 rows of chain")


def test_without_bars_the_close_is_the_median_underlying_price(project, save):
    scene = Scene().quote(23, "C", underlying_price=52).quote(23, "P", underlying_price=54)
    scene.add(scene.chain[scene.on(23, "P")])
    assert project.build(**save(chain=scene.chain)).outcomes()["ret_to_expiry"] == 0.25


@pytest.mark.parametrize("step", [1, -1])
def test_ties_go_to_the_earlier_expiration_then_the_lower_strike(build, step):
    scene, earlier = Scene(), datetime.date(2012, 2, 14)
    first = scene.chain[scene.on(0)]
    scene.add(first.assign(strike=49.0))
    scene.add(pd.concat([first.assign(strike=it, expiration=earlier) for it in (51.0, 52.0)]))
    scene.chain = scene.chain[::step]
    assert build(scene).rows("select expiration, strike from trades") == [(earlier, 51)]


@pytest.mark.parametrize("day", [0, 3])
@pytest.mark.parametrize("holdout_start", ["none", "2012-01-01"])
def test_duplicates_count_once_if_identical_and_are_refused_if_not(build, day, holdout_start):
    scene = Scene()
    copy = scene.chain[scene.on(day, "C")]
    assert build(scene.add(copy), holdout_start=holdout_start).outcomes()["ret_to_expiry"] == 1
    with pytest.raises(Refusal, match=rf"A 2012-02-17 50.0 C on {scene.days[day]}.*snapshot_time"):
        build(scene.add(copy.assign(ask=2.2)), holdout_start=holdout_start)


def test_roots_are_different_contracts_and_the_open_settles_none(build):
    scene = Scene()
    scene.chain = scene.chain.assign(symbol="SPX", root="SPX")
    scene.bars["symbol"] = "SPX"
    assert build(scene).outcomes("SPX")["ret_to_expiry"] == "no_settlement_price"
    built = build(scene.add(scene.chain.assign(root="SPXW", bid=2.9, ask=3.1)))
    assert built.rows("select root, entry_mid, settlement_close from trades") == [("SPXW", 6, 50)]


def test_an_adjusted_contract_is_never_selected(build):
    scene = Scene()
    scene.chain["root"] = "A"
    adjusted = scene.chain.assign(root="A1", delta=scene.chain["delta"] - 0.05)
    assert build(scene.add(adjusted)).one("select root from trades") == "A"


def test_a_split_that_adj_factor_leaves_out_interrupts_volatility(build):
    scene = Scene(history=30)
    scene.bars.loc[:19, ["close", "adj_factor"]] = [62.5, 0.995]
    scene.bars.loc[20, "adjustment_factor"] = 0.8
    assert build(scene).one("select vrp from trades") is None


@pytest.mark.parametrize("put", [{"bid": 0, "ask": 6}, {"bid": 0, "ask": 9999}, {"ask": 0}])
def test_a_single_leg_beside_a_stub_takes_the_stock_price_for_its_forward(build, put):
    scene = Scene().move(0, 48).quote(0, "C", bid=1.9, ask=2.1).quote(0, "P", **put)
    scene.chain = scene.chain.drop(columns=["delta", "implied_vol", "underlying_price"])
    built = build(scene, labels=[{"name": "call", "exit": 1, "structure": "call"}])
    implied = ql.blackFormulaImpliedStdDev(ql.Option.Call, 50, 48, 2) / (31 / 365) ** 0.5
    assert built.one("select iv_atm from trades") == approx(implied, rel=1e-5)


def test_a_blank_root_is_the_symbols_own(build):
    scene = Scene()
    scene.chain["root"] = scene.chain["symbol"].mask(scene.on(6))
    assert build(scene).outcomes()["fwd_ret_5d"] == 0


@pytest.mark.parametrize("has_bar", [True, False])
def test_a_dividend_that_only_the_cumulative_factor_shows(build, has_bar):
    """It is 1% of 50, and goes ex on day 4. The hedge of a short straddle holds 0.1 share."""
    scene = Scene().move(4, 50, adj_factor=1 / 0.99).bar(20, adjustment_factor=0.5)
    if not has_bar:
        scene.drop_bar(4).move(25, 50, adj_factor=1 / 0.98).bar(25, adjustment_factor=0.99)
    labels = [{"name": f"to_day_{it + 1}", "exit": it, "hedge": "once"} for it in (2, 3, 4)]
    earned = approx(0.1 * 0.5 / 4)
    assert build(scene, labels=[*labels, {"name": "bare", "exit": 3}]).outcomes() == {
        "to_day_3": 0,
        "to_day_4": earned if has_bar else "incomplete_hedge_path",
        "to_day_5": earned,
        "bare": 0,
    }


def test_a_dividend_recorded_on_a_bar_without_prices_is_paid_once(build):
    scene = Scene().move(4, 50, adj_factor=1 / 0.99)
    scene.bar(4, close=float("nan"), adj_factor=float("nan"), adjustment_factor=0.99).drop_bar(5)
    paid = build(scene).rows("select timestamp, cash from dividends")
    assert paid == [(scene.days[4], approx(0.5))]


@pytest.mark.parametrize("column", ["adjusted_close", "adj_factor"])
def test_the_rounding_of_an_adjusted_close_is_no_dividend(project, save, column):
    scene = Scene()
    for day, price in enumerate([50.38, 50.39, 50.37, 50.42, 50.35, 50.4, 50], start=1):
        scene.move(day, price)
    bars = scene.bars[["timestamp", "symbol", "close"]]
    factor = (bars["timestamp"] < scene.days[9]).map({True: 0.297, False: 0.3})
    bars["adjusted_close"] = (bars["close"] * factor).round(2)
    if column == "adj_factor":
        bars[column] = (bars.pop("adjusted_close") / bars["close"]).round(6)
    built = project.build(**save(chain=scene.chain, bars=bars), bars_columns={column: column})
    assert built.rows("select timestamp, cash from dividends") == [(scene.days[9], approx(0.5))]
