"""Each vendor's layout gives the same labels, and its own quirks are read as it means them."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from quantlabels.errors import Refusal
from scenes import Scene
from vendors import (
    GREEKS,
    KEYS,
    SPOT,
    algoseek,
    alphavantage,
    cboe,
    databento,
    dates,
    deltaneutral,
    dolthub,
    ivolatility,
    optionmetrics,
    optionsdx,
    orats,
    thetadata,
    yahoo,
)

EXPIRY = "ret_to_expiry"


VENDORS = {
    **dict.fromkeys([optionmetrics, alphavantage, dolthub], GREEKS),
    **dict.fromkeys([optionsdx, orats, cboe, deltaneutral, ivolatility, algoseek], GREEKS + SPOT),
    **dict.fromkeys([thetadata, databento], ()),
    yahoo: ["implied_vol"],
}


@pytest.fixture(scope="module")
def plain():
    """The labels of our own layout, by what the chain holds."""
    return {}


@pytest.mark.xdist_group("presets")
@pytest.mark.parametrize("vendor", VENDORS)
def test_a_preset_gives_the_labels_of_its_columns(project, frames, save, tmp_path, plain, vendor):
    chain, bars = (frame[frame["symbol"] == "S0000"] for frame in frames)
    chain = chain[chain.duplicated(KEYS[:4], keep=False)]
    if vendor is orats:
        call_delta = chain["delta"].where(chain["call_put"] == "C").shift()
        is_put = chain["call_put"] == "P"
        chain = chain.assign(delta=chain["delta"].mask(is_put, call_delta.replace(0, np.nan) - 1))
    inputs = save(chain=chain[[*KEYS, *VENDORS[vendor]]], bars=bars)
    pd.DataFrame(vendor(chain)).to_csv(tmp_path / "vendor.csv", index=False)
    theirs = {"chain": tmp_path / "vendor.csv", "chain_format": vendor.__name__, "symbol": "S0000"}
    key = (*VENDORS[vendor], vendor is orats)
    plain[key] = expected = plain.get(key) or project.build(**inputs).labels()
    assert len(expected) > 300
    assert project.build(**inputs | theirs).labels() == expected


def test_optionmetrics_flags_and_negative_closes(project, save):
    scene = Scene()
    chain = pd.DataFrame(optionmetrics(scene.chain[scene.chain["date"] <= scene.days[1]]))
    bars = scene.bars.rename(columns={"timestamp": "date", "symbol": "ticker"})
    bars = bars[["date", "ticker"]].assign(close=-51.0, cfadj=1.0)
    formats = {"chain_format": "optionmetrics", "bars_format": "optionmetrics"}
    odd = chain.assign(strike_price=49_000.0)
    mixed = pd.concat([chain, odd.assign(ss_flag=1), odd.assign(contract_size=10)])
    assert (
        project.build(**save(chain=mixed, bars=bars), **formats).outcomes()["ret_to_expiry"] == 0.75
    )
    built = project.build(**save(chain=chain.assign(am_settlement=1), bars=bars), **formats)
    assert built.outcomes()["ret_to_expiry"] == "no_settlement_price"


def test_alphavantage_dividends_and_splits_become_factors(project, save):
    scene = Scene().move(4, 25)
    bars = scene.bars[["timestamp", "symbol", "close"]].assign(
        dividend_amount=0.0, split_coefficient=1.0
    )
    bars.loc[[2, 8], "dividend_amount"] = [0.5, 5]
    bars.loc[4, "split_coefficient"] = 2
    built = project.build(**save(chain=scene.chain, bars=bars), bars_format="alphavantage")
    actions = "select adjustment_factor, adjustment_reason from closes where adjustment_factor < 1"
    assert built.rows(f"{actions} order by bar") == [
        (0.99, "CASHDIV"),
        (0.5, "SUBDIV"),
        (0.8, "CASHDIV"),
    ]
    assert built.one("select max(regime_id) from regimes") == 2


def test_a_contract_that_keeps_its_id_outlives_a_new_root(project, save):
    scene = Scene().quote(6, bid=1.4, ask=1.6)
    chain = scene.chain.assign(root=np.where(scene.chain["date"] < scene.days[3], "QZY", "A"))
    inputs = save(chain=chain.assign(optionid=chain["call_put"].map(ord)))
    built = project.build(**inputs, chain_columns={"contract_id": "optionid"})
    assert built.outcomes()["fwd_ret_5d"] == 0.25


def test_a_contract_that_is_no_occ_symbol_is_refused(project, save):
    chain = Scene().chain[["date", "bid", "ask", *SPOT]].assign(contract="A 17FEB12 50 C")
    with pytest.raises(Refusal, match=r"has A 17FEB12 50 C[\s\S]*must be an OCC symbol"):
        project.open(**save(chain=chain))


def test_orats_api_gives_the_index_and_tells_am_from_pm(project, save):
    names = [
        "tradeDate",
        "stockPrice",
        "callBidPrice",
        "callAskPrice",
        "putBidPrice",
        "putAskPrice",
    ]
    files = ["trade_date", "stkPx", "cBidPx", "cAskPx", "pBidPx", "pAskPx"]
    rows = pd.DataFrame(orats(Scene().chain)).rename(columns=dict(zip(files, names, strict=True)))
    rows = rows.assign(ticker="SPX", stockPrice=51, spotPrice=50.0)
    both = pd.concat([rows.assign(expiryTod="pm"), rows.assign(expiryTod="am", callBidPrice=2)])
    assert project.build(**save(chain=both), chain_format="orats").outcomes("SPX")[EXPIRY] == 1


def test_a_cboe_delivery_code_of_0_is_standard(project, save):
    rows = pd.DataFrame(cboe(Scene().chain))
    both = pd.concat([rows.assign(delivery_code="0"), rows.assign(delivery_code="X", bid_eod=2)])
    assert project.build(**save(chain=both), chain_format="cboe").outcomes()[EXPIRY] == 1


def test_databento_takes_each_contracts_last_record_by_the_snapshot(project, save):
    scene = Scene()
    rows = [
        pd.DataFrame(databento(scene.chain.assign(bid=bid))).assign(
            ts_recv=dates(scene.chain["date"], f"%Y-%m-%dT{time}:00Z")
        )
        for time, bid in [("20:30", 1.8), ("20:58", 1.9), ("21:05", 2.0)]
    ]
    inputs = save(chain=pd.concat(rows), bars=scene.bars)
    built = project.build(**inputs, chain_format="databento", snapshot_time="16:00")
    assert built.rows("select distinct entry_mid from trades") == [(4,)]


def test_nse_has_no_option_price_on_the_last_day(project, save):
    chain = Scene(signal="2024-01-30", expiration="2024-02-29").chain
    rows = {
        "TradDt": chain["date"], "TckrSymb": "A", "XpryDt": chain["expiration"], "StrkPric": 50,
        "OptnTp": chain["call_put"] + "E", "UndrlygPric": 50,
        "SttlmPric": np.where(chain["date"] == chain["expiration"], 50, 2),
    }  # fmt: skip
    labels = [{"name": EXPIRY, "exit": "expiry"}, {"name": "last_day", "exit": 21}]
    built = project.build(**save(chain=pd.DataFrame(rows)), chain_format="nse", labels=labels)
    assert built.outcomes() == {EXPIRY: 1, "last_day": "no_exit_quote"}
    assert built.settings.calendar == "XBOM"


def test_yahoo_closes_are_put_back_at_the_traded_level(project, save):
    scene = Scene()
    bars = pd.DataFrame({"Date": scene.days, "Close": 12.5, "Dividends": 0.0, "Stock Splits": 0.0})
    bars.loc[[30, 40], "Stock Splits"] = 2
    bars.loc[2, "Dividends"] = 0.125
    given = {"bars_format": "yahoo", "symbol": "A", "end_date": scene.days[35]}
    built = project.build(**save(chain=scene.chain, bars=bars.assign(**{"Adj Close": 12})), **given)
    assert built.outcomes()[EXPIRY] == 1
    changes = "select close, adjustment_factor from closes where adjustment_factor < 1 order by bar"
    assert built.rows(changes) == [(50, 0.99), (25, 0.5)]
    with pytest.raises(Refusal, match="auto_adjust=False"):
        project.build(**save(chain=scene.chain, bars=bars), **given)


@pytest.mark.parametrize(
    ("symbol", "root", "signal", "expiration", "is_at_open"),
    [
        ("SPX", None, "2012-01-17", "2012-02-17", True),
        ("^SPX", "SXZ", "2012-01-17", "2012-02-18", True),
        ("SPX", "SPXW", "2012-01-17", "2012-02-17", False),
        ("SPX", "SPX", "2012-01-10", "2012-02-10", False),
        ("SPX", None, "2012-01-17", "2012-02-16", False),  # the Thursday before an open Friday
        ("RUT", None, "2014-03-17", "2014-04-17", True),  # the Thursday before Good Friday
        ("VIX", "VIXW", "2012-01-10", "2012-02-08", True),
    ],
)
def test_which_index_contracts_settle_at_the_open(
    project, save, symbol, root, signal, expiration, is_at_open
):
    chain = Scene(signal, expiration).chain.assign(symbol=symbol, root=root)
    outcome = project.build(**save(chain=chain)).outcomes(symbol)[EXPIRY]
    assert outcome == ("no_settlement_price" if is_at_open else 1)


def test_crsp_compounds_a_delisting_return_once(project, tmp_path):
    (tmp_path / "crsp.csv").write_text(
        "PERMNO,DATE,RET,DLRET\n1,19580131,0.1,\n1,19580228,-0.5,-0.6\n"
        "2,19580131,0.1,\n2,19580228,C,A\n3,19580131,0.1,\n3,19580228,,-0.3\n"
    )
    built = project.build(firms=tmp_path / "crsp.csv", firms_format="crsp")
    returns = [built.outcomes(firm)["fwd_ret_1m"] for firm in "123"]
    assert returns == approx([-0.8, "no_return", -0.3])


def test_jkp_takes_the_lead_return(project, save):
    frame = pd.DataFrame({"id": [7.0], "eom": ["2000-01-31"], "ret": 0.5, "ret_exc_lead1m": 0.1})
    built = project.build(**save(firms=frame), firms_format="jkp")
    assert built.outcomes("7")["fwd_ret_1m"] == 0.1
    assert str(built.one("select max(label_end) from labels")) == "2000-02-29"


def test_cpz_firms_never_join_across_files(project, tmp_path):
    for name, month in (("train", 19860131), ("valid", 19860228)):
        data = np.array([[[0.1, 0.3], [-99.99, -99.99]]])
        np.savez(tmp_path / f"Char_{name}.npz", date=[month], variable=["ret", "r12_2"], data=data)
    built = project.build(firms=tmp_path, firms_format="cpz")
    assert built.rows("select symbol, ret from prices order by 1") == [
        ("train_0", 0.1),
        ("valid_0", 0.1),
    ]


@pytest.mark.parametrize(
    ("input", "column", "change", "advice"),
    [
        ("chain", "strike", lambda it: it * 1000, "strike: 0.001 in chain_scales"),
        ("chain", "implied_vol", lambda it: it * 100, "implied_vol: 0.01 in chain_scales"),
        ("chain", "delta", lambda it: it * 100, "delta: 0.01 in chain_scales"),
        ("bars", "close", lambda it: it / 4, "unadjusted close in bars_columns"),
        ("bars", "symbol", lambda it: it + " US", "name symbols alike"),
    ],
)
def test_a_wrong_unit_or_basis_names_its_var(project, save, input, column, change, advice):
    frames = Scene().frames
    frames[input][column] = change(frames[input][column])
    with pytest.raises(Refusal, match=advice):
        project.build(**save(**frames))


def test_one_odd_price_or_a_true_high_volatility_is_not_a_wrong_unit(project, save):
    scene = Scene().quote(0, underlying_price=44)
    scene.chain = scene.chain.assign(iv_convergence="Converged", implied_vol=4.5, bid=11, ask=12)
    assert project.build(**save(**scene.frames)).outcomes()["ret_to_expiry"] == 1


def test_one_snapshot_of_an_intraday_chain_is_chosen_by_its_time(project, save):
    scene = Scene()
    close = scene.chain.assign(date=dates(scene.chain["date"], "%Y-%m-%d 16:00:00"))
    noon = close.assign(date=close["date"].str.replace("16:", "12:"), bid=1.95)
    inputs = save(chain=pd.concat([noon, close]), bars=scene.bars)
    with pytest.raises(Refusal, match="snapshot_time"):
        project.build(**inputs)
    assert project.build(**inputs, snapshot_time="16:00").one("select entry_mid from trades") == 4


def test_a_half_day_takes_its_last_snapshot_and_a_day_cut_short_does_not(project, save):
    scene = Scene("2021-11-18", "2021-12-17")  # day 5 is the Friday after Thanksgiving
    times = scene.on(5).map({True: "13:00", False: "16:00"}).mask(scene.on(6), "13:00")
    chain = scene.chain.assign(date=scene.chain["date"].astype(str) + " " + times)
    later = chain["date"].str.replace("13:00", "13:15")
    chain = pd.concat([chain, chain.assign(symbol="SPY", date=later)])
    labels = [{"name": "half", "exit": 4}, {"name": "short", "exit": 5}]
    built = project.build(**save(chain=chain), snapshot_time="16:00", labels=labels)
    assert built.outcomes() == {"half": 0, "short": "no_exit_quote"}
