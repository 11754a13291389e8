"""A seeded, simulated market for the demo, the tests and the benchmarks. None of it is real."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow
import pyarrow.parquet

from quantlabels.simulate.faults import FAULTS, plant
from quantlabels.simulate.market import Market, simulate_names
from quantlabels.simulate.panel import simulate_panel

ROWS_A_FILE = 12_000_000


def write_parquet(frame: pd.DataFrame, path: Path) -> None:
    """Timestamps are written as dates, and categories as strings, as vendors' files have them."""
    table = pyarrow.Table.from_pandas(frame, preserve_index=False)
    dated = (
        field.with_type(pyarrow.date32()) if pyarrow.types.is_timestamp(field.type) else field
        for field in table.schema
    )
    table = table.cast(pyarrow.schema(dated))
    pyarrow.parquet.write_table(
        table, path, compression="zstd", row_group_size=250_000, store_schema=False
    )


def write_market(folder: Path, market: Market, order: str = "symbol", faults: bool = False) -> None:
    """Write chain/*.parquet, bars.parquet, and events.parquet with the corporate events."""
    (folder / "chain").mkdir(parents=True, exist_ok=True)
    bars, events, batch = [], [], []
    for number, name in enumerate(simulate_names(market), start=1):
        if faults and number == market.names:
            for place, fault in enumerate(FAULTS, start=1):
                name = plant(name, fault, 120 * place + 1)
        bars.append(name.bars)
        events += [name.event] if name.event else []
        batch.append(name.chain)
        if sum(map(len, batch)) > ROWS_A_FILE or number == market.names:
            chain, batch = pd.concat(batch), []
            chain = chain.sort_values("date", kind="stable") if order == "date" else chain
            write_parquet(chain, folder / "chain" / f"{number:05d}.parquet")
    write_parquet(pd.concat(bars), folder / "bars.parquet")
    planted = pd.DataFrame(events, columns=["symbol", "timestamp", "kind"])
    write_parquet(planted, folder / "events.parquet")


def write_demo(folder: Path) -> dict[str, object]:
    """Write the demo's inputs, and return the vars that read them."""
    write_market(
        folder, Market(names=16, event_share=0.7, weekly_share=0.25, width=0.6), faults=True
    )
    panel = simulate_panel(
        np.random.default_rng(1), firms=400, characteristics=3, last="2021-12", has_extras=True
    )
    write_parquet(panel, folder / "firms.parquet")
    return {
        "chain": str(folder / "chain"),
        "bars": str(folder / "bars.parquet"),
        "firms": str(folder / "firms.parquet"),
        "return_timing": "paired",
        "firms_columns": {
            "size": "market_cap",
            "group": "industry",
            "delisting_ret": "delisting_ret",
        },
    }
