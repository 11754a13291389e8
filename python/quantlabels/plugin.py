"""The dbt-duckdb plugin. It is the only module of this package that touches dbt's internals."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import filelock
from dbt.adapters.duckdb.credentials import DuckDBCredentials
from dbt.adapters.duckdb.plugins import BasePlugin
from dbt.adapters.duckdb.utils import TargetConfig
from dbt.contracts.graph.nodes import Exposure
from dbt.flags import get_flags
from dbt_common.exceptions import DbtRuntimeError

from quantlabels import engine
from quantlabels.errors import Refusal
from quantlabels.invocation import Build
from quantlabels.sql import literal

# dbt reads each node's schema as it skips them after a failed hook, and an exposure has none.
Exposure.schema = ""  # type: ignore[attr-defined]


class Plugin(BasePlugin):
    creds: DuckDBCredentials

    def initialize(self, plugin_config: dict[str, Any]) -> None:
        self.scratch = Path(self.creds.path).absolute()
        self.scratch.parent.mkdir(parents=True, exist_ok=True)
        self.lock = filelock.FileLock(f"{self.scratch}.lock", thread_local=False)
        try:
            self.lock.acquire(blocking=False)
        except filelock.Timeout:
            raise DbtRuntimeError(
                f"Another build is using {self.scratch.parent}. Wait for it to finish, or give "
                "this one its own --target-path."
            ) from None
        gc.freeze()  # dbt's own objects would otherwise be walked at every collection

    def update_connection_config(self, creds: DuckDBCredentials, config: dict[str, Any]) -> None:
        config.update(engine.OPTIONS)

    def configure_connection(self, conn: duckdb.DuckDBPyConnection) -> None:
        self.database = conn
        if not engine.claim(conn):
            raise DbtRuntimeError(
                f"{self.scratch} was not written by quantlabels, and its tables could be replaced. "
                "Move it, or choose another --target-path."
            )
        engine.configure(conn)

    def store(self, target_config: TargetConfig) -> None:
        """Run the step that a hook names, and leave its result for the hook."""
        call, flags = target_config.config, get_flags()
        try:
            with self.database.cursor() as database:
                if call["step"] == "open":
                    is_build = flags.WHICH == "build" and not flags.EMPTY
                    self.build = Build(Path(flags.PROJECT_DIR), self.scratch.parent, is_build)
                    self.build.open(database, **call["arguments"])
                    call["result"] = ""
                elif call["step"] == "close":
                    call["result"] = self.build.close(database, **call["arguments"])
                else:
                    reuse = self.build.reuse
                    steps: dict[str, Callable[..., Any]] = {
                        "plan": reuse.plan,
                        "record": reuse.record,
                        "slices": partial(engine.slices, label_rows=self.build.label_rows),
                    }
                    call["result"] = steps[call["step"]](database, **call["arguments"])
        except (Refusal, OSError, duckdb.IOException, duckdb.OutOfMemoryException) as error:
            message = str(error)
            if not isinstance(error, Refusal):
                message += (
                    "\nFree some disk space or memory, or choose a folder that can be written."
                )
            if call["step"] != "open":
                raise DbtRuntimeError(f"{message}\nNothing was published.") from None
            # As a failed hook, not an exception, so that dbt records the run and can retry it.
            call["result"] = f"select error({literal(message)})"
