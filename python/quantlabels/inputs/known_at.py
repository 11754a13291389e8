"""By which close a value was known. One that came after a close must not count for it."""

import datetime
import re
import zoneinfo
from collections.abc import Mapping

from quantlabels.inputs import exchange
from quantlabels.inputs.dates import UTC, Days, Moments, Stamp

MIDNIGHT, END_OF_DAY = datetime.time(), datetime.time(23, 59)
OFFSET = re.compile(r"([+-][01]\d):?([0-5]\d)?$")


def known_by(stamps: Mapping[str, Stamp], days: Days, calendar: str) -> Moments:
    """Each value's date, and a text that sorts by when it was known. A plain date is known by
    its own close, and a time by the next close."""
    moments: Moments = {text: (days[it.day], f"{days[it.day]}T24") for text, it in stamps.items()}
    if {it.time for it in stamps.values()} <= {None, MIDNIGHT, END_OF_DAY}:
        return moments
    local = zoneinfo.ZoneInfo(exchange.timezone(calendar))
    instants = {
        text: datetime.datetime.combine(day, it.time, _zone(it.zone) or local).astimezone(local)
        for text, it in stamps.items()
        if (day := days[it.day]) and it.time and it.time != MIDNIGHT
    }
    sessions = exchange.next_closes(calendar, [*instants.values()])
    return moments | {
        text: (session, it.isoformat())
        for (text, it), session in zip(instants.items(), sessions, strict=True)
    }


def _zone(text: str) -> datetime.tzinfo | None:
    if offset := OFFSET.search(text):
        return datetime.datetime.strptime(offset[1] + (offset[2] or "00"), "%z").tzinfo
    return datetime.UTC if UTC.fullmatch(text) else None
