"""One wrong line in a formula, and the real `dbt build` refuses to publish."""

# ruff: noqa: E501

import json
import shutil

import pytest

from harness import BIN, ROOT, run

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


def build(folder, market, edit=None):
    for name in ("models", "macros", "tests", "seeds"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("profiles.yml", "dbt_project.yml"):
        shutil.copy(ROOT / name, folder)
    if edit:
        [path] = folder.rglob(edit[0])
        assert path.read_text().count(edit[1]) == 1
        path.write_text(path.read_text().replace(edit[1], edit[2]))
    given = market | {"holdout_start": "none", "rates": 0.05, "labels": LABELS}
    return run([BIN / "dbt", "build", "--vars", json.dumps(given, default=str)], folder)


def test_unedited_it_publishes(tmp_path, market):
    assert "Published the options study" in build(tmp_path, market).stdout


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_caught(tmp_path, market, edit):
    done = build(tmp_path, market, EDITS[edit])
    assert done.returncode
    assert f"Failure in test {EDITS[edit][3]}" in done.stdout
    assert not (tmp_path / "output").exists()
