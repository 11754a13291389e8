"""Tables, views and macros that a user added to study.duckdb move on to the next one."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

import duckdb

from quantlabels.errors import Refusal
from quantlabels.publish.folder import is_as_published, read_record
from quantlabels.sql import identifier, literal

OBJECTS = """
select 'table' as kind, schema_name, table_name as name from duckdb_tables()
where database_name = $1
union all select 'view', schema_name, view_name from duckdb_views()
where database_name = $1 and not internal
union all select 'macro', schema_name, function_name from duckdb_functions()
where database_name = $1 and not internal and $2
"""
# What a study held before it kept a record of its own tables.
FORMAT_1 = """alignment break_even_spreads build_warnings changed_rows cv_folds fold_rows ic_by_year
ic_series ic_summary input_changes jump_checks label_audit label_autocorrelation label_changes
label_coverage label_dispersion label_gaps label_histogram label_ledger label_quality label_summary
label_tail label_windows label_years labels missing_label_audit month_summary position_marks regimes
sessions shifted_tail signal_quintiles skipped_months trade_ledger trades""".split()  # noqa: SIM905


def keep_additions(
    database: duckdb.DuckDBPyConnection, previous: Path, draft: Path
) -> tuple[dict[str, Any], list[str]]:
    """Close the draft's database. Returns what to record of it, and the names carried into it."""
    old, new, record = previous / "study.duckdb", draft / "study.duckdb", read_record(previous)
    ours = sorted(name for _, _, name in database.execute(OBJECTS, ["study", False]).fetchall())
    database.execute("checkpoint study; detach study")
    kept = []
    may_have_additions = (
        record.get("has_additions")
        or Path(f"{old}.wal").exists()
        or not is_as_published(previous, old.name)
    )
    if old.name in record["files"] and old.exists() and may_have_additions:
        try:
            kept = _copy_additions(old, new, record.get("tables"), ours)
        except duckdb.Error as error:
            raise Refusal(
                f"output: {old} was changed since it was published, and what was added to it "
                f"cannot be carried into the new one ({str(error).splitlines()[0]}). Rename or "
                "drop that, or move the file away."
            ) from None
    return {"tables": ours, "has_additions": bool(kept)}, kept


def _copy_additions(
    old: Path, new: Path, recorded: list[str] | None, drafted: list[str]
) -> list[str]:
    """Works on a copy, since a reader may hold the lock on the file itself."""
    with tempfile.TemporaryDirectory(dir=new.parent) as scratch, duckdb.connect() as database:
        for file in (it for it in (old, Path(f"{old}.wal")) if it.exists()):
            shutil.copyfile(file, Path(scratch, file.name))
        database.execute(f"attach {literal(str(Path(scratch, old.name)))} as previous")
        kept, found = [], database.execute(OBJECTS, ["previous", True]).fetchall()
        ours = recorded or (drafted if ("table", "main", "build_settings") in found else FORMAT_1)
        for kind, schema, name in found:
            if schema == "main" and kind != "macro" and name in ours:
                database.execute(f"drop {kind} previous.{identifier(name)}")
            else:
                kept.append(name)
        if kept:
            database.execute(f"attach {literal(str(new))} as study; use study")
            database.execute("copy from database previous to study; checkpoint study")
    return sorted(set(kept))
