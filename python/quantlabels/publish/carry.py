"""Rows that have not changed since the last build are copied, and not encoded again."""

import shutil
from collections.abc import Callable
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal
from quantlabels.inputs.stamps import code_version, fingerprint
from quantlabels.publish import folder
from quantlabels.publish.database import Node, attach, copy_table, is_of_study
from quantlabels.publish.files import Record
from quantlabels.sql import in_parallel

# A fingerprint of a node's rows, from its unique id.
type Identify = Callable[[str], str]


def rows_version(nodes: list[Node], study: str, identify: Identify) -> str:
    """Of everything that the large tables and the label files are written from."""
    parts = [
        (
            identify(it["unique_id"]),
            *(it[key] for key in ("name", "tags", "description", "columns")),
        )
        for it in sorted(nodes, key=lambda it: it["unique_id"])
        if is_of_study(it, study)
        and ("large" in it["tags"] or it["name"] in ("prices", "label_definitions"))
    ]
    return fingerprint(parts, code_version())


def large_tables(
    database: DuckDBPyConnection, study: str, nodes: list[Node], work: Path, version: str
) -> Path:
    """A database of these tables alone, kept in the scratch folder. The last study.duckdb would
    not do: a table that is dropped, such as a withdrawn signal's, stays in a file's free space."""
    file = work / f"quantlabels-{study}-{version}.duckdb"
    if not file.exists():
        forget(work, study)
        attach(database, draft := file.with_suffix(".draft"))
        with in_parallel(database) as start:
            for node in nodes:
                start(copy_table, study, node)
        database.execute("checkpoint study; detach study")
        draft.rename(file)
    return file


def forget(work: Path, study: str = "*") -> None:
    for old in work.glob(f"quantlabels-{study}-{'[0-9a-f]' * len(fingerprint())}.*"):
        old.unlink()


def label_files(home: Path, draft: Path, version: str) -> dict[str, Record]:
    """Copy them from the last output, if they are of this version and as they were published.
    Returns their sidecars by name."""
    sidecars = folder.sidecars(home)
    files = [f"labels/{name}.parquet" for name in sidecars]
    names = [*files, *(it + folder.SIDECAR for it in files)]
    is_current = folder.read_record(home).get("rows_version") == version
    if not (is_current and folder.is_as_published(home, *names)):
        return {}
    for name in files:
        shutil.copyfile(home / name, draft / name)
    if not folder.is_as_published(home, *names):
        raise Refusal(f"output: a file in {home} changed while it was read. Run the build again.")
    return sidecars
