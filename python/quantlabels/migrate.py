"""What scoring needs and an older study lacks, derived when it is opened."""

from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.models import compiled, define_settings
from quantlabels.publish.folder import sidecars
from quantlabels.sql import column_types, parquet_file

OPTIONS = """
create temp view labels as
select labels.*, labels.timestamp as decision_date, sessions.bar as period, null::double as size,
    ends.bar - sessions.bar - 1 as n_periods, n_periods as window_length,
    trades.vrp as baseline_signal
from study.labels
join label_audit using (label)
join trades using (timestamp, symbol, structure)
join sessions using (timestamp)
join sessions as ends on labels.label_end = ends.timestamp;
create temp view signal_days as
select 'daily' as form, timestamp, bar as period, true as is_signal from sessions
"""
FIRMS = """
create temp view labels as
select labels.*, date_trunc('month', label_end)::date - 1 as decision_date, null::double as size,
    (12 * year(timestamp) + month(timestamp))::integer as period, 1 as n_periods,
    1 as window_length, {momentum}::double as baseline_signal
from study.labels left join {prices} using (timestamp, symbol);
create temp view signal_days as
select '' as form, null::date as timestamp, 0 as period, false as is_signal
"""


def complete(database: DuckDBPyConnection) -> None:
    """A study with `build_settings` can lack only one column."""
    if "windows_a_year" not in column_types(database, "label_periods"):
        database.execute(
            "create temp view label_periods as select *,"
            " periods_a_year / longest_window as windows_a_year from study.label_periods"
        )


def migrate(database: DuckDBPyConnection, folder: Path, name: str) -> dict[str, Any]:
    """Temporary views stand in for what is missing. Returns the settings of the build."""
    if name == "options":
        database.execute(OPTIONS)
    else:
        prices = parquet_file(folder / "labels/prices.parquet")
        momentum = "r12_2" if "r12_2" in column_types(database, prices) else "null"
        database.execute(FIRMS.format(prices=prices, momentum=momentum))
    define_settings(database, sessions_a_year=252)
    database.execute(
        f"""create temp view label_definitions as
        select label, if(study = 'firms', 'monthly', 'daily') as form from label_audit;
        create temp view development as from labels where value is not null and not is_holdout;
        create temp table baseline_values
            (label text, symbol text, period int, signal_value double);
        create temp table label_decisions as {compiled("label_decisions")};
        create temp table label_periods as {compiled("label_periods")}"""
    )
    return dict(next(iter(sidecars(folder).values()))["config"])
