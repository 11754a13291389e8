"""Quotes, sessions and jumps that the rest of the chain contradicts, worked out by hand."""

import pandas as pd
import pytest
from pytest import approx

from priced import DAYS, WALK, at, closes, faults, first, priced, value
from scenes import Scene


def test_an_impossible_quote_is_unquoted(build):
    chain = priced([100])
    chain["delta"] = (chain["strike"] == 100) * chain["call_put"].map({"C": 0.5, "P": -0.5})
    chain.loc[at(chain, 6, 100), ["bid", "ask"]] = [41, 44]
    built = build(chain)
    assert (first(built, "fwd_ret_5d"), faults(built)) == ("no_exit_quote", {"impossible_quote": 1})
    assert value(build(chain, method="book"), "fwd_ret_5d") < -5


def test_a_wide_quote_is_narrowed_and_the_ledger_shows_both(build):
    chain = priced([100])
    chain.loc[at(chain, 6, 100), ["bid", "ask"]] = [0.5, 50]
    low, high = (
        chain.loc[at(chain, 6, 105), "bid"].item(),
        chain.loc[at(chain, 6, 95), "ask"].item(),
    )
    low = max(low, high - 0.04 - 5)
    high = min(high, chain.loc[at(chain, 6, 105), "ask"].item() + 5)
    put = chain.loc[at(chain, 6, 100, "P"), "bid"].item() + 0.02
    marks = "select mid_as_given, mid from trade_ledger where trade_id = 1 and day = 5"
    assert build(chain).rows(marks) == [approx((25.25 + put, (low + high) / 2 + put))]


def test_an_absurd_ask_with_nothing_to_bound_it_is_unquoted(project, save):
    built = project.build(**save(**Scene().quote(6, "C", ask=9999.99).frames))
    assert (built.outcomes()["fwd_ret_5d"], built.outcomes()["fwd_ret_10d"]) == ("no_exit_quote", 0)


def test_a_frozen_session_is_absent(build):
    chain = priced(WALK)
    copies = [chain[at(chain, 8)].assign(date=day) for day in DAYS[9:]]
    built = build(pd.concat([chain[chain["date"] <= DAYS[8]], *copies]))
    assert faults(built) == {"frozen_session": len(copies)}
    assert first(built, "ret_to_expiry") == "no_settlement_price"
    assert built.one("select max(label_end) from labels where value is not null") == DAYS[8]


def test_a_frozen_session_is_found_without_a_stock_price(build):
    chain = priced(WALK)
    bars, chain = closes(chain), chain.drop(columns="underlying_price")
    built = build(pd.concat([chain[~at(chain, 6)], chain[at(chain, 5)].assign(date=DAYS[6])]), bars)
    assert (first(built, "fwd_ret_5d"), faults(built)) == ("no_exit_quote", {"frozen_session": 1})


def test_a_real_fall_beside_stale_wings_is_labelled(build):
    chain = priced([100] * 3 + [80], range(50, 205, 5))
    is_wing = ~chain["strike"].between(75, 105)
    stale = chain.loc[at(chain, 2) & is_wing, ["bid", "ask"]].to_numpy()
    chain.loc[at(chain, 3) & is_wing, ["bid", "ask"]] = stale
    built = build(chain)
    assert value(built, "ret_to_expiry") == approx(
        1 - 20 / built.one("select entry_mid from trades where trade_id = 1")
    )


def test_a_real_rise_in_a_file_of_near_strikes_is_labelled(build):
    chain = priced([100] * 3 + [125], range(60, 170, 5))
    built = build(chain[(chain["strike"] / chain["underlying_price"]).between(0.75, 1.25)])
    assert built.rows("select is_market_move from jump_checks") == [(True,)]
    assert value(built, "ret_to_expiry") < -2


@pytest.mark.parametrize(("cash", "ids"), [(3.25, {}), (5, {"contract_id": "id"})])
def test_a_special_dividend_is_a_restatement(build, cash, ids):
    chain = priced(WALK)
    chain["id"] = chain["call_put"] + chain["strike"].astype(str)
    chain.loc[chain["date"] >= DAYS[20], ["strike", "underlying_price"]] -= cash
    built = build(chain, chain_columns=ids)
    assert (first(built, "ret_to_expiry"), faults(built)) == ("corporate_action", {"relisting": 1})
    assert value(built, "fwd_ret_10d") is not None


