"""The Python layer, and the SQL diagnostics against pandas."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
import QuantLib as ql
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats

from quantlabels import black
from quantlabels.errors import Refusal
from quantlabels.inference import mean_test
from quantlabels.weights import effective_sample_size, uniqueness_weights
from scenes import panel


def test_weights_by_hand():
    assert uniqueness_weights(["A", "A", "B"], [0, 1, 0], 2).tolist() == [0.75, 0.75, 1]
    assert effective_sample_size(["A"] * 3, [0, 0, 0], 4) == approx(1)


@given(
    st.lists(st.tuples(st.sampled_from("AB"), st.integers(0, 30), st.integers(1, 9)), min_size=1)
)
def test_weights_match_a_count_of_every_bar(rows):
    spans = [[(name, bar + n) for n in range(window)] for name, bar, window in rows]
    occupants = Counter(bar for span in spans for bar in span)
    expected = [np.mean([1 / occupants[bar] for bar in span]) for span in spans]
    assert uniqueness_weights(*zip(*rows, strict=True)) == approx(expected)


def draws(rng, periods, window, count):
    noise = rng.standard_normal((count, periods + window)).cumsum(axis=1)
    return (noise[:, window:] - noise[:, :-window]) / np.sqrt(window)


@pytest.mark.parametrize(("periods", "window"), [(950, 20), (312, 1)])
def test_p_value_has_the_right_size_and_some_power(periods, window):
    series = draws(np.random.default_rng(7), periods, window, 5000)
    assert 0.03 <= np.mean([mean_test(it, window).p_value < 0.05 for it in series]) <= 0.07
    effect = 4 * np.sqrt(window / periods)
    assert np.mean([mean_test(it + effect, window).p_value < 0.05 for it in series[:300]]) > 0.9


def test_the_cosine_test_follows_its_formula():
    [series] = draws(np.random.default_rng(1), 120, 5, 1)
    times = np.arange(120) + 0.5
    terms = [np.sqrt(2 / 120) * series @ np.cos(np.pi * j * times / 120) for j in range(1, 10)]
    t_stat = series.mean() / np.sqrt(np.mean(np.square(terms)) / 120)
    assert mean_test(series, 5).p_value == approx(2 * stats.t.sf(abs(t_stat), 9))


def test_newey_west_by_hand():
    assert mean_test([0.1] * 4 + [-0.05] * 4, lags=2).hac_t_stat == approx(0.6236, abs=1e-4)
    assert mean_test([0.1, 0.1, 0.1]).null_reason == "the series is constant"


@given(st.floats(5, 5000), st.floats(-3, 3), st.floats(0.005, 1.5))
def test_black_matches_quantlib(forward, deviations, volatility):
    strike = forward * np.exp(deviations * volatility)
    call, put = (
        ql.BlackCalculator(ql.PlainVanillaPayoff(right, strike), forward, volatility)
        for right in (ql.Option.Call, ql.Option.Put)
    )
    quote = [np.array([it]) for it in (forward, strike, min(call.value(), put.value()))]
    assert black.total_volatility(*quote) == approx([volatility], rel=1e-6)
    assert black.call_delta(*quote) == approx([call.deltaForward()], abs=1e-6)


def test_ics_are_taken_in_time_order_and_a_constant_signal_has_none(project, save):
    frame = panel({n: [n / 10] * 9 for n in range(5)})
    orders = [[2, 3, 0, 1, 4]] * 4 + [[3, 4, 0, 1, 2]] * 4 + [[1] * 5]
    frame["r12_2"] = np.transpose(orders).ravel()
    expected = [stats.spearmanr(order, range(5)).statistic for order in orders[:8]]
    built = project.build(
        **save(firms=frame.sample(frac=1, random_state=0)), return_timing="paired"
    )
    series = built.rows("select ic from ic_series where label = 'fwd_ret_1m' order by timestamp")
    assert [ic for (ic,) in series] == approx([*expected, None])
    # Four equal values and then four others, on 2 lags: se = |difference| x 0.26726.
    summary = "select n_periods, hac_lags, hac_se from ic_summary where label = 'fwd_ret_1m'"
    assert built.rows(summary) == [(8, 2, approx(abs(expected[0] - expected[7]) * 0.26726, 1e-4))]


def test_diagnostics_match_pandas(project, market):
    built = project.build(**market, holdout_start="2021-01-01")
    rows = built.database.sql("from development where label = 'ret_to_expiry'").df()
    value, own = rows["value"], "where label = 'ret_to_expiry'"
    summary = "n_rows, mean, std, share_positive, skew, kurtosis, n_eff"
    occupants = Counter(
        (it.symbol, it.bar + n) for it in rows.itertuples() for n in range(it.window_length)
    )
    n_eff = sum(
        np.mean([1 / occupants[it.symbol, it.bar + n] for n in range(it.window_length)])
        for it in rows.itertuples()
    )
    moments = (
        value.mean(),
        value.std(),
        (value > 0).mean(),
        stats.skew(value),
        stats.kurtosis(value),
    )
    assert built.rows(f"select {summary} from label_summary {own}")[0] == approx(
        (len(rows), *moments, n_eff)
    )
    assert built.one(f"select p99 from label_quality {own}") == approx(value.quantile(0.99))
    assert built.one(f"select sum(n_rows) from label_histogram {own}") == len(rows)
    spread = rows.groupby("timestamp")["value"].std().mean()
    assert built.one(f"select dispersion from label_years {own}") == approx(spread)

    wide = rows.pivot(index="bar", columns="symbol", values="value")
    wide = (wide - wide.mean()).reindex(range(wide.index.min(), wide.index.max() + 1))
    lags = built.rows(f"select lag, autocorrelation from label_autocorrelation {own} order by lag")
    assert lags[-1][0] == rows["window_length"].max() + 4
    assert [it for _, it in lags] == approx(
        [wide.stack().corr(wide.shift(n).stack()) for n, _ in lags]
    )


@pytest.fixture
def signals(project, market):
    labels = project.build(**market).database.sql("from labels where label = 'fwd_ret_5d'").df()
    noise = np.random.default_rng(0).integers(0, 4, len(labels))
    return labels[["timestamp", "symbol"]].assign(leak=labels["value"], noise=noise, note="text")


def test_signals_are_scored_against_every_label(project, market, save, signals):
    built = project.build(**market, **save(signals=signals), holdout_start="2021-01-01")
    summary = built.database.sql("from ic_summary").df().set_index(["signal", "label"])
    assert len(summary) == 3 * 5
    assert summary.loc[("leak", "fwd_ret_5d"), "mean_ic"] == approx(1)
    tested = summary.dropna(subset="p_value")
    assert tested["p_value_bh"].tolist() == approx(stats.false_discovery_control(tested["p_value"]))
    assert built.rows("from build_warnings where kind = 'look_ahead' and message like 'leak %'")

    rows = built.database.sql("from development where label = 'fwd_ret_10d'").df().merge(signals)
    ics = {}
    for name in ("noise", "baseline_signal"):
        days = rows.dropna(subset=name).groupby("timestamp")
        least = max(int(days.size().median()) // 2, 3)
        ics[name] = days[[name, "value"]].corr("spearman", least).xs(name, level=1)["value"]
    scored = summary.loc[("noise", "fwd_ret_10d")]
    assert scored["mean_ic"] == approx(ics["noise"].mean())
    days = rows.dropna(subset="baseline_signal").groupby("timestamp")
    least = int(rows.groupby("timestamp").size().median()) // 2
    shared = days[["noise", "baseline_signal", "value"]].corr("spearman", least)["value"].unstack()
    assert scored["ic_over_baseline"] == approx(
        (shared["noise"] - shared["baseline_signal"]).mean()
    )
    quintiles = """select list(mean_value order by quintile) from signal_quintiles
        where signal = 'leak' and label = 'fwd_ret_5d'"""
    assert np.diff(built.one(quintiles)).min() > 0


def test_signals_with_repeated_or_foreign_keys_are_refused(project, market, save, signals):
    with pytest.raises(Refusal, match=r"duplicate rows for S00\d\d on 202"):
        project.build(**market, **save(signals=pd.concat([signals, signals[:1]])))
    with pytest.raises(Refusal, match=r"no timestamp and symbol in .* matches"):
        project.build(**market, **save(signals=signals.assign(symbol=signals["symbol"] + ".US")))


def test_weights_and_autocorrelation_do_not_depend_on_the_batches(project, market, monkeypatch):
    whole = project.build(**market)
    monkeypatch.setattr("quantlabels.tables.BATCH_ROWS", 100)
    split = project.build(**market)
    assert split.labels() == whole.labels()
    query = "select autocorrelation from label_autocorrelation order by label, lag"
    assert [it for (it,) in split.rows(query)] == approx([it for (it,) in whole.rows(query)])


def test_the_interval_just_reaches_zero_at_a_p_value_of_five_percent():
    series = np.random.default_rng(1).standard_normal(200)
    shifted = mean_test(series - mean_test(series, window=5).low, window=5)
    assert (shifted.p_value, shifted.high) == approx((0.05, 2 * shifted.mean))
