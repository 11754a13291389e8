"""A published study as training data, which holds no hindsight."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from pytest import approx

from quantlabels.errors import Refusal
from quantlabels.timing import features
from scenes import FIRMS, LABEL, Scene, panel


def test_opening_again_after_a_rebuild_gives_the_new_labels(publish):
    query = "select max(value) from labels where label = 'fwd_ret_1m'"
    old = publish(frames={"firms": panel({1: [0.1]})}, return_timing="paired")
    with duckdb.connect(old.folder / "study.duckdb", read_only=True):
        new = publish(frames={"firms": panel({1: [0.2]})}, return_timing="paired")
        assert [it.sql(query).squeeze() for it in (old, new)] == [0.1, 0.2]


def test_no_feature_reads_a_price_after_its_decision(publish, frames, frame):
    def until(study, label, day):
        data = study.dataset(label)
        X = data.X.set_axis(pd.MultiIndex.from_frame(data.keys))
        return X[X.index.get_level_values("timestamp") <= day]

    rng, (chain, bars), day = np.random.default_rng(0), frames, pd.Timestamp("2020-09-30")
    before = until(publish("options", {"chain": chain, "bars": bars}), "fwd_ret_5d", day)
    for table, column, prices in [
        (chain, "date", ["bid", "ask", "underlying_price"]),
        (bars, "timestamp", ["close"]),
    ]:
        later = table[column] > day.date()
        table.loc[later, prices] *= rng.uniform(0.99, 1.01, (later.sum(), 1))
    after = until(publish("options", {"chain": chain, "bars": bars}), "fwd_ret_5d", day)
    assert len(before) > 500
    pd.testing.assert_frame_equal(after, before)

    before = publish(frames={"firms": frame}, **FIRMS).dataset(LABEL).X
    scrambled = frame.assign(ret=frame["ret"] * rng.uniform(0.9, 1, len(frame)))
    pd.testing.assert_frame_equal(
        publish(frames={"firms": scrambled}, **FIRMS).dataset(LABEL).X, before
    )
    assert list(before) == ["ST_REV", "r12_2", "x00"]


def test_the_holdout_shares_no_month_with_development(publish, frame):
    labels = [{"name": "half", "horizon": 6}]
    study = publish(frames={"firms": frame}, **FIRMS, firm_labels=labels)
    assert study.holdout("half").index.get_level_values("timestamp").min().month == 1
    signals = frame[["timestamp", "symbol", "x00"]]
    series = study.tear_sheet(signals, holdout=True, signal_timing="paired")["ic_series"]
    assert series["timestamp"].dt.strftime("%Y-%m").tolist() == [f"2016-0{n}" for n in range(1, 8)]


def test_x_holds_no_hindsight_and_no_filler(publish, frame):
    names = ["log_ret", "ret_excess", "CFACPR", "NAMEENDT", "MthCumFacPr", "delisting_ret"]
    names += ["adjOpen", "adj_low", "closeadj"]
    vendors = dict.fromkeys(names, 1.0)
    frame = frame.assign(**vendors, ret_12_7=frame["x00"].mask(frame["symbol"] % 2 > 0, -99.99))
    data = publish(frames={"firms": frame}, **FIRMS).dataset(LABEL)
    assert list(data.X) == ["ST_REV", "r12_2", "x00", "ret_12_7"]
    assert data.X["ret_12_7"].isna().tolist() == (data.keys["symbol"].astype(int) % 2 > 0).tolist()


def test_a_bar_is_a_feature_only_beside_its_unadjusted_close(project, save):
    bar = ["<OPEN>", "High", "Volume"]
    assert features([*bar, "adjusted_close", "mine"], None) == ["mine"]
    assert features([*bar, "adjusted_close", "Close"], None) == [*bar, "Close"]
    prices = pd.DataFrame({"Date": ["2020-01-31"], "ticker": "A", "Adj Close": 1, "Close": 1})
    built = project.open(**save(firms=prices), bars_format="yahoo")
    assert features([*bar, "adjusted_close", "Close"], built.settings.firms_format) == []


def test_the_splitter_gives_the_purged_folds(study):
    data = study.dataset(LABEL)
    years = [[sorted({*data.keys["timestamp"][it].dt.year})[-1] for it in fold] for fold in data.cv]
    assert years == [[2013, 2014], [2014, 2015]]
    assert study.latest(LABEL).index.get_level_values("timestamp").year.unique().tolist() == [2016]
    assert len([*data.cv.split(data.X)]) == 2
    with pytest.raises(Refusal, match="Drop or reorder none"):
        data.cv.split(data.X[1:])


def test_the_books_layout_has_keys_and_the_label_alone(publish, frame):
    folder = publish(frames={"firms": frame}, **FIRMS, layout="ml4t").folder
    labels = pd.read_parquet(folder / f"labels/{LABEL}.parquet")
    assert (list(labels), labels["symbol"].dtype) == (["timestamp", "symbol", LABEL], "int64")
    assert not list(folder.glob("labels/*.json"))
    config = json.loads((folder / "config/cv_config.json").read_text())
    assert [(it["fold"], it["val_start"][:4], it["label_buffer"]) for it in config["splits"]] == [
        (0, "2014", "1M"),
        (1, "2015", "1M"),
    ]
    folder = publish("options", Scene().quote(6, bid=1.4, ask=1.6).frames, layout="ml4t").folder
    trade = pd.read_parquet(folder / "labels/contract_returns.parquet").iloc[0]
    assert (trade["entry_straddle_mid"], trade["exit_call_5d_bid"], trade["fwd_ret_5d"]) == (
        4,
        1.4,
        0.25,
    )
    path = pd.read_parquet(folder / "labels/hedge_path.parquet")
    assert (path["holding_day"].tolist(), path["instr_delta"][0]) == (list(range(11)), approx(0.1))


def test_x_holds_no_copy_of_the_label_under_any_name(publish, frame, capsys):
    study = publish(frames={"firms": frame.assign(pct=100 * frame["ret"])}, **FIRMS)
    columns = list(study.dataset(LABEL).X)
    assert ("pct" in columns, "x00" in columns) == (False, True)
    assert list(study.holdout(LABEL)) == columns
    assert "X leaves out pct" in capsys.readouterr().out
