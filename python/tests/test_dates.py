"""A stamp's date is decided for its whole column, whichever way it was saved."""

import datetime

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from quantlabels.errors import Refusal
from quantlabels.inputs.dates import on_clock, parse_days, split_stamps
from scenes import Scene

# 20:00 in New York is midnight UTC in March, and 01:00 UTC in February.
DAYS = pd.Series(pd.to_datetime(["2012-02-29", "2012-03-30"]))
EVENING = (DAYS + pd.Timedelta(hours=20)).dt.tz_localize("America/New_York")
EPOCH = pd.Timestamp(0, tz="UTC")
SAVED = {
    "evening in New York": EVENING,
    "evening in UTC": EVENING.dt.tz_convert("UTC"),
    "last second in New York": EVENING + pd.Timedelta("3:59:59"),
    "midnight in Berlin": DAYS.dt.tz_localize("Europe/Berlin"),
    "midnight in London": DAYS.dt.tz_localize("Europe/London"),
    "midnight at +05:30": DAYS.dt.tz_localize("+05:30"),
    "midnight in UTC": DAYS.dt.tz_localize("UTC"),
    "epoch seconds": (EVENING - EPOCH) // pd.Timedelta("1s"),
    "epoch milliseconds": (DAYS.dt.tz_localize("UTC") - EPOCH) / pd.Timedelta("1ms"),
    "epoch nanoseconds": (EVENING - EPOCH) // pd.Timedelta("1ns"),
    "digits alone": EVENING.dt.strftime("%Y%m%d%H%M%S").astype(int),
    "twelve-hour clock": EVENING.dt.strftime("%m/%d/%y %I:%M:%S %p"),
}


def read(texts, is_observed=True):
    stamps = split_stamps(texts)
    days = {it.day for it in stamps.values()}
    days = parse_days(days, "mdy", allows_months=True, is_observed=is_observed)
    return [day for day, _ in on_clock(stamps, days, "America/New_York").values()]


@pytest.mark.parametrize("way", SAVED)
def test_a_stamp_has_the_date_that_it_was_saved_with(project, tmp_path, way):
    frame = pd.DataFrame({"timestamp": SAVED[way], "symbol": "A", "ret": 0.1})
    frame.to_parquet(tmp_path / "panel.parquet")
    frame.to_csv(tmp_path / "panel.csv")
    for name, query in [("parquet", None), ("csv", None), ("parquet", "from files")]:
        built = project.open(
            firms=tmp_path / f"panel.{name}", return_timing="forward", firms_sql=query
        )
        assert built.rows("select timestamp from stg_firms order by 1") == [*zip(DAYS.dt.date)]


@given(st.lists(st.dates(datetime.date(1926, 1, 1), datetime.date(2026, 1, 1)), unique=True))
def test_epoch_milliseconds_are_read_on_both_sides_of_1970(days):
    days = list(dict.fromkeys([datetime.date(1971, 1, 1), *days]))
    assert read([str((day - datetime.date(1970, 1, 1)).days * 86_400_000) for day in days]) == days


def test_epoch_seconds_are_read_near_1970():
    assert read(["-157766400", "2592000"]) == [
        datetime.date(1965, 1, 1),
        datetime.date(1970, 1, 31),
    ]


@pytest.mark.parametrize("query", [None, "from files"])
@pytest.mark.parametrize(
    ("first", "second"),
    [("2012-02-29T00:00Z", "2012-03-30T20:00Z"), ("2012-03-01T01:00Z", "2012-03-31T00:00Z")],
)
def test_midnight_in_one_file_is_an_instant_only_if_the_others_agree(
    project, tmp_path, first, second, query
):
    for name, stamp in enumerate([first, second]):
        (tmp_path / f"{name}.csv").write_text(f"timestamp,symbol,ret\n{stamp},A,0.1\n")
    built = project.open(firms=tmp_path, return_timing="forward", firms_sql=query)
    assert built.rows("select timestamp from stg_firms order by 1") == [*zip(DAYS.dt.date)]


def test_dates_that_may_start_with_the_year_need_their_order(project, tmp_path):
    (tmp_path / "a.csv").write_text("timestamp,symbol,ret\n12-02-29,A,0.1\n12-03-30,A,0.1\n")
    with pytest.raises(Refusal, match="may start with the year"):
        project.open(firms=tmp_path, return_timing="forward")
    built = project.open(firms=tmp_path, return_timing="forward", date_order="ymd")
    assert built.rows("select timestamp from stg_firms order by 1") == [*zip(DAYS.dt.date)]


@given(st.integers(1926, 2020), st.integers(30, 95))
def test_two_digit_years_make_one_history_that_ends_by_today(first, length):
    days = [datetime.date(year, 12, 31) for year in range(first, min(first + length, 2025))]
    assert read([day.strftime("%m/%d/%y") for day in days]) == days


def test_only_an_expiration_may_lie_ahead():
    assert read(["12/31/68"]) == [datetime.date(1968, 12, 31)]
    assert read(["12/31/68"], is_observed=False) == [datetime.date(2068, 12, 31)]


@pytest.mark.parametrize(("name", "column"), [("chain", "date"), ("bars", "timestamp")])
@pytest.mark.parametrize(("shift", "empty"), [(1, "Monday"), (-1, "Friday")])
def test_shifted_dates_are_refused_as_such(project, save, name, column, shift, empty):
    frames = Scene().frames
    frames[name][column] += datetime.timedelta(days=shift)
    with pytest.raises(Refusal, match=rf"{name}: the dates .* shifted: no row falls on a {empty}"):
        project.build(**save(**frames))


def test_daily_signals_that_lost_their_zone_are_refused_and_sundays_alone_are_not(project, save):
    scene = Scene()
    days = pd.to_datetime(scene.days)

    def build(stamps):
        signals = pd.DataFrame({"timestamp": stamps, "symbol": "A", "mine": 1.0})
        built = project.open(**save(**scene.frames, signals=signals))
        built.run(it for it in built.nodes if it["name"] == "dates_are_not_shifted")

    build(pd.date_range(days[0], periods=20, freq="W-SUN"))
    with pytest.raises(Refusal, match=r"signals: the dates .* no row falls on a Friday"):
        build(days.tz_localize("Europe/Berlin").tz_convert("UTC"))


def test_a_calendar_need_not_reach_past_the_data(project, save):
    from exchange_calendars import get_calendar

    end = get_calendar("XBOM").bound_max()
    days = get_calendar("XBOM", end - pd.Timedelta(days=90), end).sessions.date[-24:]
    chain = Scene().chain.assign(date=days.repeat(2), expiration=days[-1])
    outcomes = project.build(**save(chain=chain), calendar="XBOM", max_dte=45).outcomes()
    assert outcomes["ret_to_expiry"] == 1
    with pytest.raises(Refusal, match="XBOM is known from"):
        project.open(**save(chain=chain.assign(date=end + pd.Timedelta(days=3))), calendar="XBOM")
