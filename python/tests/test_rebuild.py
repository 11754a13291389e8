"""Whatever happens between two real builds, the second equals a build from nothing."""

import random
import re

import duckdb
import pandas as pd
import pytest

from commands import dbt, dbt_arguments, kill_dbt
from harness import digests
from quantlabels.simulate.market import Market, simulate_names

TABLES = ("labels", "data_faults", "cv_folds", "ic_summary", "untraded_sessions", "trade_ledger")
SCANS = {"chain_days", "listings", "candidate_quotes", "held_quotes"}
STEPS = {
    "parquet": ["edit", "remove", "kill", "change_a_cost", "change_the_selection"],
    "csv": ["add_in_another_layout", "edit", "rename", "change_the_folds", "change_the_bars"],
}


class Desk:
    """A folder of weekly files, and the things that a researcher does to it."""

    def __init__(self, work, suffix, seed):
        self.work, self.suffix, self.random = work, suffix, random.Random(seed)
        names = list(
            simulate_names(Market(4, "2020-03-02", "2020-09-30", 0.7, 0.5, 0.5, 0.003, seed))
        )
        chain = pd.concat(it.chain for it in names)
        self.weeks = [rows for _, rows in chain.groupby(chain["date"].dt.to_period("W"))]
        (work / "chain").mkdir()
        for _ in range(len(self.weeks) - 2):
            self.add()
        pd.concat(it.bars for it in names).to_parquet(work / "bars.parquet")
        self.vars = {"chain": work / "chain", "bars": work / "bars.parquet"}
        self.vars |= {"holdout_start": "2020-09-01", "val_size": "1 month"}
        self.vars["labels"] = [
            {"name": "held", "exit": "expiry"},
            {"name": "hedged", "exit": 5, "hedge": True},
        ]

    def write(self, rows, path):
        (rows.to_csv if self.suffix == "csv" else rows.to_parquet)(path, index=False)

    def some_file(self):
        return self.random.choice(sorted(self.vars["chain"].iterdir())[2:-2])

    def add(self):
        rows = self.weeks.pop(0)
        self.write(rows, self.work / f"chain/{rows['date'].min():%F}.{self.suffix}")

    def add_in_another_layout(self):
        self.weeks[0] = self.weeks[0].iloc[:, ::-1]
        self.add()

    def edit(self):
        path = self.some_file()
        rows = pd.read_csv(path) if self.suffix == "csv" else pd.read_parquet(path)
        # Other deltas select other strikes, which are then held on days whose files are unchanged.
        self.write(rows.assign(ask=rows["ask"] + 0.01, delta=rows["delta"] + 0.1), path)

    def remove(self):
        self.some_file().unlink()

    def rename(self):
        self.some_file().rename(self.work / f"chain/renamed.{self.suffix}")

    def change_a_cost(self):
        self.vars["labels"][1]["spread_paid"] = self.random.random()

    def change_the_folds(self):
        self.vars["val_size"] = "3 weeks"

    def change_the_selection(self):
        self.vars |= self.random.choice([{"max_dte": 32}, {"max_spread": 0.12}])

    def change_the_bars(self):
        bars = pd.read_parquet(self.vars["bars"])
        bars.assign(close=bars["close"] + 0.01).to_parquet(self.vars["bars"])

    def kill(self):
        """A build under other vars and one more file, which dies among the scans."""
        self.add()
        step = self.random.choice(["main.held_quotes", "main.ledger"])
        given = self.vars | {"output": self.work / "out", "stub_moneyness": 0.5, "method": "book"}
        kill_dbt(dbt_arguments(self.work, "build", **given), step)

    def build(self):
        """Returns the tables that were not kept."""
        done = dbt(self.work, "build", "--no-write-json", **self.vars, output=self.work / "out")
        assert done.returncode == 0, done.stdout
        made = re.findall(
            r"(?:cached_table|incremental_scan) model main\.(\w+) .*\[OK", done.stdout
        )
        return {*made}

    def days_scanned(self, model):
        [path] = self.work.glob(f"target/run/**/{model}.sql")
        span = re.search(r"delete from .* between date '(.*)' and date '(.*)'", path.read_text())
        return span and (pd.Timestamp(span[2]) - pd.Timestamp(span[1])).days + 1


def contents(output):
    with duckdb.connect(output / "options/study.duckdb", read_only=True) as study:
        return digests(output), [study.sql(f"from {it} order by all").fetchall() for it in TABLES]


@pytest.mark.parametrize(("seed", "suffix"), [(1, "parquet"), (2, "csv")])
def test_a_rebuild_equals_a_build_from_nothing(project, tmp_path, seed, suffix):
    desk = Desk(tmp_path, suffix, seed)
    steps = STEPS[suffix]
    desk.build()
    for number, step in enumerate(desk.random.sample(steps, len(steps))):
        getattr(desk, step)()
        made = desk.build()
        project.build(**desk.vars).publish(fresh := tmp_path / f"fresh{number}")
        assert contents(tmp_path / "out") == contents(fresh), step
        if step == "change_a_cost":
            assert "option_labels" in made
            assert not made & {*SCANS, "ledger"}
        if step == "change_the_folds":
            assert "labels" not in made
        if step in ("add_in_another_layout", "edit", "remove", "rename"):
            assert desk.days_scanned("candidate_quotes") <= 5
            assert desk.days_scanned("held_quotes") < 100
