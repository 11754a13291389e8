"""What a build changes in the output that it replaces."""

import json
from pathlib import Path
from typing import Any

import duckdb

from quantlabels.publish.files import Record
from quantlabels.publish.folder import sidecars
from quantlabels.sql import identifier, literal, parquet_file

TABLES = """
create table study.changed_rows (
    label varchar, timestamp date, symbol varchar, change varchar,
    old_value double, new_value double
);
create table study.label_changes (
    label varchar, n_added bigint, n_removed bigint, n_changed bigint, n_reweighted bigint
);
create table study.input_changes (kind varchar, name varchar, old varchar, new varchar);
"""
COMMENTS = {
    "changed_rows": {
        "": "One row for each label row that differs from the output that this build replaced.",
        "label": "The label's name.",
        "timestamp": "The row's timestamp.",
        "symbol": "The row's symbol.",
        "change": "added, removed, changed (value or label_end), or reweighted (weight alone).",
        "old_value": "The value in the replaced output.",
        "new_value": "The value now.",
    },
    "label_changes": {
        "": "One row a label, against the output that this build replaced. Empty on a first build.",
        "label": "The label's name.",
        "n_added": "Labelled rows that are new.",
        "n_removed": "Labelled rows that are gone.",
        "n_changed": "Rows whose value or label_end differs.",
        "n_reweighted": "Rows that differ only in weight.",
    },
    "input_changes": {
        "": "One row for each input or setting that differs from the replaced output's.",
        "kind": "inputs (a digest), rows_read (a count) or config (a var or a definition).",
        "name": "The input, var or label.",
        "old": "Its value in the replaced output, as JSON.",
        "new": "Its value now, as JSON.",
    },
}


def record_changes(
    database: duckdb.DuckDBPyConnection, previous: Path, draft: Path, records: dict[str, Record]
) -> None:
    """Compare with the old label files, not the old database, which a reader may have locked."""
    database.execute(TABLES)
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
