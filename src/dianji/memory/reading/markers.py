"""The text of a `[[remember:…]]` marker.

    user | allergy | prawns | 5 | seafood, restaurant, 海鲜
    event | 2024-05-01 | passed the driving test | 4 | driving, car

`options.py` reads what follows the third field. A field in double quotes is a JSON string, and is
taken as it stands: that is how any text can be written, and how a list is kept whole.
"""

import re
from dataclasses import replace
from datetime import UTC, datetime

from dianji.memory.claims import NAME_CHARACTERS, TEXT_CHARACTERS, ExperienceClaim, FactClaim
from dianji.memory.reading import fields, options, times, wording
from dianji.memory.reading.fields import Field, Malformed
from dianji.memory.reading.lists import items
from dianji.memory.reading.marker_writing import is_about_a_relative, write_remember
from dianji.memory.reading.spelling import is_blank
from dianji.memory.reading.subjects import subject_key

__all__ = ["read_remember", "write_remember"]

_MOST_CHARACTERS = 32_000
_MOST_FIELDS = 40
_MOST_ROWS = 8
_EVENT = "event|experience|episode|事件|经历"
_PLACEHOLDER = (
    r"[<{\[]?(?:subject|attribute|value|text|what happened|主体|主语|属性|值|内容"
    r"|发生了什么|发生的事|\.\.\.|…+|\?+|unknown|n/a|null|未知|不详|不知道)[>}\]]?"
)
_NO_TIME = r"[x?-]*|unknown|unsure|n/a|none|null|time|date|yyyy-mm-dd|未知|不详|不确定|无|时间|日期"
_VAGUE_TIME = (
    r"recently|lately|once|long ago|(?:\w+ )?(?:years|while) ago|(?:in )?(?:childhood|the past)"
    r"|as a .+|when .+|最近|近期|以前|之前|曾经|很久以前|多年前|童年"
    r"|.{1,8}(?:时候?|时期|期间|那年)"
)


def read_remember(body: str, said_at: datetime) -> list[FactClaim | ExperienceClaim]:
    """What a marker claims; nothing if it is malformed. `said_at` is in the user's zone."""
    if len(body) > _MOST_CHARACTERS or len(re.findall("[|｜\n]", body)) > _MOST_FIELDS * _MOST_ROWS:
        return []
    try:
        return [claim for row in fields.rows(body) for claim in _read(row, said_at)]
    except Malformed:
        return []


def _read(row: list[Field], said_at: datetime) -> list[FactClaim] | list[ExperienceClaim]:
    # Neither database stores a NUL or half of a surrogate pair.
    if len(row) > _MOST_FIELDS or any(re.search("[\0\ud800-\udfff]", each.text) for each in row):
        raise Malformed
    first = fields.unlabelled(row[0])
    kind = re.match(
        rf"(?:(?:type|kind|类型) ?[:=] ?)?(?:({_EVENT})|fact|事实) ?(?:$|[:=])", first.word
    )
    if kind:
        after = first.text[kind.end() :].strip()
        rest = [fields.field(after), *row[1:]] if after else row[1:]
        return [_experience(rest, said_at)] if kind[1] else _facts(rest, said_at)
    if len(row) > 2 and subject_key(first.word) == "user":
        if row[1].word in ("event", "事件"):
            return [_experience(row[2:], said_at)]
        if len(row) > 3 and not row[2].quoted and is_about_a_relative(row[1].text, row[2].text):
            return _facts(row[1:], said_at)
    return _facts(row, said_at)


def _facts(row: list[Field], said_at: datetime) -> list[FactClaim]:
    (subject, attribute, value), rest = _slots(_uncoupled(row), "subject", "attribute", "value")
    more = options.read(rest, said_at, dates=True)
    name, text = _text(attribute, NAME_CHARACTERS), _text(value, TEXT_CHARACTERS)
    if not value.quoted:
        if re.fullmatch(options.ENDED, value.word) or re.fullmatch(options.ENDED, attribute.word):
            raise Malformed  # something has ended, but what?
        if found := re.search(rf"(?<=\S) ?[(（](?:{options.ENDED})[)）]$", text, re.IGNORECASE):
            text, more.ended = text[: found.start()], True
    ended = more.ended or wording.read(name).ends
    _place_dates(more, said_at, ended)
    valid_at, invalid_at = _bounds(more, said_at, ended)
    claim = FactClaim(
        _subject(subject),
        name,
        text,
        more.ended,
        valid_at=valid_at,
        invalid_at=invalid_at,
        importance=more.importance,
        cues=tuple(more.cues),
        unsure=more.unsure,
        cites=tuple(more.cites),
    )
    return [replace(claim, value=each) for each in ([text] if value.quoted else items(name, text))]


