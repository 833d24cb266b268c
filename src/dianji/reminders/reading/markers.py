"""The text of a `[[remind:…]]` marker.

2027-05-01 08:00 | take the tablets | weekdays
r12 | 2027-05-01 09:00
r12 | cancel
"""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo

from dianji.recall.dates.clocks import Clock
from dianji.recall.terms import shadow
from dianji.reminders.reading import times
from dianji.reminders.reading.pieces import When, whens
from dianji.reminders.reading.repeats import DAY_NAMES, Repetition, days_in
from dianji.reminders.schedules import WEEKDAYS, Timing, wall
from dianji.reminders.schemas import TEXT_CHARACTERS

_LONGEST_TIME = 80
_MOST_FIELDS = 8
_LABEL = r"(?i)\A(?:time|when|at|text|what|repeat|时间|内容|重复) ?[:：=] ?"
_HANDLE = r"#?r ?(\d{1,15})"
_CANCEL = "cancel(?:l?ed)?|delete|remove|取消|删除"
_ONCE = "once|never|none|no repeat|不重复|一次|单次"
_PLACEHOLDER = r"[<{\[]?(?:what|text|words|内容|事情|\.\.\.|…+)[>}\]]?"
_ISO = r"(\d{4}-\d\d-\d\d)[t ](\d\d?:\d\d)(?::\d\d(?:\.\d+)?)?(z|[+-]\d\d:?\d\d)?"
_UNITS = {"daily": "days", "weekly": "weeks", "monthly": "months", "yearly": "years"}


@dataclass(frozen=True)
class Marked:
    handle: int | None = None  # the seq of the reminder that it changes
    text: str = ""
    when: When | None = None
    cancels: bool = False
    says_once: bool = False

    def timings(self, now: datetime) -> list[Timing]:
        return times.timings(self.when, now, shadow(self.text)) if self.when else []


def read_remind(body: str, now: datetime) -> Marked:
    """The fields may come in any order. `now` is in the user's zone."""
    marked, words = Marked(), list[str]()
    for field in re.split("[|｜]", body, maxsplit=_MOST_FIELDS):
        field = re.sub(_LABEL, "", field.strip()).strip('"“”')
        folded = shadow(field) if len(field) <= _LONGEST_TIME else "…"
        if handle := re.fullmatch(_HANDLE, folded):
            marked = replace(marked, handle=int(handle[1]))
        elif re.fullmatch(_CANCEL, folded):
            marked = replace(marked, cancels=True)
        elif re.fullmatch(_ONCE, folded):
            marked = replace(marked, says_once=True)
        elif (when := _when(folded, now)) and (joined := (marked.when or When()).joined(when)):
            marked = replace(marked, when=joined)
        elif words and re.match("every|each|hourly|每", folded):
            return Marked(text=words[0])  # it repeats in a way that cannot be kept
        elif field and not re.fullmatch(_PLACEHOLDER, field):
            words.append(field)
    # Neither database stores half of a surrogate pair.
    text = re.sub("[\0\ud800-\udfff]", "", " ".join(" | ".join(words).split()))
    return replace(marked, text=text[:TEXT_CHARACTERS])


def write_remind(text: str, timing: Timing, zone: tzinfo, *, as_set: bool = False) -> str:
    """With `as_set` it names the first time, and so stays the same as the reminder goes on."""
    schedule, repeat = timing.schedule, ""
    local = schedule.start if as_set else wall(timing.due_at or timing.at, zone)
    if schedule.repeat != "once":
        repeat = schedule.repeat
        if schedule.every > 1:
            repeat = f"every {schedule.every} {_UNITS[repeat]}"
        if schedule.days:
            days = ", ".join(DAY_NAMES[each] for each in schedule.days)
            plain = schedule.days == WEEKDAYS and schedule.every == 1
            repeat = "weekdays" if plain else f"{repeat} on {days}"
    words = re.sub(r"[\[\]|<>\s]+", " ", text).strip()
    return " | ".join(filter(None, [f"{local:%Y-%m-%d %H:%M}", words, repeat]))


def _when(folded: str, now: datetime) -> When | None:
    """Only if the whole field tells a time."""
    if exact := re.fullmatch(_ISO, folded):
        try:
            at = datetime.fromisoformat(f"{exact[1]}T{exact[2]:0>5}{(exact[3] or '').upper()}")
        except ValueError:
            return None
        if not 1900 <= at.year < 3000:
            return None
        # A model adds Z out of habit: it has been told only the local time.
        at = wall(at, now.tzinfo or UTC) if at.utcoffset() else at
        return When(days=(at.date(),), clocks=(Clock(at.hour, at.minute, None, True, 0, 0),))
    if re.fullmatch(r"(?:(?:mon|tue|wed|thu|fri|sat|sun)\b[ ,/-]*){1,7}", folded):
        return When(repetition=Repetition("weekly", days=days_in(folded)))
    found = whens(folded, now.date())
    if len(found) != 1 or (folded[: found[0].start] + folded[found[0].end :]).strip(" ,.()"):
        return None
    # It is asked for the 24-hour clock.
    by_24 = re.search(r"\d\d:\d\d", folded) and not found[0].part
    clocks = tuple(each._replace(certain=True) if by_24 else each for each in found[0].clocks)
    return replace(found[0], clocks=clocks)
