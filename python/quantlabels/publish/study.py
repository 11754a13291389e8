"""Publish each study of a build that has passed."""

from contextlib import ExitStack
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.engine import COMPRESS
from quantlabels.publish import carry, changes, folder
from quantlabels.publish.additions import keep_additions
from quantlabels.publish.book import write_book_layout
from quantlabels.publish.database import Node, copy_table, copy_views, published, write_settings
from quantlabels.publish.files import build_config, write_cv_config, write_label_files
from quantlabels.publish.summary import summarise
from quantlabels.report.page import write_report
from quantlabels.settings import Settings
from quantlabels.sql import in_parallel, literal


def publish(
    database: DuckDBPyConnection, settings: Settings, nodes: list[Node], identify: carry.Identify
) -> list[str]:
    """Draft every study, then swap them in. Returns the lines that tell the user what happened."""
    output, lines = settings.output_folder, []
    database.execute(f"set preserve_insertion_order = true; {COMPRESS}")
    with folder.locked(output), ExitStack() as swaps:
        for study in settings.studies:
            draft = swaps.enter_context(folder.replacing(home := output / study))
            folder.check_replaceable(home, settings.is_demo)
            version = carry.rows_version(nodes, study, identify)
            is_carried = carry.carry_over(home, draft, version)
            lines += _write(database, study, settings, nodes, draft, is_carried)
            facts, kept = keep_additions(database, home, draft)
            lines += [f"  Kept your {', '.join(kept)} in study.duckdb."] if kept else []
            folder.seal(draft, home, is_demo=settings.is_demo, rows_version=version, **facts)
    return lines


def _write(
    database: DuckDBPyConnection,
    study: str,
    settings: Settings,
    nodes: list[Node],
    draft: Path,
    is_carried: bool,
) -> list[str]:
    home = settings.output_folder / study
    # The older storage format opens in every DuckDB from 1.2 on.
    file = literal(str(draft / "study.duckdb"))
    database.execute(f"attach {file} as study (storage_version 'v1.2.0')")
    tables, views = published(nodes, study)
    large = [it for it in tables if "large" in it["tags"]]
    small = [it for it in tables if it not in large]
    if is_carried:
        carry.drop_all_but(database, [it["name"] for it in large])
    with in_parallel(database) as start:
        for node in small if is_carried else large + small:
            start(copy_table, study, node)
        carried = folder.sidecars(home) if is_carried else {}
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
