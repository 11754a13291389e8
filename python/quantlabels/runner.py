"""Run dbt in this process, showing progress and causes in place of its log."""

import re
import sys
import threading
import time
from pathlib import Path
from typing import Any

from dbt.cli.main import dbtRunner

from quantlabels.errors import Refusal
from quantlabels.settings import PROJECT

SECONDS_BETWEEN_REPORTS = 5


class Progress(threading.Thread):
    """Follows dbt's events, and says every few seconds which step is running."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.step = "reading the inputs"
        self.is_last_step = False
        self.lines: list[str] = []
        self.is_done = threading.Event()

    def on_event(self, event: Any) -> None:
        data = event.data
        if event.info.name == "LogStartLine":
            self.step = f"step {data.index} of {data.total}, {data.node_info.node_name}"
            self.is_last_step = data.index == data.total
        elif event.info.name == "NodeFinished" and self.is_last_step:
            self.step = "publishing"
        elif event.info.name == "JinjaLogInfo":
            self.lines.append(data.msg)

    def run(self) -> None:
        started = time.monotonic()
        while not self.is_done.wait(SECONDS_BETWEEN_REPORTS):
            print(f"{time.monotonic() - started:4.0f} s  {self.step}", file=sys.stderr, flush=True)


def run_dbt(command: list[str], work: Path) -> None:
    """Raises a Refusal that opens with the cause, if anything fails."""
    progress = Progress()
    if command[0] == "build":
        progress.start()
    places = ["--project-dir", PROJECT, "--profiles-dir", PROJECT]
    places += ["--target-path", work, "--log-path", work]
    try:
        outcome = dbtRunner(callbacks=[progress.on_event]).invoke(
            [*command, *map(str, places), "--log-level", "none"]
        )
    finally:
        progress.is_done.set()
    if isinstance(outcome.exception, KeyboardInterrupt):
        raise outcome.exception
    if not outcome.success:
        causes = "\n".join(_causes(outcome))
        raise Refusal(f"{causes}\nNothing was published. The full log is {work / 'dbt.log'}.")
    for line in progress.lines:
        print(line)


def _causes(outcome: Any) -> list[str]:
    messages = [str(outcome.exception)] if outcome.exception else []
    for result in getattr(outcome.result, "results", []):
        if result.status == "fail":
            messages.append(f"The test {result.node.name} failed on {result.failures} rows.")
        elif result.status == "error":
            messages.append(result.message)
    heading = r"^(\s*(\S+ failed, error:|(Runtime|Database) Error.*\n|Invalid Input Error:))+\s*"
    return list(dict.fromkeys(re.sub(heading, "", it, flags=re.M).strip() for it in messages))
