"""study.duckdb: a self-contained copy of one study's published models, with their descriptions."""

import json
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from duckdb import DuckDBPyConnection

from quantlabels.sql import column_types, create_table, fetch_column, identifier, literal

Node = dict[str, Any]
STUDIES = {"options", "firms"}


def copy_models(database: DuckDBPyConnection, study: str, nodes: list[Node]) -> None:
    """Copy each model tagged `published`. Its YAML lists the columns that go with it."""
    models = [
        node
        for node in nodes
        if "published" in node["tags"] and not (STUDIES - {study}) & {*node["tags"]}
    ]
    names = {node["name"] for node in models}
    views = [node for node in models if _stays_a_view(node, names)]

    def copy(node: Node) -> None:
        with database.cursor() as own:
            own.execute(f"create table study.{node['name']} as {_study_rows(own, study, node)}")

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(copy, (node for node in models if node not in views)))

    # A view that only joins published tables stays one: it costs no time and no disk. It names
    # them with beside(), so its SQL holds in any database.
    [scratch] = fetch_column(database, "select current_database()")
    definitions = dict(
        database.execute(
            "select view_name, sql from duckdb_views() where schema_name = 'main' and "
            "database_name = current_database() order by view_oid"
        ).fetchall()
    )
    database.execute("use study")
    for name in (name for name in definitions if name in {node["name"] for node in views}):
        database.execute(definitions[name])
    database.execute(f"use {identifier(scratch)}")

    for node in models:
        columns = {name: column["description"] for name, column in node["columns"].items()}
        kind = "view" if node in views else "table"
        comment(database, node["name"], {"": node["description"]} | columns, kind)


def write_settings(database: DuckDBPyConnection, config: Mapping[str, Any]) -> None:
    values = {name: json.dumps(it) for name, it in config.items() if name != "definition"}
    create_table(database, "study.build_settings", {"name": [*values], "value": [*values.values()]})
    about = {"": "One row for each var of the build that bears on its values.", "name": "The var."}
    comment(database, "build_settings", about | {"value": "Its value, as JSON."})


def comment(
    database: DuckDBPyConnection, name: str, descriptions: Mapping[str, str], kind: str = "table"
) -> None:
    """The description under the empty name is the table's own."""
    database.execute(
        ";".join(
            f"comment on column study.{name}.{identifier(column)} is {literal(text.strip())}"
            if column
            else f"comment on {kind} study.{name} is {literal(text.strip())}"
            for column, text in descriptions.items()
        )
    )


def _stays_a_view(node: Node, published: set[str]) -> bool:
    parents = {parent.rsplit(".", 1)[1] for parent in node["depends_on"]["nodes"]}
    return node["config"]["materialized"] == "view" and parents <= published


def _study_rows(database: DuckDBPyConnection, study: str, node: Node) -> str:
    """A model that serves both studies is cut down to this one's rows."""
    types = column_types(database, node["name"])
    values = {
        "label": "label::varchar",
        "exit_reason": "exit_reason::varchar",
        "digest": "null::varchar",
    }
    columns = (f"{values.get(it, identifier(it))} as {identifier(it)}" for it in node["columns"])
    query = f"select {', '.join(columns)} from {node['name']} as model"
    own = f"where study = {literal(study)}"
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
