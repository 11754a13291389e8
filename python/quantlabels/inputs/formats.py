"""Each file as delimited text or as Parquet, which are the two that DuckDB then reads."""

import bz2
import gzip
import importlib
import lzma
import re
import shutil
import uuid
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

import pandas as pd
import pyarrow
import pyarrow.feather
import pyarrow.parquet
from duckdb import DuckDBPyConnection

from quantlabels.inputs import cpz
from quantlabels.inputs.files import is_data
from quantlabels.sql import file_list

PARQUET = re.compile(r".*\.(parquet|parq|pq)(\.(gzip|gz|snappy|zstd?|brotli|lz4))?", re.IGNORECASE)
TEXT = re.compile(r".*\.(csv|tsv|txt)(\.gz)?", re.IGNORECASE)
JSON = (".json", ".jsonl", ".ndjson")
STREAMS: dict[str, Callable[[Path], Any]] = {
    ".gz": gzip.open,
    ".gzip": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": pyarrow.input_stream,
}
_sas = partial(importlib.import_module, "pyreadstat")  # slow to import, and seldom needed


def _read_arrow(path: Path) -> pyarrow.Table:
    """Polars writes its categories as views, which Parquet cannot take."""
    table = pyarrow.feather.read_table(path)
    for place, field in enumerate(table.schema):
        if getattr(field.type, "value_type", None) == pyarrow.string_view():
            texts = table[place].cast(pyarrow.dictionary(field.type.index_type, pyarrow.string()))
            table = table.set_column(place, field.name, texts)
    return table


TABLES: dict[str, Callable[[Path], Any]] = {
    ".dta": partial(pd.read_stata, convert_categoricals=False),
    ".sas7bdat": lambda path: _sas().read_sas7bdat(path)[0],
    ".xpt": lambda path: _sas().read_xport(path)[0],
    **dict.fromkeys([".feather", ".arrow", ".ipc"], _read_arrow),
    ".npz": cpz.read_arrays,
}


class Member(NamedTuple):
    """A table in a file. `name` is what the user calls it, and `path` where it can be read."""

    name: Path
    path: Path | None  # None if it is not data
    # A sheet, or a file of no tabular type, may be notes. It is data if it has our columns.
    may_be_notes: bool = False


def unpack(
    database: DuckDBPyConnection, name: Path, path: Path, draft: Path, mark: str
) -> Iterator[Member]:
    """`mark` is the decimal mark with which a sheet's numbers are written as text."""

    def new(suffixes: str) -> Path:
        return draft / f"{uuid.uuid4().hex}{suffixes.lower()}"

    def extract(stream: IO[bytes], inner: Path) -> Path:
        with stream, (target := new("".join(inner.suffixes[-2:]))).open("wb") as file:
            shutil.copyfileobj(stream, file)
        return target

    suffix = path.suffix.lower()
    if PARQUET.fullmatch(path.name) or TEXT.fullmatch(path.name):
        yield Member(name, path)
    elif suffix in STREAMS:
        yield from unpack(
            database, name, extract(STREAMS[suffix](path), Path(path.stem)), draft, mark
        )
    elif suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            for entry in (it for it in archive.infolist() if not it.is_dir()):
                inner = name / entry.filename.lstrip("/")
                if is_data(inner.name) and "/." not in f"/{entry.filename}".replace("/./", "/"):
                    file = extract(archive.open(entry), inner)
                    yield from unpack(database, inner, file, draft, mark)
                else:
                    yield Member(inner, None)
    elif suffix == ".xlsx":
        sheets = pd.read_excel(path, None, header=None, dtype=object, keep_default_na=False)
        for title, cells in sheets.items():
            if not cells.empty:
                texts = cells.map(
                    lambda it: str(it).replace(".", mark if type(it) is float else ".")
                )
                texts.mask(cells.isna()).to_csv(target := new(".csv"), header=False, index=False)
                yield Member(name / title, target, may_be_notes=len(sheets) > 1)
    elif suffix in JSON:
        # No format fits 'never', so dates stay as written and are read as any other file's are.
        options = "sample_size = -1, dateformat = 'never', timestampformat = 'never'"
        largest = min(path.stat().st_size + 2**20, 2**27)  # one object may be the whole file
        options += f", maximum_object_size = {largest}, hive_partitioning = false"
        rows = database.sql(f"from read_json({file_list(path)}, {options})")
        rows.to_parquet(str(target := new(".parquet")))
        yield Member(name, target, may_be_notes=True)
    elif suffix in TABLES:
        try:
            table = pyarrow.table(TABLES[suffix](path))
        except Exception as error:  # each library has errors of its own
            raise ValueError(error) from None
        pyarrow.parquet.write_table(table, target := new(".parquet"))
        yield Member(name, target)
    else:
        yield Member(name, path, may_be_notes=True)
