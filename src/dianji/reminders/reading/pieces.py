"""Finds the words of a sentence that tell a time, and gathers those that stand together."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache

from dianji.recall.dates import spans_ahead
from dianji.recall.dates.clocks import Clock, DayPart, clocks
from dianji.recall.dates.numerals import (
    CHINESE_AMOUNT,
    ENGLISH_AMOUNT,
    chinese_amount,
    english_amount,
)
from dianji.recall.dates.rules import Match
from dianji.reminders.reading.repeats import Repetition, repetitions
from dianji.reminders.schedules import months_after

_LONGEST_DATE = 8  # days: "next week" can mean its first day, and "in spring" cannot
_MONTH = 30 * 86_400
_LIFETIME = 1200 * _MONTH
_SECONDS = {
    **dict.fromkeys(("s", "秒"), 1),
    **dict.fromkeys(("m", "分"), 60),
    "刻": 900,
    **dict.fromkeys(("h", "小", "钟"), 3600),
    **dict.fromkeys(("d", "天"), 86_400),
    **dict.fromkeys(("w", "周", "星", "礼"), 7 * 86_400),
    **dict.fromkeys(("mo", "月"), _MONTH),
    **dict.fromkeys(("y", "年"), 12 * _MONTH),
}
_ENGLISH = (
    rf"(?P<amount>half an?|(?:a )?quarter of an|an|{ENGLISH_AMOUNT})(?: and a half| more)?[ -]?"
    r"(?P<unit>sec(?:ond)?s?|min(?:ute)?s?|h(?:(?:ou)?rs?)?|m|days?|weeks?|months?|years?)"
    r"(?![a-z])(?: and a half)?"
)
_CHINESE = (
    rf"(?P<amount>{CHINESE_AMOUNT}|(?=半)) ?个?半?个?"
    "(?P<unit>秒钟?|分钟?|刻钟|小时|钟头?|天|周|星期|礼拜|(?<=[个半])月|年)半?"
)
_BETWEEN = re.compile(
    r"[ ,]{0,2}(?:(?:at|on|from|starting|around|的|在|开始|起)[ ,]{0,2}){0,2}"
    r"|(?P<also>,? (?:and|&) (?:again )?(?:at |on )?|[和、跟及])"
)
_BEFORE = re.compile(r"(?:\b(?:at|on|by|for|around|starting|from) |[在从到于]|大[概约]){1,2}\Z")
_AFTER = re.compile("(?:左右|[之以]?前|的时候|时|那天|当天|开始|起(?![床来飞])){1,2}")


@dataclass(frozen=True)
class When:
    """All that `folded[start:end]` says of a time."""

    start: int = 0
    end: int = 0
    wait: timedelta | None = None  # "in 20 minutes"
    lead: timedelta | None = None  # "20 minutes before"
    repetition: Repetition | None = None
    days: tuple[date, ...] = ()
    date_words: str = ""
    clocks: tuple[Clock, ...] = ()
    part: DayPart | None = None

    @property
    def has_time(self) -> bool:
        return bool(self.wait or self.clocks or self.part)

    def joined(self, other: "When", *, also: bool = False) -> "When | None":
        """None if they are two times. With `also`, "at 8 and at 9" is one list."""
        if (self.wait and (other.has_time or other.days)) or (other.wait and self.has_time):
            return None
        if self.repetition and other.repetition:
            # 工作日每天: the weekdays are what counts.
            if "daily" not in (self.repetition.repeat, other.repetition.repeat):
                return None
            other = replace(other, repetition=max(self.repetition, other.repetition))
        clash = (self.days and other.days) or (self.clocks and other.clocks)
        if bool(clash) != also or (self.part and other.part not in (None, self.part) and not also):
            return None
        return When(
            min(self.start, other.start),
            max(self.end, other.end),
            self.wait or other.wait,
            self.lead or other.lead,
            other.repetition or self.repetition,
            self.days + other.days,
            self.date_words or other.date_words,
            self.clocks + other.clocks,
            self.part or other.part,
        )


def whens(folded: str, today: date) -> list[When]:
    """In order."""
    gathered: list[When] = []
    for piece in sorted(_pieces(folded, today), key=lambda each: each.start):
        last = gathered[-1] if gathered else None
        link = last and _BETWEEN.fullmatch(folded[last.end : piece.start])
        if last and link and (joined := last.joined(piece, also=bool(link["also"]))):
            gathered[-1] = joined
        else:
            gathered.append(piece)
    return [_widened(folded, each) for each in gathered]


def _widened(folded: str, when: When) -> When:
    before, after = _BEFORE.search(folded, 0, when.start), _AFTER.match(folded, when.end)
    start, end = before.start() if before else when.start, after.end() if after else when.end
    return replace(when, start=start, end=end)


def _pieces(folded: str, today: date) -> Iterator[When]:
    """What one reader has taken is blanked for the next: 每周一 names no particular Monday."""
    taken = [When(start, end, repetition=each) for each, start, end in repetitions(folded)]
    rest = _blanked(folded, taken)
    lengths = [_length(found, today) for found in _patterns()[0].finditer(rest)]
    rest = _blanked(rest, lengths)
    yield from (*taken, *lengths)
    for first, last, start, end in spans_ahead(rest, today):
        if (last - first).days < _LONGEST_DATE:
            day = today if first < today <= last else first
            yield When(start, end, days=(day,), date_words=rest[start:end])
    for clock in clocks(rest):
        exact = () if clock.hour is None else (clock,)
        yield When(clock.start, clock.end, clocks=exact, part=clock.part)


def _blanked(folded: str, taken: list[When]) -> str:
    for each in taken:
        # The reader of clocks knows 晚 for an evening by the 每 before it.
        blank = " " if folded[each.start].isascii() and folded[each.end - 1].isascii() else "每"
        folded = folded[: each.start] + blank * (each.end - each.start) + folded[each.end :]
    return folded


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    english, chinese = (re.sub(r"\?P<\w+>", "?:", each) for each in (_ENGLISH, _CHINESE))
    english, chinese = rf"{english}(?:,? ?(?:and )?{english})?", rf"{chinese}(?:零?{chinese})?"
    phrases = (
        rf"\b(?:in|after|for) (?:about |around |like |another )?{english}(?:'? time| from now)?"
        rf"|\b{english} (?:from now|later)\b"
        rf"|(?:再?过|等){chinese}(?:[之以]?后)?|{chinese}[之以]?后"
        rf"|(?P<lead>提前{chinese}|\b{english} (?:before(?:hand| that| it| then)?|early|ahead"
        r"|earlier|in advance)\b)"
    )
    return re.compile(phrases, re.ASCII), re.compile(
        f"{_ENGLISH}|{_CHINESE.replace('?P<', '?P<zh_')}"
    )


def length_of(folded: str) -> timedelta:
    """The sum of the lengths of time that it names. A month counts as thirty days.

    Zero for more than a lifetime, which is a figure of speech.
    """
    seconds = sum(map(_seconds, _patterns()[1].finditer(folded)))
    return timedelta(seconds=seconds if seconds <= _LIFETIME else 0)


def _seconds(found: Match) -> float:
    if unit := found["unit"]:
        words = {"half an": "half a", "an": "a"}.get(found["amount"], found["amount"])
        amount = 0.25 if "quarter" in words else english_amount(words)[0]
        amount += 0.5 * ("and a half" in found[0])
    else:
        unit, amount = found["zh_unit"], chinese_amount(found["zh_amount"] or "0")[0]
        amount += 0.5 * ("半" in found[0])
    return amount * (_SECONDS.get(unit[:2]) or _SECONDS[unit[0]])


def _length(found: Match, today: date) -> When:
    length = length_of(found[0])
    if found["lead"]:
        return When(*found.span(), lead=length)
    if not (length and re.search("day|week|month|year|[天周期拜月年]", found[0])) or length.seconds:
        return When(*found.span(), wait=length)
    months, rest = divmod(length.days, 30)
    by_month = re.search("month|year|[月年]", found[0]) and not rest
    return When(*found.span(), days=(months_after(today, months) if by_month else today + length,))
