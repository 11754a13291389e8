"""How DuckDB is set up for a build: its options, its memory and the functions that it gains."""

from collections.abc import Callable
from typing import Any

import pyarrow
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType
from duckdb.sqltypes import DOUBLE

from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, literal

OPTIONS = {
    "autoinstall_known_extensions": False,
    "enable_external_file_cache": False,
    "preserve_insertion_order": False,
    # Compressing the scratch tables costs more time than writing them whole.
    "force_compression": "uncompressed",
    "checkpoint_threshold": "100GB",
    # Joins run as written, hashing the right side. DuckDB's estimates after a filter or an
    # unnest can be out a thousandfold, and it would then hash or group the larger side.
    "disabled_optimizers": "join_order,build_side_probe_side,partial_aggregate_pushdown",
}
READING: dict[str, Any] = {"autoinstall_known_extensions": False}
# These three methods are slow to try, and seldom chosen.
COMPRESS = "set force_compression = 'auto'; set disabled_compression_methods = 'alprd,fsst,zstd'"
LARGE = 10_000_000  # label rows, past which the scratch tables would otherwise fill a disk
MOST_THREADS = 8
LEAST_BYTES, BYTES_A_THREAD = 600_000_000, 100_000_000
BYTES_A_LABEL_ROW, BYTES_A_SIGNAL = 250, 70  # the second is for each signal and label row


def claim(database: DuckDBPyConnection) -> bool:
    """Mark the database as our scratch space, unless it already holds someone else's tables."""
    schemas = fetch_column(database, "select schema_name from duckdb_schemas()")
    tables = fetch_column(database, "select table_name from duckdb_tables()")
    if tables and "quantlabels" not in schemas and "label_definitions" not in tables:
        return False
    database.execute("create schema if not exists quantlabels")
    return True


def attached(database: DuckDBPyConnection) -> list[str]:
    """The databases that the user's profile has added."""
    theirs = "not internal and database_name <> current_database()"
    return fetch_column(database, f"select database_name from duckdb_databases() where {theirs}")


def configure(database: DuckDBPyConnection) -> None:
    database.execute("set global TimeZone = 'UTC'")
    for name in ("call_delta", "total_volatility"):
        database.create_function(
            f"black_{name}",
            _on_arrow(name),
            [DOUBLE] * 3,
            DOUBLE,
            type=PythonUDFType.ARROW,
            null_handling=FunctionNullHandling.SPECIAL,
        )


def allot(
    database: DuckDBPyConnection, settings: Settings, label_rows: int = 0, n_signals: int = 0
) -> None:
    """The chain streams, so by default memory grows only with the rows to label and to score."""
    database.execute("reset threads; reset memory_limit")
    [cores] = fetch_column(database, "select current_setting('threads')")
    threads = settings.threads or min(cores, MOST_THREADS)
    for_rows = label_rows * max(BYTES_A_LABEL_ROW, BYTES_A_SIGNAL * n_signals)
    wanted = max(LEAST_BYTES, for_rows) + BYTES_A_THREAD * threads
    memory = settings.memory_limit or f"{min(wanted, _limit(database))}B"
    if label_rows > LARGE:
        database.execute(COMPRESS)
    database.execute(f"set threads = {threads}; set memory_limit = {literal(memory)}")


def slices(database: DuckDBPyConnection, column: str, label_rows: int) -> list[str]:
    """Conditions that cut `table.column` into as many ranges as it takes to fit in memory."""
    excess = BYTES_A_LABEL_ROW * label_rows / _limit(database)
    if excess <= 1:
        return ["true"]
    count = round(2 * excess)  # half the memory is left for the steps that run beside it
    table, name = column.split(".")
    values = fetch_column(database, f"select distinct {name} from {table} order by all")
    cuts = [] if None in values else values[:: len(values) // count + 1][1:]
    starts = ["true", *(f"{name} >= {literal(it)}" for it in cuts)]
    ends = [*(f"{name} < {literal(it)}" for it in cuts), "true"]
    return [f"{start} and {end}" for start, end in zip(starts, ends, strict=True)]


def keep_pages(database: DuckDBPyConnection) -> None:
    """Hold on to some freed memory: getting it back from the system is slow."""
    database.execute(f"set block_allocator_memory = '{min(_limit(database) * 3 // 4, 10**9)}B'")


def _limit(database: DuckDBPyConnection) -> int:
    [size] = fetch_column(database, "select parse_formatted_bytes(current_setting('memory_limit'))")
    return int(size)


def _on_arrow(name: str) -> Callable[..., pyarrow.Array]:
    def call(forward: Any, strike: Any, time_value: Any) -> pyarrow.Array:
        from quantlabels import black  # SciPy is slow to import, and most quotes have greeks

        values = (it.to_numpy(zero_copy_only=False) for it in (forward, strike, time_value))
        return pyarrow.array(getattr(black, name)(*values), from_pandas=True)

    return call
