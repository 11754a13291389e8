"""One quote a day, from a chain that has several."""

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import exchange
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, literal


def snapshot(database: DuckDBPyConnection, chain: str, settings: Settings, is_sparse: bool) -> str:
    """The rows at snapshot_time, or at a half day's last time before it. Where a vendor records
    only changes, so that it `is_sparse`, each contract's last row by then."""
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
    query = f"select date, max(time) from ({chain}) where time <= {time} group by date"
    lasts = dict(database.execute(f"{query} having max(time) < {time}").fetchall())
    for day in exchange.half_days(settings.calendar, lasts):
        rows += f" or date = {literal(day)} and time = {literal(lasts[day])}"
    return rows
