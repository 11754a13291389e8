"""When one model is kept, redone in part, or built anew."""

import shutil
from types import SimpleNamespace

import duckdb
import pandas as pd
import pytest

from commands import ROOT
from quantlabels import engine
from quantlabels.errors import Refusal
from quantlabels.inputs.stamps import Piece, Stamp
from quantlabels.invocation import Build
from quantlabels.reuse import Reuse
from scenes import Scene, panel

CHAIN = "source.quantlabels.input.chain"
SCAN = {
    **dict.fromkeys(["unique_id", "relation_name", "alias"], "scan"),
    **{"database": "memory", "schema": "main", "depends_on": {"nodes": [CHAIN]}},
    "config": {"materialized": "incremental_scan"},
}


@pytest.fixture
def plan():
    """Builds the scan, and returns what was planned for it."""
    database = duckdb.connect()

    def build(*pieces, sql="select 1", n_hooks=1, attached=(), **values):
        hooks = [{"unique_id": it, "tags": ["on-run-start"]} for it in range(n_hooks)]
        stamps = {"chain": Stamp("columns", frozenset(pieces))}
        inputs = SimpleNamespace(stamps=stamps, values=values, columns=[], identities={})
        reuse = Reuse([SCAN, {"unique_id": CHAIN, "config": {}}, *hooks], inputs, attached)
        planned = reuse.plan(database, "scan", sql, False)
        database.execute("create or replace table scan as select 1")
        reuse.record(database, "scan")
        return planned

    return build


def test_a_scan_starts_again_only_if_a_text_changes_its_meaning(plan):
    first = Piece("a.csv", "2020-01-02", "2020-01-02"), Piece("January 2", subject="1/2/2020")
    second = Piece("b.csv", "2020-01-13", "2020-01-13"), Piece("January 13", subject="1/13/2020")
    assert [plan(*first), plan(*first)] == ["create", "keep"]
    one_day = "timestamp between date '2020-01-13' and date '2020-01-13'"
    assert [plan(*first, *second), plan(*first)] == [one_day, one_day]
    assert plan(first[0], Piece("February 1", subject="1/2/2020")) == "create"


def test_a_setting_is_followed_in_any_case(plan):
    plans = [plan(sql="select SETTING('Min_Bid')", min_bid=it) for it in (1, 1, 2)]
    assert plans == ["create", "keep", "create"]


@pytest.mark.parametrize(
    "unknown",
    [
        {"n_hooks": 2},
        {"sql": 'from "Desk".main.view', "attached": ["desk"]},
        {"sql": "select setting('min_' || 'bid')"},
        {"sql": "select count(*) from input.firms"},
        {"sql": "weights = np.load('w.npy')"},
    ],
)
def test_what_cannot_be_followed_is_never_kept(plan, unknown):
    assert [plan(**unknown), plan(**unknown)] == ["create", "create"]


@pytest.mark.parametrize("change", ["own var", "seed", "query"])
def test_a_retry_is_refused_if_anything_behind_the_models_may_have_changed(save, tmp_path, change):
    shutil.copytree(ROOT / "seeds", tmp_path / "seeds")
    shutil.copy(ROOT / "dbt_project.yml", tmp_path)
    model = SCAN | {"resource_type": "model", "package_name": "mine", "raw_code": "var('cut')"}
    given = {"firms": str(save(firms=panel({1: [0.1]}))["firms"]), "output": str(tmp_path / "out")}
    given |= {"return_timing": "paired", "holdout_start": "none", "cut": 1}
    database = duckdb.connect()
    engine.claim(database)

    def start(*selected):
        Build(tmp_path, tmp_path / "target", True).open(database, given, [model], selected, False)

    start("scan")
    start()
    if change == "seed":
        (tmp_path / "seeds/desk").mkdir()
        (tmp_path / "seeds/desk/banned.csv").write_text("symbol\n1\n")
    elif change == "query":
        given["firms_sql"] = f"from files semi join '{given['firms']}' using (ret)"
        start("scan")
    else:
        given["cut"] = 2
    with pytest.raises(Refusal, match="may have changed"):
        start()


def test_dropping_the_oldest_days_leaves_the_calendar_as_it_was(project, save):
    chain = Scene("2012-03-20", "2012-04-20").chain
    whole = project.open(**save(chain=chain)).rows("from input.sessions")
    assert project.open(**save(chain=chain[10:])).rows("from input.sessions") == whole


def test_one_more_file_of_signals_is_judged_with_the_rest(project, save, tmp_path):
    (folder := tmp_path / "signals").mkdir()
    given = save(firms=panel({1: [0.1, 0.2]})) | {"return_timing": "paired", "signals": folder}
    for day, run in enumerate(["a3f9c1", "b4e0d2", "012345"], start=1):
        row = {"known_at": f"2000-01-0{day}", "symbol": 1, "mine": 0.5, "run": run}
        pd.DataFrame([row]).to_csv(folder / f"{day}.csv", index=False)
        built = project.open(cache=tmp_path / "cache", **given)
        assert built.rows("select signal from input.signal_names") == [("mine",)]
