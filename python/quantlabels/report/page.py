"""The page: its verdict, its tables, and the figures placed among them."""

import datetime
from pathlib import Path
from typing import Any

import jinja2
from duckdb import DuckDBPyConnection
from plotly.offline import get_plotlyjs

from quantlabels.publish.files import Record
from quantlabels.publish.summary import describe_changes, describe_faults
from quantlabels.report.figures import draw
from quantlabels.settings import Settings
from quantlabels.sql import fetch_column, fetch_rows

TABLES = {
    "verdict": """select label, n_rows as "development rows", round(n_eff)::bigint as n_eff,
            format('{:.1f}%', 100 * coverage) as coverage, mean, std, signal as baseline,
            mean_ic as "mean IC", p_value
        from label_summary left join label_quality using (label)
        left join (from ic_summary where is_baseline) using (label)""",
    "causes": """select label, labelled, * exclude (label, labelled) from (
        pivot (select label, coalesce(missing_cause, 'labelled') as cause, n_rows
            from label_coverage union all select label, 'labelled', 0 from label_audit)
        on cause using coalesce(sum(n_rows), 0)::bigint)""",
    "quality": """select label, skew, kurtosis, min, p01, p50, p99, max, n_zero as zeros,
            concat_ws(', ', if(is_constant, 'constant', null),
                if(has_extreme_tail, 'extreme tail', null)) as flags
        from label_summary join label_quality using (label)""",
    "overlap": """select label, n_rows as rows, round(n_eff)::bigint as n_eff,
            n_eff_ratio as "n_eff / rows", full_overlap_ratio as "1 / window" from label_summary""",
    "signals": """select label, signal, n_periods as periods, mean_ic as "mean IC", p_value,
            p_value_bh as "adjusted p", naive_t_stat as "naive t", hac_t_stat as "HAC t",
            ic_over_baseline as "over baseline", ic_over_baseline_se as "its standard error",
            spread_mean as "top less bottom", turnover,
            coalesce(null_reason, p_value_note) as note
        from ic_summary order by not is_baseline, signal""",
    "audit": """select label, anchor, exit, horizon, resolution, overlap, base_rate as "base rate",
            buffer from label_audit""",
}
OPTION_TABLES = {
    "missing": """select label, coalesce(missing_cause, 'labelled') as cause, n_rows as trades,
            n_assessed::bigint as assessed, mean_absolute_move as "stock's move",
            proxy, proxy_difference as "against the labelled",
            if(missing_cause is null, labelled_mean, null) as mean,
            if(missing_cause is null, restored_mean, null) as "mean, with those assessed"
        from missing_label_audit order by missing_cause nulls first""",
    "costs": """pivot (select label, break_even_spread_paid,
            coalesce('quintile ' || spread_quintile, 'all trades') as rows from break_even_spreads)
        on rows using first(break_even_spread_paid)""",
}


def write_report(
    study: DuckDBPyConnection, name: str, settings: Settings, records: dict[str, Record], path: Path
) -> None:
    labels = [label for label in records if label != "prices"]
    queries = TABLES | (OPTION_TABLES if name == "options" else {})
    figures = draw(study, name, labels)
    page = (
        environment()
        .get_template("page.html")
        .render(
            name=name,
            settings=settings,
            records=records,
            tables={
                table: sorted(fetch_rows(study, query), key=lambda row: labels.index(row["label"]))
                for table, query in queries.items()
            },
            figures=figures,
            warnings=fetch_column(study, "select message from build_warnings"),
            faults=describe_faults(study) if name == "options" else "",
            changes=describe_changes(study),
            plotly=get_plotlyjs(),
        )
    )
    path.write_text(page, encoding="utf-8")


def environment() -> jinja2.Environment:
    pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"default": datetime.date.isoformat}
    pages.filters["cell"] = _cell
    return pages


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:,.4f}"
    return str(value)
