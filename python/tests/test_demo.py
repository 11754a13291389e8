"""What the demo's `dbt build` leaves: its message, and what the worked queries answer."""

import duckdb
import pytest

from commands import ROOT

pytestmark = pytest.mark.xdist_group("demo")


def test_the_demo_shows_its_causes(demo):
    printed = (demo / "printed.txt").read_text()
    assert "Published the firms study of simulated data" in printed
    for kind in ("impossible_quote", "wide_quote", "odd_stock_price", "frozen", "relisting"):
        assert kind in printed
    for cause in (ROOT / "seeds/missing_causes.csv").read_text().splitlines()[1:]:
        assert cause.split(",")[0] in printed or cause.startswith(
            ("exit_after", "no_scale", "too_few", "screened")
        )


@pytest.mark.parametrize("path", sorted(ROOT.glob("analysis/*.sql")), ids=lambda path: path.stem)
def test_a_worked_query_answers(demo, path):
    with duckdb.connect(demo / "output/demo/options/study.duckdb", read_only=True) as study:
        rows = study.sql(path.read_text()).df()
    if path.stem == "follow_one_trade":
        assert rows["day"].tolist() == list(range(11))
    elif path.stem == "worst_losses":
        assert len(rows) == 20
        assert rows["value"].max() < -1
    elif path.stem == "trace_a_repair":
        assert {"narrowed", "unquoted", "replaced"} <= {*rows["action"]}
        is_quote = rows["action"] != "replaced"
        assert (rows["mid"] != rows["mid_as_given"])[is_quote].all()
    elif path.stem == "training_set":
        train, validation = (rows[rows["role"] == it] for it in ("train", "validation"))
        assert train["timestamp"].max() < validation["timestamp"].min()
    else:
        assert rows["missing_cause"].notna().tolist() == [True]
