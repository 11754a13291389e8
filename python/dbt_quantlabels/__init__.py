"""Shortens dbt's parse of this project. dbt imports each module named dbt_* before it parses."""

import gc
import re
from collections.abc import Callable
from copy import copy
from dataclasses import MISSING
from pathlib import Path

import mashumaro.jsonschema.schema
from dbt.config.runtime import RuntimeConfig
from dbt.contracts.graph.manifest import ManifestStateCheck
from dbt.parser.manifest import ManifestLoader
from dbt.plugins.manager import dbtPlugin

INPUTS = ("chain", "firms")
ASKS_IF_GIVEN = rb"var\.has_var\('(chain|firms)'\)|var\('(chain|firms)', none\) is (not )?none"
READS_A_VAR = rb"\bvar\s*(\(|\.has_var)"
state_with_all_vars: Callable[[ManifestLoader], ManifestStateCheck]
state_with_all_vars = ManifestLoader.build_manifest_state_check


class QuickParse(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "quantlabels":
            # Parsing makes many objects and frees few, so frequent collections find nothing.
            gc.set_threshold(100_000)
            # dbt validates each node against a JSON schema, which it derives on every run. That
            # compiles a class for each field's default value, which validation never reads.
            mashumaro.jsonschema.schema._default = lambda *_: MISSING
            ManifestLoader.build_manifest_state_check = parse_state  # type: ignore[method-assign]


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
