"""Plain sentences about a day that is named from today: a plan, or "my birthday is tomorrow"."""

import re
from datetime import date, datetime, timedelta

from dianji.memory.claims import ExperienceClaim
from dianji.memory.reading import happenings, times
from dianji.memory.reading.spelling import has_han
from dianji.recall.dates import Span, spans
from dianji.recall.terms import shadow

_WEEKDAY = r"(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:周|星期|礼拜)[一二三四五六日天]"
# Not a feast, whose date may move from year to year.
_FROM_TODAY = rf"{_WEEKDAY}|today|tomorrow|yesterday|\bdays\b|[今明后昨前]天|天[后前]"
_MONTHS = "January February March April May June July August September October November December"
_YEARLY = r"(?:birthday|(?:wedding )?anniversary)"
_YEARLY_ZH = "(?P<what>生日|(?:结婚)?纪念日)"
# The date stands as @.
_DAYS = (
    rf"(?P<whose>(?:my|your) (?:[a-z ]+'s )?)(?P<what>{_YEARLY})(?: is| was|'s) (?:on )?@",
    rf"@(?: is| was|'s) (?P<whose>(?:my|your) (?:[a-z ]+'s )?)(?P<what>{_YEARLY})",
    rf"it(?: is| was|'s) (?P<whose>(?:my|your) (?:[a-z ]+'s )?)(?P<what>{_YEARLY}) (?:on )?@",
    rf"(?P<whose>[我你]\w{{0,4}}?)的?{_YEARLY_ZH}就?[是在]?@",
    rf"@就?是?(?P<whose>[我你]\w{{0,4}}?)[的过]?{_YEARLY_ZH}",
    rf"(?P<whose>[我你]\w{{0,4}}?)@过?{_YEARLY_ZH}",
)
_EVENT = "(?:exam|test|interview|appointment|flight|wedding|meeting|surgery|operation|graduation)"
_ENGLISH = (
    r"(?:i|we)(?:(?:'ll| will)(?= )|(?:'m| am|'re| are) (?!(?:no|some|every)thing)[a-z]{2,}ing\b"
    r"|(?: have|'ve got| have got)"
    r" (?:an?|my|our|to)\b| (?:start|leave|fly|move|graduate)\b)(?P<rest>.*)"
)
_CLOCK = r"(?:morning|afternoon|evening|night)? ?(?:at \d\d?(?::\d\d)? ?(?:[ap]m)?)?"
_CHINESE = (
    r"我们?(?:[早晚]上|[上中下]午)?(?:[\d一二两三四五六七八九十]{1,2}点半?)?"
    r"(?:(?:就?要|将要?|会|得|打算|准备|计划)(?!是)(?P<willed>\w{2,}?)了?"
    r"|(?P<rest>(?:去|有(?!点|些|可能|空|时间)|参加|飞|回)\w*[^\W了]"
    r"|面试|考试|出差|开会|搬家|结婚|体检|入职|毕业|做手术))"
)


def dated(sentence: str, today: date) -> str | None:
    """The sentence about a yearly day with its date spelt out, and no year: that is not told."""
    folded = shadow(sentence)
    span = days_named(folded, today, ahead=not re.search(r"\bwas\b", folded))
    if not span or span.first != span.last:
        return None
    if not re.search(_FROM_TODAY, folded[span.start : span.end]):
        return None
    blanked = f"{folded[: span.start]}@{folded[span.end :]}"
    found = next(filter(None, (re.fullmatch(each, blanked) for each in _DAYS)), None)
    if not found:
        return None
    whose, what, day = found["whose"], found["what"], span.first
    if has_han(what):
        return f"{whose}的{what}是{day.month}月{day.day}日"
    return f"{whose}{what} is {day.day} {_MONTHS.split()[day.month - 1]}"


def read(sentence: str, said_at: datetime) -> ExperienceClaim | None:
    """The date leaves the text, since "tomorrow" would soon be wrong."""
    span = days_named(shadow(sentence), said_at.date(), ahead=True)
    if not span or span.last < said_at.date():
        return None
    before, after = sentence[: span.start], sentence[span.end :]
    if not (text := _chinese(before, after) if has_han(sentence) else _english(before, after)):
        return None
    period = times.of_days(span.first, span.last, said_at.tzinfo)
    return ExperienceClaim(text, period.certainty, valid_at=period.start, invalid_at=period.end)


def days_named(folded: str, today: date, *, ahead: bool) -> Span | None:
    found = days_ahead(folded, today) if ahead else spans(folded, today, looking_back=True)
    return found[0] if len(found) == 1 else None


def days_ahead(folded: str, today: date) -> list[Span]:
    """If the nearest Monday or weekend has passed, it is the next that is meant."""

    def coming(span: Span) -> Span:
        words, week = folded[span.start : span.end], timedelta(7)
        is_weekend = words == "周末" and not re.search("[了过]", folded)
        if span.last < today and (is_weekend or re.fullmatch(_WEEKDAY, words)):
            return span._replace(first=span.first + week, last=span.last + week)
        return span

    return [coming(each) for each in spans(folded, today, looking_back=False)]


def _english(before: str, after: str) -> str | None:
    before = re.sub(r"(?i)(?:^| )(?:on|in) (?:the )?$", "", before).strip(" ,")
    after = after.strip(" ,")
    if before and not re.fullmatch(_CLOCK, shadow(after)):
        return None
    text = before or after
    clock = f" ({after})" if before and after else ""
    if found := re.fullmatch(rf"((?:my|our) (?:\w+ )?{_EVENT}) is", folded := shadow(text)):
        return text[: found.end(1)] + clock
    found = re.fullmatch(_ENGLISH, folded)
    musing = re.search(r"\b(?:thinking|hoping|considering|wondering|probably|perhaps)\b", folded)
    plain = found and not musing and happenings.is_plain_english(f"i{found['rest']}")
    return text + clock if plain else None


def _chinese(before: str, after: str) -> str | None:
    text = before.removesuffix("在") + after.lstrip(" ,，")
    found = re.fullmatch(_CHINESE, shadow(text))
    if not found or not re.fullmatch("(?:我们?在?)?", shadow(before)):
        return None
    rest = found["willed"] or found["rest"]
    asks = re.search("什么|怎么|哪|谁|几|的话", rest)
    return text if happenings.is_plain_chinese(rest) and not asks else None
