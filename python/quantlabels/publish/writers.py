"""A study that another program has open for writing, which is how DuckDB's clients open one.

That program goes on writing to the file that it opened, so the file is kept under another name.
"""

import datetime
import os
from pathlib import Path

import duckdb

from quantlabels.errors import Refusal
from quantlabels.sql import literal


def set_aside(folder: Path) -> list[str]:
    """Returns the lines that tell the user. What was set aside and never written to is removed."""
    for file in folder.glob("study.open-*.duckdb"):
        if file == _aside(file) and not _has_writer(file):
            file.unlink()
    if not _has_writer(file := folder / "study.duckdb"):
        return []
    if not (aside := _aside(file)).exists():
        try:
            os.link(file, aside)
        except OSError:  # not every file system has hard links
            raise Refusal(
                f"output: a program has {file} open for writing. Close it there."
            ) from None
    return [
        "  Warning: another program has the last study.duckdb open for writing. Close it there "
        f"before you open the new one. What it writes until then goes to {aside.name}."
    ]


def _has_writer(file: Path) -> bool:
    try:
        with duckdb.connect() as database:
            database.execute(f"attach {literal(str(file))} as it (read_only)")
    except duckdb.Error as error:
        return "Could not set lock" in str(error)
    return False


def _aside(file: Path) -> Path:
    written = datetime.datetime.fromtimestamp(file.stat().st_mtime, datetime.UTC)
    return file.with_name(f"study.open-{written:%Y%m%dT%H%M%S%f}.duckdb")
