"""The quick way to build: `Project` runs what dbt compiled, in a second."""

import graphlib
import json
import os
import re
import runpy
import shutil
from types import SimpleNamespace

import duckdb
import filelock

from commands import ROOT, dbt
from quantlabels import engine
from quantlabels.errors import Refusal
from quantlabels.inputs.schema import create_inputs
from quantlabels.publish.study import publish
from quantlabels.settings import parse_settings

OF_STATISTICS = (
    "no_fold_touches_the_holdout_or_trains_on_its_validation_window",
    "one_period_labels_are_worth_their_row_count",
    "signals_match_some_row",
    "summaries_agree_with_the_rows_that_they_summarise",
)


def is_test(node):
    return node["resource_type"] == "test"


def copy_project(folder):
    for name in ("models", "macros", "tests", "seeds"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("profiles.yml", "dbt_project.yml"):
        shutil.copy(ROOT / name, folder)
    return folder


def snapshot(folder):
    """Every file under a folder, by name."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def digests(output):
    sidecars = output.glob("[!.]*/labels/*.digest.json")
    return {it.name.split(".")[0]: json.loads(it.read_text())["digest"] for it in sidecars}


class Project:
    """Vars reach the models as DuckDB macros, so one compilation serves any vars."""

    def __init__(self, folders):
        self.folders, self.compiled = folders, {}
        own = folders.getbasetemp()
        self.shared = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own

    def nodes(self, source):
        if source not in self.compiled:
            work = self.shared / f"compiled-{source}"
            with filelock.FileLock(f"{work}.lock"):
                if not (work / "done").exists():
                    done = dbt(work, "compile", **{source: "any"})
                    assert done.returncode == 0, done.stdout
                    (work / "done").touch()
            manifest = json.loads((work / "target/manifest.json").read_text())
            nodes, parents = manifest["nodes"] | manifest["sources"], manifest["parent_map"]
            order = graphlib.TopologicalSorter(parents).static_order()
            self.compiled[source] = [
                nodes[key] for key in order if key in nodes and nodes[key]["config"]["enabled"]
            ]
        return self.compiled[source]

    def open(self, cache=None, **given):
        """What the start hook does, and the staging views."""
        nodes = self.nodes("chain" if "chain" in given else "firms")
        built = Built(given, nodes, self.folders, cache)
        built.run(it for it in nodes if "staging" in it["fqn"] and not is_test(it))
        return built

    def build(self, **given):
        """The labels and their dbt tests. The statistics and theirs follow if anything asks for
        them, which few scenes do."""
        built = self.open(**given)
        built.run(it for it in built.nodes if is_test(it) and it["name"] not in OF_STATISTICS)
        return built.finish() if "signals" in given else built


class Built:
    def __init__(self, given, nodes, folders, cache):
        defaults = {"holdout_start": "none", "threads": 1}  # more only wait on so few rows
        given = json.loads(json.dumps(defaults | given, default=str))
        self.settings, self.nodes, self.work = parse_settings(given), nodes, folders.mktemp("built")
        self.left = {node["unique_id"]: node for node in nodes}
        self.scratch = duckdb.connect(self.work / "scratch.duckdb", False, engine.OPTIONS)
        self.scratch.execute("pragma disable_checkpoint_on_shutdown")  # nobody opens it again
        engine.configure(self.scratch)
        engine.allot(self.scratch, self.settings)
        cache = cache or folders.mktemp("cache")
        self.settings = create_inputs(self.scratch, self.settings, ROOT / "seeds", cache).settings

    def run(self, nodes):
        """Each node once, after its parents. Raises what a user would be told, if a test fails."""
        nodes = [node for node in nodes if node["unique_id"] in self.left]
        for node in nodes:
            self.make(node["unique_id"])
        if failures := self.failures(filter(is_test, nodes)):
            raise Refusal("\n".join(f"{name}: {why}" for name, why in failures.items()))

    def finish(self):
        self.run(self.nodes)
        return self

    @property
    def database(self):
        return self.finish().scratch

    def make(self, key):
        if not (node := self.left.pop(key, None)):
            return
        for parent in node.get("depends_on", {}).get("nodes", []):
            self.make(parent)
        name, materialized = node["name"], node["config"].get("materialized")
        if node["resource_type"] == "seed":
            self.scratch.read_csv(ROOT / node["original_file_path"]).create(name)
        elif node.get("language") == "python":
            model = runpy.run_path(ROOT / node["original_file_path"])["model"]
            session = self.scratch.cursor()
            rows = model(SimpleNamespace(ref=session.table, config=dict), session)
            writer = session if isinstance(rows, duckdb.DuckDBPyRelation) else self.scratch
            writer.register("rows", rows).execute(f"create table {name} as from rows")
        elif node["resource_type"] == "model" and materialized != "ephemeral":
            kind = "view" if materialized == "view" else "table"
            self.scratch.execute(f"create {kind} {name} as {node['compiled_code']}")

    def failures(self, tests):
        found = {}
        for node in tests:
            try:
                if rows := self.scratch.execute(node["compiled_code"]).fetchall():
                    found[node["name"]] = f"{len(rows)} rows"
            except duckdb.InvalidInputException as error:
                found[node["name"]] = str(error)
        return found

    def publish(self, output):
        settings = self.settings.model_copy(update={"output": str(output)})
        return "\n".join(publish(self.database, settings, self.nodes, self.work, self.identify))

    def identify(self, node):
        """Within one build, every node keeps its rows."""
        return str(self.work)

    def rows(self, query, *parameters):
        words = re.findall(r"(?<!\.)\b\w+", query)
        self.run(it for it in self.nodes if it["name"] in words)
        return self.scratch.execute(query, parameters).fetchall()

    def one(self, query, *parameters):
        [(value,)] = self.rows(query, *parameters)
        return value

    def outcomes(self, symbol="A"):
        """{label: its value or its cause} for a symbol's first trade."""
        rows = self.rows(
            """select label, value, missing_cause from labels where symbol = ?
            qualify timestamp = min(timestamp) over ()""",
            symbol,
        )
        return {label: cause or value for label, value, cause in rows}

    def labels(self):
        return self.rows(
            """select label::varchar, symbol, timestamp, value, missing_cause, label_end, weight
            from labels order by all"""
        )
