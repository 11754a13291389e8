"""Scoring a published study from Python."""

import shutil

import duckdb
import exchange_calendars
import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import signal as filters
from scipy import stats

import quantlabels
from commands import run
from quantlabels.cli import main
from quantlabels.errors import Refusal
from quantlabels.inference import mean_test
from quantlabels.inputs.symbols import as_published
from quantlabels.tables import summarise_histories
from scenes import FIRMS, LABEL, panel


def test_quintiles_are_averaged_over_time_and_ties_stay_together(publish):
    # The flag is rare in the good month and common in the bad, and costs 1% in both.
    frame = panel({n: [0.1 - 0.01 * (n < 1), -0.1 - 0.01 * (n < 9)] for n in range(10)})
    flags = frame[["timestamp", "symbol"]].assign(flag=frame["ret"].round(2).isin([0.09, -0.11]))
    study = publish(frames={"firms": frame}, return_timing="forward")
    sheet = study.tear_sheet(flags, LABEL)
    assert sheet["ic_summary"]["spread_mean"][0] == approx(-0.01)
    assert sheet["quantile_returns"].groupby("timestamp").size().tolist() == [2, 2]


def test_calendar_and_business_month_ends_meet(study, frame, capsys):
    ends = frame["timestamp"] + pd.offsets.MonthEnd(0)
    assert (ends != frame["timestamp"]).any()
    signals = frame[["symbol", "x00"]].assign(timestamp=ends)
    assert study.score(signals, signal_timing="paired")["share_matched"].tolist() == [1, 1, 1]
    assert "match 100.0%" in capsys.readouterr().out


def test_the_tear_sheet_matches_pandas_and_the_build(publish, frame):
    given = {"characteristics": True, "baseline": "ST_REV", "firms_columns": {"size": "cap"}}
    frame = frame.assign(
        cap=frame["symbol"] + 1.0, ST_REV=frame["ST_REV"].where(frame["symbol"] % 7 > 0)
    )
    study = publish(frames={"firms": frame}, **FIRMS, **given, score_labels=[LABEL])
    sheet = study.tear_sheet(frame[["timestamp", "symbol", "x00"]], signal_timing="paired")
    built = study.sql("from ic_summary where signal = 'x00'").drop(columns="p_value_bh")
    pd.testing.assert_frame_equal(sheet["ic_summary"][built.columns], built, check_dtype=False)

    rows = frame[frame["timestamp"] < "2016-01-01"].dropna(subset="ret")
    months = rows.groupby("timestamp")
    rows = rows.assign(rank=months["x00"].rank())
    rows["quintile"] = 1 + 5 * (rows["rank"] - 0.5) // months["ret"].transform("size")
    means = rows.groupby(["timestamp", "quintile"])["ret"].mean().unstack()
    weighted = (
        rows.assign(ret=rows["ret"] * rows["cap"])
        .groupby(["quintile", "timestamp"])[["ret", "cap"]]
        .sum()
    )
    ranks, quintiles = (
        rows.pivot(index="timestamp", columns="symbol", values=it) for it in ("rank", "quintile")
    )
    is_top = quintiles == 5
    shared = (
        rows.dropna(subset="ST_REV").groupby("timestamp")[["x00", "ST_REV", "ret"]].corr("spearman")
    )
    shared = shared["ret"].unstack()
    summary = sheet["ic_summary"].iloc[0]
    assert sheet["signal_quintiles"]["mean_value"].tolist() == approx(means.mean().tolist())
    assert sheet["signal_quintiles"]["weighted_value"].tolist() == approx(
        (weighted["ret"] / weighted["cap"]).groupby("quintile").mean().tolist()
    )
    assert summary["spread_mean"] == approx((means[5] - means[1]).mean())
    assert summary["rank_autocorrelation"] == approx(ranks.corrwith(ranks.shift(), axis=1).mean())
    assert summary["turnover"] == approx(
        ((is_top & (quintiles.shift() != 5)).sum(axis=1) / is_top.sum(axis=1))[1:].mean()
    )
    assert summary["ic_over_baseline"] == approx((shared["x00"] - shared["ST_REV"]).mean())
    last = rows[rows["timestamp"].dt.year == 2015]
    fold = sheet["ic_by_fold"].set_index("fold").loc[0]
    assert fold["r_squared"] == approx(
        1 - ((last["ret"] - last["x00"]) ** 2).sum() / (last["ret"] ** 2).sum()
    )
    one = rows[rows["symbol"] == rows["symbol"].mode()[0]]
    history = sheet["ic_through_time"].set_index("symbol").loc[str(one["symbol"].iloc[0])]
    x, y = (stats.zscore(one[it].rank()) for it in ("x00", "ret"))
    assert (history["ic"], history["p_value"]) == approx((np.mean(x * y), mean_test(x * y).p_value))


def test_each_look_at_the_holdout_is_logged_and_outlives_a_rebuild(publish, frame, tmp_path):
    for looks in (1, 2):
        study = publish(frames={"firms": frame}, **FIRMS)
        score = study.score(study.holdout(LABEL)["r12_2"], LABEL, holdout=True).iloc[0]
        assert (score["n_periods"], score["holdout_looks"]) == (12, looks)
    signals = frame[["symbol", "x00"]].assign(known_at=frame["timestamp"])
    signals.to_csv(tmp_path / "mine.csv", index=False)
    done = run(["quantlabels", "score", study.folder, "mine.csv", "--holdout"], tmp_path)
    assert "looked at 3 times" in done.stdout
    assert "looked at 3 times" in (tmp_path / "tear_sheet.html").read_text()


