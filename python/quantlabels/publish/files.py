"""Label files, their sidecars, and cv_config.json."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.digest import relation_digest
from quantlabels.publish.folder import SIDECAR, WRITER
from quantlabels.settings import Settings
from quantlabels.sql import column_types, fetch_column, fetch_rows, identifier, literal

FORMAT_VERSION = 1
Record = dict[str, Any]

# What each study's labels are built from, without the row numbers that depend on other rows.
INPUTS = {
    "options": {
        "trades": """(select timestamp, symbol, instrument_id, root, expiration, call_strike,
            put_strike, is_am_settled, iv_atm from trades)""",
        "held_quotes": "held_checksums",
        "bars": """(select symbol, timestamp, close, sec_id, adjustment_factor, adj_factor,
            adjustment_reason from given_prices where is_bar or setting('bars') is null)""",
    },
    "firms": {
        "market_data": """(select columns(lambda name:
        name in ('timestamp', 'symbol', 'ret', 'adjusted_close')) from prices)"""
    },
}
ALWAYS_STATED = (
    *("label", "study", "structure", "side", "exit_sessions", "hedge", "spread_paid"),
    *("commission", "hedge_cost_bps", "scale"),
)
# Where the files are and how fast they are read has no bearing on their values.
NOT_CONFIG = {"chain", "bars", "firms", "signals", "output", "threads", "memory_limit"}


def write_label_files(
    database: DuckDBPyConnection, study: str, settings: Settings, folder: Path
) -> dict[str, Record]:
    """Write each file with its sidecar, and return the sidecars by name."""
    inputs = {name: relation_digest(database, rows) for name, rows in INPUTS[study].items()}
    config = settings.model_dump(mode="json", exclude={*NOT_CONFIG, "labels", "firm_labels"})
    keys = ["timestamp", "symbol", *(["instrument_id"] if study == "options" else [])]
    shared = {
        "keys": keys,
        "written_by": f"{WRITER} {version('quantlabels')}",
        "format_version": FORMAT_VERSION,
        "rows_read": _rows_read(database, study),
    }
    records: dict[str, Record] = {}

    def write(name: str, query: str, inputs: dict[str, str], definition: Record) -> str:
        path = folder / "labels" / f"{name}.parquet"
        # A small dictionary gives up early on columns of distinct doubles.
        copy = f"copy ({query}) to {literal(str(path))} (dictionary_size_limit 8000)"
        [(n_rows,)] = database.execute(copy).fetchall()
        written = f"({query})"
        records[name] = {
            "digest": relation_digest(database, written),
            "n_rows": n_rows,
            "columns": list(column_types(database, written)),
            "inputs": inputs,
            "config": config | definition,
            **shared,
        }
        _write_json(Path(f"{path}{SIDECAR}"), records[name])
        return str(records[name]["digest"])

    if study == "firms":
        inputs = {"prices": write("prices", "from prices", inputs, {})}
    query = f"from input.label_definitions where study = {literal(study)} order by label"
    given = {
        it.name: it.model_dump(mode="json", exclude_defaults=True)
        for it in [*settings.labels, *settings.firm_labels]
    }
    plain: dict[str, dict[str, str]] = {}
    for definition in fetch_rows(database, query):
        name = definition["label"]
        stated = {key: definition[key] for key in ALWAYS_STATED}
        stated |= {key: it for key, it in given.get(name, {}).items() if key != "name"}
        # A transformed label's inputs take in the plain label that it transforms, if there is one.
        key = repr([definition[it] for it in ("window_id", "benchmark", "value_weighted")])
        parents = plain.get(key, {}) if definition["transform"] != "none" else {}
        digest = write(name, _label_query(definition), inputs | parents, {"definition": stated})
        if study == "firms" and definition["transform"] == "none":
            plain[key] = {name: digest}
    return records


def _label_query(definition: Record) -> str:
    name = definition["label"]
    value = (
        f"value{'::integer' if definition['transform'] == 'class' else ''} as {identifier(name)}"
    )
    if definition["study"] == "firms":
        columns = f"{value}, decision_date"
    else:
        columns = f"{literal(definition['instrument_id'])} as instrument_id, {value}"
        if definition["exit_rule"] == "expiry":
            columns += ", (scheduled_end - timestamp)::integer as dte_calendar"
        if definition["take_profit"] or definition["stop_loss"]:
            columns += ", scheduled_end"
    return (
        f"select timestamp, symbol, {columns}, label_end, weight from labels "
        f"where label = {literal(name)} and value is not null"
    )


def _rows_read(database: DuckDBPyConnection, study: str) -> dict[str, int]:
    """So that a longer download shows, even when none of its new rows reaches a label."""
    counts = {
        "options": "select input, sum(n_rows)::bigint from input_days group by all order by all",
        "firms": "select 'firms', count(*) from firm_periods",
    }
    return dict(database.execute(counts[study]).fetchall())


def write_cv_config(
    database: DuckDBPyConnection, study: str, settings: Settings, folder: Path
) -> None:
    own = f"where study = {literal(study)}"
    [sizes] = fetch_rows(database, f"select * exclude (baseline_signal) from input.studies {own}")
    splits = fetch_rows(database, f"select * exclude (study) from cv_folds {own} order by fold")
    [last] = fetch_column(
        database,
        f"select max(timestamp) from labels where label in (select label from label_audit {own})",
    )
    start = settings.holdout_start
    record = sizes | {
        "n_splits": len(splits),
        "holdout_start": start,
        "holdout_end": last if start and last >= start else None,
        "splits": splits,
        "written_by": WRITER,
        "format_version": FORMAT_VERSION,
    }
    _write_json(folder / "cv_config.json", record)


def _write_json(path: Path, record: Record) -> None:
    path.write_text(json.dumps(record, indent=2, default=str) + "\n", encoding="utf-8")
