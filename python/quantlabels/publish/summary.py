"""The few lines that end a build."""

from collections import defaultdict
from pathlib import Path

from duckdb import DuckDBPyConnection

from quantlabels.sql import fetch_column, fetch_rows

PRICES = "labels/prices.parquet is your panel. Its ret can be the label itself: never a feature."
FAULTS = """select format('{:,} {} ({})', count(*), kind, action) from data_faults
    group by kind, action order by kind"""


def summarise(study: DuckDBPyConnection, name: str, folder: Path, is_demo: bool) -> list[str]:
    coverage: dict[str, dict[str | None, int]] = {
        label: defaultdict(int) for label in fetch_column(study, "select label from label_audit")
    }
    for row in fetch_rows(study, "from label_coverage order by n_rows desc, missing_cause"):
        coverage[row["label"]][row["missing_cause"]] = row["n_rows"]
    width = max(map(len, coverage))
    lines = [f"Published the {name} study{' of simulated data' if is_demo else ''} to {folder}"]
    for label, counts in coverage.items():
        causes = ", ".join(f"{n:,} {cause}" for cause, n in counts.items() if cause)
        lines.append(f"  {label:{width}} {counts[None]:>9,} labelled; missing: {causes or 'none'}")
    if name == "firms":
        ended = "select format('{}: {:,} rows end with their firm, with a mean of {:+.4f} against"
        ended += " {:+.4f}.', label, n_ended, mean_ended, mean_others) from ended_firms"
        lines += [f"  {line}" for line in fetch_column(study, ended) if line]
        lines.append(f"  {PRICES}")
    if name == "options" and (faults := fetch_column(study, FAULTS)):
        lines.append(f"  Data faults: {', '.join(faults)}")
    shares = "select min(share_matched), max(share_matched) from ic_summary where not is_baseline"
    [(least, most)] = study.execute(shares).fetchall()
    if most is not None:
        lines.append(f"  Your signals match {least:.1%} to {most:.1%} of the development rows.")
    lines += [f"  {line}" for line in describe_changes(study)]
    warnings = fetch_column(study, "select message from build_warnings order by kind, message")
    return [*lines, *(f"  Warning: {it}" for it in warnings), f"  Open {folder / 'report.html'}"]


def describe_changes(study: DuckDBPyConnection) -> list[str]:
    """Nothing on a first build."""
    labels = fetch_rows(study, "from label_changes")
    lines = [
        "Changed {label}: {n_added:,} rows added, {n_removed:,} removed, {n_changed:,} changed, "
        "{n_reweighted:,} reweighted".format(**row)
        for row in labels
        if any(row[count] for count in row if count != "label")
    ]
    if labels and not lines:
        lines.append("No label row differs from the previous output.")
    for row in fetch_rows(study, "from input_changes"):
        if row["kind"] == "inputs":
            lines.append(f"Input differs: {row['name']}")
        elif row["name"].startswith("label "):
            change = "added" if row["old"] == "null" else "removed" if row["new"] == "null" else ""
            lines.append(f"Setting differs: {row['name']} was {change or 'redefined'}")
        else:
            subject = "Rows read differ" if row["kind"] == "rows_read" else "Setting differs"
            lines.append("{}: {name}, from {old:.60} to {new:.60}".format(subject, **row))
    return lines
