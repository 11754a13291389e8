"""The exchange's sessions, from exchange_calendars."""

import datetime
from functools import cache

import exchange_calendars
import pandas as pd
from duckdb import DuckDBPyConnection

from quantlabels.errors import Refusal, did_you_mean
from quantlabels.sql import create_table

# Past the longest contract that can be selected and the longest exit that can be declared.
HORIZON = datetime.timedelta(days=420)


def timezone(calendar: str) -> str:
    return str(_recent(calendar).tz)


def sessions_a_week(calendar: str) -> int:
    return int(_recent(calendar).weekmask.count("1"))


def closures(calendar: str) -> dict[datetime.date, datetime.date]:
    """Each closure that no rule foretold, and the weekday before it."""
    days = pd.to_datetime(_recent(calendar).adhoc_holidays, utc=True).date
    return {it: (it - pd.offsets.BDay()).date() for it in days}


def create_sessions(
    database: DuckDBPyConnection, calendar: str, first: datetime.date, last: datetime.date
) -> int:
    """Returns the most days in a row on which the exchange was closed."""
    exchange = _recent(calendar)
    earliest = exchange.bound_min() or pd.Timestamp("1900-01-01")
    latest = exchange.bound_max() or pd.Timestamp("2200-12-31")
    if first < earliest.date() or last > latest.date():
        raise Refusal(
            f"calendar: {calendar} is known from {earliest.date()} to {latest.date()}, but the "
            f"input runs from {first} to {last}. Check the date columns, set start_date and "
            "end_date, or upgrade exchange-calendars."
        )
    start, end = pd.Timestamp(first) - pd.Timedelta(days=14), pd.Timestamp(last) + HORIZON
    # In whole years, so that one day of quotes more or less seldom changes the calendar.
    start, end = start.replace(month=1, day=1), end.replace(month=12, day=31)
    known = exchange_calendars.get_calendar(calendar, max(start, earliest), min(end, latest))
    # Some holidays are announced only a year ahead. No value ends there: it is past the data.
    days = known.sessions.append(pd.bdate_range(latest + pd.Timedelta(days=1), end))
    create_table(database, "input.sessions", {"timestamp": days.date})
    return int(days.diff().max().days) - 1


@cache
def _recent(calendar: str) -> exchange_calendars.ExchangeCalendar:
    names = exchange_calendars.get_calendar_names()
    if calendar not in names:
        raise Refusal(f"calendar: {calendar} is not known. {did_you_mean(calendar, names):.400}")
    return exchange_calendars.get_calendar(calendar, start="2024-01-01", end="2024-02-01")
