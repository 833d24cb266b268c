"""A short message that moves or cancels the reminder that was just spoken of."""

import re
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from typing import Literal

from dianji.recall.dates.numerals import ENGLISH_AMOUNT
from dianji.recall.terms import shadow
from dianji.reminders import schedules
from dianji.reminders.reading import times
from dianji.reminders.reading.asking import TIME
from dianji.reminders.reading.pieces import When, length_of, whens
from dianji.reminders.schedules import Schedule, Timing

_USUAL_SNOOZE = timedelta(minutes=10)
_LONGEST = 80
_OPENER = (
    r"(?:(?:no|oh|oops|wait|sorry|actually|hmm|ok|okay|please|just|let'?s|(?:can|could) you"
    r"|never ?mind|不对|不是?|错了|说错了|算了|等等|还是|[哦啊嗯那请你]|要不|麻烦|帮我)"
    r"[ ,.。!]*){0,4}"
)
_CLOSER = (
    r"(?:[ ,.。!?~]|please|instead|thanks|thank you|好了|谢谢|[吧了啦哈哦吗]|提醒我?|叫我){0,8}"
)
_THE_REMINDER = r"(?:the|that|this|my) (?:reminder|alarm)"
_ZH_REMINDER = "(?:刚才|刚刚)?的?(?:[那这]个?)?(?:提醒|闹钟)"
_CANCEL = (
    rf"(?:cancel|delete|remove|forget|scrap|drop) {_THE_REMINDER}|(?:cancel|scrap) (?:it|that)"
    r"|(?:don'?t|do not|no need to) remind me(?: any ?more| after all)?"
    rf"|(?:取消|删除?|去)掉?{_ZH_REMINDER}|把?{_ZH_REMINDER}(?:取消|删除?|去)掉?|取消掉?(?!了)"
    "|(?:不用|不要|别)再?(?:提醒我?|叫我)"
)
_MOVE = (
    rf"(?:(?:make|change|move|set|push|switch) (?:it|that|{_THE_REMINDER})(?: back)?(?: to)?"
    rf"|i meant?|remind me(?= ?{TIME} instead)|(?={TIME} instead)"
    rf"|把?(?:{_ZH_REMINDER}|时间)?(?:改[成到为在]?|换[成到]|(?:推迟|提前|挪)到?)|(?<=[不对错了],)是)"
    rf" ?{TIME}"
)
# The reader of clocks takes a bare number for an hour only after "at".
_BARE_HOUR = rf"\b(it|that|to|meant?) (?={ENGLISH_AMOUNT}\b)"
_SNOOZE = r"snooze(?: it| that)?(?: for)?|(?:推迟|延后|延迟|往后推)"


def hints_at_a_change(text: str) -> bool:
    pattern = r"instead|actually|make it|change|move|meant|resched|cancel|[改换挪]|推迟|提前到|取消"
    return re.search(pattern, shadow(text[: 2 * _LONGEST])) is not None


def names_a_reminder(text: str) -> bool:
    return (
        len(text) <= _LONGEST
        and re.search(f"{_THE_REMINDER}|{_ZH_REMINDER}(?!我)", shadow(text)) is not None
    )


def may_correct(text: str) -> bool:
    """Cheap, and true of every text that `correction` reads."""
    pattern = (
        "cancel|delete|remove|forget|scrap|drop|remind|make|change|move|set|push|switch|mean"
        "|instead|snooze|[取删刪去别別改换換推挪延]|不[用要对對]|[错錯]了|提前"
    )
    return len(text) <= _LONGEST and re.search(pattern, text.lower()) is not None


def correction(text: str, before: Timing, now: datetime) -> Timing | Literal["cancel"] | None:
    """Only if that is all that the message says."""
    folded = shadow(text.strip()).replace(TIME, " ")
    if re.fullmatch(f"{_OPENER}(?:{_CANCEL}){_CLOSER}", folded):
        return "cancel"
    if found := re.fullmatch(f"{_OPENER}(?:{_SNOOZE})(?P<rest>.{{0,24}}?){_CLOSER}", folded):
        length = length_of(found["rest"]) if found["rest"] else _USUAL_SNOOZE
        if length and "到" not in found["rest"]:
            due_at = before.due_at if before.schedule.repeat == "once" else None
            return snoozed(before, max(now.astimezone(UTC), due_at or now) + length)
    folded = re.sub(_BARE_HOUR, r"\1 at ", folded)
    for when in whens(folded, now.date())[:1]:
        shape = f"{folded[: when.start]}{TIME}{folded[when.end :]}"
        if re.fullmatch(f"{_OPENER}{_MOVE}{_CLOSER}", shape):
            return _moved(before, when, now)
    return None


def snoozed(timing: Timing, until: datetime) -> Timing:
    return timing.model_copy(update={"snoozed_until": until})


def at_another_hour(schedule: Schedule, hour: time, now: datetime) -> Timing:
    start = datetime.combine(schedule.start, hour)
    return schedules.by_clock(schedule.model_copy(update={"start": start}), now, now.tzinfo or UTC)


def _moved(before: Timing, when: When, now: datetime) -> Timing | None:
    """What is not said stays as it was: the day, the hour, the half of the day, the repeating."""
    old, repeats = before.local, before.schedule.repeat != "once"
    if repeats and (when.days or when.wait):
        return None  # every time, or only the next?
    found = times.timings(replace(when, days=when.days or (old.date(),)), now)
    if len(found) != 1 or when.wait:
        return found[0] if len(found) == 1 else None
    hour = found[0].local.time() if when.has_time else old.time()
    if when.clocks and not (when.clocks[0].certain or when.part):
        halves = (hour.replace(hour=hour.hour % 12 + half) for half in (0, 12))
        hour = min(halves, key=lambda each: abs(datetime.combine(old, each) - old))
    schedule = before.schedule if repeats and not when.repetition else found[0].schedule
    return at_another_hour(schedule, hour, now)
