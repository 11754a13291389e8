"""Firm labels of any horizon: random panels against plain Python, and the sealed holdout."""

import datetime
import math
import random
import statistics
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

from quantlabels.errors import Refusal
from quantlabels.inference import mean_test
from quantlabels.simulate.panel import simulate_panel
from scenes import panel, sessions

MONTHS = [it.end_time.date() for it in pd.period_range("1999-12", periods=60, freq="M")]
DAYS = sessions("2020-01-02", "2020-06-30")
MAPPED = {"firms_columns": {"size": "cap", "group": "sector"}, "rates": 0.05}


def random_panel(rng, dates):
    rows = []
    for firm in range(9):
        first = rng.randrange(1, 8)
        for place in range(first, rng.choice([30, 30, rng.randrange(first, 30)])):
            ret = rng.choice([0.0, 0.1, None, *[round(rng.gauss(0, 0.2), 4)] * 12])
            if rng.random() > 0.04:
                row = {"timestamp": dates[place], "symbol": f"F{firm}", "place": place}
                row |= {"ret": -1.0 if rng.random() < 0.01 else ret, "sector": "XYZ"[firm % 3]}
                rows.append(row | {"cap": rng.uniform(1, 9), "in_universe": rng.random() > 0.05})
    return rows


def expected(rows, dates, timing, horizon, entry_lag=0, form=None, benchmark="none", **label):
    """{(symbol, timestamp): value or cause}"""
    earned = defaultdict(dict)
    for row in (it for it in rows if it["ret"] is not None):
        earned[row["symbol"]][row["place"] + (timing == "forward")] = row["ret"]
    end = max(max(it) for it in earned.values() if it)
    found, sections = {}, defaultdict(list)
    for row in rows:
        key, own = (row["symbol"], row["timestamp"]), earned[row["symbol"]]
        if form == "weekly" and dates[row["place"] + 1].weekday() > row["timestamp"].weekday():
            continue
        start = row["place"] + (timing != "paired") + entry_lag
        window = [it for it in range(start, start + horizon) if it <= max(own, default=-1)]
        if not row["in_universe"] or start + horizon - 1 > end:
            found[key] = "window_past_end" if row["in_universe"] else "screened_out"
        elif not window or any(it not in own for it in window):
            found[key] = "no_return"
        else:
            days = (dates[start + horizon - 1] - dates[start - 1]).days
            ret = math.prod(1 + own[it] for it in window) - 1
            ret -= 0.05 * days / 365 if benchmark == "risk_free" else 0
            sections[row["place"]].append((key, ret, row))
    for section in sections.values():
        values = []
        for _, ret, row in section:
            peers = [
                it for it in section if benchmark != "group" or it[2]["sector"] == row["sector"]
            ]
            sizes = [it[2]["cap"] if label.get("value_weighted") else 1 for it in peers]
            mean = np.average([it[1] for it in peers], weights=sizes)
            values.append(round(ret - (mean if benchmark in ("market", "group") else 0), 12))
        transformed = transform(values, label.get("transform"), label.get("classes", 2))
        found |= zip((it[0] for it in section), transformed, strict=True)
    return found


