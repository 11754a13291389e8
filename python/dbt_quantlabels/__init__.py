"""Shortens dbt's own work on this project. dbt imports each module named dbt_* before it parses."""

import gc
import re
from collections.abc import Callable
from copy import copy
from dataclasses import MISSING
from functools import cache
from pathlib import Path
from typing import Any

import mashumaro.jsonschema.schema
from dbt.config.runtime import RuntimeConfig
from dbt.contracts.graph.manifest import ManifestStateCheck
from dbt.parser.manifest import ManifestLoader
from dbt.plugins.manager import dbtPlugin
from dbt_common.clients import agate_helper
from dbt_common.clients.jinja import MacroFuzzEnvironment

INPUTS = ("chain", "firms")
ASKS_IF_GIVEN = rb"var\.has_var\('(chain|firms)'\)|var\('(chain|firms)', none\) is (not )?none"
READS_A_VAR = rb"\bvar\s*(\(|\.has_var)"
state_with_all_vars: Callable[[ManifestLoader], ManifestStateCheck]
state_with_all_vars = ManifestLoader.build_manifest_state_check


def _once_a_text(method: Callable[..., Any]) -> Callable[..., Any]:
    """dbt makes a new Jinja environment for each use of a text. Those of one class are alike."""
    results = {}

    def remembering(environment: MacroFuzzEnvironment, text: str) -> Any:
        if (key := (type(environment), text)) not in results:
            results[key] = method(environment, text)
        return results[key]

    return remembering


# dbt parses each macro twice, compiles each model twice, and after each statement makes an empty
# result anew, with two date parsers.
REMEMBERED = [
    (MacroFuzzEnvironment, "parse", _once_a_text(MacroFuzzEnvironment.parse)),
    (MacroFuzzEnvironment, "compile", _once_a_text(MacroFuzzEnvironment.compile)),
    (agate_helper, "empty_table", cache(agate_helper.empty_table)),
]


class QuickParse(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "quantlabels":
            # Parsing makes many objects and frees few, so frequent collections find nothing.
            gc.set_threshold(100_000)
            # dbt validates each node against a JSON schema, which it derives on every run. That
            # compiles a class for each field's default value, which validation never reads.
            mashumaro.jsonschema.schema._default = lambda *_: MISSING
            ManifestLoader.build_manifest_state_check = parse_state  # type: ignore[method-assign]
            for owner, name, function in REMEMBERED:
                setattr(owner, name, function)


def parse_state(self: ManifestLoader) -> ManifestStateCheck:
    """dbt parses anew when any var changes. Our files ask only which inputs are given, so the last
    parse holds for other values, unless someone has added a file that reads one."""
    loader, config = copy(self), copy(self.root_project)
    if config.project_name == "quantlabels" and not _reads_vars(config):
        config.cli_vars = {
            it: value is None for it, value in config.cli_vars.items() if it in INPUTS
        }
        loader.root_project = config
    return state_with_all_vars(loader)


def _reads_vars(config: RuntimeConfig) -> bool:
    root = Path(config.project_root)
    folders = [*config.all_source_paths, *config.docs_paths, config.packages_install_path]
    files = {it for name in folders for it in (root / name).rglob("*", recurse_symlinks=True)}
    files |= {*root.glob("*.yml"), Path(config.args.PROFILES_DIR, "profiles.yml")}
    texts = (it.read_bytes() for it in files if it.is_file() and it.suffix != ".csv")
    return any(re.search(READS_A_VAR, re.sub(ASKS_IF_GIVEN, b"", it)) for it in texts)


plugins = [QuickParse]
