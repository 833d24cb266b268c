"""When a check-in may come. No database: the rules, given where things stand."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import islice
from random import Random
from typing import NamedTuple

from dianji.outreach.check_ins.schemas import Frequency, QuietHours
from dianji.replies.occasions import Occasion, OccasionKind

HOUR = timedelta(hours=1)
DAY = timedelta(days=1)

MOST_UNANSWERED = 3
GROWTH = 1.5  # of the gap between unanswered check-ins
# A friend would be sorry to miss the first two. The last two have no time of their own.
RANKED: tuple[OccasionKind, ...] = (
    "anniversary",
    "plan",
    "festival",
    "highlight",
    "status",
    "thread",
)
_PERSONAL, _TIMELY = RANKED[:2], RANKED[:4]
# The silence before a check-in that has no time of its own. Each unanswered one doubles it.
_SILENCE: dict[Frequency, timedelta] = {"often": 4 * HOUR, "normal": 16 * HOUR, "rare": 4 * DAY}
_BETWEEN_TIMELY = 4 * HOUR
_LONGEST_DELAY = 14 * HOUR  # that a lesser check-in may cause a personal one

_SLOT = timedelta(minutes=10)
_WAKING_DAY, _SOON = 15 * HOUR, 6 * HOUR
_PULL_OF_HABIT = 15  # how much likelier the user's busiest hour is than one they never talk in


class Chance(NamedTuple):
    """An occasion, and the time in which it is one."""

    key: str  # the same for the same occasion, and without words
    start: datetime
    end: datetime
    occasion: Occasion

    @property
    def rank(self) -> int:
        return RANKED.index(self.occasion.kind)


@dataclass(frozen=True)
class Standing:
    zone: tzinfo
    quiet: QuietHours
    frequency: Frequency
    not_before: datetime  # for the quota, the last chat, an import or a goodnight
    last_chat: datetime
    last_try: datetime | None  # also one that ended in silence or failed
    unanswered: Sequence[datetime]  # oldest first
    habits: Mapping[int, int]  # for each hour of the day, on how many days the user wrote in it


def due(standing: Standing, chances: Sequence[Chance], now: datetime) -> Chance | None:
    """The best occasion for a check-in right now, if the rules allow one."""
    ranked = sorted(chances, key=lambda each: each.rank)
    return next((each for each in ranked if _allows(standing, each, chances, now)), None)


def plan(
    standing: Standing, chances: Sequence[Chance], now: datetime, dice: Random
) -> datetime | None:
    """When to check in next, if the chance begins within a day."""
    options = [
        (slots[0], chance.rank, slots)
        for chance in chances
        if (slots := _slots(standing, chance, chances, now))
    ]
    if not options:
        return None
    *_, slots = min(options)
    busiest = max(standing.habits.values(), default=1)
    weights = [
        1 + _PULL_OF_HABIT * standing.habits.get(each.astimezone(standing.zone).hour, 0) / busiest
        for each in slots
    ]
    return dice.choices(slots, weights)[0] + dice.random() * _SLOT


def _slots(
    standing: Standing, chance: Chance, chances: Sequence[Chance], now: datetime
) -> list[datetime]:
    first = max(now, _earliest(standing, chance)).astimezone(UTC)
    if first > now + DAY:
        return []

    def allowed() -> Iterator[datetime]:
        for number in range(2 * DAY // _SLOT):
            start = first + number * _SLOT
            if all(_allows(standing, chance, chances, at) for at in (start, start + _SLOT)):
                yield start

    is_urgent = chance.occasion.kind in _PERSONAL or standing.frequency == "often"
    return list(islice(allowed(), (_SOON if is_urgent else _WAKING_DAY) // _SLOT))


def _allows(standing: Standing, chance: Chance, chances: Sequence[Chance], at: datetime) -> bool:
    return (
        standing.frequency != "off"
        and len(standing.unanswered) < MOST_UNANSWERED
        and _earliest(standing, chance) <= at < chance.end
        and not standing.quiet.hold(at.astimezone(standing.zone).time())
        and not _stands_in_the_way(standing, chance, chances, at)
    )


def _earliest(standing: Standing, chance: Chance) -> datetime:
    unanswered, is_timely = standing.unanswered, chance.occasion.kind in _TIMELY
    gap = _BETWEEN_TIMELY if is_timely else _SILENCE.get(standing.frequency, DAY)
    times = [chance.start, standing.not_before]
    if not is_timely:
        times.append(standing.last_chat + gap)
    if standing.last_try:
        times.append(standing.last_try + gap)
    if unanswered:
        times.append(unanswered[-1] + gap * 2 ** len(unanswered))
    if len(unanswered) > 1:
        times.append(unanswered[-1] + GROWTH * (unanswered[-1] - unanswered[-2]))
    return max(times)


def _stands_in_the_way(
    standing: Standing, chance: Chance, chances: Sequence[Chance], at: datetime
) -> bool:
    """Whether, left unanswered, it would cost or delay the check-in on something more personal."""
    better = [
        each
        for each in chances
        if each.rank < chance.rank and each.occasion.kind in _PERSONAL and at < each.end
    ]
    if not better:
        return False
    after = replace(standing, last_try=at, unanswered=[*standing.unanswered, at])
    return len(after.unanswered) == MOST_UNANSWERED or any(
        _earliest(after, each) > each.start + _LONGEST_DELAY for each in better
    )
