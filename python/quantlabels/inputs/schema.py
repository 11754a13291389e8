"""Fill the `input` schema: the project's sources, and the settings that its models read."""

import datetime
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs import exchange, tables
from quantlabels.inputs.columns import KEYS, Layout, fold, layouts
from quantlabels.inputs.source import Source
from quantlabels.inputs.stamps import Stamp
from quantlabels.inputs.views import create_views
from quantlabels.planning import check_screens
from quantlabels.settings import MAX_SIGNALS, Settings
from quantlabels.sql import column_types, fetch_column, is_numeric, literal
from quantlabels.structures import held_rows, reach
from quantlabels.timing import check_key, features

STUDIES = {"options": "chain", "firms": "firms"}
FORMATS = ("chain", "bars", "firms")
STOCK_PRICES = {"underlying_price", "underlying_bid", "index_price"}
ACTIONS = {"adjustment_factor", "adj_factor", "adjustment_reason", "adjusted_close", "split_ratio"}
# hash() alone is fast, and exact up to eight bytes. Longer texts that are alike collide in it.
TEXT_KEY = """create or replace macro text_key(text) as
    if(strlen(text) <= 8, hash(text), hash(md5_number(text)))"""


class Inputs(NamedTuple):
    settings: Settings  # with what the presets imply
    label_rows: int  # about the most that are to come
    n_signals: int
    values: dict[str, Any]  # what setting() gives
    columns: list[str]  # what has_column() knows
    stamps: dict[str, Stamp]
    identities: dict[Path, list[int]]  # of the files, before they were read


def create_inputs(
    database: DuckDBPyConnection, settings: Settings, seeds: Path, cache: Path
) -> Inputs:
    database.execute("drop schema if exists input cascade; create schema input")
    if "bars_format" in settings.model_fields_set and not (settings.chain or settings.firms_format):
        settings = settings.model_copy(update={"firms_format": settings.bars_format})
    wanted = {name: layouts(name, settings, seeds / "vendor_presets.csv") for name in KEYS}
    settings = _with_implied(settings, wanted)
    labels, firms = tables.option_labels(settings, seeds), tables.firm_labels(settings, seeds)
    tables.create_definitions(database, settings, labels, firms)
    tables.create_studies(database, settings, labels, firms)
    indices = {row["root"]: row["symbol"] for row in tables.read_seed(seeds / "index_roots.csv")}
    sources = create_views(database, settings, wanted, indices, cache)
    signals = _signal_columns(sources.get("signals"))
    own = _characteristics(database, settings, sources.get("firms"))
    tables.create_signal_names(database, settings, signals, own)

    if "firms" in sources:
        _check_delistings(settings, sources["firms"])
        timing = _return_timing(settings, sources["firms"])
        settings = settings.model_copy(update={"return_timing": timing})
        if "signals" in sources:
            is_known_at = "__is_known_at" in sources["signals"].columns
            check_key(is_known_at, timing, settings.signal_timing)

    values = settings.model_dump(exclude={"labels", "firm_labels"}) | {
        "signals_scored": ["__none", *signals],
        "firms_scored": ["__none", *own],
        **{
            f"{study}_id_type": sources[it].id_type
            for study, it in STUDIES.items()
            if it in sources
        },
        "has_long_horizons": any(label.horizon > 1 for label in firms),
        "has_risk_free": any(label.benchmark == "risk_free" for label in firms),
        "has_action_records": "bars" in sources and sources["bars"].all_have_one_of(ACTIONS),
        "rate": settings.rates if isinstance(settings.rates, float) else None,
        "sessions_a_year": exchange.SESSIONS_A_YEAR,
        **reach(labels),
        **{f"{name}_format": str(getattr(settings, f"{name}_format")).lower() for name in FORMATS},
    }
    [label_rows] = fetch_column(database, f"select {len(firms)} * count(*) from input.firms")
    database.execute("create table input.sessions (timestamp date)")
    if settings.chain or settings.frequency == "daily":
        first, last = _span(sources, settings)
        values["sessions_a_year"] = a_year = exchange.sessions_a_year(settings.calendar)
        values["longest_closure"] = exchange.create_sessions(
            database, settings.calendar, first, last
        )
    if chain := sources.get("chain"):
        if not settings.bars and not STOCK_PRICES & {*chain.columns}:
            raise Refusal(
                f"chain: {settings.chain} has no underlying_price, and there are no bars. Give "
                "bars, or map it with chain_columns: {underlying_price: their_name}."
            )
        check_screens(labels, chain.columns)
        values["is_wide"] = chain.layout.is_wide
        rows_a_day = max(len(labels), held_rows(labels))
        n_sessions = (last - first).days * a_year // 365
        label_rows += rows_a_day * len(chain.symbols) * n_sessions

    values = {name: value for name, value in values.items() if not isinstance(value, dict)}
    present = [f"{name}.{column}" for name, it in sources.items() for column in it.columns]
    # Macros, not a table: the planner sees constants, and drops the branches that they rule out.
    _create_setting(database, values)
    database.execute(f"create or replace macro has_column(name) as name in {literal(present)}")
    database.execute(TEXT_KEY)
    files = {path: it for source in sources.values() for path, it in source.identities.items()}
    stamps = {name: source.stamp() for name, source in sources.items()}
    return Inputs(settings, int(label_rows), len(signals + own), values, present, stamps, files)


