"""Which of a published panel's columns may be trained on."""

from duckdb import DuckDBPyConnection

from quantlabels.sql import column_types, identifier, is_numeric
from quantlabels.timing import features

# No forecast of a return comes near this rank correlation, over so many rows.
COPY, FEWEST_ROWS, SAMPLE_ROWS = 0.8, 100, 2000


def characteristics(database: DuckDBPyConnection, panel: str, firms_format: object) -> list[str]:
    """Its numeric columns, less those that are an outcome by their name or by their values."""
    types = column_types(database, panel)
    names = features([it for it in types if is_numeric(types[it]) and it != "symbol"], firms_format)
    values = "".join(f", panel.{it}::double as {it}" for it in map(identifier, names))
    sample = database.sql(
        f"""select rows.label as __label, rows.value as __value{values} from {panel} as panel
        join (
            select label, unnest(
                min_by((timestamp, symbol::varchar, value)::struct(t date, s text, value double),
                    hash(timestamp, symbol), {SAMPLE_ROWS}),
                recursive := true
            )
            from labels where value is not null and not is_holdout group by label
        ) as rows on panel.timestamp = rows.t and panel.symbol::varchar = rows.s"""
    ).df()
    for label, rows in sample.groupby("__label"):
        ranks = rows[["__value", *names]].rank()
        for name in [it for it in names if ranks[it].nunique() > 1]:
            if abs(ranks[name].corr(ranks["__value"], min_periods=FEWEST_ROWS)) > COPY:
                print(f"X leaves out {name}: it moves with {label}, so it is an outcome.")
                names.remove(name)
    return names
