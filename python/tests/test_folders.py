"""Folders whose files were saved at different times, by different programs."""

import datetime

import pandas as pd
import pyarrow.feather
import pytest
from pytest import approx

from quantlabels.errors import Refusal
from quantlabels.inputs.files import find_files
from scenes import Scene, panel, sessions

PANEL = panel({"001004": [0.1, 0.2, 0.3, 0.4]})
EARLY, LATE = PANEL[:2], PANEL[2:]


@pytest.fixture
def folder(tmp_path_factory):
    def write(*frames, **options):
        place = tmp_path_factory.mktemp("folder")
        for number, frame in enumerate(frames):
            frame.to_csv(place / f"{number}.csv", index=False, **options)
        return place

    return write


@pytest.fixture
def staged(project):
    def read(firms, **given):
        built = project.open(firms=firms, return_timing="paired", **given)
        return built.rows("select symbol, timestamp, ret from stg_firms order by all")

    return read


@pytest.mark.parametrize(
    "files",
    [
        (EARLY, LATE.assign(symbol=1004)),
        (EARLY.assign(SHROUT=1), LATE.assign(ShrOut=2)),
        (EARLY.assign(until=20241129), LATE.assign(until="2025-01-31")),
        (PANEL, LATE.assign(ret="NaN")),
    ],
    ids=["lost zeros", "a column in two cases", "a date in two forms", "NaN beside a value"],
)
def test_files_that_differ_harmlessly_are_one_panel(staged, folder, files):
    assert staged(folder(*files)) == list(PANEL[["symbol", "timestamp", "ret"]].itertuples(False))


def test_zeros_are_kept_where_a_file_or_the_panel_means_them(project, staged, folder):
    both = pd.concat([PANEL, PANEL.assign(symbol="1004")])
    assert {symbol for symbol, *_ in staged(folder(both))} == {"001004", "1004"}
    signals = folder(PANEL.rename(columns={"timestamp": "known_at"}))
    given = {"firms": folder(PANEL.assign(symbol=1004)), "return_timing": "paired"}
    built = project.open(**given, signals=signals)
    assert built.rows("select distinct symbol from stg_signals") == [("1004",)]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ((EARLY, LATE.rename(columns={"ret": "adjusted_close"})), "1.csv has no ret"),
        ((EARLY.assign(in_universe=1), LATE), "1.csv has no in_universe"),
        ((PANEL.assign(in_universe="WAHR"),), "has WAHR, not true or false"),
        ((PANEL.rename(columns=str.upper).assign(ret=0),), "has ret twice"),
    ],
)
def test_what_would_change_the_labels_is_refused(staged, folder, files, message):
    with pytest.raises(Refusal, match=message):
        staged(folder(*files))


def test_a_decimal_comma_reaches_flags_and_spares_a_sheets_numbers(project, folder, tmp_path):
    place = folder(EARLY.assign(in_universe=1.0), sep=";", decimal=",")
    LATE.assign(in_universe=True, bm=["#DIV/0!", 0.5]).to_excel(place / "late.xlsx", index=False)
    built = project.open(firms=place, return_timing="paired", decimal_mark=",")
    rows = built.rows("select sum(ret), bool_and(in_universe), sum(bm) from stg_firms")
    assert rows == [(approx(1), True, 0.5)]


def test_dates_that_a_spreadsheet_half_swapped_are_refused(staged, tmp_path):
    cells = [
        datetime.datetime(2011, it.day, it.month) if it.day <= 12 else f"{it:%m/%d/%Y}"
        for it in sessions("2011-01-03", "2011-02-28")
    ]
    frame = pd.DataFrame({"timestamp": cells, "symbol": "A", "ret": 0.0})
    frame.to_excel(tmp_path / "panel.xlsx", index=False)
    with pytest.raises(Refusal, match="swapped their day and month"):
        staged(tmp_path / "panel.xlsx")


def test_a_column_of_na_or_in_another_file_records_no_actions(project, save, folder):
    """A fall of 20% is a jump only under the narrower band, and one strike cannot confirm it."""
    scene = Scene().move(3, 40)
    bare = scene.bars[["timestamp", "symbol", "close"]]
    for bars in (
        folder(bare.assign(adjustment_reason="NA", sec_id="NA")),
        folder(bare, Scene().bars.assign(symbol="B")),
    ):
        built = project.build(**save(chain=scene.chain), bars=bars)
        assert built.outcomes()["ret_to_expiry"] == "corporate_action"
    warning = built.one("select message from build_warnings where kind = 'columns_in_some_files'")
    assert "adj_factor, sec_id. In others, such as 0.csv" in warning


def test_rates_that_may_be_in_percent_or_end_early_get_a_warning(project, folder):
    rates = folder(pd.DataFrame({"timestamp": ["1999-01-01"], "rate": [0.91]}))
    labels = [{"name": "excess", "horizon": 1, "benchmark": "risk_free"}]
    given = {"return_timing": "paired", "rates": rates, "firm_labels": labels}
    built = project.build(firms=folder(PANEL), **given)
    warnings = dict(built.rows("select kind, message from build_warnings"))
    assert "91% a year" in warnings["high_rates"]
    assert "ends on 1999-01-01" in warnings["rates_end_early"]


def test_a_partition_key_means_what_it_would_in_the_file(project, tmp_path):
    frame = PANEL.assign(known_at="2000-06-30")
    frame.to_parquet(tmp_path / "firms", partition_cols=["symbol"])
    frame.to_parquet(tmp_path / "signals", partition_cols=["known_at"])
    given = {"firms": tmp_path / "firms", "return_timing": "paired"}
    with pytest.raises(Refusal, match="duplicate rows for 001004 on 2000-06-30"):
        project.open(**given, signals=tmp_path / "signals")


def test_rows_that_were_never_committed_or_were_deleted_are_not_read(staged, folder):
    place = folder(EARLY)
    (place / "_temporary").mkdir()
    LATE.to_csv(place / "_temporary/0.csv", index=False)
    assert len(staged(place)) == 2
    (place / "_delta_log").mkdir()
    with pytest.raises(Refusal, match="is a Delta table"):
        staged(place)


def test_a_glob_does_not_enter_an_output_unless_it_names_it(tmp_path):
    names = [
        "data/a.csv",
        "data/_temporary/b.csv",
        "output/labels/c.csv",
        "output/.quantlabels.json",
    ]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    for pattern, found in [("**/*.csv", 0), ("**", 0), ("output/*/*.csv", 2)]:
        assert find_files("signals", f"{tmp_path}/{pattern}")[0] == [tmp_path / names[found]]


def test_a_preferred_share_is_not_the_common_one_in_another_case(staged, folder):
    frame = panel({"TPC": [0.1], "TpC": [0.2], "Hp": [0.3], "HP": [..., 0.4]})
    assert [it[0] for it in staged(folder(frame))] == ["HP", "HP", "TPC", "TpC"]


def test_categories_that_polars_wrote_are_read(staged, tmp_path):
    views = pyarrow.array(["001004"], pyarrow.string_view())
    symbols = pyarrow.DictionaryArray.from_arrays(pyarrow.array([0] * 4, "uint32"), views)
    table = pyarrow.table(PANEL.drop(columns="symbol")).append_column("symbol", symbols)
    pyarrow.feather.write_feather(table, tmp_path / "panel.ipc")
    assert [it[0] for it in staged(tmp_path / "panel.ipc")] == ["001004"] * 4
