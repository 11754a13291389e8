"""The small sources that come from vars alone: label definitions, studies and signal names."""

import csv
import math
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.definitions import FirmLabel
from quantlabels.errors import Refusal, did_you_mean
from quantlabels.planning import plan_labels
from quantlabels.settings import Settings, parse_settings
from quantlabels.sql import fetch_column, literal
from quantlabels.structures import OptionLabel

BASELINES = {"options": "vrp", "firms": "r12_2"}
DAYS = {"day": 1, "week": 7, "month": 28, "year": 365}
LABEL_COLUMNS = """study varchar, structure varchar, structure_id utinyint, instrument_id varchar,
    side varchar, sign tinyint, form varchar, entry_lag integer, exit_rule varchar,
    max_dte integer, exit_sessions integer, exit_days_left integer, take_profit double,
    stop_loss double, hedge boolean, is_rehedged boolean, max_hedge_gap integer, financing boolean,
    spread_paid double, commission double, hedge_cost_bps double, scale varchar,
    transform varchar, classes integer, horizon integer, window_id utinyint, benchmark varchar,
    value_weighted boolean"""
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


def firm_labels(settings: Settings, seeds: Path) -> list[FirmLabel]:
    if "firms" not in settings.studies:
        return []
    defaults = {"firm_labels": read_seed(seeds / "default_firm_labels.csv")}
    labels = settings.firm_labels or parse_settings(defaults).firm_labels
    is_monthly, mapped = settings.frequency == "monthly", settings.firms_columns
    for label in labels:
        faults = {
            "horizon is at most 60 months.": is_monthly and label.horizon > 60,
            "form and entry_lag need frequency: daily.": (
                is_monthly and {"form", "entry_lag"} & label.model_fields_set
            ),
            "benchmark: risk_free needs the var rates.": (
                label.benchmark == "risk_free" and settings.rates is None
            ),
            "benchmark: risk_free would be taken off twice: JKP's returns are net of it.": (
                label.benchmark == "risk_free"
                and str(settings.firms_format).lower() == "jkp"
                and "ret" not in mapped
            ),
            "benchmark: group needs group, mapped in firms_columns.": (
                label.benchmark == "group" and not mapped.get("group")
            ),
            "value_weighted needs benchmark: market or group, and size, mapped in firms_columns.": (
                label.value_weighted
                and not (label.benchmark in ("market", "group") and mapped.get("size"))
            ),
        }
        for message in (message for message, is_broken in faults.items() if is_broken):
            raise Refusal(f"firm_labels: {label.name}: {message}")
    return labels


def read_seed(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return [{key: text for key, text in row.items() if text} for row in csv.DictReader(file)]


def create_definitions(
    database: DuckDBPyConnection,
    settings: Settings,
    labels: list[OptionLabel],
    firms: list[FirmLabel],
) -> None:
    rows = [label.row for label in labels]
    windows: dict[object, int] = {}  # labels of one window share their compounding
    for label in firms:
        row = {"label": label.name, "study": "firms"} | label.model_dump(exclude={"name"})
        row |= {"form": "monthly", "entry_lag": 0} if settings.frequency == "monthly" else {}
        window = (row["horizon"], row["form"], row["entry_lag"])
        rows.append(row | {"window_id": windows.setdefault(window, len(windows))})
    if len({row["label"].lower() for row in rows}) < len(rows):
        raise Refusal("labels: an option label has the name of a firm label. Rename one.")
    # As an enum, a label costs one byte in each of the millions of rows that carry it.
    names = ", ".join(literal(row["label"]) for row in rows)
    _create_table(database, "label_definitions", f"label enum({names}), {LABEL_COLUMNS}", rows)

    structures = {label.row["structure_id"]: label for label in labels}.values()
    rows = [label.structure_row(labels) for label in structures]
    _create_table(database, "structures", STRUCTURE_COLUMNS, rows)
    rows = [leg for label in structures for leg in label.leg_rows()]
    _create_table(database, "structure_legs", LEG_COLUMNS, rows)


def create_studies(
    database: DuckDBPyConnection,
    settings: Settings,
    labels: list[OptionLabel],
    firms: list[FirmLabel],
) -> None:
    horizon = max((label.horizon for label in firms), default=1)
    gap = f"{horizon} month{'s' * (horizon > 1)}"
    if settings.frequency == "daily":
        gap = f"{math.ceil((horizon + 1) * 365 / 250) + 4} days"
    longest = max([35, *(label.selection.max_dte for label in labels)])
    defaults = {
        "options": (2, "2 years", f"{longest} days"),
        "firms": (10, "10 years", gap),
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
    database: DuckDBPyConnection, settings: Settings, signals: list[str], own: list[str]
) -> None:
    """A signal is scored under its column's name, unless a baseline or the panel has that name."""
    taken = {*(BASELINES[study] for study in settings.studies), *own}
    names = [(f"{it} (yours)" if it in taken else it, it, False) for it in signals]
    names += [(it, it, True) for it in own]
    if settings.baseline and settings.baseline not in (known := [*taken, *signals]):
        hint = did_you_mean(settings.baseline, known)
        raise Refusal(
            f"baseline: {settings.baseline} is not a signal or a column of the panel. {hint}"
        )
    labels = fetch_column(database, "select label from input.label_definitions")
    for label in (it for it in settings.score_labels if it not in labels):
        raise Refusal(f"score_labels: {label} is not a label. {did_you_mean(label, labels)}")
    keys = ("signal_id", "signal", "column_name", "is_characteristic")
    rows = [dict(zip(keys, (n, *it), strict=True)) for n, it in enumerate(names, start=1)]
    columns = "signal_id integer, signal varchar, column_name varchar, is_characteristic boolean"
    _create_table(database, "signal_names", columns, rows)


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
