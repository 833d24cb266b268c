"""Calendar arithmetic on runs of days. An impossible date raises `ValueError`."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from enum import Enum, auto
from typing import Literal, NamedTuple

YEARS = range(1900, 2101)

Unit = Literal["day", "week", "month", "year"]
Part = Literal["early", "mid", "late"]
Amount = tuple[float, float]  # at least, at most

COUPLE: Amount = (1.5, 3.5)
FEW: Amount = (2, 6)

_LENGTH: dict[Unit, float] = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}


class Days(NamedTuple):
    first: date
    last: date


Yearly = Callable[[int], Days]


class Lean(Enum):
    BACK = auto()
    NEAREST = auto()
    FORWARD = auto()


class Now(NamedTuple):
    """Explicit phrases count from `today`; ambiguous ones are settled from `pivot`."""

    today: date
    pivot: date
    lean: Lean
    # The words before have shown that a date comes next, so "may" is no verb.
    expected: bool = False

    def pick(self, nth: Callable[[int], Days], reach: int = 1) -> Days:
        """Choose among the occurrences from `nth(-reach)` to `nth(reach)`."""
        found = []
        for offset in range(-reach, reach + 1):
            with suppress(ValueError):  # not every month has a 31st
                found.append(nth(offset))
        pivot = self.pivot
        if self.lean is Lean.BACK:
            return max(each for each in found if each.first <= pivot)
        if self.lean is Lean.FORWARD:
            return min(each for each in found if each.last >= pivot)
        return min(found, key=lambda each: max(each.first - pivot, pivot - each.last))

    def pick_year(self, yearly: Yearly, reach: int = 2) -> Days:
        return self.pick(lambda offset: yearly(self.pivot.year + offset), reach)

    def pick_date(self, number: int, day: int) -> Days:
        reach = 4 if (number, day) == (2, 29) else 1
        return self.pick_year(lambda each: run(date(each, number, day)), reach)

    def pick_day_of_month(self, day: int) -> Days:
        return self.pick(lambda n: day_of(shifted(self.pivot, "month", n), day), 2)

    def pick_weekday(self, number: int) -> Days:
        return self.pick(lambda n: weekday(self.pivot, number, n))

    def pick_weekend(self) -> Days:
        return self.pick(lambda n: weekend(self.pivot, n))


def plus(day: date, count: float) -> date:
    return day + timedelta(round(count))


def run(first: date, length: int = 1) -> Days:
    return Days(first, plus(first, length - 1))


def year(number: int) -> Days:
    return Days(date(number, 1, 1), date(number, 12, 31))


def month(in_year: int, number: int) -> Days:
    """Months beyond 1 to 12 spill into the years on either side."""
    in_year, index = divmod(in_year * 12 + number - 1, 12)
    return run(date(in_year, index + 1, 1), monthrange(in_year, index + 1)[1])


def season(first_month: int, in_year: int) -> Days:
    """A winter belongs to the year in which it begins."""
    return Days(month(in_year, first_month).first, month(in_year, first_month + 2).last)


def season_year(today: date, first_month: int) -> int:
    """In January "this winter" began last year."""
    return today.year - (first_month == 12 and today.month <= 2)


def weekday(day: date, number: int, weeks_on: int = 0) -> Days:
    return run(plus(day, 7 * weeks_on + number - day.weekday()))


def weekend(day: date, weeks_on: int = 0) -> Days:
    return run(weekday(day, 5, weeks_on).first, 2)


def day_of(whole: Days, day: int) -> Days:
    return run(whole.first.replace(day=day))


def shifted(day: date, unit: Unit, offset: int) -> Days:
    """The whole calendar unit that lies `offset` units from the one holding `day`."""
    if unit == "day":
        return run(plus(day, offset))
    if unit == "week":
        return run(weekday(day, 0, offset).first, 7)
    return month(day.year, day.month + offset) if unit == "month" else year(day.year + offset)


def part(whole: Days, which: Part) -> Days:
    """A month is cut at the 10th and the 20th. A year's ends are its outer quarters."""
    length = (whole.last - whole.first).days + 1
    if length >= 365:
        first, last = {"early": (1, 3), "mid": (5, 8), "late": (10, 12)}[which]
        return Days(month(whole.first.year, first).first, month(whole.first.year, last).last)
    third = 10 if 28 <= length <= 31 else length // 3
    if not third:
        return whole
    if which == "late":
        return Days(plus(whole.first, 2 * third), whole.last)
    return run(plus(whole.first, third if which == "mid" else 0), third)


def away(day: date, amount: Amount, unit: Unit, sign: int) -> Days:
    """So many units before (-1) or after (1). "Two weeks ago" is seldom exactly 14 days."""
    low, high = amount
    slack = 0.0
    if low == high and unit != "day":
        slack = (_LENGTH[unit] - 1) / (2 if low % 1 == 0 else 8)
    near, far = max(low * _LENGTH[unit] - slack, 0), high * _LENGTH[unit] + slack
    return Days(*sorted((plus(day, sign * near), plus(day, sign * far))))


def within(day: date, amount: Amount, unit: Unit, sign: int) -> Days:
    """From `day` back (-1) or on (1) through so many units."""
    return Days(*sorted((day, plus(day, sign * amount[1] * _LENGTH[unit]))))
