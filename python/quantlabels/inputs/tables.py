"""The small sources that come from vars alone: label definitions, studies and signal names."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.definitions import FIRM_LABELS
from quantlabels.errors import Refusal
from quantlabels.settings import Settings, parse_settings
from quantlabels.sql import literal
from quantlabels.structures import OptionLabel, plan_labels

BASELINES = {"options": "vrp", "firms": "r12_2"}
DAYS = {"day": 1, "week": 7, "month": 28, "year": 365}
LABEL_COLUMNS = """study varchar, structure varchar, structure_id utinyint, instrument_id varchar,
    side varchar, sign tinyint, form varchar, entry_lag integer, exit_rule varchar,
    max_dte integer, exit_sessions integer, exit_days_left integer, take_profit double,
    stop_loss double, hedge boolean, is_rehedged boolean, max_hedge_gap integer, financing boolean,
    spread_paid double, commission double, hedge_cost_bps double, scale varchar"""
STRUCTURE_COLUMNS = """structure_id utinyint, structure varchar, instrument_id varchar,
    form varchar, entry_lag integer, expirations varchar, balance boolean, n_legs integer,
    n_tenors integer, days_quoted integer, days_left_quoted integer, settles boolean,
    is_rehedged boolean"""
LEG_COLUMNS = """structure_id utinyint, leg utinyint, is_call boolean, quantity integer,
    tenor utinyint, dte integer, min_dte integer, max_dte integer, rule varchar, target double,
    tolerance double, anchor utinyint, min_bid double, max_spread double, min_volume double,
    min_open_interest double"""


def option_labels(settings: Settings, seeds: Path) -> list[OptionLabel]:
    if "options" not in settings.studies:
        return []
    defaults = {"labels": read_seed(seeds / "default_labels.csv")}
    labels = settings.labels or parse_settings(defaults).labels
    return plan_labels(labels, settings, read_seed(seeds / "structures.csv"))


def read_seed(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return [{key: text for key, text in row.items() if text} for row in csv.DictReader(file)]


def create_definitions(
    database: DuckDBPyConnection, settings: Settings, labels: list[OptionLabel]
) -> None:
    rows = [label.row for label in labels]
    if "firms" in settings.studies:
        rows += [{"label": name, "study": "firms", "form": "monthly"} for name in FIRM_LABELS]
    # As an enum, a label costs one byte in each of the millions of rows that carry it.
    names = ", ".join(literal(row["label"]) for row in rows)
    _create_table(database, "label_definitions", f"label enum({names}), {LABEL_COLUMNS}", rows)

    structures = {label.row["structure_id"]: label for label in labels}.values()
    rows = [label.structure_row(labels) for label in structures]
    _create_table(database, "structures", STRUCTURE_COLUMNS, rows)
    rows = [leg for label in structures for leg in label.leg_rows()]
    _create_table(database, "structure_legs", LEG_COLUMNS, rows)


def create_studies(
    database: DuckDBPyConnection, settings: Settings, labels: list[OptionLabel]
) -> None:
    longest = max([35, *(label.selection.max_dte for label in labels)])
    defaults = {
        "options": (2, "2 years", f"{longest} days"),
        "firms": (10, "10 years", "1 month"),
    }
    rows = [
        {
            "study": study,
            "baseline_signal": BASELINES[study],
            "n_folds": settings.n_folds or n_folds,
            "train_size": settings.train_size or train_size,
            "val_size": settings.val_size,
            "buffer": settings.buffer or buffer,
        }
        for study, (n_folds, train_size, buffer) in defaults.items()
        if study in settings.studies
    ]
    if settings.buffer:
        _check_buffer(settings.buffer, labels)
    columns = (
        "study varchar, baseline_signal varchar, n_folds integer, train_size varchar, "
        "val_size varchar, buffer varchar"
    )
    _create_table(database, "studies", columns, rows)


def create_signal_names(
    database: DuckDBPyConnection, settings: Settings, columns: Sequence[str]
) -> None:
    """A signal is scored under its column's name, unless a baseline has that name."""
    taken = {BASELINES[study] for study in settings.studies}
    rows = [
        {
            "signal_id": n,
            "signal": f"{name} (yours)" if name in taken else name,
            "column_name": name,
        }
        for n, name in enumerate(columns, start=1)
    ]
    _create_table(
        database, "signal_names", "signal_id integer, signal varchar, column_name varchar", rows
    )


def _check_buffer(buffer: str, labels: list[OptionLabel]) -> None:
    count, unit = buffer.split()
    for label in labels:
        if int(count) * DAYS[unit.rstrip("s")] < (days := label.longest_window):
            name = label.definition.name
            raise Refusal(f"buffer: {buffer} does not cover {name}. Give {days} days or more.")


def _create_table(
    database: DuckDBPyConnection, name: str, columns: str, rows: list[dict[str, Any]]
) -> None:
    database.execute(f"create table input.{name} ({columns})")
    for row in rows:
        values = ", ".join(map(literal, row.values()))
        database.execute(f"insert into input.{name} ({', '.join(row)}) values ({values})")
