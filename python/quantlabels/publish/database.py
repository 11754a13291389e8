"""study.duckdb: a self-contained copy of one study's published tables, with their descriptions."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.sql import column_types, fetch_column, identifier, literal

type Node = dict[str, Any]
STUDIES = {"options", "firms"}


def is_of_study(node: Node, study: str) -> bool:
    """A node with neither study's tag serves both."""
    return not (STUDIES - {study}) & {*node["tags"]}


def published(nodes: list[Node], study: str) -> tuple[list[Node], list[Node]]:
    """Tables and views. A view that only joins published tables stays one: it costs nothing."""
    chosen = [it for it in nodes if "published" in it["tags"] and is_of_study(it, study)]
    ids = {node["unique_id"] for node in chosen}
    views = [
        node
        for node in chosen
        if node["config"].get("materialized") == "view" and {*node["depends_on"]["nodes"]} <= ids
    ]
    return [node for node in chosen if node not in views], views


def attach(database: DuckDBPyConnection, file: Path) -> None:
    """As `study`. The older storage format opens in every DuckDB from 1.2 on."""
    database.execute(f"attach {literal(str(file))} as study (storage_version 'v1.2.0')")


def copy_table(database: DuckDBPyConnection, study: str, node: Node) -> None:
    """The YAML gives its columns and their types. A source starts empty, for the publisher."""
    name, is_source = node["name"], node["resource_type"] == "source"
    columns = ", ".join(
        f"{'null' if is_source else identifier(it)}::{column['data_type']} as {identifier(it)}"
        for it, column in node["columns"].items()
    )
    rows = "where false" if is_source else _study_rows(database, study, node)
    database.execute(f"create table study.{name} as select {columns} {rows}")
    _describe(database, node, "table")


def copy_views(database: DuckDBPyConnection, views: list[Node]) -> None:
    """A view names its parents with beside(), so its SQL holds in any database."""
    nodes = {node["name"]: node for node in views}
    definitions = database.execute(
        "select view_name, sql from duckdb_views() where schema_name = 'main' and "
        "database_name = current_database() and view_name in ? order by view_oid",
        [[*nodes]],
    ).fetchall()
    with database.cursor() as study:
        for name, sql in definitions:
            study.execute(f"use study; {sql}")
            _describe(study, nodes[name], "view")


def write_settings(database: DuckDBPyConnection, config: Mapping[str, Any]) -> None:
    values = [[*config], [json.dumps(it) for it in config.values()]]
    database.execute("insert into study.build_settings select unnest(?), unnest(?)", values)


def _describe(database: DuckDBPyConnection, node: Node, kind: str) -> None:
    name = f"study.{node['name']}"
    subjects = {f"column {name}.{identifier(key)}": it for key, it in node["columns"].items()}
    comments = (
        f"comment on {subject} is {literal(' '.join(it['description'].split()))}"
        for subject, it in (subjects | {f"{kind} {name}": node}).items()
    )
    database.execute(f"begin; {'; '.join(comments)}; commit")


def _study_rows(database: DuckDBPyConnection, study: str, node: Node) -> str:
    """A model that serves both studies is cut down to this one's rows."""
    types = column_types(database, node["relation_name"])
    query, own = f"from {node['relation_name']} as model", f"where study = {literal(study)}"
    if "study" in types:
        query += f" {own}"
    elif "label" in types:
        labels = fetch_column(database, f"select label from input.label_definitions {own}")
        query += f" where model.label in {literal(labels)}"
    if "large" in node["tags"]:
        return query
    # Labels come in the order they were defined in, not the alphabet's.
    order = ["model.label"] if "label" in types else []
    return f"{query} order by {', '.join([*order, *map(identifier, node['columns'])])}"
