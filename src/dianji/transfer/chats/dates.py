"""Dates in digits, whose order of day, month and year is decided once for a file."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from itertools import groupby, islice, pairwise

from dianji.transfer.chats.clocks import YEARS
from dianji.transfer.chats.reading import DayOrMonth

DATE = r"\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}[日.]?"

Order = tuple[int, int, int]  # the places of year, month and day
_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST = (0, 1, 2), (2, 1, 0), (2, 0, 1)
_DAYS_JUDGED = 100
_NUMBER = re.compile(r"\d+")


class Dates:
    def __init__(self, all_written: Callable[[], Iterable[str]], day_first: bool | None) -> None:
        self._all_written = all_written
        self._day_first = day_first
        self._order: Order | None = None
        self._last: tuple[str, date | None] = ("", None)

    def read(self, written: str) -> date | None:
        if written != self._last[0]:
            order = _YEAR_FIRST if _starts_with_a_year(written) else self._decided()
            self._last = (written, _date(written, order))
        return self._last[1]

    def _decided(self) -> Order:
        if self._order is None:
            days = (day for day, _ in groupby(self._all_written()) if not _starts_with_a_year(day))
            self._order = _order_of(list(islice(days, _DAYS_JUDGED)), self._day_first)
        return self._order


def _order_of(days: list[str], day_first: bool | None) -> Order:
    by_day, by_month = _faults(days, _DAY_FIRST), _faults(days, _MONTH_FIRST)
    best = _DAY_FIRST if by_day <= by_month else _MONTH_FIRST
    if _has_short_years_first(days, best):
        return _YEAR_FIRST
    # An impossible date rules an order out. Else it must be the only one that runs forward.
    if by_day[0] != by_month[0] or bool(by_day[1]) != bool(by_month[1]):
        return best
    if day_first is not None:
        return _DAY_FIRST if day_first else _MONTH_FIRST
    for written in days:
        one, other = _date(written, _DAY_FIRST), _date(written, _MONTH_FIRST)
        if one and other and one != other:
            raise DayOrMonth(written, one, other)
    return best


def _faults(days: list[str], order: Order) -> tuple[int, int]:
    """How many dates are impossible in this order, and how many go back in time."""
    dates = _possible(days, order)
    return len(days) - len(dates), sum(later < earlier for earlier, later in pairwise(dates))


def _has_short_years_first(days: list[str], rival: Order) -> bool:
    """24/1/13, 24/1/14, 24/1/15 are three days in a row, not one day in three years."""
    dates, others = _possible(days, _YEAR_FIRST), _possible(days, rival)
    if len(dates) < max(2, len(days)) or min(dates).year < 2009:
        return False
    if (faults := _faults(days, _YEAR_FIRST)) != (rivals := _faults(days, rival)):
        return faults[1] == 0 or faults[1] * 4 < sum(rivals)
    return len(days) > 2 and (max(dates) - min(dates)) * 12 < max(others) - min(others)


def _possible(days: list[str], order: Order) -> list[date]:
    return [day for written in days if (day := _date(written, order))]


def _starts_with_a_year(written: str) -> bool:
    return written[:3].isdigit() or "年" in written


def _date(written: str, order: Order) -> date | None:
    numbers = _NUMBER.findall(written)
    year, month, day = (int(numbers[place]) for place in order)
    year += 2000 if year < 100 else 0
    try:
        return date(year, month, day) if year in YEARS else None
    except ValueError:
        return None
