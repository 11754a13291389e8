"""By which close a value was known. One that came after a close must not count for it."""

import datetime
import re
import zoneinfo
from collections.abc import Mapping

from quantlabels.errors import Refusal
from quantlabels.inputs import exchange
from quantlabels.inputs.dates import UTC, Days, Moments, Stamp

MIDNIGHT, END_OF_DAY = datetime.time(), datetime.time(23, 59)
ONE_DAY = datetime.timedelta(days=1)
OFFSET = re.compile(r"(?:UTC|GMT)?([+-])([01]?\d):?([0-5]\d)?(\W.*)?", re.IGNORECASE)


def known_by(stamps: Mapping[str, Stamp], days: Days, calendar: str) -> Moments:
    """Each value's date, and a text that sorts by when it was known. A plain date is known by
    its own close, and a time by the next close."""
    plain = {text: (day, f"{day}T24") for text, day in days.items()}
    moments: Moments = {text: plain[it.day] for text, it in stamps.items()}
    if not any(it.time and MIDNIGHT < it.time < END_OF_DAY for it in stamps.values()):
        return moments
    local = zoneinfo.ZoneInfo(exchange.timezone(calendar))
    zones = {text: _zone(text, local) for text in {it.zone for it in stamps.values()}}
    instants = {
        text: datetime.datetime.combine(day, it.time, zones[it.zone]).astimezone(local)
        for text, it in stamps.items()
        if (day := days[it.day]) and it.time
    }
    sessions = exchange.next_closes(calendar, [*instants.values()])
    for (text, instant), session in zip(instants.items(), sessions, strict=True):
        if stamps[text].time == MIDNIGHT:
            day = moments[text][0]
        elif instant.time() == MIDNIGHT:
            day = instant.date()
        else:
            # The first date that counts for that close, so that a weekend's values stay later.
            day = min(session, max(instant.date() + ONE_DAY, session.replace(day=1)))
        moments[text] = day, instant.isoformat()
    return moments


def _zone(text: str, local: zoneinfo.ZoneInfo) -> datetime.tzinfo:
    """An abbreviation is taken only if it is the exchange's own: CST is Chicago and Shanghai."""
    own = {local.tzname(datetime.datetime(2024, month, 1)) or "" for month in (1, 7)}
    if not text or text.upper() in own | {re.sub(r"^(\w)[SD]T$", r"\1T", it) for it in own}:
        return local
    if UTC.fullmatch(text):
        return datetime.UTC
    if offset := OFFSET.fullmatch(text):
        size = datetime.timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return datetime.timezone(-size if offset[1] == "-" else size)
    if text not in zoneinfo.available_timezones():
        raise Refusal(
            f"signals: known_at has the time zone {text:.40}, which is not known. Write it in UTC, "
            "with an offset such as -08:00, or with a name such as America/Chicago."
        )
    return zoneinfo.ZoneInfo(text)
