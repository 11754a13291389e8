"""Run the project's own signal models on a published study, without dbt."""

from functools import cache
from typing import Any

import jinja2
from duckdb import DuckDBPyConnection

from quantlabels.settings import PROJECT
from quantlabels.sql import literal
from quantlabels.tables import summarise_histories, summarise_ics

MATCHING = ("latest_signals", "matched_signals")
SUMMARY = (
    *(*MATCHING, "ranked_pairs", "rank_sums", "ic_series", "ic_leads"),
    *("quantile_returns", "signal_turnover", "signal_periods", "ic_summary"),
)
DETAIL = ("signal_quintiles", "ic_by_year", "ic_by_fold", "rank_products", "ic_through_time")


def run_models(database: DuckDBPyConnection, names: tuple[str, ...]) -> None:
    """Each becomes a temporary table, which hides the published one of its name."""
    for name in names:
        if name == "ic_summary":
            parents = database.table("signal_labels"), database.table("signal_periods")
            rows = summarise_ics(database, *parents).to_arrow_table()
        elif name == "ic_through_time":
            rows = summarise_histories(database.table("rank_products"))
        else:
            database.execute(f"create or replace temp table {name} as {compiled(name)}")
            continue
        database.register(name, rows)


def define_settings(database: DuckDBPyConnection, **values: Any) -> None:
    """What `setting()` gives the models that run next. Any other name is an error."""
    database.execute(f"create or replace temp macro setting(name) as {literal(values)}[name]")


def observed(value: str) -> str:
    """The build's own rule for what is a missing number."""
    macro: Any = _macros().globals["observed"]
    return str(macro(value))


@cache
def compiled(name: str) -> str:
    [path] = PROJECT.glob(f"models/**/{name}.sql")
    context = {"ref": str, "source": lambda _, table: table, "config": lambda **_: ""}
    return _macros().from_string(path.read_text("utf-8")).render(context)


@cache
def _macros() -> jinja2.Environment:
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    for file in ("arithmetic", "cleaning"):
        module = environment.from_string((PROJECT / f"macros/{file}.sql").read_text("utf-8")).module
        environment.globals |= {name: it for name, it in vars(module).items() if name[0] != "_"}
    return environment
