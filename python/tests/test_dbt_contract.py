"""What the plugin relies on in dbt that dbt does not promise. An upgrade should fail here first."""

import gc
import inspect
import re

import mashumaro.jsonschema.schema
from dbt.adapters.duckdb.impl import DuckDBAdapter
from dbt.adapters.duckdb.utils import TargetConfig
from dbt.clients.jinja import get_rendered
from dbt.contracts.graph.nodes import ModelNode
from dbt.parser.manifest import ManifestLoader
from dbt.plugins.manager import PluginManager
from dbt_common.clients.jinja import get_environment
from mashumaro.jsonschema import build_json_schema

from commands import ROOT, dbt, run_dbt
from dbt_quantlabels import REMEMBERED
from harness import copy_project


def test_dbts_internals_are_used_in_one_module_and_one_macro():
    files = [*ROOT.glob("python/quantlabels/**/*.py"), *ROOT.glob("m[ao]*/**/*.sql")]
    users = {it.name for it in files if re.search("store_relation|get_flags", it.read_text())}
    assert users == {"plugin.py", "hooks.sql"}


def test_store_relation_takes_the_hooks_request_as_its_config():
    arguments = list(inspect.signature(DuckDBAdapter.store_relation).parameters)
    assert (arguments[1], arguments[6]) == ("plugin_name", "config")
    assert "config" in TargetConfig.__dataclass_fields__


def test_the_quick_parse_drops_only_defaults_and_only_in_this_project(monkeypatch):
    def rules(schema):
        if isinstance(schema, dict):
            return {key: rules(it) for key, it in schema.items() if key != "default"}
        return [rules(it) for it in schema] if isinstance(schema, list) else schema

    module = mashumaro.jsonschema.schema
    monkeypatch.setattr(module, "_default", module._default)  # so that it is put back
    for owner, name, *_ in [(ManifestLoader, "build_manifest_state_check"), *REMEMBERED]:
        monkeypatch.setattr(owner, name, getattr(owner, name))
    monkeypatch.setattr(gc, "set_threshold", lambda _: None)
    PluginManager.from_modules("theirs")
    whole = build_json_schema(ModelNode).to_dict()
    PluginManager.from_modules("quantlabels")
    assert build_json_schema(ModelNode).to_dict() == rules(whole) != whole


def test_a_remembered_text_is_rendered_anew_for_each_context_and_kind(monkeypatch):
    for owner, name, function in REMEMBERED:
        monkeypatch.setattr(owner, name, function)
    text = "{{ (n + 1) | as_number }}"
    results = [get_rendered(text, {"n": n}, native=it) for n in (1, 2) for it in (False, True)]
    assert results == ["2", 2, "3", 3]
    assert get_environment().compile(text) is get_environment().compile(text)


def test_a_refusal_in_the_start_hook_reaches_dbts_results(tmp_path):
    done = dbt(tmp_path, "build", firms="absent.csv", holdout_start="none")
    assert done.returncode == 1
    assert "no data file at" in (tmp_path / "target/run_results.json").read_text()


def test_the_last_parse_is_kept_unless_a_var_could_change_it(tmp_path):
    def models(given):
        done = run_dbt(["ls", "--resource-type", "model", "--vars", given], tmp_path)
        assert done.returncode == 0, done.stdout
        return done.stdout

    copy_project(tmp_path)
    assert "firm_labels" in models("{firms: a.csv}")
    assert "Unable to do partial parsing" not in models("{firms: b.csv, val_size: 6 months}")
    assert "firm_labels" not in models("{chain: a.csv}")
    (tmp_path / "models/mine.sql").write_text("{{ config(enabled=var('n', 0) > 1) }} select 1")
    assert "quantlabels.mine" not in models("{chain: a.csv, n: 1}")
    assert "quantlabels.mine" in models("{chain: a.csv, n: 2}")
