"""One table under our column names and types. Its dates and symbols are read afterwards."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from quantlabels.inputs import numbers
from quantlabels.inputs.columns import IN_CONTRACT, Column, Layout, fold
from quantlabels.inputs.table import Table
from quantlabels.inputs.text import Dialect
from quantlabels.settings import Settings
from quantlabels.sql import identifier, is_numeric, literal

SAMPLE_ROWS = 2000
TRUE, FALSE = r"1([.,]0+)?|TRUE|T|YES|Y", r"0([.,]0+)?|FALSE|F|NO|N"
# What R, pandas, Excel and databases write for missing text. A root or a group may be called NA.
NO_TEXT, NAMES = r"^(NA|NAN|#N/A|NULL|\\N)$", ("root", "__group")
# A saved row number is not a characteristic, and neither is the study's train/test marker.
NOT_CHARACTERISTICS = ("__unnamed_", "__index_level_", "Unnamed: ")


def parse_table(
    database: DuckDBPyConnection,
    table: Table,
    layout: Layout,
    settings: Settings,
    dialect: Dialect | None,
) -> Table:
    """`__problem` says what is wrong with a row that cannot be read."""
    # Text is kept between builds, so only its own file's dialect may decide how it is read.
    mark = dialect.decimal_mark if dialect else settings.decimal_mark
    sample = {it: [] for it in dialect.blank} if dialect else _sample(database, table, layout)
    filled = [name for name in table.columns if name not in sample or any(sample[name])]
    # A blank column gives way to another that means the same, and to the contract's parts.
    sources = layout.match(table.columns) | (preferred := layout.match(filled))
    if "contract" in preferred:
        sources = {it: sources[it] for it in sources if it in preferred or it not in IN_CONTRACT}
    if settings.snapshot_time and layout.input == "chain":
        sources.setdefault("time", sources["date"])
    else:
        sources.pop("time", None)
    columns = [layout.columns[ours] for ours in sources]
    others = other_columns(table.columns, layout)
    numeric = [*(sources[it.name] for it in columns if it.kind == "number"), *others.values()]
    texts = (name for name in numeric if table.types[name] == "VARCHAR")
    mark = mark or numbers.decimal_mark({it for name in texts for it in sample.get(name, ()) if it})
    values = {name: identifier(source) for name, source in others.items()}
    if layout.input == "signals":
        values, sources = {}, sources | others
        columns += [
            Column(it, "number") for it in others if _is_signal(database, table, others[it], mark)
        ]

    is_known_at = layout.input == "signals" and (
        "known_at" in settings.signals_columns or fold(sources["timestamp"]) == "knownat"
    )
    problems = ["__misread" if "__misread" in table.types else "null"]
    for column in columns:
        source, kind = identifier(sources[column.name]), table.types[sources[column.name]]
        source = f"raw.{source} ->> '$'" if kind == "JSON" else f"raw.{source}"
        says = literal(f"column {sources[column.name]} has ")
        if column.kind == "flag" and not column.pattern:
            is_bad = _is_no_flag(f"({source})", kind)
            problems.append(f"if({is_bad}, {says} || ({source}) || ', not true or false,', null)")
        if column.kind == "number" and not is_numeric(kind):
            source = f"({source})::varchar"
            value = numbers.parse_number(source, mark)
            is_bad = f"{value} is null and not {numbers.is_blank(source, column.pattern)}"
            problems.append(f"case when {is_bad} then {says} || {source} || ', not a number,' end")
            values[column.name] = numbers.rescale(value, column)
        elif is_known_at and column.kind == "date" and not is_numeric(kind):
            # Every second counts, since news comes just after a close.
            is_typed = kind.startswith(("DATE", "TIMESTAMP"))
            values[column.name] = source if is_typed else f"nullif(trim(({source})::varchar), '')"
        else:
            values[column.name] = _typed(column, f"({source})", kind)
    if is_known_at:
        values["__is_known_at"] = "true"
        if table.types[sources["timestamp"]] != "DATE":
            values["__time"] = values["timestamp"]
    if "contract" in values:
        values = _with_contract(values, layout)
    selected = ", ".join(f"{value} as {identifier(name)}" for name, value in values.items())
    problem = f"coalesce({', '.join(problems)}, null)::varchar as __problem"
    return Table.of(database, f"select {selected}, __file, {problem} from {table.sql} as raw")


def other_columns(header: Sequence[str], layout: Layout) -> dict[str, str]:
    """Characteristics or signals, as {name: the header's spelling}."""
    if layout.input not in ("firms", "signals"):
        return {}
    ours = {name.casefold() for name in layout.columns}
    found = [theirs for name, theirs in layout.match(header).items() if not name.startswith("__")]
    return {
        f"vendor_{name}" if name.casefold() in ours else name: name
        for name in header
        if name not in found and not name.startswith(NOT_CHARACTERISTICS) and fold(name) != "split"
    }


def _typed(column: Column, source: str, kind: str) -> str:
    text = f"upper(trim({source}::varchar))"
    # A function runs once for each distinct text of a Parquet page, and a CASE for each row.
    text = text if column.name in NAMES else f"regexp_replace({text}, {literal(NO_TEXT)}, '')"
    text = f"nullif({text}, '')"
    match column.kind:
        case "number":
            return numbers.rescale(numbers.widen(source, kind), column)
        case "date" if kind.startswith(("DATE", "TIMESTAMP")) and "TIME ZONE" not in kind:
            return f"{source}::date"
        # Stamps are read by their distinct values, and these are few once cut to the minute.
        case "date" | "time" if kind.startswith("TIMESTAMP"):
            minute = f"to_timestamp(floor(epoch({source}) / 60) * 60)"
            return minute if "TIME ZONE" in kind else f"timezone('UTC', {minute})"
        case "date" | "time" if not is_numeric(kind):
            cut = rf"regexp_replace({source}::varchar, '(\d:\d\d):\d\d([.,]\d+)?', '\1')"
            return f"nullif(trim(if(len({source}::varchar) > 12, {cut}, {source}::varchar)), '')"
        case "date" | "time":
            return f"nullif({source}, 'nan')" if kind in ("FLOAT", "DOUBLE") else source
        case "flag":
            return f"regexp_full_match({text}, {literal(column.pattern or TRUE)})"
        case "text" if column.pattern:
            return f"nullif(regexp_extract({text}, {literal(column.pattern)}, 1), '')"
        case "text":
            return text
    return f"{source}::varchar"


def _is_no_flag(source: str, kind: str) -> str:
    if is_numeric(kind):
        return f"{source}::double not in (0, 1, 'nan'::double)"
    return f"not {numbers.is_blank(f'{source}::varchar', f'{TRUE}|{FALSE}')}"


def _with_contract(values: dict[str, str], layout: Layout) -> dict[str, str]:
    """An OCC symbol is a root, then yymmdd, C or P, and the strike x 1000 in eight digits."""
    code = values["contract"]
    is_occ = rf"regexp_full_match({code}, '.+\d{{6}}[CP]\d{{8}}')"
    parts = {
        "root": rf"regexp_replace(trim({code}[:-16]), '^O:|^[.-]', '')",
        "expiration": f"try_cast(format('20{{}}-{{}}-{{}}', {code}[-15:-14], {code}[-13:-12], "
        f"{code}[-11:-10]) as date)",
        "call_put": f"{code}[-9]",
        "strike": f"try_cast({code}[-8:] as double) / 1000",
    }
    if layout.is_wide:
        del parts["call_put"]
    supplied = {name: f"case when {is_occ} then {part} end" for name, part in parts.items()}
    # The symbol is kept only to be shown, where it was needed and is not an OCC symbol.
    shown = "null" if parts.keys() - {"root"} <= values.keys() else f"if({is_occ}, null, {code})"
    root = f"coalesce({values.get('root', 'null')}, {supplied['root']})"
    return supplied | values | {"root": root, "contract": f"{shown}::varchar"}


def _sample(database: DuckDBPyConnection, table: Table, layout: Layout) -> dict[str, list[str]]:
    """The first values of each column that we read, as text."""
    names = table.columns if layout.input == "signals" else {*layout.match(table.columns).values()}
    texts = (f"coalesce(trim({identifier(it)}::varchar), '') as {identifier(it)}" for it in names)
    query = f"select {', '.join(texts)} from {table.sql} limit {SAMPLE_ROWS}"
    return dict(database.sql(query).to_arrow_table().to_pydict())


def _is_signal(database: DuckDBPyConnection, table: Table, name: str, mark: str | None) -> bool:
    """Text is not a signal. A column that is mostly numbers is one, and must then be all.

    Percentages count here, so that they are refused and not passed over.
    """
    if table.types[name] not in ("VARCHAR", "JSON"):
        return is_numeric(table.types[name]) or table.types[name] == '"NULL"'
    text = f"{identifier(name)}::varchar"
    number = numbers.parse_number(f"rtrim({text}, '%')", mark)
    share = f"avg(({number} is not null)::integer)"
    query = f"select coalesce({share} >= 0.5, true) from {table.sql}"
    return database.execute(f"{query} where not {numbers.is_blank(text)}").fetchall() == [(True,)]
