# /// script
# requires-python = ">=3.12"
# dependencies = ["polars", "numpy", "ml4t-diagnostic==0.2.0", "ml4t-engineer==0.2.1"]
# ///
"""The published method in Polars with the ml4t libraries: what a user would run instead.

    uv run peer.py options MARKET OUT
    uv run peer.py firms MARKET OUT

Writes OUT/labels/<label>.parquet and OUT/stats.json. MARKET is a folder that run.py wrote.
"""

import json
import sys
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from ml4t.diagnostic.metrics import compute_ic_hac_stats, cross_sectional_ic_series
from ml4t.engineer.labeling import calculate_label_uniqueness
from polars import col

CONTRACT = ["symbol", "expiration", "strike"]
HORIZONS = (5, 10)


def both_legs(quotes: pl.LazyFrame, *values: str) -> pl.LazyFrame:
    key = ["date", *CONTRACT]
    calls, puts = (quotes.filter(col("call_put") == s).select(*key, *values) for s in "CP")
    return calls.join(puts, on=key, suffix="_put")


def select_straddles(chain: pl.LazyFrame) -> pl.DataFrame:
    eligible = chain.filter(
        col("days_to_maturity").is_between(25, 35),
        col("bid") >= 0.01,
        (col("ask") - col("bid")) / col("mid_price").clip(0.01) <= 0.30,
        col("iv_convergence") == "Converged",
        col("delta").abs().is_between(0.35, 0.65),
    )
    return (
        both_legs(eligible, "delta", "implied_vol")
        .sort((col("delta") + col("delta_put")).abs(), "expiration", "strike")
        .unique(["date", "symbol"], keep="first")
        .select(*CONTRACT, timestamp="date", iv=(col("implied_vol") + col("implied_vol_put")) / 2)
        .collect()
    )


def option_labels(chain: pl.LazyFrame, bars: pl.DataFrame) -> pl.DataFrame:
    trades = select_straddles(chain)
    sessions = trades.select(
        col("timestamp").unique().sort(), bar=pl.int_range(col("timestamp").n_unique())
    )
    held = chain.filter(col("bid") >= 0.01).join(trades.lazy(), on=CONTRACT, how="semi")
    marks = (
        both_legs(held, "mid_price", "delta", "underlying_price")
        .join(sessions.lazy(), left_on="date", right_on="timestamp")
        .select(*CONTRACT, "bar", mid=col("mid_price") + col("mid_price_put"),
                net=col("delta") + col("delta_put"), spot="underlying_price")
        .collect()
    )  # fmt: skip
    trades = trades.join(sessions, on="timestamp").filter(col("bar") < sessions.height - 1)
    for day in range(max(HORIZONS) + 1):
        on_day = marks.select(
            *CONTRACT, col("bar") - 1 - day, col("mid", "net", "spot").name.suffix(str(day))
        )
        trades = trades.join(on_day, on=[*CONTRACT, "bar"], how="left")

    jump = ~(col("close") / col("close").shift().over("symbol")).is_between(0.7, 1.4)
    change = jump.fill_null(False) | ~col("adjustment_factor").is_between(0.7, 1.4).fill_null(True)
    regimes = (
        bars.sort("symbol", "timestamp")
        .with_columns(change=change)
        .select("symbol", "timestamp", "close", regime=col("change").cum_sum().over("symbol"))
    )
    at_expiry = {"left_on": ["symbol", "expiration"], "right_on": ["symbol", "timestamp"]}
    trades = (
        trades.sort("timestamp")
        .join_asof(regimes.drop("close"), on="timestamp", by="symbol", check_sortedness=False)
        .join(regimes, **at_expiry, how="left", suffix="_expiry")
        .join(sessions, left_on="expiration", right_on="timestamp", how="left", suffix="_expiry")
    )
    settled = (col("mid0") - (col("close") - col("strike")).abs()) / col("mid0")
    trades = trades.with_columns(
        ret_to_expiry=pl.when(col("regime_expiry") > col("regime")).then(None).otherwise(settled),
        window=col("bar_expiry") - col("bar") - 1,
    )
    for h in HORIZONS:
        plain = (col("mid0") - col(f"mid{h}")) / col("mid0")
        hedge = sum(col(f"net{d}") * (col(f"spot{d + 1}") - col(f"spot{d}")) for d in range(h))
        ends = sessions.select(col("bar") - 1 - h, col("timestamp").alias(f"end{h}"))
        trades = trades.join(ends, on="bar", how="left").with_columns(
            plain.alias(f"fwd_ret_{h}d"), (plain + hedge / col("mid0")).alias(f"fwd_ret_dh_{h}d")
        )
    return trades


