"""Times in a claim: read from a phrase, and written so that they read back the same."""

import re
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from dianji.memory.claims import Certainty
from dianji.memory.reading.spelling import tidy
from dianji.recall.dates import days, spans

# What may stand beside a date without changing its days.
_BEFORE = r"(?:on|in|at|from|during|around|about|circa|earlier|~|大约|大概|约|在|于|从)? ?(?:the )?"
_AFTER = (
    r",? ?(?:(?:in the |at )?(?:morning|afternoon|evening|night)"
    r"|[早晚]上|[上中下]午|傍晚|凌晨|夜里|[上晨])?"
    r" ?(?:(?:at )?\d\d?(?::\d\d)? ?(?:[ap]m|点半?)?)?(?:左右|前后|的时候|时|份)?"
)
_MOST_DAYS: tuple[tuple[int, Certainty], ...] = ((1, "day"), (10, "week"), (45, "month"))


class Period(NamedTuple):
    start: datetime
    end: datetime  # the first moment after it
    certainty: Certainty


def read(phrase: str, said_at: datetime, *, looking_back: bool = True) -> Period | None:
    """The period that the whole of a phrase names."""
    text, zone = tidy(phrase[:100]).rstrip(".。"), said_at.tzinfo
    try:
        if re.fullmatch(r"\d{4}-\d\d-\d\d[t ]\d\d:\d\d[\d:.+z-]*", text):
            moment = datetime.fromisoformat(text.upper())
            return _minute(moment if moment.tzinfo else moment.replace(tzinfo=zone))
        found = _numbered(text) or _worded(text, said_at.date(), looking_back)
    except (ValueError, OverflowError):
        return None
    return of_days(*found, zone) if found else None


def of_days(first: date, last: date, zone: tzinfo | None) -> Period:
    length = (last - first).days + 1
    certainty = next((name for most, name in _MOST_DAYS if length <= most), None) or "year"
    return Period(_midnight(first, zone), _midnight(last + timedelta(1), zone), certainty)


def write_period(start: datetime, end: datetime, zone: tzinfo) -> str | None:
    """A year, a month, a day, a minute or a run of days, if the period is just that."""
    local = start.astimezone(zone)
    units = (f"{local:%Y}", f"{local:%Y-%m}", f"{local:%Y-%m-%d}", write_moment(start, zone))
    for text in (*units, f"{local:%Y-%m-%d} to {write_end(end, zone)}"):
        if (found := read(text, local)) and same(found.start, start) and same(found.end, end):
            return text
    return None


def write_start(start: datetime, zone: tzinfo) -> str:
    local = start.astimezone(zone)
    return (
        f"{local:%Y-%m-%d}"
        if same(_midnight(local.date(), zone), start)
        else write_moment(start, zone)
    )


def write_end(end: datetime, zone: tzinfo) -> str:
    """The last day before `end`, since "until" includes the day that it names."""
    day = end.astimezone(zone).date()
    return str(day - timedelta(1)) if same(_midnight(day, zone), end) else write_moment(end, zone)


def write_moment(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone)
    # Without its offset, an hour that the clocks repeat would be read as the first of the two.
    return (
        local.isoformat()
        if local.fold or local.second or local.microsecond
        else f"{local:%Y-%m-%d %H:%M}"
    )


def same(one: datetime, other: datetime) -> bool:
    return one.astimezone(UTC) == other.astimezone(UTC)


def _midnight(day: date, zone: tzinfo | None) -> datetime:
    return datetime.combine(day, time(), zone)


def _minute(start: datetime) -> Period | None:
    end = (start.astimezone(UTC) + timedelta(minutes=1)).astimezone(start.tzinfo)
    return Period(start, end, "exact") if start.year in days.YEARS else None


def _numbered(text: str) -> days.Days | None:
    found = re.fullmatch(
        rf"{_BEFORE}(\d{{4}})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?(?:-(?:xx|\?\?))*", text
    )
    if not found or int(found[1]) not in days.YEARS:
        return None
    year, month, day = (int(part or 1) for part in found.groups())
    first = date(year, month, day)
    return days.run(first) if found[3] else days.month(year, month) if found[2] else days.year(year)


def _worded(text: str, today: date, looking_back: bool) -> days.Days | None:
    if text in ("now", "just now", "earlier", "现在", "刚才", "刚刚"):
        return days.run(today)
    # A month's name alone is a date only after a word that announces one.
    for phrase in (text, f"in {text}"):
        found = spans(phrase, today, looking_back=looking_back)
        if len(found) == 1:
            first, last, start, end = found[0]
            if re.fullmatch(_BEFORE, phrase[:start]) and re.fullmatch(_AFTER, phrase[end:]):
                return days.Days(first, last)
    return None
