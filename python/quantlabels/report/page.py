"""Offline pages. Each template asks the published tables for what it shows."""

import datetime
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import duckdb
import jinja2
from plotly.offline import get_plotlyjs

from quantlabels.publish.database import Node, is_of_study
from quantlabels.publish.files import Record
from quantlabels.publish.summary import describe_changes
from quantlabels.settings import PROJECT, Settings
from quantlabels.sql import fetch_rows, literal

if TYPE_CHECKING:
    import pandas as pd


def write_report(
    study: duckdb.DuckDBPyConnection,
    name: str,
    settings: Settings,
    records: dict[str, Record],
    nodes: list[Node],
    path: Path,
) -> None:
    identities = [
        it["description"] for it in nodes if "identities" in it["fqn"] and is_of_study(it, name)
    ]
    causes = study.execute("from read_csv(?)", [str(PROJECT / "seeds/missing_causes.csv")])
    _render(
        study,
        "report.html",
        path,
        name=name,
        settings=settings,
        records=records,
        labels=[label for label in records if label != "prices"],
        identities=sorted(identities),
        meanings={cause: meaning for cause, _, meaning in causes.fetchall()},
        changes=describe_changes(study),
    )


def write_tear_sheet(sheet: dict[str, pd.DataFrame], path: Path) -> None:
    with duckdb.connect() as database:
        for name, rows in sheet.items():
            database.register(name, rows)
        looks = sheet["ic_summary"].get("holdout_looks", [0])[0]
        labels = list(sheet["ic_summary"]["label"].unique())
        _render(database, "tear_sheet.html", path, looks=looks, labels=labels)


def _render(database: duckdb.DuckDBPyConnection, name: str, path: Path, /, **context: Any) -> None:
    def query(sql: str, *values: object) -> list[dict[str, Any]]:
        """Each ? takes a value, as text can enter no other way. Rows come in the labels' order."""
        parts = zip(sql.split("?"), [*map(literal, values), ""], strict=True)
        rows = fetch_rows(database, "".join(part + value for part, value in parts))
        places = {label: place for place, label in enumerate(context["labels"])}
        return sorted(rows, key=lambda row: places.get(row.get("label"), 0))

    pages = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    pages.policies["json.dumps_kwargs"] = {"default": datetime.date.isoformat}
    pages.filters["cell"] = _cell
    pages.tests["numeric"] = re.compile(r"([-+\d.,%() ]|to|e|s\.e)+").fullmatch
    pages.globals |= {"query": query, "plotly": get_plotlyjs(), **context}
    path.write_text(pages.get_template(name).render(), encoding="utf-8")


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case int():
            return f"{value:,}"
        case float():
            return f"{value:.1e}" if 0 < abs(value) < 1e-4 else f"{value:,.4f}"
    return str(value)
