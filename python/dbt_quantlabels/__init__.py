"""Shortens dbt's parse of this project. dbt imports each module named dbt_* before it parses."""

import gc
from dataclasses import MISSING

import mashumaro.jsonschema.schema
from dbt.plugins.manager import dbtPlugin


class QuickParse(dbtPlugin):
    def initialize(self) -> None:
        if self.project_name == "quantlabels":
            # Parsing makes many objects and frees few, so frequent collections find nothing.
            gc.set_threshold(100_000)
            # dbt validates each node against a JSON schema, which it derives on every run. That
            # compiles a class for each field's default value, which validation never reads.
            mashumaro.jsonschema.schema._default = lambda *_: MISSING


plugins = [QuickParse]