def _place_dates(more: options.Options, said_at: datetime, ended: bool) -> None:
    """Makes bounds of a bare date, without which old news would replace today's value."""
    if not more.dates:
        return
    first, last = min(more.dates), max(more.dates)
    if until := more.bounds.get("until"):
        if first.start < until.end and not ended:
            more.bounds.setdefault("since", first)
    elif not more.bounds:
        more.bounds["since"] = first
        if last.end <= said_at and not ended:
            # It may as well have begun then, so the user is asked.
            more.bounds["until"], more.unsure = last, True


def _uncoupled(row: list[Field]) -> list[Field]:
    """Reads "user | allergy: prawns" as three fields."""
    if len(row) > 1 and not row[1].label and not row[1].quoted:
        parts = re.split("[:：=]", row[1].text, maxsplit=1)
        if (
            len(parts) == 2
            and parts[1]
            and wording.read(parts[0][:NAME_CHARACTERS]).attribute.known
        ):
            return [row[0], *map(fields.field, parts), *row[2:]]
    return row


def _slots(row: list[Field], *names: str) -> tuple[list[Field], list[Field]]:
    """The fields with these names, by label or else by place, and the others."""
    labelled = {each.label: each for each in row if each.label in names}
    rest = [each for each in row if each.label not in names]
    if len(row) < len(names) or len(labelled) + len(rest) < len(row):
        raise Malformed
    slots = [labelled.get(name) or rest.pop(0) for name in names]
    if any(each.label in ("importance", "cues") for each in slots):
        raise Malformed
    return [each if each.label in names else fields.unlabelled(each) for each in slots], rest


def _subject(subject: Field) -> str:
    if re.fullmatch("he|she|they|it|we|ta|[他她它]们?|我们", subject.word):
        raise Malformed
    # The writer is the companion, so its "you" is the user.
    return "user" if subject.word in ("you", "你", "您") else _text(subject, NAME_CHARACTERS)


def _text(each: Field, limit: int) -> str:
    if len(each.text) > limit or is_blank(each.text) or re.fullmatch(_PLACEHOLDER, each.word):
        raise Malformed
    return each.text


def _bounds(
    more: options.Options, said_at: datetime, ended: bool
) -> tuple[datetime | None, datetime | None]:
    starts = {name: period.start for name, period in more.bounds.items()}
    valid_at, invalid_at = starts.get("since"), None
    if until := more.bounds.get("until"):
        # What has ended "until this year" has ended by now.
        over = ended and until.start <= said_at < until.end
        invalid_at = until.start if until.certainty == "exact" else said_at if over else until.end
    elif ended:
        valid_at, invalid_at = None, valid_at  # "no longer, since May"
    valid_at, invalid_at = starts.get("valid_at", valid_at), starts.get("invalid_at", invalid_at)
    if valid_at and invalid_at and invalid_at.astimezone(UTC) < valid_at.astimezone(UTC):
        raise Malformed
    return valid_at, invalid_at


def _experience(row: list[Field], said_at: datetime) -> ExperienceClaim:
    (when, what), rest = _slots(_timed(row, said_at), "time", "text")
    more = options.read(rest, said_at)
    if not what.quoted and what.word.isdigit():
        raise Malformed  # an importance where the text should be
    text, period = _text(what, TEXT_CHARACTERS), times.read(when.text, said_at)
    if not period and not re.fullmatch(_NO_TIME, when.word):
        # A time that is no date, such as "as a child", is still worth keeping.
        text = _text(what._replace(text=f"{text} ({when.text})"), TEXT_CHARACTERS)
    if period:
        more.bounds = {"since": period, **more.bounds}
    valid_at, invalid_at = _bounds(more, said_at, ended=False)
    return ExperienceClaim(
        text,
        more.certainty or (more.bounds["since"].certainty if "since" in more.bounds else "unknown"),
        valid_at=valid_at,
        invalid_at=invalid_at or (period.end if period else None),
        importance=more.importance,
        cues=tuple(more.cues),
        unsure=more.unsure,
        cites=tuple(more.cites),
    )


def _timed(row: list[Field], said_at: datetime) -> list[Field]:
    """The row with its time first, also where the model left that out or put it second."""

    def is_time(each: Field) -> bool:
        vague = re.fullmatch(f"{_NO_TIME}|{_VAGUE_TIME}", each.word)
        return bool(vague or times.read(each.text, said_at))

    if not row or any(each.label == "time" for each in row) or is_time(row[0]):
        return row
    if len(row) > 1 and not row[1].label and is_time(row[1]):
        return [row[1], row[0], *row[2:]]
    if len(row) > 1 and row[1].label == "text":
        return row
    if len(row) == 1 or options.is_option(row[1], said_at):
        return [fields.field("?"), *row]
    if re.search(r"\d{4}", row[0].word) and len(row[0].word.split()) <= 3:
        return row  # a time that we cannot read, such as "2024 Q2"
    if re.fullmatch(r"(?:\w+ ?[,、] ?)+\w{1,12}", row[1].word) and "，" not in row[1].text:
        return [fields.field("?"), *row]  # single words in a list are cues
    raise Malformed  # two texts: a time and what happened, or what happened and its cues?
