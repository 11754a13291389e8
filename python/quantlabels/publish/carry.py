"""Rows that have not changed are copied from the last output, and not encoded again."""

import shutil
from collections.abc import Callable
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs.stamps import code_version, fingerprint
from quantlabels.publish import folder
from quantlabels.publish.database import Node, is_of_study, objects
from quantlabels.sql import identifier

# A fingerprint of a node's rows, from its unique id.
type Identify = Callable[[str], str]


def rows_version(nodes: list[Node], study: str, identify: Identify) -> str:
    """Of everything that the large tables and the label files are written from."""
    parts = [
        (identify(it["unique_id"]), it["name"], it["description"], it["columns"])
        for it in sorted(nodes, key=lambda it: it["unique_id"])
        if is_of_study(it, study)
        and ("large" in it["tags"] or it["name"] in ("prices", "label_definitions"))
    ]
    return fingerprint(parts, code_version())


def carry_over(home: Path, draft: Path, version: str) -> bool:
    """Copy the database and the label files, if they are of this version and as published."""
    record = folder.read_record(home)
    names = [
        f"labels/{it}.parquet{end}" for it in folder.sidecars(home) for end in ("", folder.SIDECAR)
    ]
    names.append("study.duckdb")
    if record.get("rows_version") != version or not folder.is_as_published(home, *names):
        return False
    for name in names:
        shutil.copyfile(home / name, draft / name)
    if not folder.is_as_published(home, *names):
        raise Refusal(f"output: a file in {home} changed while it was read. Run the build again.")
    return True


def drop_all_but(database: DuckDBPyConnection, tables: list[str]) -> None:
    """Of the draft's database. The checkpoint frees the space for what takes their place."""
    drops = (
        f"drop {kind} study.{identifier(name)};"
        for kind, _, name in objects(database, "study")
        if name not in tables
    )
    database.execute(f"begin; {' '.join(drops)} commit; checkpoint study")
