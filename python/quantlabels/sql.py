"""The only way that users' text enters SQL, and small helpers for reading results."""

import datetime
import glob
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow
from duckdb import DuckDBPyConnection

type Start = Callable[..., Future[Any]]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    """A DuckDB constant for None, a bool, number, date or string, or a list or dict of them."""
    match value:
        case None:
            return "null"
        case bool() | int():
            return str(value)
        case float():
            return f"'{value!r}'::double"
        case datetime.date():
            return f"date '{value}'"
        case str():
            return "'" + value.replace("'", "''") + "'"
        case Mapping():
            return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
        case Sequence():
            return "[" + ", ".join(map(literal, value)) + "]"
    raise TypeError(f"no SQL literal for {value!r}")


def file_list(*paths: Path) -> str:
    """DuckDB would read a bracket or star in a file's name as a pattern."""
    return literal([glob.escape(str(path)) for path in paths])


def parquet_file(*paths: Path) -> str:
    return f"read_parquet({file_list(*paths)}, hive_partitioning = false)"


def write_parquet(database: DuckDBPyConnection, rows: str, path: Path) -> int:
    """Returns the count of rows. A group of them is held in memory, so wide ones are fewer."""
    size = min(122_880, 4_000_000 // len(column_types(database, rows)))
    # A small dictionary gives up early on columns of distinct doubles.
    options = f"format parquet, row_group_size {size}, dictionary_size_limit 8000"
    [count] = fetch_column(database, f"copy {rows} to {literal(str(path))} ({options})")
    return int(count)


def fetch_rows(database: DuckDBPyConnection, query: str) -> list[dict[str, Any]]:
    result = database.execute(query)
    names = [column[0] for column in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchall()]


def fetch_column(database: DuckDBPyConnection, query: str) -> list[Any]:
    return [row[0] for row in database.execute(query).fetchall()]


def column_types(database: DuckDBPyConnection, relation: str) -> dict[str, str]:
    return {row[0]: row[1] for row in database.execute(f"describe from {relation}").fetchall()}


def is_numeric(kind: str) -> bool:
    return kind.endswith(("INT", "INTEGER")) or kind.startswith(("DOUBLE", "FLOAT", "DEC", "BOOL"))


def create_table(database: DuckDBPyConnection, name: str, columns: Mapping[str, Any]) -> None:
    database.execute(f"drop table if exists {name}")
    database.from_arrow(pyarrow.table(columns)).create(name)


@contextmanager
def in_parallel(database: DuckDBPyConnection) -> Iterator[Start]:
    """Yields `start(task, *arguments)`, which gives each task a connection of its own. Leaving the
    block waits for them all, and raises what any of them raised."""
    futures = []

    def run(task: Callable[..., Any], *arguments: Any) -> Any:
        with database.cursor() as own:
            return task(own, *arguments)

    def start(*call: Any) -> Future[Any]:
        futures.append(pool.submit(run, *call))
        return futures[-1]

    with ThreadPoolExecutor(3) as pool:
        yield start
    for future in futures:
        future.result()
