"""The manual's commands, queries and code are run as they are written."""

import json
import re
import shlex
import shutil

import duckdb
import pandas as pd
import pytest
import yaml

import quantlabels
from commands import ROOT, run, run_dbt
from quantlabels.cli import main
from quantlabels.settings import Settings
from scenes import Scene, panel
from vendors import optionsdx, orats

pytestmark = pytest.mark.xdist_group("demo")
RECIPES = sorted(ROOT.glob("docs/recipes/*.yml"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language=r"\w+"):
    return re.findall(rf"^```({language})\n(.*?)^```", page.read_text(), re.S | re.M)


def write_downloads(folder):
    """The files that the manual's examples name."""
    scene = Scene()
    shutil.copytree(ROOT / "docs/recipes", folder / "docs/recipes")
    renamed = scene.chain.assign(quote_date=scene.chain["date"], iv_percent=30)
    (folder / "quotes").mkdir()
    scene.chain.to_parquet(folder / "quotes/2012.parquet")
    strikes = pd.DataFrame(orats(scene.chain)).to_dict("records")
    (folder / "strikes.json").write_text(json.dumps({"data": strikes}))
    for name, frame in {
        "bars.csv": scene.bars,
        "scores.csv": pd.DataFrame({"known_at": ["2019-03-01"], "symbol": "S0012", "mine": 1}),
        "aapl_eod.txt": pd.DataFrame(optionsdx(scene.chain)),
        "yahoo.csv": renamed.drop(columns="date").rename(columns={"call_put": "option_type"}),
        "panel.csv": panel({1: [0.1, 0.2]}),
    }.items():
        frame.to_csv(folder / name, index=False)


@pytest.fixture
def quick_builds(project, monkeypatch):
    """The command hands its vars to the harness, and the demo is built already. The README's
    build goes through dbt."""

    def build(command, work):
        project.build(**json.loads(command[2])).publish("output")

    def demo():
        return {it: quantlabels.open(f"output/demo/{it}") for it in ("options", "firms")}

    monkeypatch.setattr("quantlabels.runner.run_dbt", build)
    monkeypatch.setattr("quantlabels.build", demo)


@pytest.mark.usefixtures("parsed", "quick_builds")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_examples_run(page, demo, frames, tmp_path, monkeypatch):
    write_downloads(tmp_path)
    if page.stem in ("README", "recipes"):  # a condor needs more than one strike
        frames[0].to_parquet(tmp_path / "quotes/2012.parquet")
        frames[1].to_csv(tmp_path / "bars.csv", index=False)
    shutil.copytree(demo / "output/demo", tmp_path / "output/demo")
    monkeypatch.chdir(tmp_path)
    for name in ("DBT_PROJECT_DIR", "DBT_PROFILES_DIR"):
        monkeypatch.setenv(name, str(ROOT))
    for name in ("DBT_TARGET_PATH", "DBT_LOG_PATH"):
        monkeypatch.setenv(name, str(tmp_path / "target"))
    monkeypatch.setenv("MAKEFLAGS", "--dry-run")
    answer = None
    for language, text in blocks(page):
        if text.startswith("quantlabels build") and page.stem != "README":
            assert main(shlex.split(text)[1:]) == 0
        elif language == "sh" and "benchmarks/run.py" not in text:
            done = run(["bash", "-e", "-c", text.replace("make ", f"make -C {ROOT} ")], tmp_path)
            assert done.returncode == 0, done.stdout
        elif language == "yaml" and page.stem == "recipes":
            assert text in [path.read_text() for path in RECIPES]
        elif language == "yaml":
            (tmp_path / "my.yml").write_text(text)
        elif language == "python":
            exec(text, {})
        elif language == "sql":
            with duckdb.connect("output/demo/options/study.duckdb", read_only=True) as study:
                answer = study.sql(text).df()
            assert len(answer)
        elif language == "text" and answer is not None:
            assert text.split() == answer.to_string(index=False).split()
    for link in re.findall(r"\]\(([^)#]+)", page.read_text()):
        assert (page.parent / link).exists(), link


def test_another_dbt_project_reads_the_study_as_a_source(demo, tmp_path):
    attach, sources = (text for _, text in blocks(ROOT / "docs/tables.md", "yaml"))
    output = {"type": "duckdb", "path": "theirs.duckdb"} | yaml.safe_load(attach)
    shutil.copytree(demo / "output", tmp_path / "output")
    (tmp_path / "models").mkdir()
    for name, text in {
        "dbt_project.yml": "{name: theirs, profile: theirs, flags: {use_colors: no}}",
        "profiles.yml": yaml.dump({"theirs": {"target": "it", "outputs": {"it": output}}}),
        "models/sources.yml": sources,
        "models/training.sql": "from {{ source('quantlabels', 'fold_rows') }}",
    }.items():
        (tmp_path / name).write_text(text)
    assert "validation" in run_dbt(["show", "-s", "training", "--limit", "-1"], tmp_path).stdout


def test_every_var_and_table_is_in_the_manual(demo):
    text = (ROOT / "docs/vars.md").read_text()
    documented = dict(re.findall(r"^\| `(\w+)` \|.*\| (.*) \|$", text, re.M))
    assert documented == {name: it.description for name, it in Settings.model_fields.items()}
    for path in demo.glob("output/demo/*/study.duckdb"):
        with duckdb.connect(path, read_only=True) as study:
            for (table,) in study.sql("show tables").fetchall():
                assert f"`{table}`" in (ROOT / "docs/tables.md").read_text()
