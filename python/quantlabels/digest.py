"""A fingerprint of a table's values, whatever the order of its rows or the file it came in.

docs/tables.md gives the recipe. It uses no library's own hash, so no upgrade can change it.
"""

import hashlib
import json
from functools import cache
from pathlib import Path

import duckdb
import numpy as np
import pyarrow
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from quantlabels.sql import column_types, identifier, is_numeric, parquet_file

type Words = NDArray[np.uint64]
BATCH_ROWS = 32_768
MISSING = np.uint64(0x7FF8000000000000)


def relation_digest(database: DuckDBPyConnection, relation: str) -> str:
    """SHA-256 of the column names and of the rows' sorted 64-bit hashes."""
    types = dict(sorted(column_types(database, relation).items()))
    values = ", ".join(_canonical(identifier(name), kind) for name, kind in types.items())
    hashes = [np.empty(0, np.uint64)]
    for batch in database.sql(f"select {values} from {relation}").to_arrow_reader(BATCH_ROWS):
        state = np.ones(batch.num_rows, np.uint64)
        for column in batch.columns:
            state ^= _words(column)
            _stir(state)
        hashes.append(state)
    rows = np.concatenate(hashes).astype("<u8", copy=False)
    hashes.clear()
    rows.sort()
    digest = hashlib.sha256(json.dumps(list(types)).encode())
    digest.update(rows.data)
    return digest.hexdigest()


def file_digest(path: str | Path) -> str:
    """The digest of a published Parquet file, to compare with the one in its sidecar."""
    with duckdb.connect() as database:
        database.execute("set TimeZone = 'UTC'")
        return relation_digest(database, parquet_file(Path(path)))


def _canonical(column: str, kind: str) -> str:
    if kind == "DATE":
        return f"({column} - date '1970-01-01')::double"
    return f"{column}::{'double' if is_numeric(kind) else 'varchar'}"


def _words(column: pyarrow.Array) -> Words:
    """A double's own bits, with -0.0 as 0.0 and NaN as missing; a hash of anything else."""
    if pyarrow.types.is_floating(column.type):
        numbers = column.to_numpy(zero_copy_only=False) + 0.0
        return np.where(np.isnan(numbers), MISSING, numbers.view(np.uint64))
    texts = column.dictionary_encode(null_encoding="encode")
    words = np.array([_text_word(text) for text in texts.dictionary.to_pylist()], np.uint64)
    return np.asarray(words[texts.indices.to_numpy()])


@cache
def _text_word(text: str | None) -> int:
    if text is None:
        return int(MISSING)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")


def _stir(state: Words) -> None:
    """SplitMix64's finalizer. It is one-to-one, so a changed value always changes its row."""
    for shift, multiplier in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        state ^= state >> np.uint64(shift)
        state *= np.uint64(multiplier)
    state ^= state >> np.uint64(31)
