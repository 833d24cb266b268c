"""From the times that files give to moments. What is no time gives None.

A moment is in UTC if the file gives it so. One that is read off a wall clock keeps that clock's
digits, which are the same in whichever zone the file is read.
"""

from datetime import UTC, date, datetime, timedelta, timezone, tzinfo

from dianji.core.words import SITTING_GAP
from dianji.transfer.chats.values import string

ON_THE_CLOCK = "wall clock"  # the name of such a moment's zone
YEARS = range(1900, 3000)
_SECONDS = [timedelta(seconds=count) for count in range(3600)]


class WallClock:
    """Reads one chat's local times, in order."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._hour: tuple[date, int] | None = None
        self._start: datetime | None = None  # of that hour, unless the clocks change in it
        self._last = datetime.min.replace(tzinfo=UTC)

    def at(self, day: date, hour: int, minute: int, second: int) -> datetime | None:
        if hour > 23 or minute > 59 or second > 59:
            return None
        if (day, hour) != self._hour:
            self._hour = (day, hour)
            first, last = self._moment(day, hour, 0, 0, 0), self._moment(day, hour, 59, 59, 1)
            self._start = first if last - first == _SECONDS[-1] else None
        if self._start:
            at = self._start + _SECONDS[minute * 60 + second]
        else:
            # In autumn an hour comes twice. It is the second time once the clock has gone back.
            at = self._moment(day, hour, minute, second, 0)
            if at < self._last:
                at = max(at, self._moment(day, hour, minute, second, 1))
        self._last = at
        return at

    def _moment(self, day: date, hour: int, minute: int, second: int, fold: int) -> datetime:
        local = datetime(
            day.year, day.month, day.day, hour, minute, second, 0, self._zone, fold=fold
        )
        return local.replace(tzinfo=timezone(local.utcoffset() or timedelta(), ON_THE_CLOCK))


class Turns:
    """Times for a dialogue whose order is certain, though a time may be missing or a bit off."""

    def __init__(self, start: datetime | None) -> None:
        self._start = start
        self._last: datetime | None = None

    def next(self, at: datetime | None) -> datetime | None:
        if at is None:
            self._last = self._last or self._start
        elif self._last is None or not self._last - SITTING_GAP < at < self._last:
            self._last = at
        return self._last


def from_epoch(value: object) -> datetime | None:
    """Seconds or milliseconds since 1970, as a number or in digits."""
    try:
        seconds = float(string(value))
    except ValueError:
        return None
    if seconds >= 1e11:
        seconds /= 1000
    return datetime.fromtimestamp(seconds, UTC) if 1e8 <= seconds < 1e10 else None


def from_iso(value: object, zoneless: WallClock | None = None) -> datetime | None:
    """A time without a zone is on that clock, or else in UTC."""
    try:
        at = datetime.fromisoformat(string(value).strip().upper())
    except ValueError:
        return None
    if at.year not in YEARS:
        return None
    if at.tzinfo:
        return at.astimezone(UTC)
    if zoneless:
        return zoneless.at(at.date(), at.hour, at.minute, at.second)
    return at.replace(tzinfo=UTC)
