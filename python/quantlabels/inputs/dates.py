"""Dates and times, as written. What is ambiguous is settled for a whole column, never by a row."""

import calendar
import datetime
import re
import zoneinfo
from collections.abc import Collection, Mapping
from typing import NamedTuple

from quantlabels.errors import Refusal

# SAS writes 03JAN2011:00:00:00.
STAMP = re.compile(
    r"(?P<day>.*?)(?:^|[T :]\s*)(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)?"
    r"\s*(?:(?P<half>[AP])\.?M\b\.?)?\s*(?P<zone>.*)",
    re.IGNORECASE,
)
UTC = re.compile(r"Z|UTC|GMT|(UTC|GMT)?[+-]00(:?00)?( UTC)?", re.IGNORECASE)
EPOCH = re.compile(r"-\d{5,19}|\d{9,19}")
DAY = r"(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
COMPACT = re.compile(rf"({DAY})T?([01]\d|2[0-3])([0-5]\d)([0-5]\d)?")
YEAR_LAST = re.compile(r"(\d\d?)[/.-](\d\d?)[/.-](\d{4}|\d\d)")
UNAMBIGUOUS = (
    *("%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d-%b-%Y", "%d-%b-%y", "%d%b%Y", "%d%b%y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
)
MONTHS = ("%Y%m", "%Y-%m", "%Y/%m", "%Ym%m", "%b %Y", "%B %Y", "%b-%Y", "%m/%Y")
type Days = Mapping[str, datetime.date | None]
type Moments = dict[str, tuple[datetime.date | None, str | None]]


class Stamp(NamedTuple):
    day: str
    time: datetime.time | None = None
    zone: str = ""


def split_stamps(texts: Collection[str]) -> dict[str, Stamp]:
    """One column's values, each as its day's text, its time and its zone."""
    plain = {text: re.sub(r"^(-?\d+)\.\d+$", r"\1", text.strip()) for text in texts}
    plain = {text: it if len(it) > 4 else text.strip() for text, it in plain.items()}
    if all(COMPACT.fullmatch(it) for it in plain.values()):
        plain = {text: COMPACT.sub(r"\1 \2:\3:\4", it).rstrip(":") for text, it in plain.items()}
    # The unit is the coarsest that keeps the column within 130 years of 1970.
    largest = max((abs(int(it)) for it in plain.values() if EPOCH.fullmatch(it)), default=0)
    unit = next((1000**n for n in range(4) if 0 < largest < 4.1e9 * 1000**n), None)
    stamps = {}
    for text, value in plain.items():
        if unit and re.fullmatch(r"-?\d+", value) and not re.fullmatch(DAY, value):
            instant = datetime.datetime(1970, 1, 1) + datetime.timedelta(0, int(value) // unit)
            stamps[text] = Stamp(str(instant.date()), instant.time(), "UTC")
        elif (it := STAMP.fullmatch(value)) and int(it["hour"]) < 24 and int(it["minute"]) < 60:
            hour = int(it["hour"])
            hour = hour % 12 + 12 * (it["half"].upper() == "P") if it["half"] else hour
            second, fraction = min(int(it["second"] or 0), 59), f"{it['fraction'] or '':0<6.6}"
            time = datetime.time(hour, int(it["minute"]), second, int(fraction))
            stamps[text] = Stamp(it["day"].strip(" ,"), time, it["zone"])
        else:
            stamps[text] = Stamp(value)
    return stamps


def on_clock(stamps: Mapping[str, Stamp], days: Days, exchange: str) -> Moments:
    """Each value's date and time: as written, or on the exchange's clock if they are UTC."""
    zoned = [it for it in stamps.values() if it.zone]
    are_instants = all(UTC.fullmatch(it.zone) for it in zoned) and any(
        it.time != datetime.time() for it in zoned
    )
    moments = {}
    for text, stamp in stamps.items():
        day, time = days[stamp.day], stamp.time
        if are_instants and stamp.zone and day and time:
            local = datetime.datetime.combine(day, time, datetime.UTC)
            local = local.astimezone(zoneinfo.ZoneInfo(exchange))
            day, time = local.date(), local.time()
        moments[text] = day, time.isoformat("minutes") if time else None
    return moments


def stray_midnights(texts: Collection[str], exchange: str) -> list[str]:
    """Values at midnight UTC, where no other is at that time on the exchange's clock."""
    stamps = {text: it for text, it in split_stamps(texts).items() if UTC.fullmatch(it.zone)}
    days = parse_days(
        {it.day for it in stamps.values()}, "mdy", allows_months=False, is_observed=False
    )
    times = {text: time for text, (_, time) in on_clock(stamps, days, exchange).items()}
    midnights = {text for text, it in stamps.items() if it.time == datetime.time()}
    others = {time for text, time in times.items() if text not in midnights}
    return sorted(midnights) if others and not others & {times[it] for it in midnights} else []


def day_order(texts: Collection[str], declared: str | None, preset: str | None) -> str | None:
    """Day and month are told apart by a var, by evidence or by the vendor: never by a guess."""
    matches = [match for text in sorted(texts) if (match := YEAR_LAST.fullmatch(text))]
    evidence = {
        order: match[0]
        for match in matches
        for order, day in (("dmy", match[1]), ("mdy", match[2]))
        if int(day) > 12
    }
    if not declared and not preset and _looks_year_first(matches):
        raise Refusal(
            f"dates such as {matches[0][0]} may start with the year. "
            "Set date_order: ymd, dmy or mdy."
        )
    if len(evidence) > 1 and not declared:
        raise Refusal(
            f"dates are written both day first ({evidence['dmy']}) and month first "
            f"({evidence['mdy']}). Save them one way; date_order applies to every file."
        )
    order = declared or next(iter(evidence), preset)
    if matches and not order:
        raise Refusal(
            f"day and month are ambiguous in dates such as {matches[0][0]}. "
            "Set date_order: mdy or date_order: dmy."
        )
    return order


def refuse_half_swapped(texts: Collection[str]) -> None:
    """A spreadsheet set to the other order turns 1/3/2011 into a wrong date, and leaves 1/13/2011
    as text. The two kinds of cell then divide the same year by whether a part is above 12."""
    cells = sorted(it for it in texts if re.fullmatch(r"\d{4}-\d\d-\d\d", it))
    left = [match for text in sorted(texts) if (match := YEAR_LAST.fullmatch(text))]
    if (
        len({it[5:7] for it in cells}) > 2
        and all(int(it[8:]) <= 12 for it in cells)
        and all(max(int(it[1]), int(it[2])) > 12 for it in left)
        and {it[2:4] for it in cells} & {it[3][-2:] for it in left}
    ):
        raise Refusal(
            f"some dates are text ({left[0][0]}), and the rest have no day above 12 ({cells[0]}). "
            "A spreadsheet has probably swapped their day and month. Give the original file."
        )


def _looks_year_first(matches: list[re.Match[str]]) -> bool:
    """The last part could be a day, and takes more values than the first."""
    lasts, firsts = ({it[part] for it in matches} for part in (3, 1))
    could_be = all(len(it[1]) == 2 and int(it[2]) <= 12 and 1 <= int(it[3]) <= 31 for it in matches)
    spans = [max(map(int, it), default=0) - min(map(int, it), default=0) for it in (lasts, firsts)]
    return could_be and spans[0] > spans[1] and "01" not in firsts


def parse_days(
    texts: Collection[str], order: str | None, *, allows_months: bool, is_observed: bool
) -> Days:
    """Each text's date, or None where it is not one."""
    days = {text: _parse(text, order, allows_months) for text in texts}
    short = {text: day for text, day in days.items() if day and str(day.year) not in text}
    return days | _in_the_past(short) if is_observed and short else days


def _in_the_past(days: Mapping[str, datetime.date]) -> dict[str, datetime.date]:
    """Two-digit years take the centuries that make the shortest history, and end it by today."""
    latest = datetime.date.today() + datetime.timedelta(days=31)  # a month is stamped by its end

    def ending_by(year: int) -> dict[str, datetime.date]:
        years = {text: year - (year - day.year) % 100 for text, day in days.items()}
        # 2000 is a leap year, and 1900 is not.
        return {
            text: day.replace(years[text], day=1) + datetime.timedelta(day.day - 1)
            for text, day in days.items()
        }

    readings = (ending_by(year) for year in range(latest.year, latest.year - 100, -1))
    possible = (it for it in readings if max(it.values()) <= latest)
    return min(possible, key=lambda it: max(it.values()).year - min(it.values()).year)


def _parse(text: str, order: str | None, allows_months: bool) -> datetime.date | None:
    if match := YEAR_LAST.fullmatch(text):
        if order == "ymd":
            return _first_fit("/".join(match.groups()), ("%y/%m/%d",))
        start = "%d/%m/" if order == "dmy" else "%m/%d/"
        return _first_fit("/".join(match.groups()), (f"{start}%Y", f"{start}%y"))
    if re.fullmatch(r"\d{8}", text):
        return _first_fit(text, ("%Y%m%d",))
    if allows_months and len(text) > 5 and (first := _first_fit(text, MONTHS)):
        return first.replace(day=calendar.monthrange(first.year, first.month)[1])
    return _first_fit(text, UNAMBIGUOUS)


def _first_fit(text: str, formats: tuple[str, ...]) -> datetime.date | None:
    for form in formats:
        try:
            return datetime.datetime.strptime(text, form).date()
        except ValueError:
            continue
    return None
