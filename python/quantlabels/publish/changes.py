"""What a build changes in the output that it replaces."""

import json
from pathlib import Path
from typing import Any

import duckdb

from quantlabels.publish.files import Record
from quantlabels.publish.folder import sidecars
from quantlabels.sql import identifier, literal, parquet_file


def record_changes(
    database: duckdb.DuckDBPyConnection, previous: Path, draft: Path, records: dict[str, Record]
) -> None:
    """Compare with the old label files, not the old database, which a reader may have locked."""
    before = sidecars(previous)
    if not before:
        return
    for label in (name for name in records | before if name != "prices"):
        if before.get(label, {}).get("digest") != records.get(label, {}).get("digest"):
            _compare_rows(database, label, previous, draft)
        counts = (
            f"count(*) filter (change = '{it}')"
            for it in ("added", "removed", "changed", "reweighted")
        )
        database.execute(
            f"insert into study.label_changes select {literal(label)}, {', '.join(counts)} "
            f"from study.changed_rows where label = {literal(label)}"
        )
    old, new = _provenance(before), _provenance(records)
    for key in sorted(old | new):
        if old.get(key) != new.get(key):
            row = [*key, json.dumps(old.get(key)), json.dumps(new.get(key))]
            database.execute("insert into study.input_changes values (?, ?, ?, ?)", row)


def _compare_rows(
    database: duckdb.DuckDBPyConnection, label: str, previous: Path, draft: Path
) -> None:
    def rows(folder: Path) -> str:
        columns = f"timestamp, symbol, {identifier(label)} as value, label_end, weight"
        query = f"select {columns} from {parquet_file(folder / 'labels' / f'{label}.parquet')}"
        try:
            database.execute(f"describe {query}")
            return f"({query})"
        except duckdb.Error:  # a label that is new or gone, or an old file that was damaged
            return "(select timestamp, symbol, value, label_end, weight from labels where false)"

    database.execute(
        f"""insert into study.changed_rows
        select {literal(label)}, timestamp, symbol,
            case
                when old.value is null then 'added'
                when new.value is null then 'removed'
                when old.value <> new.value or old.label_end <> new.label_end then 'changed'
                when old.weight <> new.weight then 'reweighted'
            end as change,
            old.value, new.value
        from {rows(previous)} as old full join {rows(draft)} as new using (timestamp, symbol)
        where change is not null
        order by timestamp, symbol"""
    )


def _provenance(records: dict[str, Record]) -> dict[tuple[str, str], Any]:
    return {
        (kind, f"label {label}" if name == "definition" else name): value
        for label, record in records.items()
        for kind in ("inputs", "rows_read", "config")
        for name, value in record.get(kind, {}).items()
        if name == "prices" or name not in records
    }
