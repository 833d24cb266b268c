"""Runs the rules over a text. The longest match wins, and two dates may join into a range."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dianji.recall.dates import chinese, english, english_relative
from dianji.recall.dates.days import YEARS, Days, Lean, Now, plus
from dianji.recall.dates.rules import Changer, Match, Reader

_MOST_PREFIXES = 2
_GROUP_NAME = re.compile(r"\(\?P<\w+>")
_THROUGH = re.compile(r" (?:to|through|until|till) | ?(?:[-–—~至]|(?:一直)?到) ?")
_AND = re.compile(" and ")


class _Grammar(NamedTuple):
    finder: re.Pattern[str]
    rules: list[tuple[re.Pattern[str], Reader]]
    spaced: int  # how many of the rules, the first, are English
    prefixes: list[tuple[re.Pattern[str], Changer]]


class _Phrase(NamedTuple):
    # None for words that only look like a date. They are still passed over whole, so that
    # "February 30" does not leave "February" behind.
    days: Days | None
    end: int


def scan(text: str, now: Now) -> Iterator[tuple[Days, int, int]]:
    """The days, start and end of each date phrase, in order."""
    grammar = _grammar(with_chinese=not text.isascii())
    position = 0
    while found := grammar.finder.search(text, position):
        start = found.start()
        days, end = _read(grammar, text, start, now)
        if days:
            days, end = _range(grammar, text, start, end, days, now)
        if days:
            yield days, start, end
        position = max(end, start + 1)


@cache
def _grammar(*, with_chinese: bool) -> _Grammar:
    # With `re.ASCII`, `\b` also falls between a Chinese character and a letter or digit.
    spaced = [(rf"(?:{rule})\b", read) for rule, read in (*english.RULES, *english_relative.RULES)]
    prefixes, unspaced = english_relative.PREFIXES, chinese.RULES if with_chinese else ()
    starts = "|".join([rule for rule, _ in spaced] + [prefix for prefix, _ in prefixes])
    finder = rf"\b(?=\w)(?={english.STARTS})(?:{starts})"
    if unspaced:
        finder += f"|(?={chinese.STARTS})(?:{'|'.join(rule for rule, _ in unspaced)})"
    rules = [*((rf"\b{rule}", read) for rule, read in spaced), *unspaced]
    return _Grammar(
        re.compile(_GROUP_NAME.sub("(?:", finder), re.ASCII),
        [(re.compile(rule, re.ASCII), read) for rule, read in rules],
        len(spaced),
        [(re.compile(rf"\b{prefix}", re.ASCII), change) for prefix, change in prefixes],
    )


def _read(grammar: _Grammar, text: str, start: int, now: Now, depth: int = 0) -> _Phrase:
    best = _Phrase(None, start)
    is_plain = text[start : start + 1].isascii()  # or no English rule can begin here
    for pattern, read in grammar.rules if is_plain else grammar.rules[grammar.spaced :]:
        if (found := pattern.match(text, start)) and found.end() > best.end:
            try:
                best = _Phrase(_plausible(read(found, now)), found.end())
            except (ValueError, OverflowError):
                best = _Phrase(None, found.end())
    if is_plain and depth < _MOST_PREFIXES:
        for pattern, change in grammar.prefixes:
            if found := pattern.match(text, start):
                changed = _prefixed(grammar, found, change, now._replace(expected=True), depth + 1)
                if changed.end > max(best.end, found.end()):
                    best = changed
    return best


def _prefixed(grammar: _Grammar, found: Match, change: Changer, now: Now, depth: int) -> _Phrase:
    inner, end = _read(grammar, found.string, found.end(), now, depth)
    try:
        days = inner and change(found, inner)
        if inner and days and now.lean is Lean.BACK and days.first > now.pivot:
            # Asked on May 3rd, "late May" is last year's.
            earlier = now._replace(pivot=plus(inner.first, -1))
            inner, _ = _read(grammar, found.string, found.end(), earlier, depth)
            days = inner and change(found, inner)
    except (ValueError, OverflowError):
        days = None
    return _Phrase(_plausible(days), end)


def _range(grammar: _Grammar, text: str, start: int, end: int, left: Days, now: Now) -> _Phrase:
    """Each end settles what the other leaves open: "from May to July 2023", 去年5月到7月."""
    link = _THROUGH.match(text, end)
    if not link and text.endswith("between ", 0, start):
        link = _AND.match(text, end)
    # "Moved from Friday to Monday" names two dates, not the days between them.
    if link and not re.search(r"moved|pushed|changed|resched", text[max(start - 40, 0) : start]):
        right, stop = _read(
            grammar, text, link.end(), Now(now.today, left.first, Lean.FORWARD, True)
        )
        if right:
            again, _ = _read(grammar, text, start, Now(now.today, right.last, Lean.BACK))
            if again and again.first <= right.last:
                return _Phrase(Days(again.first, right.last), stop)
    return _Phrase(left, end)


def _plausible(days: Days | None) -> Days | None:
    if days and days.first <= days.last and days.first.year in YEARS and days.last.year in YEARS:
        return days
    return None
