"""When a reminder is due. Times on the wall clock have no zone, and moments are in UTC."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta, tzinfo
from itertools import count
from typing import Literal

from pydantic import BaseModel, ConfigDict

Repeat = Literal["once", "daily", "weekly", "monthly", "yearly"]
WEEKDAYS = (0, 1, 2, 3, 4)


class Schedule(BaseModel):
    """`start` gives the time of day, the day of the month, and where `every` counts from."""

    model_config = ConfigDict(frozen=True)

    start: datetime
    repeat: Repeat = "once"
    every: int = 1
    days: tuple[int, ...] = ()  # of a weekly one, from Monday as 0; by default that of `start`

    def times(self, since: date) -> Iterator[datetime]:
        """In order, leaving out most of those before `since`."""
        first = self.start.date()
        if self.repeat == "once":
            days: Iterator[date] = iter([first])
        elif self.repeat in ("daily", "weekly"):
            days = self._by_days(first, since)
        else:
            days = self._by_months(first, since)
        return (datetime.combine(day, self.start.time()) for day in days if day >= first)

    def _by_days(self, first: date, since: date) -> Iterator[date]:
        step, offsets = self.every, [0]
        if self.repeat == "weekly" and self.days:
            first, offsets = first - timedelta(first.weekday()), sorted(self.days)
        step *= 7 if self.repeat == "weekly" else 1
        for turn in count(max((since - first).days // step, 0)):
            yield from (first + timedelta(turn * step + offset) for offset in offsets)

    def _by_months(self, first: date, since: date) -> Iterator[date]:
        step = self.every * (12 if self.repeat == "yearly" else 1)
        passed = (since.year - first.year) * 12 + since.month - first.month
        return (months_after(first, turn * step) for turn in count(max(passed // step, 0)))


class Timing(BaseModel):
    """A schedule, and how far it has got."""

    model_config = ConfigDict(frozen=True)

    schedule: Schedule
    local: datetime  # its next time, or its last if it is over
    at: datetime  # the same as a moment
    is_moment: bool = False  # as "in an hour" is: no change of zone moves it
    is_over: bool = False
    snoozed_until: datetime | None = None

    @property
    def due_at(self) -> datetime | None:
        return self.snoozed_until or (None if self.is_over else self.at)

    def after_delivery(self, now: datetime, zone: tzinfo) -> "Timing":
        """However many times were missed, it goes on from now."""
        awake = self.model_copy(update={"snoozed_until": None})
        if self.schedule.repeat == "once":
            return awake.model_copy(update={"is_over": True})
        if self.at > now:
            return awake
        return _next(self.schedule, now, zone, after=self.local)

    def in_zone(self, zone: tzinfo, now: datetime) -> "Timing":
        """It follows the clock. A time that has passed there keeps its moment, and is not lost."""
        at = moment(self.local, zone)
        stays = self.is_moment or self.is_over or min(at, self.at) <= now
        return self if stays else self.model_copy(update={"at": at})


def by_clock(schedule: Schedule, now: datetime, zone: tzinfo) -> Timing:
    """One that does not repeat may lie in the past."""
    if schedule.repeat == "once":
        return Timing(schedule=schedule, local=schedule.start, at=moment(schedule.start, zone))
    return _next(schedule, now, zone)


def at_moment(at: datetime, zone: tzinfo) -> Timing:
    local = wall(at, zone)
    return Timing(
        schedule=Schedule(start=local), local=local, at=at.astimezone(UTC), is_moment=True
    )


def moment(local: datetime, zone: tzinfo) -> datetime:
    """An hour that is repeated counts the first time; 2:30 in one that is skipped is 3:30."""
    return local.replace(tzinfo=zone, fold=0).astimezone(UTC)


def wall(at: datetime, zone: tzinfo) -> datetime:
    return at.astimezone(zone).replace(tzinfo=None, fold=0)


def months_after(day: date, months: int) -> date:
    """The same day of that month, or its last."""
    year, index = divmod(day.year * 12 + day.month - 1 + months, 12)
    return date(year, index + 1, min(day.day, monthrange(year, index + 1)[1]))


def _next(schedule: Schedule, now: datetime, zone: tzinfo, after: datetime | None = None) -> Timing:
    times = schedule.times(wall(now, zone).date() - timedelta(days=1))
    local = next(t for t in times if moment(t, zone) > now and (after is None or t > after))
    return Timing(schedule=schedule, local=local, at=moment(local, zone))
