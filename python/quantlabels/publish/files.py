"""Label files, their sidecars, and cv_config.json."""

import json
from importlib.metadata import version
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.digest import relation_digest
from quantlabels.publish.folder import SIDECAR, WRITER
from quantlabels.settings import Settings
from quantlabels.sql import (
    Start,
    column_types,
    fetch_column,
    fetch_rows,
    identifier,
    literal,
    write_parquet,
)

FORMAT_VERSION = 1
type Record = dict[str, Any]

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
# So that a longer download shows, even when none of its new rows reaches a label.
ROWS_READ = {
    "options": "select input, sum(n_rows)::bigint from input_days group by all order by all",
    "firms": "select 'firms', count(*) from firm_periods",
}
ALWAYS_STATED = (
    *("label", "study", "structure", "side", "exit_sessions", "hedge", "spread_paid"),
    *("commission", "hedge_cost_bps", "scale"),
)
# Where the files are and how fast they are read has no bearing on their values.
NOT_CONFIG = {"chain", "bars", "firms", "signals", "output", "threads", "memory_limit"}


def write_label_files(
    database: DuckDBPyConnection,
    start: Start,
    study: str,
    settings: Settings,
    folder: Path,
    carried: dict[str, Record],
) -> dict[str, Record]:
    """Write each file with its sidecar, and return the sidecars by name. `carried` has the old
    sidecars of the files that are already in the folder."""
    definitions = fetch_rows(
        database, f"from input.label_definitions where study = {literal(study)} order by label"
    )
    queries = {"prices": "(from prices)"} if study == "firms" else {}
    queries |= {it["label"]: f"({_label_query(it)})" for it in definitions}
    new = {name: query for name, query in queries.items() if name not in carried}
    rows = {
        name: start(write_parquet, query, folder / "labels" / f"{name}.parquet")
        for name, query in new.items()
    }
    digests = {name: start(relation_digest, query) for name, query in new.items()}
    hashing = {name: start(relation_digest, it) for name, it in INPUTS[study].items()}
    inputs = {name: it.result() for name, it in hashing.items()}
    records: dict[str, Record] = {}

    def describe(name: str, inputs: dict[str, str], definition: Record) -> dict[str, str]:
        records[name] = {
            "digest": digests[name].result() if name in new else carried[name]["digest"],
            "n_rows": rows[name].result() if name in new else carried[name]["n_rows"],
            "columns": list(column_types(database, queries[name])),
            "inputs": inputs,
            "config": build_config(settings) | definition,
            "keys": ["timestamp", "symbol", *(["instrument_id"] if study == "options" else [])],
            "written_by": f"{WRITER} {version('quantlabels')}",
            "format_version": FORMAT_VERSION,
            "rows_read": dict(database.execute(ROWS_READ[study]).fetchall()),
        }
        _write_json(folder / "labels" / f"{name}.parquet{SIDECAR}", records[name])
        return {name: records[name]["digest"]}

    if study == "firms":
        inputs = describe("prices", inputs, {})
    given = {
        it.name: it.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        for it in [*settings.labels, *settings.firm_labels]
    }
    plain: dict[str, dict[str, str]] = {}
    for definition in definitions:
        name = definition["label"]
        stated = {key: definition[key] for key in ALWAYS_STATED} | given.get(name, {})
        # A transformed label's inputs take in the plain label that it transforms, if there is one.
        key = repr([definition[it] for it in ("window_id", "benchmark", "value_weighted")])
        parents = plain.get(key, {}) if definition["transform"] != "none" else {}
        digest = describe(name, inputs | parents, {"definition": stated})
        if study == "firms" and definition["transform"] == "none":
            plain[key] = digest
    return records


def build_config(settings: Settings) -> Record:
    return settings.model_dump(mode="json", exclude={*NOT_CONFIG, "labels", "firm_labels"})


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
