"""A signal's tear sheet, as one offline page."""

from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from plotly.offline import get_plotlyjs

from quantlabels.report.figures import BARS, LINES, POINTS, Chart, Figure, axes
from quantlabels.report.page import environment
from quantlabels.sql import fetch_rows

PAIR = "signal || ' against ' || label"
FIGURES: dict[str, tuple[str, dict[str, Any], dict[str, Any]]] = {
    "Cumulative IC": (
        f"select {PAIR}, timestamp::date,"
        " sum(ic) over (partition by signal, label order by timestamp) from ic_series",
        LINES,
        axes("Date", "Sum of ICs"),
    ),
    "Mean label by quintile of the signal": (
        f"select {PAIR}, quintile, mean_value from signal_quintiles",
        BARS,
        axes("Quintile, with 1 the lowest", "Mean label", {"dtick": 1}),
    ),
    "Turnover by quintile": (
        f"select {PAIR}, quintile, avg(turnover) from signal_turnover group by all",
        POINTS,
        axes("Quintile", "Share of names that are new", {"dtick": 1}, {"rangemode": "tozero"}),
    ),
}
TABLES = {
    "Information coefficient": """select signal, label, n_periods as periods, mean_ic as "mean IC",
        cosine_se as "standard error", p_value, p_value_bh as "adjusted p",
        ic_over_baseline as "over baseline", share_matched as "share of rows matched",
        coalesce(null_reason, p_value_note) as note from ic_summary""",
    "Highest quintile less lowest": """select signal, label, spread_mean as mean,
        spread_se as "standard error", spread_p_value as p_value,
        spread_sharpe as "annual Sharpe ratio", turnover as "top turnover",
        rank_autocorrelation as "rank autocorrelation" from ic_summary""",
    "By validation fold": """select signal, label, fold, n_periods as periods, mean_ic as "mean IC",
        r_squared as "R squared" from ic_by_fold""",
    "Through time, within each symbol": """select signal, label, count(ic) as symbols,
        median(ic) as "median IC", median(p_value) as "median p_value",
        avg((p_value < 0.05)::integer) as "share under 5%" from ic_through_time group by all
        order by all""",
}


def write_tear_sheet(sheet: dict[str, pd.DataFrame], path: Path) -> None:
    with duckdb.connect() as database:
        for name, rows in sheet.items():
            database.register(name, rows)
        chart = Chart(database, [])
        page = (
            environment()
            .get_template("tear_sheet.html")
            .render(
                looks=sheet["ic_summary"].get("holdout_looks", [0])[0],
                tables={title: fetch_rows(database, query) for title, query in TABLES.items()},
                figures={
                    "signals": [
                        Figure(title, chart.traces(rows, style), layout)
                        for title, (rows, style, layout) in FIGURES.items()
                    ]
                },
                plotly=get_plotlyjs(),
            )
        )
    path.write_text(page, encoding="utf-8")
