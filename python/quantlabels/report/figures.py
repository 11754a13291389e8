"""The report's figures, as Plotly specifications. Each is a query on the published tables."""

import html
from collections.abc import Iterator
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from quantlabels.sql import fetch_column, fetch_rows, literal

Trace = dict[str, Any]
LINES = {"type": "scatter", "mode": "lines"}
POINTS = {"type": "scatter", "mode": "lines+markers", "marker": {"size": 5}}
BARS = {"type": "bar"}
NOT_CLASSES = "select label from label_audit where transform <> 'class'"
PERCENT = {"tickformat": ".0%", "rangemode": "tozero"}


class Figure(NamedTuple):
    title: str
    data: list[Trace]
    layout: dict[str, Any]


def draw(study: DuckDBPyConnection, name: str, labels: list[str]) -> dict[str, list[Figure]]:
    """The figures of each section of the report."""
    chart = Chart(study, labels)
    is_firms = name == "firms"
    unit = "signal periods"
    return {
        "coverage": [_tail(chart, is_firms), _alignment(chart) if is_firms else _windows(chart)],
        "values": [*_distributions(chart), _dispersion(chart), _balance(chart, is_firms)],
        "overlap": [_autocorrelation(chart, unit)],
        "signals": list(_cumulative_ics(chart)),
        "folds": [_folds(chart)],
    }


class Chart:
    """Turns rows of (name, x, y) into one trace a name. A label keeps its colour throughout."""

    COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
    DASHES = ("solid", "dash", "dot", "dashdot")

    def __init__(self, study: DuckDBPyConnection, labels: list[str]) -> None:
        self.study, self.labels = study, labels

    def traces(self, rows: str, style: Trace) -> list[Trace]:
        query = f"""select name, list(x order by x) as x, list(y order by x) as y
            from ({rows}) as points (name, x, y) where y is not null group by name"""
        found = {row["name"]: row for row in fetch_rows(self.study, query)}
        names = [*self.labels, *sorted(found.keys() - self.labels)]
        names = names if found.keys() & self.labels else sorted(found)
        traces = []
        for place, name in enumerate(names):
            lap, colour = divmod(place, len(self.COLOURS))
            if name in found:
                # Plotly reads markup in a name.
                trace = found[name] | style | {"name": html.escape(name, quote=False)}
                trace["marker"] = style.get("marker", {}) | {"color": self.COLOURS[colour]}
                traces.append(trace | {"line": {"dash": self.DASHES[lap % len(self.DASHES)]}})
        return traces


def axes(x: str, y: str, xaxis: Trace | None = None, yaxis: Trace | None = None) -> Trace:
    return {
        "xaxis": {"title": {"text": x}} | (xaxis or {}),
        "yaxis": {"title": {"text": y}} | (yaxis or {}),
    }


def _tail(chart: Chart, is_firms: bool) -> Figure:
    rows = "select label, bars_from_end, share_labelled from label_tail"
    if is_firms:
        rows += " union all select 'shifted once more', * from shifted_tail"
    end = "Periods before the firm's last" if is_firms else "Sessions before the last trade"
    return Figure(
        "Share of rows labelled, by distance from the end",
        chart.traces(rows, POINTS),
        axes(end, "Labelled", {"autorange": "reversed"}, PERCENT),
    )


def _windows(chart: Chart) -> Figure:
    rows = """select label, window_length,
        sum(n_development_rows) / sum(sum(n_development_rows)) over (partition by label)
        from label_windows where n_development_rows > 0 group by label, window_length"""
    return Figure(
        "Holding window of development rows",
        chart.traces(rows, BARS),
        axes("Sessions held", "Share of the label's rows", {"tickformat": "d"}, PERCENT),
    )


def _distributions(chart: Chart) -> Iterator[Figure]:
    for label in fetch_column(chart.study, NOT_CLASSES):
        bins = f"label_histogram where label = {literal(label)}"
        beyond = ", ".join(
            f"coalesce(sum(n_rows) filter ({edge} is null), 0)" for edge in ("bin_start", "bin_end")
        )
        [(below, above)] = chart.study.execute(f"select {beyond} from {bins}").fetchall()
        rows = f"select label, (bin_start + bin_end) / 2 as x, n_rows from {bins} and x is not null"
        yield Figure(
            f"Distribution of {label} (beyond the axis: {below:,} lower, {above:,} higher)",
            chart.traces(rows, BARS),
            axes(label, "Development rows") | {"showlegend": False, "bargap": 0},
        )


def _dispersion(chart: Chart) -> Figure:
    rows = f"select label, year, dispersion from label_years where label in ({NOT_CLASSES})"
    return Figure(
        "Cross-sectional standard deviation, averaged by year",
        chart.traces(rows, POINTS),
        axes("Year", "Dispersion", {"type": "category"}, {"rangemode": "tozero"}),
    )


def _balance(chart: Chart, is_firms: bool) -> Figure:
    if not is_firms:
        rows = "select label, label, share_positive from label_summary"
        layout = axes("", "Above zero", yaxis=PERCENT) | {"showlegend": False}
        return Figure("Share of development rows above zero", chart.traces(rows, BARS), layout)
    rows = """select 'above the median', timestamp, share_upper_class from month_summary
        union all select 'tied at the median', timestamp, share_tied from month_summary"""
    return Figure(
        "Share of firms above the median, by period",
        chart.traces(rows, LINES),
        axes("Date", "Share of firms", yaxis=PERCENT),
    )


def _autocorrelation(chart: Chart, unit: str) -> Figure:
    return Figure(
        "Autocorrelation within a name",
        chart.traces("select label, lag, autocorrelation from label_autocorrelation", POINTS),
        axes(f"Lag in {unit}", "Correlation"),
    )


def _alignment(chart: Chart) -> Figure:
    return Figure(
        "Rank correlation of ST_REV with the label, by months apart",
        chart.traces("select 'ST_REV', month_offset, rank_correlation from alignment", BARS),
        axes("The label's month less the row's", "Spearman", {"dtick": 1}) | {"showlegend": False},
    )


def _cumulative_ics(chart: Chart) -> Iterator[Figure]:
    total = "round(sum(ic) over (partition by signal, label order by timestamp), 4)"
    signals = chart.study.execute("select distinct signal, is_baseline from ic_summary").fetchall()
    baseline = next((signal for signal, is_baseline in signals if is_baseline), "")
    views = [(f"{baseline} against each label", "label", f"signal = {literal(baseline)}")]
    if len(signals) > 1:
        scored = fetch_column(chart.study, "select label from ic_summary")
        first = min(scored, key=chart.labels.index)
        views.append((f"each signal against {first}", "signal", f"label = {literal(first)}"))
    for subject, name, condition in views:
        rows = f"select {name}, timestamp, {total} from ic_series where {condition}"
        layout = axes("Development timestamp", "Sum of ICs")
        yield Figure(f"Cumulative IC of {subject}", chart.traces(rows, LINES), layout)


def _folds(chart: Chart) -> Figure:
    folds = fetch_rows(chart.study, "from cv_folds order by fold")
    traces = [
        LINES
        | {
            "name": role,
            "x": [day for it in folds for day in (it[f"{key}_start"], it[f"{key}_end"], None)],
            "y": [row for it in folds for row in (it["fold"], it["fold"], None)],
            "line": {"width": 14, "color": colour},
        }
        for role, key, colour in zip(
            ("train", "validation"), ("train", "val"), Chart.COLOURS, strict=False
        )
    ]
    layout = axes("", "Fold", yaxis={"dtick": 1, "autorange": "reversed", "zeroline": False})
    return Figure("Training and validation windows", traces if folds else [], layout)
