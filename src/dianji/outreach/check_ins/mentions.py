"""What a message says of days to come: a plan, or that one has changed.

In doubt the later time is taken, since asking early is worse than asking late.
"""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, tzinfo
from typing import NamedTuple

from dianji.memory.reading import plans, sentences
from dianji.outreach.check_ins.pacing import DAY, HOUR
from dianji.recall.cues import subject_terms
from dianji.recall.dates import Span
from dianji.recall.dates.clocks import clocks
from dianji.recall.terms import shadow

LONGEST = 14 * DAY
AFTER_A_TIME, _AFTER_A_PART_OF_THE_DAY = 3 * HOUR, 4 * HOUR
_SENTENCES, _CHARACTERS = 12, 200

_CLAUSE_END = re.compile(r"[,;]|\b(?:and|but|so|because)\b|(?<![\0-~]) (?![\0-~])")
_NO_PLAN = re.compile(
    r"\b((was|were)(?! (moved|postponed|pushed|resched))|went|had|did|last|remind|birthday"
    r"|anniversary|weather|(see|talk to|text|tell) (you|ya|u)|(talk|chat) (more )?tomorrow)\b"
    r"|[天周末午上早晚]再?[见聊说][吧啦哦呀咯~]?\W*$|提醒|叫我|生日|纪念日|天气|上个?(周|星期|礼拜)"
    r"|去了"
)
# A question tells of a plan only if it names one of these.
_EVENT = re.compile(
    r"\b(my|our) (\w+ )?(interview|exam|presentation|appointment|surgery|date|meeting)\b"
    r"|面试|考试|答辩|手术|体检|相亲|约会|汇报"
)
_ON_THE_WAY = re.compile(r"\b(get|be|wake) up\b|\b(leave|alarm)\b|起床|起来|早起|出门|闹钟")
_OFF = (
    r"\b(?:cancell?(?:ed|ing)?|called (?:it )?off|postponed?|rescheduled?|not (?:going|happening)"
    r"|fell through)\b|(?:\bis|'s) off\W*$|取消|不去了|去不[了成]|泡汤|黄了|推迟|延期|改期"
)
_MOVED = (
    r"\b(?:moved?|pushed|changed|switched|delayed|meant|instead)\b"
    r"|\bactually(?=,? (?:it|the|my|on|at)\b)"
    r"|改[到成在为]|[挪换推]到|提前到|[说记]错|不对"
)
_CHANGE = re.compile(f"{_OFF}|{_MOVED}")
_FILLER = re.compile(
    r"\b(?:[ap]m|oh|ugh|sorry|wait|turns|out|got|back|just|now|anymore|never|mind|looks|like)\b"
    r"|[唉哎啊哦算]|时间|结果|临时|他们"
)


class Mention(NamedTuple):
    sentence: str
    first: date
    last: date
    over: datetime
    is_plan: bool  # loosely, since the model is shown the words and may choose silence


class Change(NamedTuple):
    """With no topic, as in "it's been moved", it is about the plan that was told last."""

    topic: set[str]
    new_hour: str | None  # its words, if the plan keeps its day


def dated(text: str, said_at: datetime) -> Iterator[Mention]:
    """Each sentence that names days to come, for the last of them. `said_at` is in their zone."""
    today = said_at.date()
    for sentence in _sentences(text):
        folded = shadow(sentence)
        if sentences.tells_nothing(sentence) and not _EVENT.search(folded):
            continue
        named = [each for each in plans.days_ahead(folded, today) if today <= each.last]
        if not named:
            continue
        span = max(named, key=lambda each: each.last)
        if span.last > span.first + LONGEST:
            continue
        clause = _clause(folded, span)
        timed = over(folded, span.last, said_at.tzinfo)
        is_ahead = span.first > today or bool(timed and timed - AFTER_A_TIME > said_at)
        # "Exam tomorrow, so I get up at 6am" does not say when the exam is.
        if not (timed and clocks(clause)) or _ON_THE_WAY.search(folded):
            end_of_day = datetime.combine(span.last + DAY, time(), said_at.tzinfo)
            timed = max(timed or end_of_day, end_of_day)
        is_plan = is_ahead and not (_NO_PLAN.search(clause) or _is_called_off(clause))
        yield Mention(sentence, span.first, span.last, timed, is_plan)


def changes(text: str, today: date) -> Iterator[Change]:
    for folded in map(shadow, _sentences(text)):
        if not _CHANGE.search(folded) or re.search("remind|提醒", folded):
            continue
        has_day = any(today <= each.last for each in plans.days_ahead(folded, today))
        has_hour = bool(clocks(folded))
        if has_day or has_hour or re.search(_OFF, folded):
            words = topic(folded, today)
            words = {each for each in words if len(each) > 1} or words  # 去 is in many a plan
            yield Change(words, folded if has_hour and not has_day else None)


def topic(folded: str, today: date) -> set[str]:
    rest = _FILLER.sub(" ", _CHANGE.sub(" ", _without_times(folded, today)))
    # With a word of its own, so that mere function words are not taken for want of better.
    return {*subject_terms(f"{rest} topic")} - {*subject_terms("topic")}


def over(folded: str, day: date, zone: tzinfo | None) -> datetime | None:
    """When all that a text sets for a day is surely over, if it names a time."""

    def ends() -> Iterator[datetime]:
        for clock in clocks(folded):
            length = _AFTER_A_PART_OF_THE_DAY if clock.hour is None else AFTER_A_TIME
            doubt = 0 if clock.certain or clock.hour == 12 else 12  # "at 8" may be in the evening
            yield clock.on(day).replace(tzinfo=zone) + length + doubt * HOUR

    return max(ends(), default=None)


def _sentences(text: str) -> list[str]:
    found = sentences.split(text[: _SENTENCES * _CHARACTERS])[:_SENTENCES]
    return [each for each in found if len(each) <= _CHARACTERS]


def _clause(folded: str, span: Span) -> str:
    """The one around a date, or the whole sentence after a lone "On Monday,"."""
    start = max((each.end() for each in _CLAUSE_END.finditer(folded, 0, span.start)), default=0)
    after = _CLAUSE_END.search(folded, span.end)
    clause = folded[start : after.start() if after else None]
    rest = _without_times(clause, span.first)
    return clause if re.search(r"[a-z]{4}|[^\0-~]{2}", rest) else folded


def _is_called_off(clause: str) -> bool:
    return bool(re.search(_OFF, clause)) and not re.search(r"\b(to|for|until)\b|[到至]", clause)


def _without_times(folded: str, today: date) -> str:
    places = [(each.start, each.end) for each in plans.days_ahead(folded, today)]
    for start, end in [*places, *((each.start, each.end) for each in clocks(folded))]:
        folded = folded[:start] + " " * (end - start) + folded[end:]
    return folded
