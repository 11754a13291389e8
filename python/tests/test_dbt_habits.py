"""The real commands, used as in any dbt project, among files that are the user's."""

import shutil

import duckdb
import pytest

from commands import BIN, ROOT, run, run_dbt
from harness import copy_project, digests, snapshot
from scenes import panel

pytestmark = pytest.mark.xdist_group("habits")
VARS = """
vars:
  holdout_start: none
  my_limit: 1
  quantlabels: {firms: "panel {{ 1 }}.csv", return_timing: paired}
"""
RETURNS = {1: [0.1, 0.2], 2: [0.3, 0.1]}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A copy of the dbt project, with its vars in dbt_project.yml and a test of the user's."""
    folder = copy_project(tmp_path_factory.mktemp("original"))
    (folder / "dbt_project.yml").write_text((ROOT / "dbt_project.yml").read_text() + VARS)
    write_test(folder, "severity='warn'")
    panel(RETURNS).to_csv(folder / "panel {{ 1 }}.csv", index=False)
    dbt(folder, "parse")
    shutil.copy(folder / "target/partial_parse.msgpack", folder)  # for --target-path .
    return folder


@pytest.fixture
def clone(original, tmp_path):
    return shutil.copytree(original, tmp_path / "clone")


def write_test(clone, config):
    query = "select * from {{ ref('firm_labels') }} where value < {{ var('my_limit') }}"
    (clone / "tests/mine.sql").write_text("{{ config(" + config + ") }} " + query)


def dbt(clone, command, *more, succeeds=True):
    done = run_dbt([*command.split(), *more], clone)
    assert (done.returncode == 0) == succeeds, done.stdout
    return done.stdout


def test_project_vars_a_warning_test_and_later_commands_work(clone):
    printed = dbt(clone, "build")
    assert "WARN=1" in printed
    assert "Published the firms study to output/firms" in printed
    assert "ERROR=0" in dbt(clone, "build --resource-type test")
    assert "2000-02-29" in dbt(clone, "show --select stg_firms")
    with duckdb.connect(clone / "target/scratch.duckdb", read_only=True) as scratch:
        assert scratch.sql("select count(*) from stg_firms").fetchall() == [(4,)]


def test_a_command_without_the_builds_vars_does_not_swap_in_the_demo(clone):
    shutil.copy(ROOT / "dbt_project.yml", clone)
    (clone / "vars.yml").write_text(VARS)
    assert "Published the firms study to output/firms" in dbt(clone, "build")
    for name in ("vars.yml", "tests/mine.sql"):
        (clone / name).unlink()
    assert "Give it the same vars" in dbt(clone, "test", succeeds=False)


def test_retry_finishes_a_build_unless_its_inputs_or_models_changed(clone):
    data = clone / "panel {{ 1 }}.csv"
    data.write_text("timestamp,symbol,ret\n2000-01-31,1,abc\n")
    write_test(clone, "severity='error'")
    assert "abc, not a number" in dbt(clone, "build", succeeds=False)
    panel(RETURNS).to_csv(data, index=False)
    assert "FAIL" in dbt(clone, "retry", succeeds=False)
    assert not (clone / "output").exists()

    changed, edited = (shutil.copytree(clone / "target", clone / it) for it in ("other", "third"))
    write_test(clone, "severity='warn'")
    assert "Published the firms study" in dbt(clone, "retry")
    before = digests(clone / "output")
    model = clone / "models/staging/stg_firms.sql"
    model.write_text(f"{(text := model.read_text())} limit 1")
    assert "Run dbt build again" in dbt(clone, "retry --target-path", edited, succeeds=False)
    model.write_text(text)
    panel({1: [0.5]}).to_csv(data, index=False)
    assert "Run dbt build again" in dbt(clone, "retry --target-path", changed, succeeds=False)
    assert digests(clone / "output") == before


def test_a_rebuild_keeps_every_file_and_table_of_the_users(clone):
    mine = ["spool/a.parquet", "demo/chain/a.parquet", "quantlabels-inputs/firms/a.parquet"]
    for name in mine:
        (clone / name).parent.mkdir(parents=True)
        (clone / name).write_text("mine")
    dbt(clone, "build --target-path .")
    study = clone / "output/firms"
    for suffix in ("", ".digest.json"):
        shutil.copy(
            study / f"labels/fwd_ret_1m.parquet{suffix}", study / f"labels/v1.parquet{suffix}"
        )
        mine.append(f"output/firms/labels/v1.parquet{suffix}")
    before = snapshot(clone)
    with duckdb.connect(study / "study.duckdb") as notebook:
        notebook.execute(
            "create table notes as select 'mine' as note; create schema own;"
            "create view own.best as select max(value) from main.labels where label = 'fwd_ret_1m'"
        )
        panel({1: [0.5]}).to_csv(clone / "panel {{ 1 }}.csv", index=False)
        printed = dbt(clone, "build --target-path .")
        assert "Kept your best, notes" in printed
        assert "open for writing" in printed
        notebook.execute("create table later as select 7")
    assert "open for writing" not in dbt(clone, "build --target-path .")
    [aside] = study.glob("study.open-*")
    with duckdb.connect(aside, read_only=True) as notebook:
        assert notebook.sql("from later").fetchall() == [(7,)]
    after = snapshot(clone)
    assert [after[name] for name in mine] == [before[name] for name in mine]
    with duckdb.connect(study / "study.duckdb", read_only=True) as notebook:
        assert notebook.sql("from notes, own.best").fetchall() == [("mine", 0.5)]

    refused = run([BIN / "quantlabels", "build", "--output", "output"], clone)
    assert "holds labels of real data, which the demo would replace" in refused.stdout
    (study / "labels").rename(clone / "elsewhere")
    (study / "labels").symlink_to(clone / "elsewhere")
    assert "labels is a symbolic link" in dbt(clone, "build", succeeds=False)
    assert len(list((clone / "elsewhere").iterdir())) == 10


def test_a_whole_build_that_cannot_publish_fails(clone):
    (clone / "output/firms").mkdir(parents=True)
    (clone / "output/firms/report.html").write_text("mine")
    assert "report.html was not written by quantlabels" in dbt(clone, "build", succeeds=False)
    with duckdb.connect(clone / "scratch.duckdb") as theirs:
        theirs.execute("create table labels as select 1")
    assert "not written by quantlabels" in dbt(clone, "build --target-path .", succeeds=False)


def test_an_edited_macro_or_a_file_that_a_model_reads_is_never_stale(clone):
    (clone / "models/labels/mine.sql").write_text("select * from 'mine.csv'")
    (clone / "mine.csv").write_text("x\n1\n")
    dbt(clone, "build")
    (clone / "mine.csv").write_text("x\n2\n")
    macros = clone / "macros/cleaning.sql"
    macros.write_text(macros.read_text().replace("+ 99.99) > 1e-5", "- 0.3) > 1e-5"))
    assert "1 removed" in dbt(clone, "build")
    with duckdb.connect(clone / "target/scratch.duckdb", read_only=True) as scratch:
        assert scratch.sql("from mine").fetchall() == [(2,)]
