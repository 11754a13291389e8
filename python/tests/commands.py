"""Real commands. dbt's own entry point runs in a fork of a process that has started up,
which would otherwise be a third of a small build. The manual's commands start from nothing."""

import json
import multiprocessing
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent
FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm"])


def run(command, cwd=ROOT):
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        cwd=cwd,
        env=os.environ | {"PATH": path, "DO_NOT_TRACK": "1"},
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def dbt(work, *arguments, **given):
    """Run dbt on this project with these vars, and its own files under `work`."""
    return run_dbt(dbt_arguments(work, *arguments, **given))


def dbt_arguments(work, *arguments, **given):
    places = ["--target-path", work / "target", "--log-path", work / "logs"]
    return [*arguments, *places, "--no-use-colors", "--vars", json.dumps(given, default=str)]


def run_dbt(arguments, cwd=ROOT, prepare=None):
    with start_dbt(arguments, cwd, prepare) as (process, lines):
        printed = lines.read()
    return subprocess.CompletedProcess(arguments, process.exitcode, printed)


def kill_dbt(arguments, step):
    with start_dbt(arguments) as (process, lines):
        assert any(step in line for line in lines)
        process.kill()


@contextmanager
def start_dbt(arguments, cwd=ROOT, prepare=None):
    """Yields the process and what it prints. `prepare` is called in it first."""
    reader, writer = FORKS.Pipe(duplex=False)
    arguments = [*map(str, arguments)]
    process = FORKS.Process(target=_dbt, args=(arguments, cwd, {**os.environ}, prepare, writer))
    process.start()
    writer.close()
    with reader, os.fdopen(os.dup(reader.fileno())) as lines:
        yield process, lines
    process.join()


def _dbt(arguments, cwd, environment, prepare, writer):
    from dbt.cli.main import cli

    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(environment, DO_NOT_TRACK="1")
    for stream in (sys.stdout, sys.stderr):
        os.dup2(writer.fileno(), stream.fileno())
    if prepare:
        prepare()
    sys.argv = ["dbt", *arguments]
    cli()
