"""What the dates and times of one input's tables mean, decided over all of its files."""

from collections.abc import Mapping
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import dates
from quantlabels.inputs.columns import KEYS, Layout
from quantlabels.inputs.exchange import timezone
from quantlabels.inputs.known_at import known_by
from quantlabels.inputs.table import Table
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, literal

# What each distinct value of a column stands for: None where it cannot be read.
type Lookup = Mapping[Any, object]


def read_days(
    database: DuckDBPyConnection, tables: list[Table], layout: Layout, settings: Settings
) -> tuple[list[Table], list[dict[str, Lookup]]]:
    """The tables, split by clock. For each, a lookup for every column not of plain dates."""
    key = KEYS[layout.input][0]
    tables = [it for table in tables for it in _by_clock(database, table, key, settings.calendar)]
    names = [name for name, it in layout.columns.items() if it.kind in ("date", "time")]
    names = [name for name in names if name != "__time"]  # a copy of known_at, read along with it
    stamps = {
        (number, name): dates.split_stamps(table.distinct(database, name))
        for number, table in enumerate(tables)
        for name in names
        if table.types.get(name, "DATE") != "DATE"
    }
    texts: dict[str, set[str]] = {name: set() for name in names}
    for (_, name), column in stamps.items():
        texts[name] |= {it.day for it in column.values()}
    try:
        for written in texts.values():
            dates.refuse_half_swapped(written)
        declared, implied = settings.date_order, layout.implies.get("date_order")
        order = dates.day_order(set().union(*texts.values()), declared, implied)
    except Refusal as refusal:
        raise Refusal(f"{layout.input}: {getattr(settings, layout.input)}: {refusal}") from None
    months = layout.is_monthly or layout.input in ("signals", "rates")
    days = {
        name: dates.parse_days(it, order, allows_months=months, is_observed=name != "expiration")
        for name, it in texts.items()
    }
    lookups: list[dict[str, Lookup]] = [{} for _ in tables]
    for (number, name), column in stamps.items():
        if "__is_known_at" in tables[number].types:
            moments = known_by(column, days[name], settings.calendar)
            lookups[number]["__time"] = {text: time for text, (_, time) in moments.items()}
        else:
            moments = dates.on_clock(column, days[name], timezone(settings.calendar))
        lookups[number][name] = {text: it[name == "time"] for text, it in moments.items()}
    return tables, lookups


def _by_clock(database: DuckDBPyConnection, table: Table, key: str, calendar: str) -> list[Table]:
    """Files of plain dates at midnight UTC are not read as the instants in other files are."""
    if table.types[key] == "DATE" or "__is_known_at" in table.types:
        return [table]
    if not (midnights := dates.stray_midnights(table.distinct(database, key), timezone(calendar))):
        return [table]
    is_plain = f"bool_and({key}::varchar in {literal(midnights)})"
    query = f"select __file from {table.sql} group by __file having {is_plain}"
    files = literal(fetch_column(database, query))
    sides = (f"(from {table.sql} where {it} list_contains({files}, __file))" for it in ("", "not"))
    return [Table(sql, table.types) for sql in sides]
