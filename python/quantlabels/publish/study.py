"""Publish each study of a build that has passed."""

import shutil
from contextlib import ExitStack
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.engine import COMPRESS
from quantlabels.publish import carry, changes, folder, writers
from quantlabels.publish.additions import keep_additions
from quantlabels.publish.book import write_book_layout
from quantlabels.publish.database import (
    Node,
    attach,
    copy_table,
    copy_views,
    published,
    write_settings,
)
from quantlabels.publish.files import build_config, write_cv_config, write_label_files
from quantlabels.publish.summary import summarise
from quantlabels.report.page import write_report
from quantlabels.settings import Settings
from quantlabels.sql import in_parallel


def publish(
    database: DuckDBPyConnection,
    settings: Settings,
    nodes: list[Node],
    work: Path,
    identify: carry.Identify,
) -> list[str]:
    """Draft every study, then swap them in. Returns the lines that tell the user what happened."""
    output, lines = settings.output_folder, []
    database.execute(f"set preserve_insertion_order = true; {COMPRESS}")
    with folder.locked(output), ExitStack() as swaps:
        for study in settings.studies:
            draft = swaps.enter_context(folder.replacing(home := output / study))
            folder.check_replaceable(home, settings.is_demo)
            version = carry.rows_version(nodes, study, identify)
            lines += _write(database, study, settings, nodes, draft, work, version)
            facts, kept = keep_additions(database, home, draft)
            lines += [f"  Kept your {', '.join(kept)} in study.duckdb."] if kept else []
            lines += writers.set_aside(home)
            folder.seal(draft, home, is_demo=settings.is_demo, rows_version=version, **facts)
    return lines


def _write(
    database: DuckDBPyConnection,
    study: str,
    settings: Settings,
    nodes: list[Node],
    draft: Path,
    work: Path,
    version: str,
) -> list[str]:
    home = settings.output_folder / study
    tables, views = published(nodes, study)
    large = [it for it in tables if "large" in it["tags"]]
    base = carry.large_tables(database, study, large, work, version)

    def write_tables(own: DuckDBPyConnection) -> None:
        attach(own, shutil.copyfile(base, draft / "study.duckdb"))
        for node in (it for it in tables if it not in large):
            copy_table(own, study, node)

    with in_parallel(database) as start:
        start(write_tables)
        carried = carry.label_files(home, draft, version)
        records = write_label_files(database, start, study, settings, draft, carried)
    copy_views(database, views)
    for label, record in records.items():
        update = "update study.label_audit set digest = ? where label = ?"
        database.execute(update, [record["digest"], label])
    write_cv_config(database, study, settings, draft)
    write_settings(database, build_config(settings))
    changes.record_changes(database, home, draft, records)
    if settings.layout == "ml4t":
        write_book_layout(database, study, draft)
    with database.cursor() as own:
        own.execute("use study")
        write_report(own, study, settings, records, nodes, draft / "report.html")
        return summarise(own, study, home, settings.is_demo)
