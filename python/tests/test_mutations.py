"""One wrong line in a formula, and the real `dbt build` refuses to publish."""

# ruff: noqa: E501

import json
import re
import shutil

import pytest

from commands import run_dbt
from harness import copy_project

pytestmark = pytest.mark.xdist_group("mutations")
ACCOUNT = "a_value_is_the_balance_of_a_cash_account"
TRIGGER = "a_trade_closes_on_its_first_trigger_or_else_as_scheduled"
VOID = "a_label_is_void_exactly_where_it_spans_a_restatement"
LABELS = [
    {"name": "hedged", "exit": 10, "hedge": True, "financing": True, "commission": 1},
    {"name": "spread", "structure": "put_spread", "exit": "expiry", "take_profit": 0.5},
]
EDITS = {
    "today's delta": ("hedges.sql", "-steps.delta as shares", "-coalesce(steps.next_delta, 0) as shares", ACCOUNT),
    "the bid for the mid": ("ledger.sql", "quantity * marks.mid'", "quantity * (marks.bid + 0 * marks.mid)'", ACCOUNT),
    "commission x 10": ("option_labels.sql", "commission / 100", "commission / 10", ACCOUNT),
    "no dividend": ("option_labels.sql", "stock_pnl + hedges.dividend_pnl", "stock_pnl", ACCOUNT),
    "a 360-day year": ("hedges.sql", "/ 365", "/ 360", ACCOUNT),
    "a hedge over a gap": ("hedges.sql", "steps.bar - 1 <=", "steps.bar - 2 <=", ACCOUNT),
    "a put settled as a call": ("quotes.sql", "if(leg.is_call, 1, -1)", "1", ACCOUNT),
    "a trigger with no lag": ("exits.sql", "triggers.bar + schedules.entry_lag", "triggers.bar", TRIGGER),
    "a restatement on the signal": ("option_labels.sql", "'trades.signal_bar')", "'trades.signal_bar - 1')", VOID),
    "a restatement on the exit": ("regime_spans.sql", "bar as first_bar", "bar + 1 as first_bar", VOID),
    "an exit a day early": ("schedules.sql", "+ definitions.exit_sessions", "+ definitions.exit_sessions - 1", "exits_are"),
}  # fmt: skip


def build(folder, market):
    given = market | {"holdout_start": "none", "rates": 0.05, "labels": LABELS}
    return run_dbt(["build", "--no-write-json", "--vars", json.dumps(given, default=str)], folder)


@pytest.fixture(scope="module")
def unedited(tmp_path_factory, market):
    """A copy of the project that has published. Each edit is then a rebuild, as a user's is."""
    folder = copy_project(tmp_path_factory.mktemp("unedited"))
    assert "Published the options study" in build(folder, market).stdout
    shutil.rmtree(folder / "output")
    return folder


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_caught(unedited, tmp_path, market, edit):
    file, right, wrong, identity = EDITS[edit]
    folder = shutil.copytree(unedited, tmp_path / "edited")
    [path] = folder.glob(f"m[ao]*/**/{file}")
    assert path.read_text().count(right) == 1
    path.write_text(path.read_text().replace(right, wrong))
    done = build(folder, market)
    assert done.returncode
    assert re.search(rf"FAIL \d+ {identity}", done.stdout)
    assert not (folder / "output").exists()