def test_a_daily_study_keeps_its_own_clock_and_year(publish, tmp_path):
    days = exchange_calendars.get_calendar("XTKS", "2020-01-06", "2020-06-30").sessions
    rng, index = np.random.default_rng(0), pd.MultiIndex.from_product([days, list("ABCDE")])
    frame = index.to_frame(index=False, name=["timestamp", "symbol"])
    frame["ret"] = rng.normal(0, 0.01, len(frame))
    labels = [{"name": "day", "horizon": 1, "entry_lag": 0}]
    labels.append({"name": "week", "horizon": 5, "form": "weekly"})
    given = {"frequency": "daily", "calendar": "XTKS", "firm_labels": labels}
    study = publish(frames={"firms": frame}, **given)
    # 08:00 in Tokyo is the day before in UTC and in New York.
    stamps = (frame["timestamp"] - pd.Timedelta(hours=1)).dt.tz_localize("UTC")
    signals = pd.DataFrame({"known_at": stamps, "symbol": frame["symbol"], "own": frame["ret"]})
    signals.to_csv(tmp_path / "own.csv", index=False)
    for it in (signals, tmp_path / "own.csv"):
        assert abs(study.score(it, "day")["mean_ic"][0]) < 0.2
    ratios = study.sql("select full_overlap_ratio from label_summary")["full_overlap_ratio"]
    assert ratios.tolist() == [1, 1]  # five sessions span one weekly signal date
    sheet = study.tear_sheet(signals, "week")
    means = sheet["quantile_returns"].pivot(index="timestamp", columns="quintile")["mean_value"]
    spread = means[5] - means[1]
    sharpe = spread.mean() / spread.std() * (252 / 5) ** 0.5
    assert sheet["ic_summary"]["spread_sharpe"][0] == approx(sharpe)


def test_slips_in_scoring_are_named(study, frame, capsys):
    signals = frame[["timestamp", "symbol", "x00"]]
    for message, wrong in {
        "give holdout=True": signals[signals["timestamp"].dt.year > 2015],
        "x00 are blank": signals.assign(x00=np.nan),
        "Give predictions their keys": signals["x00"].to_numpy(),
    }.items():
        with pytest.raises(Refusal, match=message):
            study.score(wrong, signal_timing="paired")
    assert main(["score", str(study.folder), "any.csv", "--holdout", "--page", "absent/a.html"])
    assert "--page: absent is not a folder" in capsys.readouterr().err
    twice = signals.set_index(["timestamp", "symbol"], drop=False)
    assert study.score(twice, LABEL, signal_timing="paired")["share_matched"][0] == 1
    (alone := study.folder.with_name("alone")).mkdir()
    file = shutil.copy(study.folder / "study.duckdb", alone)
    with duckdb.connect(file), pytest.raises(Refusal, match="read_only=True"):
        quantlabels.open(alone)
    with pytest.raises(Refusal, match="Copy the whole folder"):
        quantlabels.open(alone).dataset(LABEL)


def test_a_label_that_the_build_did_not_score_has_no_other_baseline(publish, frame):
    study = publish(frames={"firms": frame}, **FIRMS, baseline="x00", score_labels=[LABEL])
    signals = frame[["timestamp", "symbol", "x00"]]
    labels = (LABEL, "fwd_ret_1m_win")
    scores = pd.concat(study.score(signals, it, signal_timing="paired") for it in labels)
    assert scores["ic_over_baseline"].tolist() == approx([0, np.nan], nan_ok=True)


def test_the_ic_through_time_has_its_size_under_overlap():
    rng, shape = np.random.default_rng(0), (2000, 1250)
    signal = filters.lfilter([1], [1, -0.98], rng.standard_normal(shape))
    sums = np.cumsum(rng.standard_t(4, (shape[0], shape[1] + 20)), axis=1)
    x, y = (
        2 * stats.rankdata(it, axis=1) - shape[1] - 1
        for it in (signal, sums[:, 20:] - sums[:, :-20])
    )
    rows = pd.DataFrame({"products": list((x * y).astype(int))})
    rows = rows.assign(signal="s", label="l", symbol="A", ic=0.0, longest_window=20)
    p_values = summarise_histories(duckdb.from_df(rows))["p_value"].to_numpy()
    assert 0.03 <= np.mean(p_values < 0.05) <= 0.08


def test_ids_that_lost_their_zeros_still_match(publish, frame):
    padded = frame.assign(symbol=frame["symbol"].map("{:06}".format))
    study = publish(frames={"firms": padded}, **FIRMS)
    answers = frame[["timestamp", "symbol"]].assign(answer=frame["ret"])
    score = study.score(answers, LABEL, signal_timing="paired").iloc[0]
    assert (score["share_matched"], score["mean_ic"]) == approx((1, 1))
    assert as_published(["7", "07", "8", "a"], ["007", "08", "008", "A"]) == ["7", "07", "8", "A"]


def test_a_signal_in_percent_is_not_passed_over(study, tmp_path):
    (path := tmp_path / "mine.csv").write_text("known_at,symbol,a,b\n2014-01-31,1,2,1.25%\n")
    with pytest.raises(Refusal, match=r"column b has 1\.25%, not a number"):
        study.score(path)
