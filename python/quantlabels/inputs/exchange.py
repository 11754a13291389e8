"""The exchange's sessions, from exchange_calendars."""

import datetime
from collections.abc import Collection
from functools import cache

import exchange_calendars
import pandas as pd
from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal, did_you_mean
from quantlabels.sql import create_table

# Past the longest contract that can be selected and the longest exit that can be declared.
HORIZON = datetime.timedelta(days=420)
SESSIONS_A_YEAR = 252
LATEST = pd.Timestamp("2200-12-31")


def timezone(calendar: str) -> str:
    return str(_recent(calendar).tz)


def sessions_a_week(calendar: str) -> int:
    return int(_recent(calendar).weekmask.count("1"))


def sessions_a_year(calendar: str) -> int:
    """The number by which a daily figure is annualised."""
    return 365 if sessions_a_week(calendar) == 7 else SESSIONS_A_YEAR


def closures(calendar: str) -> dict[datetime.date, datetime.date]:
    """Each closure that no rule foretold, and the weekday before it."""
    days = pd.to_datetime(_recent(calendar).adhoc_holidays, utc=True).date
    return {it: (it - pd.offsets.BDay()).date() for it in days}


def half_days(calendar: str, days: Collection[datetime.date]) -> list[datetime.date]:
    """Those of the days on which the exchange closed early."""
    if not days:
        return []
    known = _calendar(calendar, min(days), max(days))
    return sorted({*known.early_closes.date} & {*days})


def next_closes(calendar: str, instants: list[datetime.datetime]) -> list[datetime.date]:
    """For each instant, the first session that closes then or later."""
    if not instants:
        return []
    first, last = min(instants).date(), max(instants).date()
    closes = _calendar(calendar, first, last).closes
    days = [*closes.index.date, last + datetime.timedelta(days=1)]  # the calendar may end first
    return [days[it] for it in closes.searchsorted(pd.to_datetime(instants, utc=True))]


def create_sessions(
    database: DuckDBPyConnection, calendar: str, first: datetime.date, last: datetime.date
) -> int:
    """Returns the most days in a row on which the exchange was closed."""
    known = _calendar(calendar, first, last)
    # Some holidays are announced only a year ahead. No value ends there: it is past the data.
    latest = known.bound_max() or LATEST
    days = known.sessions.append(pd.bdate_range(latest + pd.Timedelta(days=1), _end(last)))
    create_table(database, "input.sessions", {"timestamp": days.date})
    return int(days.diff().max().days) - 1


def _calendar(
    calendar: str, first: datetime.date, last: datetime.date
) -> exchange_calendars.ExchangeCalendar:
    """In whole years, so that one day of quotes more or less seldom changes it."""
    exchange = _recent(calendar)
    earliest = exchange.bound_min() or pd.Timestamp("1900-01-01")
    latest = exchange.bound_max() or LATEST
    if first < earliest.date() or last > latest.date():
        raise Refusal(
            f"calendar: {calendar} is known from {earliest.date()} to {latest.date()}, but the "
            f"input runs from {first} to {last}. Check the date columns, set start_date and "
            "end_date, or upgrade exchange-calendars."
        )
    start = pd.Timestamp((first - datetime.timedelta(days=14)).year, 1, 1)
    return exchange_calendars.get_calendar(calendar, max(start, earliest), min(_end(last), latest))


def _end(last: datetime.date) -> pd.Timestamp:
    return pd.Timestamp((last + HORIZON).year, 12, 31)


@cache
def _recent(calendar: str) -> exchange_calendars.ExchangeCalendar:
    names = exchange_calendars.get_calendar_names()
    if calendar not in names:
        raise Refusal(f"calendar: {calendar} is not known. {did_you_mean(calendar, names):.400}")
    return exchange_calendars.get_calendar(calendar, start="2024-01-01", end="2024-02-01")
