"""Words that make a reminder repeat: "every weekday", 每周一三五, "on the 31st of each month"."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from dianji.recall.dates.numerals import chinese_number, english_amount
from dianji.recall.dates.rules import Match
from dianji.reminders.schedules import WEEKDAYS, Repeat
from dianji.reminders.schemas import MOST_EVERY

DAY_NAMES = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")

_UNITS: dict[str, Repeat] = {
    **dict.fromkeys(("day", "daily", "nightly", "everyday", "天", "日"), "daily"),
    **dict.fromkeys(("week", "weekly", "周", "星期", "礼拜"), "weekly"),
    **dict.fromkeys(("month", "monthly", "月"), "monthly"),
    **dict.fromkeys(("year", "yearly", "annually", "年"), "yearly"),
}
_DAY = r"(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?s?\b"
_MORE_DAYS = rf"(?:(?:,?[ ](?:and|&|to|through)[ ]|,[ ]?|[ ]?[-/][ ]?|[ ]){_DAY}){{0,6}}"
_EVERY = r"(?:every|each)[ ](?:single[ ]|(?P<n>other|\d\d?|two|three|four|five|six|ten)[ ])?"
_NTH = r"(?:on[ ])?the[ ](?P<nth>\d\d?|first|last)(?:st|nd|rd|th)?(?:[ ]day)?"
_WEEK = "(?:周|星期|礼拜)"
_ZH_DAY = "(?:[一二三四五六1-7](?![点:]|0)|日|天(?!气))"
_ZH_DAYS = rf"(?P<days>{_ZH_DAY}(?:[、,和到至~-]?{_WEEK}?{_ZH_DAY}){{0,6}})"
_ZH_N = r"\d\d?|[一二两三四五六七八九十]{1,3}"
_ZH_EVERY = rf"每[隔逢]?(?P<n>{_ZH_N})?个?"
_PATTERNS = (
    rf"\b{_NTH}[ ]of[ ]{_EVERY}(?P<unit>month)s?\b",
    rf"\b(?:{_EVERY}(?:weeks?[ ]on[ ])?|weekly[ ]on[ ]|(?:on[ ])?(?=\w{{3,6}}days\b))"
    rf"(?P<days>{_DAY}{_MORE_DAYS})",
    rf"\b(?:{_EVERY}(?P<set>(?:week|work(?:ing)?[ ]?)day|weekend)s?"
    r"|(?:on[ ]|at[ ])?(?P<plural>weekday|workday|weekend)s)\b",
    rf"\b(?:{_EVERY}(?P<unit>day|week|month|year)s?|(?P<adverb>daily|nightly|everyday|weekly"
    rf"|monthly|yearly|annually))\b(?:[ ]{_NTH}(?![ ]of|\w))?",
    rf"\b{_EVERY}(?=morning|afternoon|evening|night)",
    rf"{_ZH_EVERY}{_WEEK}(?:的?{_WEEK})?{_ZH_DAYS}",
    rf"{_WEEK}(?=[一二三四五六](?:[到至~-]{_WEEK}?|[一二三四五六])[一二三四五六日天]){_ZH_DAYS}",
    rf"(?:每逢?个?)?(?P<set>工作日)|{_ZH_EVERY}(?P<plural>周末)",
    rf"{_ZH_EVERY}(?P<unit>月)的?(?:(?P<nth>{_ZH_N})[号日]|(?P<end>月?[底末]|最后一天))",
    rf"{_ZH_EVERY}(?P<unit>天|日|{_WEEK}|月|年)|天天|每(?=[早晚])",
)


class Repetition(NamedTuple):
    repeat: Repeat
    every: int = 1
    days: tuple[int, ...] = ()
    day_of_month: int | None = None


def repetitions(folded: str) -> Iterator[tuple[Repetition, int, int]]:
    """Each with its start and end, in order."""
    found = [each for pattern in _patterns() for each in pattern.finditer(folded)]
    reached = 0
    for each in sorted(found, key=lambda each: (each.start(), -each.end())):
        if each.start() >= reached:
            reached, repetition = each.end(), _read(each)
            if 1 <= repetition.every <= MOST_EVERY and (repetition.day_of_month or 1) <= 31:
                yield repetition, *each.span()


def days_in(folded: str) -> tuple[int, ...]:
    """The weekdays of a list or a range: "mon, wed", 一到五."""
    days: list[int] = []
    is_range = False
    for word in re.findall(r"[a-z]+|[-~到至一二三四五六日天1-7]", folded):
        if (day := _weekday(word)) is not None:
            length = (day - days[-1]) % 7 if is_range and days else 0
            days += [(day - back) % 7 for back in range(length, -1, -1)]
        is_range = word in ("to", "through", *"-~到至")
    return tuple(sorted(set(days)))


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(each, re.ASCII) for each in _PATTERNS]


def _read(found: Match) -> Repetition:
    said = {name: text for name, text in found.groupdict().items() if text}
    every = _number(said.get("n", "1"))
    # 每隔一天 skips one, while 每隔三天 is mostly meant as every third.
    every += "隔" in found[0] and every == 1
    if "days" in said:
        return Repetition("weekly", every, days_in(said["days"]))
    if named := said.get("set") or said.get("plural"):
        return Repetition("weekly", every, (5, 6) if named in ("weekend", "周末") else WEEKDAYS)
    repeat = _UNITS[said.get("unit") or said.get("adverb") or "day"]
    day = 31 if "end" in said else _number(said["nth"]) if "nth" in said else None
    return Repetition(repeat, every, day_of_month=day if repeat == "monthly" else None)


def _number(word: str) -> int:
    if word.isascii():
        return {"other": 2, "first": 1, "last": 31}.get(word) or int(english_amount(word)[0])
    return chinese_number(word)


def _weekday(word: str) -> int | None:
    if word[:3] in DAY_NAMES:
        return DAY_NAMES.index(word[:3])
    if word in ("日", "天"):
        return 6
    return chinese_number(word) - 1 if word in "一二三四五六1234567" else None