def _create_setting(database: DuckDBPyConnection, values: dict[str, Any]) -> None:
    """Every call is planned anew, and one JSON text plans faster than a struct of many fields."""
    query = f"select typeof(it), to_json(it) from (select {literal(values)} as it)"
    [(kind, text)] = database.execute(query).fetchall()
    database.execute(
        f"create type input.settings as {kind}; create or replace macro setting(name)"
        f" as ({literal(text)}::json::input.settings)[name]"
    )


def _with_implied(settings: Settings, wanted: dict[str, list[Layout]]) -> Settings:
    implied = wanted["chain"][0].implies | wanted["firms"][0].implies
    unset = {"calendar"} - settings.model_fields_set
    unset |= set() if settings.return_timing else {"return_timing"}
    return settings.model_copy(update={it: implied[it] for it in unset if it in implied})


def _return_timing(settings: Settings, panel: Source) -> str:
    """A daily return, or a change in price, was earned by the row's own date."""
    if "ret" not in panel.columns and settings.return_timing == "forward":
        raise Refusal("return_timing: forward needs a column ret. Prices give the month's own.")
    if settings.frequency == "daily":
        return "same_month"
    if timing := settings.return_timing or ("ret" not in panel.columns and "same_month"):
        return timing
    raise Refusal(
        f"return_timing is required: say when a row's ret in {settings.firms} was earned. It was "
        "in the row's month, after its characteristics were known (paired); in the next month "
        "(forward); or before its characteristics were known (same_month)."
    )


def _check_delistings(settings: Settings, panel: Source) -> None:
    """A preset compounds its delisting return into `ret`, and a user's own may hold it already."""
    mapped = settings.firms_columns
    unasked = {"delisting_ret", "delisting_code"} & {*panel.columns} - mapped.keys()
    if unasked and fold(ret := mapped.get("ret") or "ret") not in ("ret", "retx"):
        names = sorted(unasked)
        raise Refusal(
            f"firms: {settings.firms} has columns for delistings, whose returns would be added to "
            f"{ret}. If {ret} includes them, add {', '.join(f'{it}: null' for it in names)} to "
            f"firms_columns. If not, map {' and '.join(names)} there."
        )


def _span(sources: dict[str, Source], settings: Settings) -> tuple[datetime.date, datetime.date]:
    names = {"chain", "bars", "firms"} if settings.frequency == "daily" else {"chain", "bars"}
    spans = [span for name in names & {*sources} for span in sources[name].spans]
    days = [day for span in spans for day in (span.first_day, span.last_day)]
    first = max(min(days), settings.start_date or datetime.date.min)
    last = min(max(days), settings.end_date or datetime.date.max)
    if first > last:
        raise Refusal(
            f"start_date and end_date leave no rows: the input runs from {min(days)} to "
            f"{max(days)}."
        )
    return first, last


def _signal_columns(source: Source | None) -> list[str]:
    columns = (
        [name for name in source.columns if name not in source.layout.columns] if source else []
    )
    if source and not 1 <= len(columns) <= MAX_SIGNALS:
        raise Refusal(
            f"signals: {source.place} has {len(columns)} numeric columns besides timestamp and "
            f"symbol. Give from 1 to {MAX_SIGNALS}."
        )
    return columns


def _characteristics(
    database: DuckDBPyConnection, settings: Settings, panel: Source | None
) -> list[str]:
    """The panel's own columns to score. r12_2 is scored in any case."""
    types = column_types(database, "input.firms")
    own = [it for it in panel.columns if is_numeric(types[it])] if panel else []
    own = [it for it in features(own, settings.firms_format) if it != "r12_2"]
    own = [it for it in own if settings.characteristics or it == settings.baseline]
    if len(own) > MAX_SIGNALS:
        raise Refusal(
            f"characteristics: {settings.firms} has {len(own)} numeric columns, and up to "
            f"{MAX_SIGNALS} can be scored. Choose among them in firms_sql."
        )
    return own
