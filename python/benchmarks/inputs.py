"""Simulated inputs of many shapes. Each is written once, and returns the vars that read it."""

import itertools
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import duckdb
import exchange_calendars
import numpy as np
import pandas as pd

from quantlabels.simulate import write_market, write_parquet
from quantlabels.simulate.market import Market, simulate_names
from quantlabels.simulate.panel import simulate_panel
from quantlabels.sql import literal

type Vars = dict[str, Any]
type Shape = Callable[[Path], Vars]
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


def whole_market(copies: int) -> Shape:
    """500 names, one file each, linked under `copies` symbols so as to fit on a small disk."""

    def write(folder: Path) -> None:
        bars = []
        for name in simulate_names(Market(500, width=1.9)):
            symbol = name.bars["symbol"].iloc[0]
            write_parquet(name.chain.drop(columns="symbol"), file := folder / f"{symbol}.parquet")
            bars.append(name.bars)
            for copy in range(10):
                (link := folder / f"{copy}/symbol={symbol}_{copy}/quotes.parquet").parent.mkdir(
                    parents=True
                )
                link.hardlink_to(file)
        for copy in range(10):
            renamed = (it.assign(symbol=it["symbol"] + f"_{copy}") for it in bars)
            write_parquet(pd.concat(renamed), folder / f"bars_{copy}.parquet")

    def make(data: Path) -> Vars:
        folder, chosen = written(data / "whole-market", write), f"[0-{copies - 1}]"
        inputs = {"chain": folder / chosen, "bars": folder / f"bars_{chosen}.parquet"}
        return inputs | {"holdout_start": "2021-01-01", "memory_limit": "4GB"}

    return make


def daily_panel(count: int) -> Shape:
    def write(folder: Path) -> None:
        days = exchange_calendars.get_calendar("XNYS", "2002-01-02", "2021-12-31").sessions
        duckdb.register("days", pd.DataFrame({"day": days}))
        duckdb.execute(
            f"""copy (select day::date as timestamp, 'F' || firm as symbol,
                (hash(firm || day) % 1000003) / 1e7 - 0.05 as ret,
                (hash(day || firm) % 1000003) / 1e6 as r12_2
            from days, range({count}) as firms (firm) order by day, firm)
            to {literal(str(folder / "firms.parquet"))}"""
        )

    labels = [
        {"name": "week", "horizon": 5},
        {"name": "month", "horizon": 21, "benchmark": "market"},
        {"name": "quarter", "horizon": 63, "transform": "rank"},
    ]
    given = {"frequency": "daily", "firm_labels": labels, "memory_limit": "4GB"}
    given |= {"holdout_start": "2020-01-01"}
    return lambda data: {"firms": written(data / f"daily-{count}", write)} | given


def wide_csv(characteristics: int) -> Shape:
    def write(folder: Path) -> None:
        frame = simulate_panel(np.random.default_rng(1), 1000, characteristics)
        duckdb.from_df(frame).to_csv(str(folder / "firms.csv"))

    given = {"holdout_start": "2016-01-01", "return_timing": "paired"}
    return lambda data: {"firms": written(data / f"csv-{characteristics}", write)} | given


CONDOR = {"name": "condor", "structure": "iron_condor", "exit": "expiry", "take_profit": 0.5}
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
    "200M-quotes": whole_market(2),
    "1B-quotes": whole_market(10),
    "condor": market("full", Market(), labels=[CONDOR | {"max_spread": 1, "scale": "max_loss"}]),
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
    "50-columns": wide_csv(50),
    "400-columns": wide_csv(400),
    "5M-firm-days": daily_panel(1000),
    "30M-firm-days": daily_panel(6000),
}
