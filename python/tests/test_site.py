"""The dbt docs site, against the two study.duckdb files of the demo."""

import json
import re

import duckdb
import pytest

from commands import ROOT, dbt

pytestmark = pytest.mark.xdist_group("demo")


@pytest.fixture(scope="module")
def site(demo):
    done = dbt(demo, "docs", "generate", "--no-compile", output=demo / "output/demo")
    assert done.returncode == 0, done.stdout
    manifest, catalog = (
        json.loads((demo / f"target/{it}.json").read_text()) for it in ("manifest", "catalog")
    )
    return manifest, manifest["nodes"] | manifest["sources"], catalog["nodes"] | catalog["sources"]


@pytest.mark.parametrize("study", ["options", "firms"])
def test_the_site_lists_the_tables_columns_and_types_of_the_file(demo, site, study):
    _, nodes, catalog = site
    listed = [
        (node["name"], column["index"], name, column["type"])
        for key, node in nodes.items()
        if "published" in node["tags"] and study in node["config"]["meta"]["study"]
        for name, column in catalog[key]["columns"].items()
    ]
    with duckdb.connect(demo / f"output/demo/{study}/study.duckdb", read_only=True) as file:
        held = file.sql(
            """select table_name, column_index, column_name, data_type from duckdb_columns()
            where not internal"""
        ).fetchall()
    assert sorted(listed) == sorted(held)


def test_everything_is_described(site):
    manifest, nodes, catalog = site
    others = (
        it for kind in ("macros", "exposures", "unit_tests") for it in manifest[kind].values()
    )
    for node in (it for it in [*nodes.values(), *others] if it["package_name"] == "quantlabels"):
        assert node["description"] or node["resource_type"] == "operation", node["name"]
        if node["resource_type"] in ("model", "seed", "source"):
            assert re.search(r"\.\s+One\s+row", node["description"]), node["name"]
        if node["resource_type"] == "analysis":
            assert re.match(r"For (the option|the firm|either) study", node["description"])
        if node["resource_type"] == "source" or "published" in node.get("tags", ()):
            for name in catalog[node["unique_id"]]["columns"]:
                assert node["columns"][name]["description"], (node["name"], name)


def test_the_exposures_name_all_that_the_publisher_and_the_report_read(site):
    manifest, nodes, _ = site
    package = ROOT / "python/quantlabels"
    files = [*package.glob("report/*.html"), *package.glob("publish/[bf]*.py")]
    read = {*re.findall(r"(?:from|join) (\w+)", " ".join(it.read_text() for it in files))}
    models = {it["name"] for it in nodes.values() if it["resource_type"] == "model"}
    parents = (key for it in manifest["exposures"].values() for key in it["depends_on"]["nodes"])
    assert read & models <= {nodes[key]["name"] for key in parents}


def test_the_overviews_links_and_selector_lead_from_the_chain_to_the_files(site):
    manifest, nodes, _ = site
    nodes = nodes | manifest["exposures"]
    links = re.findall(r"\(#!/\w+/([\w.]+)\)", (ROOT / "models/overview.md").read_text())
    assert links
    assert {*links} <= {*nodes}
    reached = ["source.quantlabels.input.chain"]
    for key in reached:
        children = manifest["child_map"][key]
        tagged = (it for it in children if "main_path" in nodes.get(it, {}).get("tags", ()))
        reached += [it for it in tagged if it not in reached]
    assert {*reached} == {key for key, it in nodes.items() if "main_path" in it["tags"]}
    assert "exposure.quantlabels.label_files" in reached
