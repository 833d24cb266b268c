"""From what was said of a time to when a reminder is due. `now` is in the user's zone."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta

from dianji.recall.dates import spans_ahead
from dianji.recall.dates.clocks import Clock
from dianji.reminders import schedules
from dianji.reminders.reading.pieces import When
from dianji.reminders.schedules import Schedule, Timing

_DAY = timedelta(days=1)
_HALF_A_DAY = timedelta(hours=12)
_SOON = timedelta(hours=3)
_TONIGHT = timedelta(hours=18), timedelta(hours=26)  # from the start of today
_NIGHT_ENDS = 4  # until this hour, "tomorrow morning" is the one that is about to begin
_WAKING = r"\bwake|\bget up|起床|起来|叫醒|喊醒|早起|早[饭餐]|breakfast"
_LATE = r"\b(?:bed|sleep|dinner|supper)|(?<!午)睡|晚[饭餐]|下班|洗澡"
_BED = r"\b(?:bed|sleep)\b|(?<!午)睡"
_GETTING_READY = r"\b(?:prep(?:are)?|pack|revise|study|charge)\b|准备|收拾|复习|充电"
_TOMORROW = r"tomorrow|tmrw?|明[天早日儿]"


def timings(when: When, now: datetime, about: str = "") -> list[Timing]:
    """They may lie in the past. `about` is folded, and may tell morning from evening."""
    zone = now.tzinfo or UTC
    if when.wait:
        return (
            [] if when.repetition else [schedules.at_moment(now.astimezone(UTC) + when.wait, zone)]
        )
    if not (when.has_time or when.days or when.repetition):
        return []
    usual = Clock(None, 0, when.part or "morning", True, 0, 0)
    local = now.replace(tzinfo=None)
    found = []
    for day in when.days or [None]:
        for clock in when.clocks or [usual]:
            clock = clock.within(when.part) if when.part else clock
            schedule = _schedule(when, day, clock, local, about)
            found.append(schedules.by_clock(schedule, now, zone))
    return found


def is_the_evening_before(when: When, event: When, now: datetime, task: str) -> bool:
    """In "Exam tomorrow, remind me at 10 to go to bed", the day is only the exam's."""
    if not (task and event.days and event.days[0] > now.date()):
        return False
    due = timings(when, now, task)[0].local - datetime.combine(now.date(), time())
    if not _TONIGHT[0] <= due <= _TONIGHT[1]:
        return False
    if re.search(_BED, task):
        return True
    is_evening = bool(when.part) or all(each.certain for each in when.clocks)
    is_by_day = event.part in ("dawn", "morning")
    is_by_day = is_by_day or any(each.certain and (each.hour or 0) < 12 for each in event.clocks)
    is_eve = event.days[0] == now.date() + _DAY
    return is_evening and is_eve and (is_by_day or re.search(_GETTING_READY, task) is not None)


def _schedule(when: When, day: date | None, clock: Clock, now: datetime, about: str) -> Schedule:
    if repetition := when.repetition:
        first = day or now.date()
        if repetition.day_of_month:
            first = _latest_with(repetition.day_of_month, first)
        start = next(_readings(clock, first, about))
        if not (day or repetition.days or repetition.day_of_month) and start <= now:
            start += _DAY * (repetition.repeat == "daily")
        # 每周五晚上十二点 is early on Saturday.
        shift = (start.date() - first).days
        days = tuple(sorted((each + shift) % 7 for each in repetition.days))
        return Schedule(start=start, repeat=repetition.repeat, every=repetition.every, days=days)
    start = _on_day(when, day, clock, now, about) if day else _next(clock, now, about)
    return Schedule(start=start - (when.lead or timedelta()))


def _latest_with(day: int, today: date) -> date:
    """This month's day of that number, or last month's if this one is too short."""
    first = today.replace(day=1)
    days = (schedules.months_after(first, -back) + (day - 1) * _DAY for back in (0, 1))
    return next(each for each in days if each.day == day)


def _readings(clock: Clock, day: date, about: str) -> Iterator[datetime]:
    """The likelier first."""
    if clock.certain or clock.hour is None:
        yield clock.on(day)
        return
    hour = clock.hour % 12
    early = clock._replace(hour=hour).on(day)
    is_waking, is_late = re.search(_WAKING, about), re.search(_LATE, about)
    is_early = hour >= 3 if is_waking else hour >= 7 and not is_late
    if hour == 0 and is_late and not is_waking:
        yield early + _DAY
    yield from (early, early + _HALF_A_DAY) if is_early else (early + _HALF_A_DAY, early)


def _next(clock: Clock, now: datetime, about: str) -> datetime:
    """The next such time, but in the small hours only if that is soon or is what it is about."""
    readings = [list(_readings(clock, now.date() + days * _DAY, about)) for days in (-1, 0, 1)]
    ahead = sorted(each for day in readings for each in day if each > now)
    is_told = re.search(f"{_WAKING}|{_LATE}", about)
    if ahead[0] - now <= _SOON or (ahead[0].hour >= 7 and not is_told):
        return ahead[0]
    return next(day[0] for day in readings if day[0] > now)


def _on_day(when: When, day: date, clock: Clock, now: datetime, about: str) -> datetime:
    readings = list(_readings(clock, day, about))
    earlier = readings[0] - _DAY
    if now.hour < _NIGHT_ENDS and now < earlier and earlier.date() == now.date():
        is_morning = earlier.hour < 12 and re.fullmatch(_TOMORROW, when.date_words)
        if is_morning or (clock.hour or 0) >= 24:
            return earlier
    ahead = [each for each in readings if each > now]
    if ahead[:1] == readings[:1]:
        return ahead[0]
    # Said on a Friday evening, "on Friday at noon" is a week away.
    later = spans_ahead(when.date_words, now.date(), since=now.date() + _DAY)
    if later and later[0].first > now.date():
        return next(_readings(clock, later[0].first, about))
    return (ahead or readings)[0]
