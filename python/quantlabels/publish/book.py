"""`layout: ml4t`: the files that the later notebooks of Machine Learning for Trading read."""

import json
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.sql import fetch_column, identifier, literal, parquet_file

CASE_STUDIES = {"options": "sp500_options", "firms": "us_firm_characteristics"}
BOUNDS = ("train_start", "train_end", "val_start", "val_end")


def write_book_layout(database: DuckDBPyConnection, study: str, draft: Path) -> None:
    """The book takes any other column for a feature, and rejects a sidecar that is not its own."""
    [id_type] = fetch_column(database, f"select setting('{study}_id_type')")

    def write(name: str, columns: str, rows: str) -> None:
        path = draft / "labels" / f"{name}.parquet"
        query = (
            f"select * replace (symbol::{id_type} as symbol) from (select {columns} from {rows})"
        )
        database.execute(f"copy ({query}) to {literal(str(path))} (use_tmp_file true)")

    for sidecar in (draft / "labels").glob("*.digest.json"):
        record, name = json.loads(sidecar.read_bytes()), sidecar.name.split(".")[0]
        sidecar.unlink()
        kept = record["columns"] if name == "prices" else [*record["keys"], name]
        write(
            name, ", ".join(map(identifier, kept)), parquet_file(draft / f"labels/{name}.parquet")
        )
    for name in ("contract_returns", "hedge_path") if study == "options" else ():
        write(name, "*", f"{name} order by all")

    ours = json.loads((draft / "cv_config.json").read_bytes())
    oldest_first = enumerate(reversed(ours["splits"]))
    config = {
        "case_study_id": CASE_STUDIES[study],
        **{key: ours[key] for key in ("n_splits", "holdout_start", "holdout_end")},
        **{key: _duration(ours[key]) for key in ("train_size", "val_size")},
        "splits": [
            {"fold": fold, "label_buffer": _duration(ours["buffer"])}
            | {it: split[it] for it in BOUNDS}
            for fold, split in oldest_first
        ],
    }
    (draft / "config").mkdir()
    (draft / "config/cv_config.json").write_text(json.dumps(config, indent=2) + "\n", "utf-8")


def _duration(span: str) -> str:
    """'10 years' as 10Y."""
    count, unit = span.split()
    return f"{7 * int(count)}D" if unit[0] == "w" else f"{count}{unit[0].upper()}"