def transform(values, kind, classes):
    n, ranks, ordered = len(values), stats.rankdata(values), sorted(values)
    if (kind == "rank" and n < 2) or (kind == "zscore" and ordered[0] == ordered[-1]):
        return ["too_few_names"] * n
    if classes > 2:
        return [(it - 0.5) * classes // n if n >= classes else "too_few_names" for it in ranks]
    low, high = (ordered[math.floor(it * (n - 1) + 0.5 + 1e-9)] for it in (0.2, 0.8))
    rule = {
        None: lambda value, _: value,
        "winsor": lambda value, _: min(max(value, low), high),
        "class": lambda value, _: int(value > statistics.median(values)),
        "rank": lambda _, rank: 2 * (rank - 1) / (n - 1) - 1,
        "zscore": lambda value, _: (value - statistics.mean(values)) / statistics.stdev(values),
    }[kind]
    return list(map(rule, values, ranks, strict=True))


@pytest.mark.parametrize("timing", ["paired", "forward", "same_month", "daily"])
@pytest.mark.parametrize("seed", range(2))
def test_random_panels_and_definitions_match_plain_python(project, save, timing, seed):
    rng, labels = random.Random(f"{timing}{seed}"), []
    dates = DAYS if timing == "daily" else MONTHS
    rows = random_panel(rng, dates)
    for number in range(25):
        label = {"name": f"label_{number}", "horizon": rng.choice([1, 2, 3, 12])}
        label |= {"benchmark": rng.choice(["none", "risk_free", "market", "group"])}
        label |= {
            "value_weighted": label["benchmark"] in ("market", "group") and rng.random() < 0.5
        }
        transforms = [{"transform": it} for it in ("winsor", "class", "rank", "zscore")]
        label |= rng.choice([{}, {}, {"transform": "class", "classes": 3}, *transforms])
        if timing == "daily":
            label |= {"entry_lag": rng.randrange(2), "form": rng.choice(["daily", "weekly"])}
        labels.append(label)
    given = {"frequency": "daily"} if timing == "daily" else {"return_timing": timing}
    inputs = save(firms=pd.DataFrame(rows))
    built = project.build(**inputs, **given, **MAPPED, firm_labels=labels, winsor_quantile=0.2)
    query = "select symbol, timestamp, value, missing_cause from labels where label = ?"
    for label in labels:
        found = {(it[0], it[1]): it[3] or it[2] for it in built.rows(query, label["name"])}
        assert found == approx(expected(rows, dates, timing, **label), abs=1e-9), label


def test_adjusted_closes_give_returns_but_none_across_a_gap(project, save):
    prices = pd.DataFrame({"timestamp": DAYS[:8], "symbol": "A"}).assign(
        adjusted_close=[10, 11, 12, 15, 16, 18, 20, 30]
    )
    labels = [{"name": "two", "horizon": 2, "entry_lag": 0}]
    inputs = save(firms=prices.drop(index=4))
    built = project.build(**inputs, frequency="daily", firm_labels=labels)
    outcomes = built.rows("select value, missing_cause from labels order by timestamp")
    assert [cause or value for value, cause in outcomes] == approx(
        [0.2, 15 / 11 - 1, "no_return", "no_return", 30 / 18 - 1, *["window_past_end"] * 2]
    )


def test_a_performance_delisting_without_a_return_loses_30_percent(project, tmp_path):
    (tmp_path / "crsp.csv").write_text(
        "PERMNO,DATE,RET,DLRET,DLSTCD\n1,19580131,0,,\n1,19580228,0.1,,552\n2,19580131,0,,\n"
        "2,19580228,0.1,,231\n3,19580131,0,,\n3,19580228,0.2,,\n3,19580331,0.5,,\n"
    )
    labels = [{"name": "two", "horizon": 2}]
    built = project.build(firms=tmp_path, firms_format="crsp", firm_labels=labels)
    assert [built.outcomes(it)["two"] for it in "123"] == approx([-0.23, 0.1, 0.8])
    ended = "select n_ended, mean_ended, n_others, mean_others from ended_firms"
    assert built.rows(ended) == [approx((2, -0.065, 1, 0.8))]
    assert "1 performance delistings" in str(built.rows("from build_warnings"))


@pytest.mark.parametrize(
    ("label", "message"),
    [
        ({"horizon": 61}, "at most 60 months"),
        ({"benchmark": "group"}, "needs group"),
        ({"benchmark": "risk_free"}, "needs the var rates"),
        ({"benchmark": "market", "value_weighted": True}, "and size"),
        ({"form": "weekly"}, "need frequency: daily"),
        ({"classes": 5}, "needs transform: class"),
    ],
)
def test_a_firm_label_that_cannot_work_is_refused_by_name(project, save, label, message):
    labels = [{"name": "mine", "horizon": 1} | label]
    with pytest.raises(Refusal, match=f"firm_labels: mine.*{message}"):
        project.open(**save(firms=panel({1: [0.1]})), return_timing="paired", firm_labels=labels)


def test_an_option_labels_transform_ends_with_its_cross_section(project, market):
    labels = [{"name": "plain", "exit": "expiry"}, {"name": "ranked", "exit": "expiry"}]
    labels[1]["transform"] = "rank"
    rows = project.build(**market, labels=labels).database.sql("from development").df()
    plain, ranked = (
        rows[rows["label"] == it].set_index(["timestamp", "symbol"]) for it in ("plain", "ranked")
    )
    days = plain.groupby("timestamp")
    wanted = (2 * (days["value"].rank() - 1) / (days["value"].transform("size") - 1) - 1).dropna()
    assert ranked["value"].to_dict() == approx(wanted.to_dict())
    assert ranked["label_end"].equals(days["label_end"].transform("max")[ranked.index])


def test_with_a_long_label_the_holdout_changes_no_development_number(project, save):
    frame = simulate_panel(np.random.default_rng(3), firms=150, characteristics=1, months=160)
    given = {"return_timing": "paired", "holdout_start": "2015-01-01"}
    given["firm_labels"] = [{"name": "year", "horizon": 12, "benchmark": "market"}]
    before = project.build(**save(firms=frame), **given)
    later = frame["timestamp"] >= "2015-01-01"
    frame.loc[later, "ret"] = np.random.default_rng(0).normal(0, 0.2, later.sum())
    after = project.build(**save(firms=frame), **given)
    tables = ["label_summary", "label_autocorrelation", "ic_summary", "cv_folds", "fold_rows"]
    for table in [*tables, "(select * exclude (row_id) from development)"]:
        assert before.rows(f"from {table} order by all") == after.rows(f"from {table} order by all")
    assert before.one("select max(timestamp) from development") == datetime.date(2014, 1, 31)
    assert before.one("select longest_window from label_periods") == 12


def test_under_twelve_months_of_overlap_the_p_value_has_its_size():
    rng, rejected = np.random.default_rng(0), []
    for _ in range(1500):
        signal = np.cumsum(rng.standard_normal((360, 30)), axis=0)[48:]  # as persistent as can be
        returns = np.cumsum(rng.standard_normal((324, 30)), axis=0)
        x, y = (it.argsort().argsort() - 14.5 for it in (signal, returns[12:] - returns[:-12]))
        rejected.append(mean_test((x * y).sum(axis=1), window=12).p_value < 0.05)
    assert 0.03 <= np.mean(rejected) <= 0.08


def test_a_round_trip_is_exactly_zero_by_any_path(project, save):
    paths = {"A": [201, 202, 201], "B": [201, 203, 201], "C": [201, 197, 201], "D": [7, 3, 7]}
    frame = panel(paths).rename(columns={"ret": "adjusted_close"})
    labels = [{"name": "up", "horizon": 2, "transform": "class"}, {"name": "plain", "horizon": 2}]
    built = project.build(**save(firms=frame), firm_labels=labels)
    assert [built.outcomes(it) for it in paths] == [{"up": 0, "plain": 0}] * 4


@pytest.mark.parametrize(("day", "outcome"), [(3, "window_past_end"), (28, 0.3)])
def test_a_last_month_that_is_unfinished_is_no_return(project, save, day, outcome):
    frame = panel({"A": [0.1, 0.2, 0.3]}, first="2021-03")  # 2021-05-31 was a holiday
    frame.loc[2, "timestamp"] = datetime.date(2021, 5, day)
    built = project.build(**save(firms=frame), return_timing="same_month")
    query = "select value, missing_cause from labels where label = 'fwd_ret_1m' order by timestamp"
    assert [cause or value for value, cause in built.rows(query)][:2] == [0.2, outcome]


def test_jkps_excess_returns_are_not_taken_net_of_the_rate_again(project):
    labels = [{"name": "net", "horizon": 1, "benchmark": "risk_free"}]
    with pytest.raises(Refusal, match="net: benchmark: risk_free would be taken off twice"):
        project.open(firms="any.csv", firms_format="jkp", rates=0.05, firm_labels=labels)


def test_equal_changes_in_price_tie(project, save):
    prices = panel({"A": [10, 11], "B": [3, 3.3], "C": [1.1, 1.21]})
    built = project.build(
        **save(firms=prices.rename(columns={"ret": "adjusted_close"})),
        firm_labels=[{"name": "rank", "horizon": 1, "transform": "rank"}],
    )
    assert [built.outcomes(it)["rank"] for it in "ABC"] == [0, 0, 0]


@pytest.mark.parametrize(("n_firms", "outcome"), [(3, 0.1), (30, "window_past_end")])
def test_where_most_firms_stop_at_once_their_download_has_ended(project, save, n_firms, outcome):
    others = {"failed": [0.1], "later": [0.1, 0, 0.1]}
    frame = panel(dict.fromkeys(range(n_firms), (0.1, 0)) | others)
    labels = [{"name": "three", "horizon": 3}]
    built = project.build(**save(firms=frame), return_timing="paired", firm_labels=labels)
    assert [built.outcomes(it)["three"] for it in ("0", *others)] == [outcome, outcome, 0.21]


def test_a_delisting_return_is_added_to_a_change_in_price(project, save):
    prices = panel({"A": [10, 8], "B": [10, 8], "C": [10, None], "D": [10, 8]})
    prices = prices.rename(columns={"ret": "adjusted_close"})
    prices["dlret"] = [None, -0.5, None, None, None, -0.5, None, None]
    prices["code"] = [None, 233, None, 552, None, 233, None, None]
    mapped = {"delisting_ret": "dlret", "delisting_code": "code"}
    built = project.build(**save(firms=prices), firms_columns=mapped)
    assert [built.outcomes(it)["fwd_ret_1m"] for it in "ABCD"] == [-0.6, -0.44, -0.5, -0.2]


def test_a_return_that_may_hold_the_delisting_already_is_refused(project, save):
    frame = panel({1: [0.1, -0.5]}).set_axis(["date", "permno", "retadj"], axis=1)
    given = save(firms=frame.assign(DLRET=[None, -0.5])) | {"firms_format": "crsp"}
    with pytest.raises(Refusal, match="If retadj includes"):
        project.open(**given, firms_columns={"ret": "retadj"})
    built = project.open(**given, firms_columns={"ret": "retadj", "delisting_ret": None})
    assert built.one("select min(ret) from stg_firms") == -0.5


def test_a_group_is_the_same_as_a_decimal_and_a_negative_size_gets_a_warning(project, save):
    frame = panel({"A": [0.1], "B": [0.3]}).assign(sector=["10", "10.0"], cap=[1, -2])
    labels = [{"name": "net", "horizon": 1, "benchmark": "group"}]
    built = project.build(**save(firms=frame), **MAPPED, return_timing="paired", firm_labels=labels)
    assert built.outcomes("A") == {"net": approx(-0.1)}
    assert "such as B" in built.one(
        "select message from build_warnings where kind = 'negative_sizes'"
    )
