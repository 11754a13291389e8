"""An unforeseen closure, as on 2025-01-09, can leave two expirations with one last session.

Their prices differ, and a contract is known by its last session, so only that session's own stays.
"""

from datetime import date

from duckdb import DuckDBPyConnection

from quantlabels.inputs import exchange
from quantlabels.sql import literal


def displaced_expirations(
    database: DuckDBPyConnection, chain: str, calendar: str, first: date, last: date
) -> str | None:
    """A condition for the other's rows, if a chain quoted from `first` to `last` has any."""
    closures = exchange.closures(calendar).items()
    before = {day: it for day, it in closures if first <= day <= last + exchange.HORIZON}
    if not before:
        return None
    found = database.execute(
        f"""with listed as (
            select distinct symbol, date, expiration from ({chain})
            where expiration in {literal(sorted([*before, *before.values()]))}
        )
        select expiration, list(distinct symbol order by symbol) from listed
        semi join listed as own on listed.symbol = own.symbol and listed.date = own.date
            and (map {literal(before)})[listed.expiration] = own.expiration
        group by expiration order by expiration"""
    ).fetchall()
    cases = (f"expiration = {literal(day)} and symbol in {literal(names)}" for day, names in found)
    return " or ".join(cases) or None