def describe(dev: pl.DataFrame, label: str, window: pl.Expr, max_lag: int) -> dict[str, Any]:
    dev = dev.select("symbol", "bar", window=window, y=label)
    n_eff = 0.0
    for group in dev.partition_by("symbol"):
        start = group["bar"].to_numpy()
        n_eff += calculate_label_uniqueness(start, start + group["window"].to_numpy() - 1).sum()
    centred = dev.select("symbol", "bar", col("y") - col("y").mean().over("symbol"))
    acf = [
        centred.join(centred.with_columns(col("bar") - lag), on=["symbol", "bar"])
        .select(pl.corr("y", "y_right")).item()
        for lag in range(1, max_lag + 1)
    ]  # fmt: skip
    return {
        "n_rows": dev.height,
        "n_eff": n_eff,
        "mean": dev["y"].mean(),
        "std": dev["y"].std(),
        "acf": acf,
    }


def baseline_ic(rows: pl.DataFrame, signal: str, label: str, horizon: int) -> dict[str, Any]:
    rows = rows.select("timestamp", "symbol", signal, label).drop_nulls()
    floor = int(rows["timestamp"].value_counts()["count"].median()) // 2
    series = cross_sectional_ic_series(
        rows, rows, signal, label, "timestamp", "symbol", min_obs=floor
    )
    return {"min_obs": floor, **compute_ic_hac_stats(series, label_horizon=horizon)}


def realised_volatility(bars: pl.DataFrame) -> pl.DataFrame:
    identity = ["symbol", "sec_id"]
    spans = bars.group_by(identity).agg(first=col("timestamp").min(), last=col("timestamp").max())
    grid = spans.join(bars.select(col("timestamp").unique()), how="cross")
    daily = (col("close") * col("adj_factor")).log().diff()
    return (
        grid.filter(col("timestamp").is_between("first", "last"))
        .join(bars, on=[*identity, "timestamp"], how="left")
        .sort(*identity, "timestamp")
        .select("symbol", "timestamp", rv=daily.rolling_std(21).over(identity) * np.sqrt(252))
    )


def options(market: Path, out: Path) -> dict[str, Any]:
    bars, holdout = pl.read_parquet(market / "bars.parquet"), date(2021, 1, 1)
    trades = option_labels(pl.scan_parquet(market / "chain/*.parquet"), bars)
    longest = trades.drop_nulls("ret_to_expiry")["window"].max()
    labels = {"ret_to_expiry": ("expiration", col("window"))} | {
        f"fwd_ret_{kind}{h}d": (f"end{h}", pl.lit(h)) for h in HORIZONS for kind in ("", "dh_")
    }
    stats: dict[str, Any] = {}
    for label, (end, window) in labels.items():
        rows = trades.drop_nulls(label)
        rows.select("timestamp", "symbol", label).write_parquet(out / f"labels/{label}.parquet")
        stats[label] = describe(rows.filter(col(end) < holdout), label, window, longest + 4)
    scored = trades.filter(col("expiration") < holdout).join(
        realised_volatility(bars), on=["symbol", "timestamp"]
    )
    scored = scored.with_columns(vrp=col("iv") - col("rv"))
    return stats | {"ic": baseline_ic(scored, "vrp", "ret_to_expiry", longest)}


def firms(market: Path, out: Path) -> dict[str, Any]:
    panel, ret = pl.read_parquet(market / "firms.parquet"), col("ret")
    panel.write_parquet(out / "labels/prices.parquet")
    labels = {
        "fwd_ret_1m": ret,
        "fwd_ret_1m_win": ret.clip(ret.quantile(0.01), ret.quantile(0.99)).over("timestamp"),
        "fwd_class_1m": (ret > ret.median().over("timestamp")).cast(pl.Int32),
    }
    panel = panel.select(
        "timestamp", "symbol", "r12_2", **labels, bar=col("timestamp").rank("dense").cast(int)
    )
    dev, stats = panel.filter(col("timestamp") < date(2016, 1, 1)), {}
    for label in labels:
        panel.select("timestamp", "symbol", label).drop_nulls().write_parquet(
            out / f"labels/{label}.parquet"
        )
        stats[label] = describe(dev.drop_nulls(label), label, pl.lit(1), 12)
    return stats | {"ic": baseline_ic(dev, "r12_2", "fwd_ret_1m", 1)}


if __name__ == "__main__":
    study, market, out = {"options": options, "firms": firms}[sys.argv[1]], *map(Path, sys.argv[2:])
    (out / "labels").mkdir(parents=True, exist_ok=True)
    (out / "stats.json").write_text(json.dumps(study(market, out), indent=1))