def test_a_split_after_the_bars_end_is_found_in_the_chain(project, save):
    scene = Scene().move(4, 25)
    scene.bars = scene.bars[:3]
    assert project.build(**save(**scene.frames)).outcomes()["fwd_ret_5d"] == "corporate_action"


def test_optionmetrics_records_a_special_dividend_in_cfret(project, save):
    scene = Scene().move(4, 45)
    bars = scene.bars[["timestamp", "symbol", "close"]].rename(columns={"timestamp": "date"})
    bars = bars.assign(cfadj=1, cfret=50 / bars["close"])
    built = project.build(**save(chain=scene.chain, bars=bars), bars_format="optionmetrics")
    assert built.outcomes()["ret_to_expiry"] == "corporate_action"


def test_a_split_is_told_from_a_crash_where_the_bars_have_ended(build):
    before, after = (
        priced([100], range(50, 205, 5)),
        priced([50], [it / 2 for it in range(50, 205, 5)]),
    )
    split = pd.concat([before[before["date"] < DAYS[4]], after[after["date"] >= DAYS[4]]])
    chain = pd.concat([split, priced([100] * 4 + [70], range(50, 205, 5), symbol="B")])
    bars = closes(chain[chain["date"] < DAYS[3]])
    labels = [{"name": "week", "exit": 5}]
    blank = chain.assign(underlying_price=chain["underlying_price"].where(chain["date"] < DAYS[3]))
    for unpriced in (chain.drop(columns="underlying_price"), blank):
        built = build(unpriced, bars, labels=labels)
        assert first(built, "week") == "corporate_action"
        assert built.outcomes("B")["week"] < -2


def test_one_wide_quote_on_a_day_without_a_bar_is_no_split(build):
    chain = priced([5, 5.01, 5.02] * 10, [3, 4, 4.5, 5, 5.5, 6, 7])
    chain["delta"] = chain["call_put"].map({"C": 0.5, "P": -0.5}) / (1 + 4 * (chain["strike"] != 5))
    chain.loc[chain["strike"] == 5, ["bid", "ask"]] = [0.29, 0.31]
    chain.loc[at(chain, 3, 5.0, "P"), ["bid", "ask"]] = [0.05, 2.5]
    bars = closes(chain[chain["date"] != DAYS[3]])
    built = build(chain.drop(columns="underlying_price"), bars)
    assert built.outcomes()["fwd_ret_5d"] == 0


def test_vix_options_are_hedged_in_their_future(build):
    chain = priced([102], symbol="^VIX")
    chain["underlying_price"] = 100 + 30 * (chain["date"].map(DAYS.index) % 2)
    built = build(chain)
    outcomes = built.outcomes("^VIX")
    assert outcomes["fwd_ret_dh_10d"] == approx(outcomes["fwd_ret_10d"], abs=0.005)
    assert faults(built) == {}


def test_a_filler_volatility_is_derived(build):
    built = build(priced([100]).assign(implied_vol=0.00001))
    assert built.one("select min(iv_atm) from trades") == approx(0.3, abs=0.002)


def test_the_audit_compares_like_with_like(build):
    chain = pd.concat([priced([100]), priced([100, 100, 104], symbol="B")])
    built = build(chain[~(at(chain, 3) & (chain["symbol"] == "B"))], min_dte=35)
    unhedged = [built.outcomes(it)["fwd_ret_5d"] for it in "AB"]
    audit = """select n_assessed, restored_mean - labelled_mean from missing_label_audit
        where label = ? and missing_cause is not distinct from ?"""
    shift = approx((unhedged[1] - unhedged[0]) / 2)
    assert built.rows(audit, "fwd_ret_dh_5d", "incomplete_hedge_path") == [(1, shift)]
    assert built.rows(audit, "fwd_ret_5d", None) == [(None, None)]
