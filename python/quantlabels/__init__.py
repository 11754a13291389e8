"""Machine-learning labels from option chains and firm panels.

`open` and `build` give a `Study`. Also for notebooks: `quantlabels.weights`,
`quantlabels.inference` and `quantlabels.digest`.
"""

from __future__ import annotations  # so that help() works before Study is imported

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quantlabels.errors import Refusal

if TYPE_CHECKING:
    from quantlabels.study import Study


def open(folder: str | Path) -> Study:
    """The newest study published in a folder such as output/options."""
    from quantlabels.study import Study  # so that the command line starts without pandas

    return Study(Path(folder))


def build(**given: Any) -> Study | dict[str, Study]:
    """Run `dbt build` with these vars. Returns the study, or both by name."""
    from quantlabels.settings import PROJECT, known_vars, parse_settings

    if "holdout_start" in given and given["holdout_start"] is None:
        given["holdout_start"] = "none"
    text = json.dumps(given, ensure_ascii=False, default=str)
    settings = parse_settings(known_vars(PROJECT) | json.loads(text))
    # In a process of its own, since dbt keeps state from one invocation to the next.
    with tempfile.TemporaryDirectory() as scratch:
        (config := Path(scratch, "vars.json")).write_text(text, "utf-8")
        command = [sys.executable, "-m", "quantlabels.cli", "build", "--config", str(config)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise Refusal(done.stderr.partition("error: ")[2].strip() or done.stderr)
    print(done.stdout, end="")
    studies = {name: open(settings.output_folder / name) for name in settings.studies}
    return studies if len(studies) > 1 else studies[settings.studies[0]]
