"""Numbers that the rest of the chain contradicts, worked out by hand."""

import datetime

import numpy as np
import pandas as pd
import pytest
import QuantLib as ql
from pytest import approx

from quantlabels.errors import Refusal
from scenes import Scene, sessions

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


@pytest.fixture
def build(project, save):
    def run(chain, bars=None, **given):
        return project.build(
            **save(chain=chain, **({} if bars is None else {"bars": bars})), **given
        )

    return run


WALK = [100, 100, 101, 99.5, 102, 100.5, 103, 101, 104, 102, 105, 103, 106, 104, 107, 105, 109]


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


def test_conflicting_copies_of_another_contract_do_not_move_the_close(project, save):
    scene = Scene()
    other = scene.chain[scene.on(23, "C")].assign(strike=80.0, bid=0, ask=0.01)
    scene.add(pd.concat(other.assign(underlying_price=it) for it in (50.4, 50.5, 50.6)))
    assert project.build(**save(chain=scene.chain)).outcomes()["ret_to_expiry"] == 1


def test_the_audit_compares_like_with_like(build):
    chain = pd.concat([priced([100]), priced([100, 100, 104], symbol="B")])
    built = build(chain[~(at(chain, 3) & (chain["symbol"] == "B"))], min_dte=35)
    unhedged = [built.outcomes(it)["fwd_ret_5d"] for it in "AB"]
    audit = """select n_assessed, restored_mean - labelled_mean from missing_label_audit
        where label = ? and missing_cause is not distinct from ?"""
    shift = approx((unhedged[1] - unhedged[0]) / 2)
    assert built.rows(audit, "fwd_ret_dh_5d", "incomplete_hedge_path") == [(1, shift)]
    assert built.rows(audit, "fwd_ret_5d", None) == [(None, None)]
