"""The canonical text of a marker. Models imitate what they see, so it is as plain as can be."""

import re
from datetime import datetime, tzinfo

from dianji.memory.claims import ExperienceClaim, FactClaim
from dianji.memory.reading import fields, options, times, wording
from dianji.memory.reading.lists import items
from dianji.memory.reading.subjects import relatives
from dianji.recall.terms import shadow

_KEYWORD = "(?:type|kind|类型|event|experience|episode|fact|事件|经历|事实)"


def write_remember(claim: FactClaim | ExperienceClaim, zone: tzinfo) -> str:
    """The text between `[[remember:` and `]]`, which `read_remember` reads as the same claim.

    That holds for any claim but those it would drop, such as one whose value is a placeholder.
    """
    head, tail = _fact(claim, zone) if isinstance(claim, FactClaim) else _experience(claim, zone)
    importance = [str(claim.importance)] if claim.importance else []
    unsure = ["unsure"] if claim.unsure else []
    cites = [f"#{handle}" for handle in claim.cites]
    return " | ".join([*head, *importance, *_cues(claim.cues), *tail, *unsure, *cites])


def is_about_a_relative(second: str, third: str) -> bool:
    """Whether these fields begin "user | sister | name | Anna", which has one too many."""
    return shadow(second[:40]) in relatives() and wording.read(third[:100]).attribute.known


def _fact(claim: FactClaim, zone: tzinfo) -> tuple[list[str], list[str]]:
    odd_attribute = bool(re.search("[:：=]", claim.attribute))
    odd_value = items(claim.attribute, claim.value) != [claim.value] or any(
        re.search(options.ENDED, shadow(text)) for text in (claim.attribute, claim.value)
    )
    odd_value |= is_about_a_relative(claim.attribute, claim.value)
    head = [
        _text(claim.subject),
        _text(claim.attribute, odd_attribute),
        _text(claim.value, odd_value),
    ]
    if any(re.match(_KEYWORD, shadow(text)) for text in (claim.subject, claim.attribute)):
        head.insert(0, "fact")
    tail = ["no longer"] if claim.ended else []
    start = _start(claim.valid_at, zone)
    if not claim.ended and not wording.read(claim.attribute).ends:
        end = times.write_end(claim.invalid_at, zone) if claim.invalid_at else None
        return head, _filled({"since": start, "until": end})
    end = _start(claim.invalid_at, zone)
    return head, tail + _filled({"valid_at:": start, "since": end})


def _experience(claim: ExperienceClaim, zone: tzinfo) -> tuple[list[str], list[str]]:
    start, end = claim.valid_at, claim.invalid_at
    when = times.write_period(start, end, zone) if start and end else None
    if start and when:
        read = times.read(when, start.astimezone(zone))
        tail, certainty = [], read.certainty if read else "unknown"
    else:
        bounds = {"valid_at:": start, "invalid_at:": end}
        tail = _filled({name: _start(at, zone) for name, at in bounds.items()})
        certainty = "unknown"
    if certainty != claim.certainty:
        tail.append(f"certainty: {claim.certainty}")
    return ["event", when or "?", _text(claim.text, shadow(claim.text).isdigit())], tail


def _start(moment: datetime | None, zone: tzinfo) -> str | None:
    return times.write_start(moment, zone) if moment else None


def _filled(named: dict[str, str | None]) -> list[str]:
    return [f"{name} {text}" for name, text in named.items() if text]


def _cues(cues: tuple[str, ...]) -> list[str]:
    joined = ", ".join(cues)
    if not all(map(fields.is_plain, (*cues, joined))) or re.search("[,，、;；]", "".join(cues)):
        return [f"cue={fields.quote(cue)}" for cue in cues]
    return [joined if options.is_only_cues(joined) else f"cues: {joined}"] if cues else []


def _text(text: str, odd: bool = False) -> str:
    return text if fields.is_plain(text) and not odd else fields.quote(text)
