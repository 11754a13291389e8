"""Time whole builds on simulated inputs, and print a Markdown table.

python python/benchmarks/run.py full firms --peer --rebuild
"""

import argparse
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

import duckdb

from inputs import SHAPES, Vars

BIN = Path(sys.executable).parent
ROOT = Path(__file__).absolute().parents[2]
FROM_PYTHON = "import json, quantlabels, sys; quantlabels.build(**json.loads(sys.argv[1]))"


def measure(command: Sequence[object], folder: Path = ROOT) -> tuple[float, float]:
    """Wall seconds and peak resident GB."""
    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        child = subprocess.Popen([str(it) for it in command], cwd=folder, stdout=log, stderr=log)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read()[-3000:])
    unit = 1e9 if sys.platform == "darwin" else 1e6
    return time.perf_counter() - started, usage.ru_maxrss / unit


def build(given: Vars, interface: str, work: Path) -> tuple[float, float]:
    text = json.dumps(given | {"output": work / "output"}, default=str)
    if interface == "python":
        return measure([sys.executable, "-c", FROM_PYTHON, text], work)
    (work / "vars.json").write_text(text)
    flags: dict[str, list[object]] = {
        "dbt": ["--vars", text, "--log-path", work],
        "quantlabels": ["--config", work / "vars.json"],
    }
    return measure([BIN / interface, "build", *flags[interface], "--target-path", work])


def run(given: Vars, flags: argparse.Namespace) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        seconds, memory = build(given, flags.interface, work)
        sidecar = json.loads(next(work.glob("output/*/labels/*.json")).read_text())
        rows = max(sidecar["rows_read"].values()) / 1e6
        found = {"Million rows": rows, "Seconds": seconds, "Peak GB": memory}
        if flags.rebuild:
            found["Rebuild"], _ = build(given | {"val_size": "6 months"}, flags.interface, work)
        if flags.calls:
            calls = [sys.executable, Path(__file__).with_name("calls.py"), *work.glob("output/*/")]
            found |= json.loads(subprocess.check_output([str(it) for it in calls]))
        if flags.peer:
            study = (
                ("firms", given["firms"]) if "firms" in given else ("options", given["bars"].parent)
            )
            peer = ["uv", "run", "-q", "--compile-bytecode", Path(__file__).with_name("peer.py")]
            found["Peer's seconds"], found["Peer's GB"] = measure([*peer, *study, work / "peer"])
    return found


def write_input(name: str, data: Path) -> Vars:
    duckdb.execute("set enable_progress_bar = false")
    return SHAPES[name](data)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shapes", nargs="+", choices=SHAPES)
    parser.add_argument("--data", type=Path, default=ROOT / "target/benchmarks", help="for inputs")
    parser.add_argument("--runs", type=int, default=3, help="the median is reported")
    parser.add_argument("--interface", choices=["dbt", "quantlabels", "python"], default="dbt")
    parser.add_argument("--rebuild", action="store_true", help="build again, with other folds")
    parser.add_argument("--calls", action="store_true", help="time a notebook's calls on the study")
    parser.add_argument("--peer", action="store_true", help="time peer.py in turn; it needs uv")
    flags = parser.parse_args()

    for name in flags.shapes:
        # Written by a child, since a process starts with its parent's peak memory.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            given = pool.apply(write_input, (name, flags.data.absolute()))
        runs = [run(given, flags) for _ in range(flags.runs)]
        if name == flags.shapes[0]:
            print(f"| Input | {' | '.join(runs[0])} |\n|---|{'---|' * len(runs[0])}")
        cells = (f"{statistics.median(it[column] for it in runs):,.1f}" for column in runs[0])
        print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
