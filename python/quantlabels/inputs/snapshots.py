"""One quote a day, from a chain that has several."""

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import exchange
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, literal


def snapshot(database: DuckDBPyConnection, chain: str, settings: Settings, is_sparse: bool) -> str:
    """The rows at snapshot_time, or on a half day at the symbol's last time before it. Where a
    vendor records only changes, so that it `is_sparse`, each contract's last row by then."""
    time = literal(settings.snapshot_time)
    if is_sparse:
        database.execute(
            f"create table input.chain_snapshots as from ({chain}) where time <= {time} qualify"
            " time = max(time) over (partition by date, symbol, root, expiration, strike, call_put)"
        )
        rows = "from input.chain_snapshots"
    else:
        rows = f"from ({chain}) where time = {time}"
    if not fetch_column(database, f"select 1 from ({rows}) limit 1"):
        raise Refusal(
            f"chain: {settings.chain} has no row at snapshot_time {time}. Check the file."
        )
    if is_sparse:
        return rows
    lasts = database.execute(
        f"""select date, last_time, list(symbol order by symbol) from (
            select date, symbol, max(time) as last_time from ({chain}) where time <= {time}
            group by date, symbol having last_time < {time}
        ) group by all order by all"""
    ).fetchall()
    half_days = exchange.half_days(settings.calendar, [day for day, _, _ in lasts])
    for day, last, symbols in (map(literal, it) for it in lasts if it[0] in half_days):
        rows += f" or date = {day} and time = {last} and symbol in {symbols}"
    return rows
