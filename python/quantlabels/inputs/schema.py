"""Fill the `input` schema: the project's sources, and the settings that its models read."""

import datetime
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.definitions import FIRM_LABELS
from quantlabels.errors import Refusal
from quantlabels.inputs import exchange, tables
from quantlabels.inputs.columns import KEYS, Layout, layouts
from quantlabels.inputs.source import Source
from quantlabels.inputs.views import create_views
from quantlabels.settings import MAX_SIGNALS, Settings
from quantlabels.sql import fetch_column, literal
from quantlabels.structures import check_screens, held_rows, reach

FORMATS = ("chain", "bars", "firms")
STOCK_PRICES = {"underlying_price", "underlying_bid", "index_price"}


def create_inputs(
    database: DuckDBPyConnection, settings: Settings, seeds: Path, cache: Path
) -> tuple[Settings, int]:
    """Returns the settings with what the presets imply, and about the most label rows to come."""
    database.execute("drop schema if exists input cascade; create schema input")
    wanted = {name: layouts(name, settings, seeds / "vendor_presets.csv") for name in KEYS}
    settings = _with_implied(settings, wanted)
    labels = tables.option_labels(settings, seeds)
    tables.create_definitions(database, settings, labels)
    tables.create_studies(database, settings, labels)
    indices = {row["root"]: row["symbol"] for row in tables.read_seed(seeds / "index_roots.csv")}
    sources = create_views(database, settings, wanted, indices, cache)
    tables.create_signal_names(database, settings, _signal_columns(sources.get("signals")))

    values = settings.model_dump(exclude={"labels"}) | {
        "rate": settings.rates if isinstance(settings.rates, float) else None,
        **reach(labels),
        **{f"{name}_format": str(getattr(settings, f"{name}_format")).lower() for name in FORMATS},
    }
    [label_rows] = fetch_column(database, f"select {len(FIRM_LABELS)} * count(*) from input.firms")
    if chain := sources.get("chain"):
        if not settings.bars and not STOCK_PRICES & {*chain.columns}:
            raise Refusal(
                f"chain: {settings.chain} has no underlying_price, and there are no bars. Give "
                "bars, or map it with chain_columns: {underlying_price: their_name}."
            )
        check_screens(labels, chain.columns)
        first, last = _span(database, settings)
        longest_closure = exchange.create_sessions(database, settings.calendar, first, last)
        values["longest_closure"] = longest_closure
        values["is_wide"] = chain.layout.is_wide
        rows_a_day = max(len(labels), held_rows(labels))
        label_rows += rows_a_day * len(chain.symbols) * (last - first).days * 252 // 365

    values = {name: value for name, value in values.items() if not isinstance(value, dict)}
    present = [f"{name}.{column}" for name, it in sources.items() for column in it.columns]
    # Macros, not a table: the planner sees constants, and drops the branches that they rule out.
    database.execute(f"create or replace macro setting(name) as ({literal(values)})[name]")
    database.execute(f"create or replace macro has_column(name) as name in {literal(present)}")
    return settings, int(label_rows)


def _with_implied(settings: Settings, wanted: dict[str, list[Layout]]) -> Settings:
    implied = wanted["chain"][0].implies | wanted["firms"][0].implies
    unset = {"calendar"} - settings.model_fields_set
    unset |= set() if settings.return_timing else {"return_timing"}
    settings = settings.model_copy(update={it: implied[it] for it in unset if it in implied})
    if settings.firms and not settings.return_timing:
        raise Refusal(
            f"return_timing is required: say when a row's ret in {settings.firms} was earned. It "
            "was in the row's month, after its characteristics were known (paired); in the next "
            "month (forward); or before its characteristics were known (same_month)."
        )
    return settings


def _span(database: DuckDBPyConnection, settings: Settings) -> tuple[datetime.date, datetime.date]:
    spans = database.execute(
        "select min(date), max(date) from input.chain union all "
        "select min(timestamp), max(timestamp) from input.bars having count(*) > 0"
    ).fetchall()
    first = max(min(span[0] for span in spans), settings.start_date or datetime.date.min)
    last = min(max(span[1] for span in spans), settings.end_date or datetime.date.max)
    if first > last:
        raise Refusal(
            f"start_date and end_date leave no rows: the chain runs from {spans[0][0]} to "
            f"{spans[0][1]}."
        )
    return first, last


def _signal_columns(source: Source | None) -> list[str]:
    columns = [name for name in source.columns if name not in KEYS["signals"]] if source else []
    if source and not 1 <= len(columns) <= MAX_SIGNALS:
        raise Refusal(
            f"signals: {source.place} has {len(columns)} numeric columns besides timestamp and "
            f"symbol. Give from 1 to {MAX_SIGNALS}."
        )
    return columns
