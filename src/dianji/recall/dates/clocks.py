"""Times of day, and parts of the day, in Chinese and English."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from dianji.recall.dates.numerals import chinese_number, english_amount
from dianji.recall.dates.rules import Match, any_of, followed, preceded

DayPart = Literal["dawn", "morning", "noon", "afternoon", "evening", "night", "midnight"]

_MOST_CLOCKS = 8
# The hour that a part of the day stands for by itself, and its names.
_PARTS: dict[DayPart, tuple[int, str]] = {
    "dawn": (6, "凌晨 清晨 黎明"),
    "morning": (9, "morning mornings 早上 早晨 上午 一早 一大早 大清早 早"),
    "noon": (12, "lunchtime 中午 正午"),
    "afternoon": (15, "afternoon afternoons 下午 午后"),
    "evening": (18, "evening evenings 傍晚 黄昏"),
    "night": (20, "night nights tonight tonite 晚上 夜里 夜间 晚间 深夜 晚 夜"),
    "midnight": (24, "半夜 午夜"),
}
_NAMED = {name: part for part, (_, names) in _PARTS.items() for name in names.split()}

_WORD = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_MINUTES = r"(?:twenty|thirty|forty|fifty)(?:[ -](?:one|two|three|four|five|six|seven|eight|nine))?"
_ENGLISH_PART = any_of(name for name in _NAMED if name.isascii())
_CHINESE_PART = any_of(name for name in _NAMED if not name.isascii())
_ENGLISH = rf"""\b(?:(?P<part>{_ENGLISH_PART}),?[ ](?=at[ ]|around[ ]|\d))?
    (?P<cue>(?:at|by|around|for|to|until)[ ](?:about[ ]|around[ ])?)?
    (?:(?P<off>half|(?:a[ ])?quarter|five|ten|twenty(?:[ -]five)?|\d\d?)
        [ ](?P<side>past|(?<![\d][ ])to)[ ])?
    (?<![\d.:$/#-])(?P<hour>\d\d?|{_WORD}|noon|midday|midnight)
    (?:(?:[:.]|(?=\d\d[ ]?[ap]\.?m))(?P<minute>\d\d)(?::\d\d)?
        |(?<!\d)[ ](?P<spoken>{_MINUTES}|fifteen|ten))?
    (?P<oclock>[ ]?(?:o'?[ ]?clock|ish)|[ ](?:noon|midnight))?
    (?:[ ]?(?P<half>[ap])(?:\.m\b\.?|[ ]?m\b)|\b)(?:[ ]sharp\b)?
    (?:[ ](?:in[ ]the[ ]|at[ ]|this[ ])(?P<later>{_ENGLISH_PART})\b)?"""
_N = r"\d\d?|[零〇一二两三四五六七八九十]{1,3}"
_CHINESE = rf"""(?:(?P<part>{_CHINESE_PART})的?[ ]?)?
    (?:(?<![\d.第周期拜零二两三四五六七八九十百])|(?<=[周期拜][一二三四五六]))(?P<hour>{_N})[ ]?
    (?:(?P<unit>点钟?|时(?![候间期代]))[ ]?(?:(?P<off>半|[一三]刻)|整|过?(?P<minute>{_N})分?)?
        |:(?P<digits>\d\d))"""
_PART_ALONE = rf"""\b(?:in[ ]the[ ]|at[ ])?(?P<english>{_ENGLISH_PART})\b
    |(?P<chinese>{any_of(name for name in _NAMED if len(name) > 1 and not name.isascii())}
        |(?<=[今明昨每])[早晚夜])"""
# What may follow "at 5" when it is a time, and not a price, an age or an address.
_AFTER_A_BARE_HOUR = (
    r" ?(?:$|[^\w %$])| (?:to|today|tonight|tomorrow|tmr|tmrw|on|this|next|every|each|daily|that"
    r"|about|and|or|so|i|we|you|please|pls|remind|wake|instead|then|in|for|with|if|when"
    r"|can|could|will|would|don't|\w+days?)\b"
)


class Clock(NamedTuple):
    """The time that `folded[start:end]` names. With no `hour`, it names only a `part`.

    Hours count from the start of the day that is meant, so that 今晚一点 is hour 25.
    """

    hour: int | None
    minute: int
    part: DayPart | None
    certain: bool  # False for "at 5", which may as well be twelve hours later
    start: int
    end: int

    def on(self, day: date) -> datetime:
        """The wall-clock time. A part of the day stands for its usual hour."""
        hour = _PARTS[self.part][0] if self.hour is None and self.part else self.hour or 0
        return datetime.combine(day, time()) + timedelta(hours=hour, minutes=self.minute)

    def within(self, part: DayPart) -> "Clock":
        """Settled by a part of the day that was named elsewhere: "tonight, call me at 9"."""
        if self.certain or self.hour is None:
            return self
        return self._replace(hour=_in_part(self.hour, part), part=part, certain=True)


def clocks(folded: str) -> list[Clock]:
    """The first eight times of day that a text names."""
    english, chinese, alone = _patterns()
    found = [*islice(_each(english, folded), _MOST_CLOCKS)]
    if not folded.isascii():
        found += islice(_each(chinese, folded), _MOST_CLOCKS)
    for part in islice(alone.finditer(folded), 2 * _MOST_CLOCKS):
        if not preceded(part, r"\bgood |\bmid"):
            name = part["english"] or part["chinese"]
            found.append(Clock(None, 0, _NAMED[name], True, *part.span()))
    kept: list[Clock] = []
    for clock in sorted(found, key=lambda each: (each.start, -each.end)):
        if not kept or clock.start >= kept[-1].end:
            kept.append(clock)
    return kept[:_MOST_CLOCKS]


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(each, re.ASCII | re.VERBOSE) for each in (_ENGLISH, _CHINESE, _PART_ALONE)]


def _each(pattern: re.Pattern[str], folded: str) -> Iterator[Clock]:
    read = _english if "cue" in pattern.groupindex else _chinese
    return (clock for found in pattern.finditer(folded) if (clock := read(found)))


def _english(found: Match) -> Clock | None:
    part = _NAMED.get(found["later"] or found["part"] or "")
    written = found["hour"]
    if named := re.search("noon|midday|midnight", written + (found["oclock"] or "")):
        written, part = "12", "midnight" if named[0] == "midnight" else "noon"
    elif not (found["half"] or found["oclock"] or found["later"] or ":" in found[0]):
        cued = found["part"] or (found["cue"] or "").startswith(("at", "by", "around"))
        if not (found["side"] == "past" or (cued and followed(found, _AFTER_A_BARE_HOUR))):
            return None
    minute = int(found["minute"] or english_amount(found["spoken"] or "0")[0])
    if minute > 59:
        return None
    if off := found["off"]:
        minute = 30 if off == "half" else 15 if "quarter" in off else int(english_amount(off)[0])
        minute *= 1 if found["side"] == "past" else -1
    hour = int(english_amount(written)[0])
    if found["half"] and hour <= 12:
        # "Tonight at 1 am" is after midnight, and "tomorrow at 1 am" is not.
        late = found["half"] == "a" and part == "night"
        hour = hour % 12 + (24 if late else 12 if found["half"] == "p" else 0)
        return _clock(found, hour, minute, part, certain=True)
    return _settled(found, hour, minute, part, padded=written.startswith("0"))


def _chinese(found: Match) -> Clock | None:
    written, part = found["hour"], _NAMED.get(found["part"] or "")
    bare = found["unit"] in ("点", "时") and found[0].endswith(found["unit"])
    dated = preceded(found, r"[今明后每][天日]?|(?:周|星期|礼拜)[一二三四五六日天]|\d[号日]")
    # 早一点 is "a little earlier", 这两点 "these two points", and 三点五公里 a distance.
    if bare and written == "一" and len(found["part"] or "") < 2 and not dated:
        return None
    if preceded(found, "[这那哪有几]|以下") or followed(found, "点|[建意要看]议|意见|看法|原因"):
        return None
    if found["unit"] == "时" and not (written.isdigit() or part):
        return None
    minutes = found["minute"] or found["digits"] or "0"
    if len(minutes) == 1 and minutes not in "0十" and not found[0].endswith("分"):
        # In 八点一起吃饭 and 八点3号线, the number begins the next word.
        clock = _settled(found, chinese_number(written), 0, part, padded=False)
        is_amount = followed(found, "公里|千米|米|斤|度|倍|万|亿|元|块")
        return clock._replace(end=found.start("minute")) if clock and not is_amount else None
    minute = {"半": 30, "一刻": 15, "三刻": 45}.get(found["off"]) or chinese_number(minutes)
    if minute > 59:
        return None
    return _settled(found, chinese_number(written), minute, part, padded=written.startswith("0"))


def _settled(
    found: Match, hour: int, minute: int, part: DayPart | None, *, padded: bool
) -> Clock | None:
    if hour > 24:
        return None
    if part:
        return _clock(found, _in_part(hour, part), minute, part, certain=True)
    return _clock(found, hour, minute, None, certain=padded or not 1 <= hour <= 12)


def _clock(found: Match, hour: int, minute: int, part: DayPart | None, *, certain: bool) -> Clock:
    hour, minute = divmod(hour * 60 + minute, 60)
    return Clock(hour, minute, part, certain, *found.span())


def _in_part(hour: int, part: DayPart) -> int:
    if hour > 12:
        return hour
    if part in ("night", "midnight"):
        return hour % 12 + (12 if 5 <= hour < 12 else 24)
    if part == "noon":
        return hour + 12 * (hour < 6)
    if part in ("afternoon", "evening"):
        return hour % 12 + 12
    return hour % 12 if part == "dawn" else hour
