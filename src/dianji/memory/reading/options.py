"""The optional fields that follow the first three of a marker, in any order."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from typing import get_args

from dianji.memory.claims import MOST_CUES, NAME_CHARACTERS, Certainty
from dianji.memory.reading import fields, times
from dianji.memory.reading.fields import Field, Malformed
from dianji.memory.reading.times import Period

ENDED = (
    r"no[ _-]longer(?: true)?|not any ?more|(?:ended|no[ _]longer) ?[:=] ?(?:true|yes)|ended"
    r"|stopped|formerly|former|不再|不再是|不再成立|已经?(?:结束|停止|失效)|结束了?|不是了"
)
_UNSURE = (
    r"unsure|uncertain|not sure|maybe|perhaps|probably|unconfirmed|\?|unsure ?[:=] ?(?:true|yes)"
    r"|不太?确定|不肯定|可能|也许|大概|存疑|待确认|未确认"
)
_NOTHING = (
    r"|-+|—+|none|null|n/a|无|sure|certain|确定|importance|cues"
    r"|(?:ended|unsure) ?[:=] ?(?:false|no)"
)
_HANDLES = r"\[?#\d{1,6}\]?(?:[ ,、]*\[?#\d{1,6}\]?)*"
_IMPORTANCE = r"(?:(?:importance|重要[性度]) ?)?(-?\d\d?)(?:\.0|/5|分)?"
_LEVELS = {"low": 2, "medium": 3, "high": 4, "critical": 5, "低": 2, "中": 3, "高": 4}
_DATE = r"(?:19|20)\d\d(?:[-/.年]\d\d?(?:[-/.月]\d\d?)?)?[年月日]?"
_RANGE = (
    rf"(?:since |from |从|自)?({_DATE}),? ?(?:until|till|to|[-–~到至]) ?"
    rf"({_DATE}|now|present|今|现在)"
)
# "Summer" and "Friday" are cues: only a year, or a count from today, makes a date.
_DATED = (
    r"(?<!\d)(?:19|20)\d\d(?!\d)|\b(?:last|next|this|ago|yesterday|today|tomorrow)\b"
    r"|[去前今明后昨][年天]|[上下本这]个?(?:周|星期|月)|[年月周天][前后]"
)
_BOUNDS = (
    ("since", r"(?:since|from|starting(?: from)?|as of) (.+)"),
    ("until", r"(?:until|till|through) (.+)"),
    ("since", r"(?:自从|自|从|始于|开始于)(.+?)(?:起|开始|以来|至今)?"),
    ("until", r"(?:直到|截至|截止到?|到|至)(.+?)(?:为止|止)?"),
    ("since", r"(.+?)(?:起|开始|以来|至今)"),
    ("until", r"(.+?)(?:为止|止)"),
)


@dataclass
class Options:
    importance: int | None = None
    cues: list[str] = field(default_factory=list)
    cites: list[int] = field(default_factory=list)
    ended: bool = False
    unsure: bool = False
    certainty: Certainty | None = None
    bounds: dict[str, Period] = field(default_factory=dict)  # by label
    dates: list[Period] = field(default_factory=list)  # with no word for what they are


def read(rest: list[Field], said_at: datetime, *, dates: bool = False) -> Options:
    options = Options()
    for each in rest:
        if _flag(options, each) or _bound(options, each, said_at):
            continue
        if dates and (period := _date(each, said_at)):
            options.dates.append(period)
        else:
            options.cues += _cues(each)
    options.cues, options.cites = [*dict.fromkeys(options.cues)], [*dict.fromkeys(options.cites)]
    if len(options.cues) > MOST_CUES or any(len(cue) > NAME_CHARACTERS for cue in options.cues):
        raise Malformed
    return options


def is_option(each: Field, said_at: datetime) -> bool:
    """Whether a field is anything but free text."""
    return bool(each.label) or _flag(Options(), each) or _bound(Options(), each, said_at)


def is_only_cues(text: str) -> bool:
    """Whether a field without a label would be read as cues, whenever it was said."""
    word = fields.field(text).word
    whole = (
        _UNSURE,
        _NOTHING,
        _HANDLES,
        _IMPORTANCE,
        _RANGE,
        *_LEVELS,
        *(each for _, each in _BOUNDS),
    )
    if re.match(ENDED, word) or re.search(_DATED, word):
        return False
    return not any(re.fullmatch(each, word) for each in whole)


def _flag(options: Options, each: Field) -> bool:
    word = each.word
    if each.label == "cues":
        return False
    if each.label == "cites" or re.fullmatch(_HANDLES, word):
        options.cites += map(int, re.findall(r"\d{1,6}", word))
    elif each.label == "certainty" and word in get_args(Certainty):
        options.certainty = next(name for name in get_args(Certainty) if name == word)
    elif re.fullmatch(ENDED, word):
        options.ended = True
    elif re.fullmatch(_UNSURE, word):
        options.unsure = True
    else:
        return bool(re.fullmatch(_NOTHING, word)) or _importance(options, each)
    return True


def _importance(options: Options, each: Field) -> bool:
    found = re.fullmatch(_IMPORTANCE, each.word)
    level = int(found[1]) if found else _LEVELS.get(each.word)
    if level is None or each.label not in (None, "importance"):
        return each.label == "importance"
    if not 1 <= level <= 5 or options.importance not in (None, level):
        raise Malformed
    options.importance = level
    return True


def _bound(options: Options, each: Field, said_at: datetime) -> bool:
    word = each.word
    if each.label in ("since", "until", "valid_at", "invalid_at"):
        name, phrase = each.label, word
    elif each.label:
        return False
    elif found := re.fullmatch(_RANGE, word):
        if found[2][0].isdigit():
            _bound(options, fields.field(f"until: {found[2]}"), said_at)
        name, phrase = "since", found[1]
    else:
        if found := re.fullmatch(f"(?:{ENDED}),? ?(.+)", word):  # no longer since May
            ended = _bound(options, fields.field(found[1]), said_at)
            options.ended |= ended
            return ended
        matches = ((name, re.fullmatch(pattern, word)) for name, pattern in _BOUNDS)
        name, phrase = next(((name, found[1]) for name, found in matches if found), ("", ""))
    # "Since May" has begun, but "from Monday" and "until Friday" may be still to come.
    back = each.whole.lower().startswith(("since", "自从")) or word.endswith(("以来", "至今"))
    period = times.read(phrase, said_at, looking_back=back)
    if period is None and re.match(r"\d{4}\b", phrase):
        raise Malformed  # to leave the time out would make old news today's
    if period and options.bounds.setdefault(name, period) != period:
        raise Malformed
    return period is not None


def _date(each: Field, said_at: datetime) -> Period | None:
    if each.label != "time" and (each.label or not re.search(_DATED, each.word)):
        return None
    period = times.read(each.text, said_at)
    if period is None and re.fullmatch(_DATE, each.word) and not each.word.isdigit():
        raise Malformed  # to leave the time out would make old news today's
    return period


def _cues(each: Field) -> list[str]:
    if each.quoted and each.whole.startswith('cue="'):  # one cue, commas and all
        return [each.text] if each.text.strip() else []
    words = re.split("[,，、;；]", each.text.removeprefix("[").removesuffix("]"))
    return [cue for word in words if (cue := fields.unlabelled(fields.field(word)).text.strip())]
