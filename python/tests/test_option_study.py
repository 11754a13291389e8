"""The whole option study, on a simulated market."""

import datetime

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from harness import digests

STATISTICS = (
    *("label_summary", "label_autocorrelation", "label_histogram", "label_dispersion"),
    *("ic_series", "ic_summary", "signal_quintiles", "cv_folds", "fold_rows", "label_audit"),
    *("missing_label_audit", "break_even_spreads", "(select * exclude (row_id) from development)"),
)
MANAGED = [
    {"name": "daily", "exit": "expiry", "take_profit": 0.2, "stop_loss": 1},
    {"name": "weekly", "exit": "10dte", "take_profit": 0.1, "form": "weekly", "hedge": True},
]
FOLDS = {"holdout_start": "2021-01-01", "train_size": "3 months", "val_size": "2 months"}


def test_restatements_are_exactly_the_planted_changes_of_basis(project, market):
    built = project.build(**market)
    events = pd.read_parquet(market["bars"].with_name("events.parquet"))
    is_move = events["kind"].isin(["crash", "takeover_bid", "delisting"])
    found = built.rows("select symbol, timestamp from regimes where reason is not null order by 1")
    assert found == list(events.loc[~is_move, ["symbol", "timestamp"]].itertuples(index=False))
    assert built.one("select count(*) from jump_checks where is_market_move") == 2


def test_digests_do_not_depend_on_row_order_or_threads(project, market, frames, save, tmp_path):
    project.build(**market, threads=4).publish(tmp_path / "first")
    chain, bars = (frame.sample(frac=1, random_state=1) for frame in frames)
    project.build(**save(chain=chain, bars=bars), threads=1).publish(tmp_path / "second")
    assert len(digests(tmp_path / "first")) == 5
    assert digests(tmp_path / "first") == digests(tmp_path / "second")


def test_max_symbols_keeps_the_most_quoted_names_and_their_labels(project, market, frames):
    kept = set(frames[0]["symbol"].value_counts().index[:3])
    everything = project.build(**market).labels()
    assert project.build(**market, max_symbols=3).labels() == [
        row for row in everything if row[1] in kept
    ]


@pytest.mark.parametrize("labels", [{}, {"labels": MANAGED}], ids=["default", "managed"])
def test_scrambling_the_holdout_changes_no_development_number(
    project, market, frames, save, labels
):
    chain, bars = frames
    rng, start = np.random.default_rng(0), datetime.date(2021, 1, 1)
    later = chain["date"] >= start
    for column in ("bid", "ask", "delta", "implied_vol", "underlying_price"):
        chain.loc[later, column] *= rng.uniform(0.93, 1.07, later.sum())
    bars.loc[bars["timestamp"] >= start, "close"] *= 1.9
    before = project.build(**market, **FOLDS, **labels)
    after = project.build(**save(chain=chain, bars=bars), **FOLDS, **labels)

    straddling = "from labels where timestamp < '2021-01-01' and is_holdout and value is not null"
    assert before.rows(straddling)
    assert before.rows(straddling) != after.rows(straddling)
    for table in STATISTICS:
        assert before.rows(f"from {table} order by all") == after.rows(f"from {table} order by all")
        assert before.rows(f"from {table}")


def test_statistics_count_in_signal_periods(project, market):
    labels = [{"name": "weekly", "exit": 10, "form": "weekly"}]
    built = project.build(**market, labels=labels)
    values = built.database.sql("from development").df()
    weeks = values.pivot(index="timestamp", columns="symbol", values="value").resample("W").first()
    weeks -= weeks.mean()
    expected = weeks.stack().corr(weeks.shift(-1).stack())
    assert built.one("select autocorrelation from label_autocorrelation where lag = 1") == approx(
        expected
    )
    # Ten sessions from a week's last take in two such sessions, or three around a holiday.
    assert built.one("select longest_window from signal_labels") == 3


def test_without_a_holdout_folds_step_back_from_the_chains_last_session(project, market):
    built = project.build(**market, **FOLDS | {"holdout_start": "none"}, max_symbols=1)
    assert str(built.one("select purge_from from cv_folds where fold = 0")) == "2021-02-01"


def test_without_greeks_the_derived_ones_are_near_the_true(project, frames, save):
    chain, bars = frames
    bare = chain.drop(columns=["delta", "implied_vol", "iv_convergence"])
    built = project.build(**save(chain=bare, bars=bars))
    trades = built.database.sql("from trades where entry_mid is not null").df()
    true = chain.dropna().astype({"date": "datetime64[us]", "expiration": "datetime64[us]"})
    true = true.groupby(["symbol", "date", "expiration", "strike"]).agg(
        delta=("delta", "sum"), volatility=("implied_vol", "mean"), legs=("delta", "size")
    )
    true = true[true["legs"] == 2]
    at_entry = trades.join(true, on=["symbol", "entry_date", "expiration", "strike"], how="inner")
    at_signal = trades.join(true, on=["symbol", "timestamp", "expiration", "strike"], how="inner")
    assert len(at_entry) > 1000
    assert at_entry["entry_delta"].to_numpy() == approx(at_entry["delta"].to_numpy(), abs=0.02)
    assert at_signal["iv_atm"].to_numpy() == approx(at_signal["volatility"].to_numpy(), abs=0.01)


def test_thin_evidence_gets_its_warnings(project, frames, save):
    chain, bars = frames
    chain = chain[chain["date"] != datetime.date(2020, 4, 15)].drop(columns="implied_vol")
    short = {"end_date": "2020-05-29", "val_size": "2 weeks"}
    warnings = dict(
        project.build(**save(chain=chain, bars=bars), **short).rows(
            "select kind, min(message) from build_warnings group by kind"
        )
    )
    assert warnings["missing_sessions"].endswith("2020-04-15.")
    assert "no implied_vol column" in warnings["derived_greeks"]
    assert warnings["empty_fold"].startswith("Fold 0 has no validation rows for ret_to_expiry")
    assert "ret_to_expiry" in warnings["few_periods"]


def test_long_symbols_that_are_alike_stay_apart(project, frames, save):
    names = {"S0000": "FIRM0000_CLASS_0", "S0001": "FIRM0009_CLASS_7"}
    chain, bars = (it[it["symbol"].isin(names)] for it in frames)
    before = project.build(**save(chain=chain, bars=bars)).labels()
    renamed = (it.assign(symbol=it["symbol"].map(names)) for it in (chain, bars))
    after = project.build(**save(**dict(zip(("chain", "bars"), renamed, strict=True)))).labels()
    assert after == [(label, names[symbol], *rest) for label, symbol, *rest in before]
