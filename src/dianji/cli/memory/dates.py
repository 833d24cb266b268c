"""Dates as they are typed: a year, a month, a day or a moment, in the account's zone."""

import re
from datetime import datetime, timedelta, tzinfo
from typing import NamedTuple

from dianji.core.errors import Invalid

_CERTAINTIES = ("year", "month", "day")


class Period(NamedTuple):
    """Its times are as the API takes them, and all None when nothing was typed."""

    start: str | None = None
    end: str | None = None  # the first moment after it
    last: str | None = None  # the last moment in it
    certainty: str | None = None


def read(typed: str | None, zone: tzinfo) -> Period:
    if typed is None:
        return Period()
    try:
        if re.fullmatch(r"\d{4}(-\d\d?){0,2}", typed):
            return _days([int(part) for part in typed.split("-")], zone)
        if ":" in typed:
            at = datetime.fromisoformat(typed)
            moment = at.replace(tzinfo=at.tzinfo or zone).isoformat()
            return Period(moment, None, moment, "exact")
    except (ValueError, OverflowError):
        pass
    forms = "2024-05-01, 2024-05, 2024 or 2024-05-01T20:30"
    raise Invalid("invalid", f"{typed} is not a date. Write it as {forms}.")


def _days(parts: list[int], zone: tzinfo) -> Period:
    year, month, day = [*parts, 1, 1][:3]
    start = datetime(year, month, day, tzinfo=zone)
    end = start + timedelta((366, 31, 1)[len(parts) - 1])
    if len(parts) < 3:
        end = end.replace(day=1)
    last = end - timedelta(microseconds=1)
    certainty = _CERTAINTIES[len(parts) - 1]
    return Period(start.isoformat(), end.isoformat(), last.isoformat(), certainty)
