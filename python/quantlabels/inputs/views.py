"""A view over each input's files, and the account of their rows."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import duckdb

from quantlabels.errors import Refusal
from quantlabels.inputs.columns import KEYS, Layout
from quantlabels.inputs.files import find_files
from quantlabels.inputs.reader import Reader, refuse_faults
from quantlabels.inputs.source import Source
from quantlabels.inputs.symbols import spellings
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column

BAD_QUERY = (duckdb.ProgrammingError, duckdb.DataError, duckdb.NotSupportedError)
type Files = dict[str, tuple[list[Path], list[Path]]]


def find_inputs(settings: Settings) -> Files:
    """Each input's files: those to read, and those passed over."""
    is_cpz = str(settings.firms_format).lower() == "cpz"
    files = {
        name: find_files(name, location, only=".npz" if is_cpz and name == "firms" else "")
        for name in KEYS
        if (location := settings.location(name))
    }
    if (
        is_cpz
        and "firms" in files
        and len({it.stem for it in files["firms"][0]}) < len(files["firms"][0])
    ):
        raise Refusal(
            f"firms: two files in {settings.firms} share a name, so their firms would join."
        )
    return files


def create_views(
    database: duckdb.DuckDBPyConnection,
    settings: Settings,
    layouts: dict[str, list[Layout]],
    indices: dict[str, str],
    cache: Path,
) -> dict[str, Source]:
    """A view for each input: an empty one where its var is not set."""
    database.execute(
        "create table input.files (input varchar, file varchar, n_rows bigint);"
        "create table input.columns_lacking (input varchar, name varchar, file varchar);"
        "create table input.rows_left_out (input varchar, reason varchar, n_rows bigint)"
    )
    sources = {}
    for name, (paths, passed_over) in find_inputs(settings).items():
        with _reading(name, settings):
            reader = Reader(database, layouts[name], settings, cache)
            tables = reader.read(paths)
            for table in tables:
                refuse_faults(database, name, table, "__problem")
            sources[name] = Source(reader, tables, indices)
            counts = reader.counts | dict.fromkeys(map(str, passed_over))
            if reader.query:
                [n_rows] = fetch_column(database, f"select count(*) from {tables[0].sql}")
                sources[name].left_out[f"{name}_sql"] = sum(filter(None, counts.values())) - n_rows
        _record(database, "files", name, counts)
        _record(database, "columns_lacking", name, sources[name].lacking())

    symbols = spellings(
        {text for source in sources.values() for text in source.symbols},
        {text for name in sources.keys() - {"signals"} for text in sources[name].symbols},
        lambda texts: any(source.tells_apart(texts) for source in sources.values()),
    )
    for name in KEYS:
        if name in sources:
            with _reading(name, settings):
                sources[name].create_view(symbols)
            _record(database, "rows_left_out", name, sources[name].left_out)
        else:
            nulls = ", ".join(f"{null} as {ours}" for ours, null in layouts[name][0].nulls.items())
            database.execute(f"create view input.{name} as select {nulls} where false")
    return sources


def _record(
    database: duckdb.DuckDBPyConnection, table: str, name: str, values: Mapping[str, object]
) -> None:
    database.execute(
        f"insert into input.{table} select ?, unnest(?), unnest(?)",
        [name, list(values), list(values.values())],
    )


@contextmanager
def _reading(name: str, settings: Settings) -> Iterator[None]:
    try:
        yield
    except (*BAD_QUERY, duckdb.IOException) as error:
        if "Could not write" in str(error):
            raise
        # DuckDB follows the cause with advice on reader options that users cannot set.
        cause = re.split(r"\n\s*Possible|\n\nLINE", str(error))[0].strip()
        file = re.search(r"^\s*file = (.*)$", str(error), re.MULTILINE)
        is_in_query = not file and not isinstance(error, duckdb.IOException)
        if is_in_query and getattr(settings, f"{name}_sql", None):
            raise Refusal(
                f"{name}_sql failed on {getattr(settings, name)}:\n{cause:.800}"
            ) from None
        raise Refusal(
            f"{name}: cannot read {file[1] if file else getattr(settings, name)}:\n{cause:.800}\n"
            "If the file is truncated, download it again. Text must be UTF-8, with no stray quote."
        ) from None
