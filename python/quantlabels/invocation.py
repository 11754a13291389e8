"""One dbt invocation: open the inputs before its nodes run, and publish if they all pass."""

import datetime
import re
import uuid
from functools import partial
from pathlib import Path
from typing import Any

from duckdb import CatalogException, DuckDBPyConnection

from quantlabels import engine
from quantlabels.errors import Refusal
from quantlabels.inputs.cache import Cache
from quantlabels.inputs.columns import KEYS
from quantlabels.inputs.schema import create_inputs
from quantlabels.inputs.stamps import code_version, fingerprint, identity
from quantlabels.inputs.views import find_inputs
from quantlabels.publish import carry, folder
from quantlabels.publish.database import Node
from quantlabels.publish.study import publish
from quantlabels.reuse import IMPURE, Reuse
from quantlabels.settings import Settings, parse_settings, project_vars
from quantlabels.sql import fetch_column, fetch_rows

DEMO_HOLDOUT_START = datetime.date(2021, 1, 1)
PASSING = ("success", "pass", "warn", "no-op")
NOT_PUBLISHED = "Nothing was published: that takes a whole dbt build that passes."


class Build:
    """`quantlabels.unfinished` holds the nodes that a whole build has yet to pass, and the inputs
    on which it passed the others. With it, `dbt retry` can finish that build and publish."""

    def __init__(self, project: Path, work: Path, is_build: bool) -> None:
        self.project, self.inputs, self.is_build = project, work / "quantlabels-inputs", is_build
        self.is_whole = False
        self.macros = [path.read_bytes() for path in sorted(project.glob("macros/**/*.sql"))]

    def open(
        self,
        database: DuckDBPyConnection,
        given: dict[str, Any],
        nodes: list[Node],
        selected: list[str],
        is_full_refresh: bool,
    ) -> None:
        self.nodes = nodes
        wanted = {
            node["unique_id"]
            for node in nodes
            if node["resource_type"] in ("model", "seed", "test")
            and node["config"]["materialized"] != "ephemeral"
        }
        database.execute(
            "create table if not exists quantlabels.unfinished (node text, inputs text)"
        )
        is_retry = self.is_build and not selected  # a retry selects its nodes by another route
        kept = [*wanted] if is_retry else []
        database.execute(
            "delete from quantlabels.unfinished where not list_contains(?, node)", [kept]
        )
        if self.is_build and wanted <= {*selected}:
            database.execute(
                "insert into quantlabels.unfinished select unnest(?), null", [[*wanted]]
            )

        given = project_vars(self.project) | given
        self.given = settings = self._settings(given)
        # What else the models may depend on: the user's own vars, and whatever a query reads.
        self.others = {it: given[it] for it in sorted(given.keys() - Settings.model_fields.keys())}
        if any(IMPURE.search(getattr(settings, f"{it}_sql", None) or "") for it in KEYS):
            self.others["a query"] = uuid.uuid4()
        self.fingerprint = _fingerprint(settings, self.project)
        unfinished = fetch_rows(database, "select distinct inputs from quantlabels.unfinished")
        if any(it["inputs"] not in (None, self._passed_on(database)) for it in unfinished):
            raise Refusal(
                "The files, seeds, vars or SQL may have changed since the build that failed, so "
                "the models that it passed cannot be kept. Run dbt build again."
            )
        if unfinished:
            folder.prepare(settings.output_folder, settings.studies, settings.is_demo)
        elif settings.is_demo and self._holds_real_data(database):
            raise Refusal(
                "The last build was of your own data, and this command has no chain or firms. "
                "Give it the same vars, or put them in dbt_project.yml."
            )
        engine.allot(database, settings)
        demo = {}
        if settings.is_demo:
            from quantlabels.simulate import write_demo  # SciPy is slow to import

            demo = write_demo(self.inputs / "demo")
        if is_full_refresh:
            carry.forget(self.inputs.parent)
            for name in KEYS:
                Cache(self.inputs / name, None).clear()
        inputs = create_inputs(
            database, settings.model_copy(update=demo), self.project / "seeds", self.inputs
        )
        self.settings = inputs.settings.model_copy(
            update=dict.fromkeys({"chain", "firms"} & {*demo})
        )
        self.reuse = Reuse(nodes, inputs, engine.attached(database))
        self.label_rows = inputs.label_rows
        engine.allot(database, settings, inputs.label_rows, inputs.n_signals)
        engine.keep_pages(database)
        self._record_progress(database)
        self.is_whole = bool(unfinished)

    def close(self, database: DuckDBPyConnection, statuses: dict[str, str]) -> list[str]:
        """Returns the lines that tell the user what happened."""
        if not self.is_whole:
            return [NOT_PUBLISHED]
        passed = [node for node, status in statuses.items() if status in PASSING]
        database.execute("delete from quantlabels.unfinished where node in ?", [passed])
        self._record_progress(database)
        left = fetch_column(database, "select node from quantlabels.unfinished order by node")
        if len(passed) < len(statuses):
            return [NOT_PUBLISHED]  # dbt reports the failures, and exits with an error
        if left:
            raise Refusal(f"{', '.join(left[:3])} did not run. Run dbt build again.")
        if _fingerprint(self.given, self.project) != self.fingerprint:
            raise Refusal("An input file changed during the build. Run it again.")
        identify = partial(self.reuse.version, database)
        return publish(database, self.settings, self.nodes, self.inputs.parent, identify)

    def _record_progress(self, database: DuckDBPyConnection) -> None:
        database.execute(
            "update quantlabels.unfinished set inputs = ?", [self._passed_on(database)]
        )

    def _passed_on(self, database: DuckDBPyConnection) -> str:
        """The inputs and the code behind the nodes that have passed. The others may be edited."""
        left = {*fetch_column(database, "select node from quantlabels.unfinished")}
        code = {it["unique_id"]: it.get("raw_code") for it in self.nodes}
        passed = [(node, code[node]) for node in sorted(code.keys() - left)]
        return fingerprint(self.fingerprint, passed, self.macros, self.others)

    def _holds_real_data(self, database: DuckDBPyConnection) -> bool:
        try:
            files = fetch_column(database, "select file from input.files")
        except CatalogException:
            return False
        return any(self.inputs / "demo" not in Path(it).parents for it in files)

    def _settings(self, given: dict[str, Any]) -> Settings:
        """A var that is not ours is a misspelling, unless some node or package reads it."""
        code = "\n".join(node.get("raw_code", "") for node in self.nodes)
        theirs = {*re.findall(r"""\bvar\(\s*['"](\w+)""", code)}
        theirs |= {node["package_name"] for node in self.nodes}
        theirs -= Settings.model_fields.keys()
        given = {it: value for it, value in given.items() if it not in theirs}
        settings = parse_settings(given)
        if settings.is_demo and "holdout_start" not in given:
            settings = settings.model_copy(update={"holdout_start": DEMO_HOLDOUT_START})
        return settings


def _fingerprint(settings: Settings, project: Path) -> str:
    """Whatever the models' rows depend on, besides their SQL."""
    files = {str(it): identity(it) for paths, _ in find_inputs(settings).values() for it in paths}
    values = settings.model_dump(mode="json", exclude={"output", "threads", "memory_limit"})
    seeds = [path.read_bytes() for path in sorted(project.glob("seeds/**/*.csv"))]
    return fingerprint(values, files, seeds, code_version())
