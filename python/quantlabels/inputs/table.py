"""Files with the same columns, as one relation, with their folders' keys and their own clock."""

import datetime
import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import pyarrow
from duckdb import DuckDBPyConnection

from quantlabels.inputs.columns import Layout, fold
from quantlabels.sql import column_types, fetch_column, fetch_rows, identifier, is_numeric, literal

UTC = re.compile(r"(Etc/)?(UTC|UCT|GMT[+-]?0?|Z|Zulu|Universal)|[+-]00:?00", re.IGNORECASE)
# Each row carries its file's name, and may carry what is wrong with it.
OURS = ("__file", "__misread", "__problem")


@dataclass(frozen=True)
class Table:
    sql: str
    types: dict[str, str]

    @classmethod
    def of(cls, database: DuckDBPyConnection, query: str) -> Table:
        return cls(f"({query})", column_types(database, f"({query})"))

    @property
    def columns(self) -> list[str]:
        return [name for name in self.types if name not in OURS]

    def distinct(self, database: DuckDBPyConnection, name: str, where: str = "true") -> list[str]:
        """A column's values, as text."""
        values = f"select distinct {name} from {self.sql} where {name} is not null and {where}"
        return fetch_column(database, f"select {name}::varchar from ({values})")


def union(relations: Iterable[str]) -> str:
    return " union all by name ".join(f"select * from {it}" for it in relations)


def in_common_types(tables: list[Table], besides: Container[str] = ()) -> list[Table]:
    """A column that is a number in one table and a date in another becomes text in both."""
    numbers, dates = set(), set()
    for name, kind in (it for table in tables for it in table.types.items()):
        if name not in besides and is_numeric(kind):
            numbers.add(name.casefold())
        elif name not in besides and kind.startswith(("DATE", "TIME")):
            dates.add(name.casefold())

    def as_text(table: Table) -> Table:
        mixed = [name for name in table.types if name.casefold() in numbers & dates]
        casts = ", ".join(f"{it}::varchar as {it}" for it in map(identifier, mixed))
        sql = f"(select * replace ({casts}) from {table.sql})" if mixed else table.sql
        return Table(sql, table.types | dict.fromkeys(mixed, "VARCHAR"))

    return [as_text(table) for table in tables]


def folder_keys(name: Path, header: Sequence[str], layouts: list[Layout]) -> tuple[str, ...]:
    """The keys of folders named key=value. One stands in for a file's own column only as it would
    inside the file, and never for a date: date=2012-01 may be a month, or the day of a download."""
    keys = {fold(key): key for key in re.findall(r"/([^/=]+)=[^/]*(?=/)", name.as_posix())}
    own = {ours for layout in layouts for ours in layout.match(header)}

    def is_wanted(key: str) -> bool:
        meanings = {ours for it in layouts for ours in it.match([key])}
        if not own & meanings:
            return bool(meanings) or layouts[0].input != "signals"
        is_date = fold(key) != "knownat" and any(it.match([key], "date") for it in layouts)
        return not is_date and any(key in it.match([*header, key]).values() for it in layouts)

    return tuple(key for it, key in keys.items() if it not in map(fold, header) and is_wanted(key))


def folder_value(key: str) -> str:
    pattern = literal(rf".*[/\\]{re.escape(key)}=([^/\\]*)[/\\]")
    value = f"url_decode(regexp_extract(__file, {pattern}, 1))"
    return f"nullif(nullif(nullif({value}, '__HIVE_DEFAULT_PARTITION__'), 'NULL'), '')"


def parquet_columns(schema: pyarrow.Schema, keys: Sequence[str], layout: Layout) -> str:
    """A select list. DuckDB drops a stamp's zone, so it is put on that zone's clock here.
    A signal's date also names the zone, which decides by which close it was known."""
    named = layout.match(schema.names, "date").values() if layout.input == "signals" else ()
    clocks = [
        _wall_clock(identifier(field.name), zone)
        + (f" || {literal(f' {zone}')}" if field.name in named else "")
        + f" as {identifier(field.name)}"
        for field in schema
        if (zone := getattr(field.type, "tz", None)) and not UTC.fullmatch(zone)
    ]
    columns = f"* replace ({', '.join(clocks)})" if clocks else "*"
    return ", ".join([columns, *(f"{folder_value(key)} as {identifier(key)}" for key in keys)])


def _wall_clock(stamp: str, zone: str) -> str:
    if zone[0] not in "+-":
        return f"timezone({literal(zone)}, {stamp})"
    offset = datetime.datetime.strptime(zone, "%z").utcoffset() or datetime.timedelta()
    return f"(timezone('UTC', {stamp}) + to_seconds({offset.total_seconds()}))"


def describe_rows(
    database: DuckDBPyConnection, relation: str, condition: str, keys: list[str], fault: str
) -> str:
    """A line for each of the first few rows that meet the condition: file, fault and keys."""
    shown = f"columns(lambda name: name in {literal(['__file', *keys])})"
    query = f"select {fault} as __fault, {shown} from {relation} where {condition} limit 3"
    return "\n".join(
        f"  {row.pop('__file')}: {row.pop('__fault'):.160} at "
        + ", ".join(f"{key} {value!s:.40}" for key, value in row.items() if value is not None)
        for row in fetch_rows(database, query)
    )
