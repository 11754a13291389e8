"""The firm labels, their timing and their folds."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from quantlabels.errors import Refusal
from quantlabels.simulate.panel import simulate_panel
from scenes import panel


@pytest.fixture
def build(project, save):
    paired = {"return_timing": "paired"}
    return lambda frame, **given: project.build(**save(firms=frame), **paired | given)


@pytest.fixture
def simulated():
    return simulate_panel(np.random.default_rng(3), firms=150, characteristics=1, months=160)


def column(built, label):
    query = "select value from labels where label = ? order by symbol::integer, timestamp"
    return [value for (value,) in built.rows(query, label)]


def test_a_month_is_clipped_and_split_without_its_missing_returns(build):
    returns = {n: [n] for n in range(1, 61)} | {61: [None], 62: [np.inf], 63: [-99.99]}
    built = build(panel(returns), return_timing="paired")
    assert column(built, "fwd_ret_1m_win") == [2, *range(2, 60), 59, None, None, None]
    assert column(built, "fwd_class_1m") == [0] * 30 + [1] * 30 + [None] * 3
    assert built.rows(
        "select distinct n_rows from label_coverage where missing_cause = 'no_return'"
    ) == [(3,)]
    assert built.rows("select n_clipped, share_upper_class from month_summary") == [(2, 0.5)]


def test_nan_in_text_is_no_return(project, tmp_path):
    (tmp_path / "firms.csv").write_text(
        "timestamp,symbol,ret\n"
        + "".join(
            f"2000-01-31,{n},{it}\n" for n, it in enumerate(["", "NaN", "nan", 0.1, 0.1, 0.3])
        )
    )
    built = project.build(firms=tmp_path / "firms.csv", return_timing="forward")
    assert column(built, "fwd_class_1m") == [None, None, None, 0, 0, 1]


@pytest.mark.parametrize(
    ("timing", "values", "decision_date", "label_end"),
    [
        ("paired", [0.1, 0.2, 0.4], "1999-12-31", "2000-01-31"),
        ("forward", [0.1, 0.2, 0.4], "2000-01-31", "2000-02-29"),
        ("same_month", [0.2, None, None], "2000-01-31", "2000-02-29"),
    ],
)
def test_each_timing_dates_its_return(build, tmp_path, timing, values, decision_date, label_end):
    built = build(panel({1: [0.1, 0.2, ..., 0.4]}), return_timing=timing)
    assert column(built, "fwd_ret_1m") == values
    built.publish(tmp_path)
    first = pd.read_parquet(tmp_path / "firms/labels/fwd_ret_1m.parquet").iloc[0]
    assert (str(first["decision_date"]), str(first["label_end"])) == (decision_date, label_end)


def test_no_pair_closes_over_a_skipped_or_an_absent_month(build):
    built = build(
        panel({1: [0.1, 0.2, ..., 0.4, 0.5], 2: [0.3, ..., ..., 0.1, 0.2]}), return_timing="paired"
    )
    pairs = "select n_pairs from label_autocorrelation where label = 'fwd_ret_1m' order by lag"
    assert [n for (n,) in built.rows(pairs)] == [3, 1, 3, 2] + [0] * 8
    assert built.rows("select symbol, n_months_skipped from skipped_months order by 1") == [
        ("1", 1),
        ("2", 2),
    ]


def test_alignment_is_the_pooled_spearman_correlation(build, simulated):
    rows = simulated.assign(month=simulated["timestamp"].dt.to_period("M"))
    expected = []
    for offset in (-1, 0, 1):
        others = rows[["symbol", "ret"]].assign(month=rows["month"] - offset)
        pairs = rows.drop(columns="ret").merge(others)
        expected.append(pairs["ST_REV"].corr(pairs["ret"], method="spearman"))
    measured = build(simulated).rows("select rank_correlation from alignment order by month_offset")
    assert [it for (it,) in measured] == approx(expected)


def test_a_misaligned_panel_is_refused_with_the_timing_that_fits(build, simulated):
    with pytest.raises(Refusal, match="shifted twice: set return_timing: paired"):
        build(simulated, return_timing="same_month")
    with pytest.raises(Refusal, match="set return_timing: same_month"):
        build(simulated, firms_columns={"ret": "ST_REV"})
    with pytest.raises(Refusal, match="return_timing is required"):
        build(simulated, return_timing=None)


def test_returns_in_percent_are_refused_until_scaled(build, simulated):
    percent = simulated.assign(ret=simulated["ret"] * 100)
    with pytest.raises(Refusal, match=r"ret: 0\.01 in firms_scales"):
        build(percent)
    scaled = build(percent, firms_scales={"ret": 0.01})
    assert column(scaled, "fwd_ret_1m") == approx(column(build(simulated), "fwd_ret_1m"))


def test_folds_step_back_from_the_holdout_and_are_purged(build, simulated):
    built = build(simulated, holdout_start="2016-01-01", return_timing="forward")
    bounds = "select train_start, train_end, val_start, val_end from cv_folds where fold = 0"
    # December's outcome ends in the holdout, and the buffer takes December 2014 from training.
    assert [str(day) for day in built.rows(bounds)[0]] == [
        *("2004-12-31", "2014-11-30", "2015-01-31", "2015-11-30")
    ]
    unbuffered = build(
        simulated, holdout_start="2016-01-01", return_timing="forward", buffer="0 days"
    )
    last = "select max(timestamp) from fold_rows where fold = 0 and role = 'train'"
    assert unbuffered.one(last) == datetime.date(2014, 11, 30)


def test_scrambling_the_holdout_changes_no_development_number(build, simulated):
    before = build(simulated, holdout_start="2015-01-01")
    later = simulated["timestamp"] >= "2015-01-01"
    simulated.loc[later, "ret"] = np.random.default_rng(0).normal(0, 0.2, later.sum())
    after = build(simulated, holdout_start="2015-01-01")
    for table in ("label_summary", "label_autocorrelation", "ic_summary", "alignment", "fold_rows"):
        assert before.rows(f"from {table} order by all") == after.rows(f"from {table} order by all")


@pytest.mark.parametrize(
    ("returns", "holdout_start", "reason"),
    [
        ({1: [0.1]}, "none", "one labelled development row"),
        ({1: [0.1, 0.2], 2: [0.3, 0.1]}, "1990-01-01", "no labelled development rows"),
        ({1: [None]}, "none", "no labelled development rows"),
    ],
)
def test_too_little_data_still_publishes(build, tmp_path, returns, holdout_start, reason):
    built = build(panel(returns), return_timing="paired", holdout_start=holdout_start)
    assert built.rows("select distinct std, null_reason from label_summary") == [(None, reason)]
    assert reason in built.publish(tmp_path)
    assert (tmp_path / "firms/labels/fwd_ret_1m.parquet").exists()
