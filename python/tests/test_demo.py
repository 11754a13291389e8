"""What the demo's `dbt build` leaves: its message, manifest, report and worked queries."""

import json
import os
import shutil

import duckdb
import pytest
from playwright.sync_api import sync_playwright

from harness import ROOT
from scenes import Scene

pytestmark = pytest.mark.xdist_group("demo")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--no-sandbox"]


def test_the_demo_shows_its_causes(demo):
    printed = (demo / "printed.txt").read_text()
    assert "Published the firms study of simulated data" in printed
    for kind in ("impossible_quote", "wide_quote", "odd_stock_price", "frozen", "relisting"):
        assert kind in printed
    for cause in (ROOT / "seeds/missing_causes.csv").read_text().splitlines()[1:]:
        assert cause.split(",")[0] in printed or cause.startswith(
            ("exit_after", "no_scale", "too_few", "screened")
        )


def test_every_model_source_and_published_column_is_described(demo):
    manifest = json.loads((demo / "target/manifest.json").read_text())
    models = [it for it in manifest["nodes"].values() if it["resource_type"] in ("model", "seed")]
    for node in [*models, *manifest["sources"].values()]:
        assert node["description"].startswith("One row"), node["name"]
        assert all(column["description"] for column in node["columns"].values())
        assert node["columns"] or "published" not in node["tags"]
    assert len(manifest["exposures"]) == 2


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


def test_reports_draw_offline_and_keep_text_as_text(demo, project, save, tmp_path):
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH")
    scene, markup = Scene(), "</script><b>X</b>"
    signals = scene.bars[["timestamp", "symbol"]].assign(**{markup: 1.0})
    project.build(**save(**scene.frames, signals=signals)).publish(tmp_path)

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page(
            offline=True
        )
        problems = []
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on(
            "request", lambda it: it.url.startswith(("file:", "data:")) or problems.append(it.url)
        )
        for study, figures in (("options", 12), ("firms", 9)):
            page.goto((demo / f"output/demo/{study}/report.html").as_uri())
            assert page.locator("figure").count() == figures
            assert page.locator("figure:has(.trace)").count() == figures
            assert "simulated" in page.inner_text("body")
        page.goto((tmp_path / "options/report.html").as_uri())
        assert markup in page.inner_text("body")
        assert page.locator("b").count() == 0
    assert problems == []
