"""The real `dbt build`, and its faults. A test that ends badly must leave the output as it was."""

import json
import resource
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor

import duckdb
import numpy as np
import pytest

from commands import dbt, dbt_arguments, kill_dbt, run_dbt
from harness import digests, snapshot
from quantlabels import engine
from quantlabels.simulate.panel import simulate_panel
from scenes import Scene, panel

pytestmark = pytest.mark.xdist_group("dbt")


def firms(work, ret, name="mine"):
    path = work / f"panel {{{{ it's {name}.csv"
    panel({1: [ret, 0.2], 2: [0.3, 0.1]}).to_csv(path, index=False)
    return {
        "firms": path,
        "return_timing": "paired",
        "holdout_start": "none",
        "output": work / "out",
    }


@pytest.fixture(scope="module")
def first_build(tmp_path_factory):
    work = tmp_path_factory.mktemp("first") / "work"
    work.mkdir()
    done = dbt(work, "build", "--warn-error", **firms(work, 0.1))
    assert done.returncode == 0, done.stdout
    return work.rename(work.with_name("kept"))


@pytest.fixture
def work(first_build):
    """A published study and its scratch tables. The path is the same, so dbt keeps its parse."""
    yield shutil.copytree(first_build, work := first_build.with_name("work"))
    shutil.rmtree(work)


def limit_file_size():
    """Room for the scratch database and the log, but not for the report."""
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4_000_000, 4_000_000))


def make_rows_heavy():
    engine.BYTES_A_LABEL_ROW = 10**5


def first_return(work):
    labels = duckdb.read_parquet(str(work / "out/firms/labels/fwd_ret_1m.parquet"))
    return labels.order("timestamp, symbol").fetchall()[0][2]


@pytest.mark.parametrize(
    "command",
    ["run", "build --empty", "build --select labels+", "build --exclude-resource-type test"],
)
def test_only_a_whole_build_publishes(work, command):
    before = snapshot(work / "out")
    done = dbt(work, *command.split(), **firms(work, 0.5))
    assert (done.returncode, "Nothing was published" in done.stdout) == (0, True), done.stdout
    assert snapshot(work / "out") == before


def test_a_failed_test_names_its_cause_and_publishes_nothing(work):
    before = snapshot(work / "out")
    done = dbt(work, "build", **firms(work, -12.0))
    assert done.returncode
    assert "set ret: 0.01 in firms_scales" in done.stdout
    assert snapshot(work / "out") == before


def test_a_reader_and_stale_scratch_tables_do_not_reach_the_next_build(work, save):
    with duckdb.connect(work / "out/firms/study.duckdb") as reader:
        assert "1 changed" in dbt(work, "build", **firms(work, 0.5)).stdout
        assert reader.sql(
            "select max(value) from labels where label = 'fwd_ret_1m'"
        ).fetchall() == [(0.3,)]
    assert first_return(work) == 0.5

    before = snapshot(work / "out/firms")
    done = dbt(work, "build", **save(**Scene().frames), holdout_start="none", output=work / "out")
    assert "Published the options study" in done.stdout
    assert snapshot(work / "out/firms") == before


def test_a_killed_build_costs_nothing_and_the_next_succeeds(work):
    before = digests(work / "out")
    for step in ("on-run-start", "START sql view model main.firm_labels", "main.label_summary"):
        kill_dbt(dbt_arguments(work, "build", **firms(work, 0.5)), step)
        assert digests(work / "out") == before
    assert dbt(work, "build", **firms(work, 0.5)).returncode == 0
    assert first_return(work) == 0.5


def test_a_full_refresh_keeps_nothing(work):
    printed = dbt(work, "build", "--full-refresh", **firms(work, 0.1)).stdout
    assert ("KEPT" in printed, "Published the firms" in printed) == (False, True)


def test_a_full_disk_is_a_clear_error(work):
    before = snapshot(work / "out")
    done = run_dbt(dbt_arguments(work, "build", **firms(work, 0.5)), prepare=limit_file_size)
    assert done.returncode
    assert "Free some disk space" in done.stdout
    assert "Traceback" not in done.stdout
    assert snapshot(work / "out") == before


def test_builds_at_once_take_turns_or_are_refused(work):
    def build(target, ret):
        return dbt(work / target, "build", **firms(work, ret, name=ret)).stdout

    with ThreadPoolExecutor(3) as pool:
        printed = [*pool.map(build, ["", "", "other"], [0.5, 0.6, 0.7])]
    assert all("Published the firms" in it or "Another build is using" in it for it in printed)
    assert "Published the firms" in printed[2]
    sidecar = json.loads((work / "out/firms/labels/fwd_ret_1m.parquet.digest.json").read_text())
    with duckdb.connect(work / "out/firms/study.duckdb") as study:
        assert (sidecar["digest"],) in study.sql("select digest from label_audit").fetchall()
    assert first_return(work) in (0.5, 0.6, 0.7)


def test_a_study_too_large_for_its_memory_is_built_in_slices_to_the_same_rows(project, save, work):
    frame = simulate_panel(np.random.default_rng(1), firms=150, characteristics=1)
    given = save(firms=frame) | {"return_timing": "paired", "holdout_start": "2014-01-01"}
    given["firm_labels"] = [
        {"name": f"rank_{n}", "horizon": n, "transform": "rank"} for n in (1, 3)
    ]
    arguments = dbt_arguments(work, "build", **given, memory_limit="1GB", output=work / "out")
    done = run_dbt(arguments, prepare=make_rows_heavy)
    assert done.returncode == 0, done.stdout
    for model in ("firm_returns", "labels", "ranked_pairs", "signal_turnover"):
        assert "; insert into" in next(work.glob(f"target/run/**/{model}.sql")).read_text()

    def contents(output):
        with duckdb.connect(output / "firms/study.duckdb") as study:
            in_order = study.read_parquet(str(output / "firms/labels/rank_3.parquet")).df()
            return (
                digests(output),
                in_order.to_numpy().tolist(),
                study.table("ic_series").fetchall(),
                study.table("signal_turnover").fetchall(),
            )

    project.build(**given).publish(work / "whole")
    assert contents(work / "out") == contents(work / "whole")
