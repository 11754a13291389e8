"""report.html in a browser: what it says, and that it fits a desk, a phone and a page."""

import os
import shutil

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from quantlabels.simulate.panel import simulate_panel
from scenes import Scene, panel

pytestmark = pytest.mark.xdist_group("demo")
OFFLINE = ["--disable-background-networking", "--disable-component-update"]
MARKUP, LONG = (
    "</script><b>X</b>?",
    "a_managed_condor_with_a_name_as_long_as_any_name_is_allowed_to",
)
FOLDS = {"holdout_start": "2021-01-01", "train_size": "4 months", "val_size": "2 months"}
LABELS = [
    {"name": LONG, "structure": "iron_condor", "exit": "expiry", "take_profit": 0.5}
    | {"max_spread": 1, "scale": "max_loss", "commission": 0.65},
    {"name": "long_put", "structure": "put", "side": "long", "exit": 5, "hedge": "once"},
    {"name": "thirds", "exit": 5, "transform": "class", "classes": 3},
]
SAYS = {
    "demo/options": ["simulated", "3 ready to train on, 2 to train on with care", "extreme tail"],
    "demo/firms": ["3 ready to train on", "Passed, under return_timing: paired"],
    "own/options": [
        *("or sooner on a gain of 50% of its premium", "a share of the maximum loss"),
        *("it buys 1 put near 0.5 delta", "hedged once", "take_profit", MARKUP),
    ],
    "book/options": ["Method: book", "Against the previous output", "Changed fwd_ret_5d"],
    "little/options": ["5 not ready", "one labelled development row", "Too little data to draw"],
    "little/firms": ["3 not ready", "Not checked"],
}
# The elements that reach past the page's edge, or whose own text does not fit in them.
OVERFLOWS = """() => [...document.querySelectorAll('td, th, p, li, dd, .legend span, .chart text')]
    .filter((it) => {
        const {left, right} = it.getBoundingClientRect();
        const isCut = it.tagName === 'TD' && it.scrollWidth > it.clientWidth + 1;
        return left < -1 || right > document.documentElement.clientWidth + 1 || isCut;
    }).map((it) => it.textContent)"""


@pytest.fixture(scope="module")
def reports(demo, project, market, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reports")
    shutil.copytree(demo / "output/demo", folder / "demo")
    signals, chain, firms = (folder / f"{it}.parquet" for it in ("signals", "chain", "firms"))
    built = project.build(**market, **FOLDS)
    built.publish(folder / "book")
    rows = built.database.sql("select distinct timestamp, symbol from trades order by all").df()
    rows.assign(**{MARKUP: np.random.default_rng(1).random(len(rows))}).to_parquet(signals)
    project.build(**market, **FOLDS, method="book").publish(folder / "book")
    project.build(**market, **FOLDS, labels=LABELS, signals=signals).publish(folder / "own")
    Scene().chain.to_parquet(chain)
    panel({1: [0.1]}).to_parquet(firms)
    project.build(chain=chain).publish(folder / "little")
    project.build(firms=firms, return_timing="paired").publish(folder / "little")
    return folder


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if not chromium and not os.environ.get("CI"):
        pytest.skip("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def visit(browser, reports):
    problems = []

    def open_page(report, width, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", problems.append)
        page.on(
            "request", lambda it: it.url.startswith(("file:", "data:")) or problems.append(it.url)
        )
        page.goto((reports / report / "report.html").as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert problems == []


@pytest.mark.parametrize("width", [1280, 390])
@pytest.mark.parametrize("report", SAYS)
def test_a_report_draws_offline_says_its_verdict_and_fits(visit, report, width):
    page = visit(report, width)
    text = " ".join(page.inner_text("body").split())
    assert [it for it in SAYS[report] if it not in text] == []
    assert "X" not in page.locator("b").all_inner_texts()
    charts = page.locator(".chart")
    assert charts.count() == page.locator(".chart:has(.trace):has(.xtitle):has(.ytitle)").count()
    assert report.startswith("little") or charts.count() == page.locator("figure").count() > 10
    assert page.evaluate(OVERFLOWS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("report", ["demo/options", "own/options"])
def test_nothing_is_cut_on_a4(visit, report):
    page = visit(report, 703)  # 186 mm, between the margins
    page.emulate_media(media="print")
    page.wait_for_function("document.querySelector('.main-svg').clientWidth < 665")
    assert page.evaluate(OVERFLOWS) == []


def test_a_swipe_over_a_figure_scrolls_the_page(visit):
    page = visit("demo/options", 390, has_touch=True, is_mobile=True)
    page.locator(".chart").first.evaluate("it => it.scrollIntoView({block: 'center'})")
    before, session = page.evaluate("scrollY"), page.context.new_cdp_session(page)
    for kind, y in [("touchStart", 420), *(("touchMove", it) for it in range(400, 200, -20))]:
        session.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": 200, "y": y}]}
        )
    page.wait_for_function(f"scrollY > {before + 100}", timeout=5000)


def test_hover_gives_the_whole_date_and_name(visit):
    chart = visit("own/options", 1280).locator("figure", has_text="Cumulative IC").locator(".chart")
    name, day = chart.evaluate(
        """it => { Plotly.Fx.hover(it, [{curveNumber: 0, pointNumber: 5}]);
        return [it.data[0].key, it.data[0].x[5]] }"""
    )
    assert name.startswith(MARKUP)
    assert f"{name}{day}" in chart.locator(".hovertext").text_content()


def test_flags_and_budgets_by_hand(project, save):
    frame = simulate_panel(np.random.default_rng(1), 60, 0, 24)[["timestamp", "symbol", "ret"]]
    frame.loc[frame.index % 2 == 0, "ret"] = 0.0
    built = project.build(**save(firms=frame), return_timing="paired", val_size="3 months")
    assert built.rows("select label, flag from label_flags order by label::varchar") == [
        ("fwd_class_1m", "unbalanced_classes"),
        ("fwd_ret_1m", "many_zeros"),
        ("fwd_ret_1m_win", "many_zeros"),
    ]
    # Each row takes the next month's return: firm 2 lacks its first, one inside, and its last two.
    frame = panel({1: [0.1] * 8, 2: [0.1, None, 0.1, None, 0.1, 0.2, None]})
    built = project.build(**save(firms=frame), return_timing="same_month")
    assert built.rows("from gap_budgets where label = 'fwd_ret_1m'") == [
        ("fwd_ret_1m", 1, 1, 1, 3, 1)
    ]
    assert ("many_gaps",) in built.rows("select flag from label_flags")


def test_fold_counts_are_those_of_the_rows(project, market):
    built = project.build(**market, **FOLDS)
    rows = built.database.sql("from fold_rows join labels using (label, timestamp, symbol)").df()
    train = rows[rows["role"] == "train"].groupby(["label", "fold"])["label_end"]
    summary = built.database.sql("from fold_summary").df().set_index(["label", "fold"])
    assert summary["n_train"].to_dict() == train.size().to_dict()
    assert summary["last_train_outcome"].to_dict() == train.max().to_dict()
    assert summary["n_validation"].sum() == (rows["role"] == "validation").sum() > 0
