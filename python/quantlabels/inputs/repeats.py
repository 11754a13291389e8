"""Rows of one symbol and period are one row if they agree, and are refused if they do not."""

import re

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs.columns import KEYS, Layout
from quantlabels.sql import column_types, fetch_column, fetch_rows, identifier, literal

DAYS_OF_A_DAILY_FILE = 4


def merge_repeats(database: DuckDBPyConnection, query: str, layout: Layout, place: str) -> str:
    """A query with one row per key. A blank agrees with anything. A signal may repeat only at
    another time, and then the latest stands."""
    name = layout.input
    period = "last_day(timestamp)" if layout.is_monthly else "timestamp"
    keyed = f"(select *, {period} as __period from ({query}))"
    database.execute(
        f"create table input.{name}_repeats as select symbol, __period from {keyed}"
        " group by all having count(*) > 1"
    )
    if not fetch_column(database, f"from input.{name}_repeats limit 1"):
        return query

    values = {
        it: f"nullif({identifier(it)}, 'nan')" if kind in ("FLOAT", "DOUBLE") else identifier(it)
        for it, kind in column_types(database, f"({query})").items()
        if it not in KEYS[name]
    }
    ours = [values[it] for it in values if it in layout.columns] or values.values()
    has_value = f"coalesce({', '.join(f'{it}::varchar' for it in ours)}) is not null"
    # A vendor may repeat a month for each of its distributions, whose own columns then differ.
    may_differ = re.compile(layout.implies.get("may_differ", "$^"), re.IGNORECASE)
    differs = {"the date": f"count(distinct timestamp) filter ({has_value}) > 1"}
    merged = [f"coalesce(max(timestamp) filter ({has_value}), max(timestamp)) as timestamp"]
    for column, it in values.items():
        conflict, value = f"min({it}) <> max({it})", f"max({it})"
        if name == "signals":
            time = "coalesce(__time, timestamp || 'T24')"
            conflict = f"count({it}) > count(distinct {time}) filter ({it} is not null)"
            value = f"arg_max({it}, {time})"
        merged.append(f"if({conflict}, null, {value}) as {identifier(column)}")
        is_free = may_differ.fullmatch(column) or column in ("__is_known_at", "__time")
        differs |= {} if is_free else {column: conflict}
    repeated = f"from {keyed} semi join input.{name}_repeats using (symbol, __period)"
    repeated += " group by symbol, __period"
    reason = " ".join(f"when {it} then {literal(column)}" for column, it in differs.items())
    conflicts = fetch_rows(
        database,
        f"""select symbol || ' on ' || min(timestamp) as key, case {reason} end as reason,
            count(*) over () as n_keys, max(count(distinct timestamp)) over () as n_days
        {repeated} having reason is not null order by key limit 3""",
    )
    if conflicts:
        raise Refusal(f"{name}: {place} {_explain(layout, conflicts)}")
    return (
        f"select * exclude (__period) from {keyed} anti join input.{name}_repeats using (symbol,"
        f" __period) union all by name select symbol, {', '.join(merged)} {repeated}"
    )


def _explain(layout: Layout, conflicts: list[dict[str, object]]) -> str:
    keys, first = ", ".join(str(it["key"]) for it in conflicts), conflicts[0]
    if first["n_days"] not in range(DAYS_OF_A_DAILY_FILE):
        return (
            f"looks daily or weekly: it has up to {first['n_days']} dates in a firm's month, as "
            f"for {keys}. Set frequency: daily, or compound the returns to months in firms_sql."
        )
    return (
        f"has {'' if layout.input == 'signals' else 'conflicting '}duplicate rows for {keys} "
        f"({first['n_keys']:,} keys in all; see {first['reason']}). Keep one row for each symbol "
        f"and {'month' if layout.is_monthly else 'timestamp'}."
    )
