"""Simulated inputs of many shapes. Each is written once, and returns the vars that read it."""

import itertools
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from quantlabels.simulate import write_market, write_parquet
from quantlabels.simulate.market import Market
from quantlabels.simulate.panel import simulate_panel
from quantlabels.sql import literal

Vars = dict[str, Any]
Shape = Callable[[Path], Vars]
SMALL = Market(names=63)


def written(folder: Path, write: Callable[[Path], object]) -> Path:
    """Write under another name first, so that an interrupted run leaves nothing half made."""
    if not folder.exists():
        draft = folder.with_suffix(".draft")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        write(draft)
        draft.rename(folder)
    return folder


def market(name: str, shape: Market, order: str = "symbol", **more: Any) -> Shape:
    def make(data: Path) -> Vars:
        folder = written(data / name, lambda draft: write_market(draft, shape, order))
        inputs = {"chain": folder / "chain", "bars": folder / "bars.parquet"}
        return inputs | {"holdout_start": "2021-01-01"} | more

    return make


def rewritten(name: str, columns: str, options: str) -> Shape:
    """The small market's chain, saved another way."""

    def make(data: Path) -> Vars:
        given = market("small", SMALL)(data)
        rows = f"select {columns} from {literal(str(given['chain'] / '*.parquet'))} order by date"
        folder = written(
            data / name,
            lambda to: duckdb.execute(f"copy ({rows}) to {literal(str(to))} ({options})"),
        )
        return given | {"chain": folder}

    return make


def with_signals(data: Path) -> Vars:
    given = market("full", Market())(data)
    noise = ", ".join(f"hash(symbol, timestamp, {n}) % 9973 as signal_{n}" for n in range(10))
    rows = duckdb.read_parquet(str(given["bars"])).select(f"timestamp, symbol, {noise}")
    folder = written(data / "signals", lambda to: rows.to_parquet(str(to / "signals.parquet")))
    return given | {"signals": folder}


def firms(name: str, count: int, characteristics: int) -> Shape:
    def write(folder: Path) -> None:
        frame = simulate_panel(np.random.default_rng(1), count, characteristics)
        write_parquet(frame, folder / "firms.parquet")

    given = {"holdout_start": "2016-01-01", "return_timing": "paired"}
    return lambda data: {"firms": written(data / name, write)} | given


TWENTY_LABELS = [
    {"name": f"{structure}_{n}", "structure": structure, "exit": exit, "hedge": hedge}
    for structure, (n, (exit, hedge)) in itertools.product(
        ["straddle", "call", "put", "strangle"],
        enumerate([("expiry", False), (5, False), (10, False), (5, True), (10, True)]),
    )
]
ONE_FILE = "format csv, file_size_bytes '1TB'"
SHAPES: dict[str, Shape] = {
    "small": market("small", SMALL),
    "full": market("full", Market()),
    "by-date": market("by-date", Market(seed=9), order="date"),
    "huge": market("huge", Market(width=10), memory_limit="2GB"),
    "daily-files": rewritten("daily-files", "*, date as day", "format parquet, partition_by day"),
    "csv": rewritten("csv", "*", ONE_FILE),
    "gzip": rewritten("gzip", "*", f"{ONE_FILE}, compression gzip"),
    "no-greeks": rewritten(
        "no-greeks",
        "* exclude (delta, implied_vol, iv_convergence)",
        "format parquet, file_size_bytes '1TB'",
    ),
    "many-names": market(
        "many-names", Market(5000, first="2020-07-01", last="2021-03-31", width=0.2)
    ),
    "one-index": market("one-index", Market(1, weekly_share=1, event_share=0, width=400)),
    "20-labels": market("full", Market(), labels=TWENTY_LABELS),
    "10-signals": with_signals,
    "firms": firms("firms", 9000, 44),
    "firms-huge": firms("firms-huge", 117_000, 4),
}
