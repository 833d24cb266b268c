"""Claims from plain words, for models that write no markers.

A wrong reading is far worse than none, so whatever is not understood in whole is kept as a note.
"""

import re
from datetime import datetime
from functools import cache, partial

from dianji.core.words import Role
from dianji.memory.claims import TEXT_CHARACTERS, ExperienceClaim, FactClaim
from dianji.memory.reading import chinese, corrections, english, happenings, plans, sentences
from dianji.memory.reading.asking import asked_to_remember
from dianji.memory.reading.frames import Said
from dianji.memory.reading.lists import items
from dianji.memory.reading.subjects import relatives
from dianji.recall.terms import shadow

__all__ = ["asked_to_remember", "read_statement"]

_PLAIN_CHARACTERS = 160  # no plain sentence is longer, and the bound keeps every rule cheap
_MOST_SENTENCES = 12
_SHORT_FORMS = {"'m": " am", "m": " am", "'re": " are", "'ve": " have"}


def read_statement(
    text: str, said_at: datetime, speaker: Role
) -> list[FactClaim | ExperienceClaim]:
    """What a text says, with "I" as the speaker. Empty only for a blank text."""
    text = text.strip()
    if not text:
        return []
    if len(text) > TEXT_CHARACTERS:
        return [FactClaim(speaker, "note", text[: TEXT_CHARACTERS - 1] + "…")]
    return _claims(text, said_at, speaker) or [FactClaim(speaker, "note", text)]


def _claims(text: str, said_at: datetime, speaker: Role) -> list[FactClaim | ExperienceClaim]:
    """Nothing if one sentence is not understood, because it may qualify the others."""
    parts = sentences.split(text)
    if len(parts) > _MOST_SENTENCES or max(map(len, parts)) > _PLAIN_CHARACTERS:
        return []
    claims: list[FactClaim | ExperienceClaim] = []
    for part in parts:
        found = _sentence(sentences.bare(asked_to_remember(part) or part), said_at, speaker)
        if not found and not sentences.tells_nothing(part):
            return []
        claims += found
    return list(dict.fromkeys(claims))


def _sentence(sentence: str, said_at: datetime, speaker: Role) -> list[FactClaim | ExperienceClaim]:
    if not sentence or not sentence.isprintable():
        return []
    plain = partial(_facts, speaker=speaker)
    if facts := (
        plain(sentence)
        or corrections.read(sentence, plain)
        or plain(plans.dated(sentence, said_at.date()) or "")
    ):
        return [*facts]
    # An experience has no subject, so the companion's "I" would pass for the user.
    if speaker != "user" and not re.search(r"\bwe\b|我们", shadow(sentence)):
        return []
    experience = happenings.read(sentence, said_at) or plans.read(sentence, said_at)
    return [experience] if experience else []


def _facts(sentence: str, speaker: Role) -> list[FactClaim]:
    folded = shadow(sentence)
    for pattern in _subjects():
        found = pattern.match(folded)
        if found and (said := _predicate(found, sentence[found.end() :])):
            subject = _subject(found, sentence, speaker)
            values = items(said.attribute, said.value)
            return [FactClaim(subject, said.attribute, each, said.ended) for each in values]
    return []


def _predicate(found: re.Match[str], rest: str) -> Said | None:
    parts = found.groupdict()
    if not found["who"].isascii():
        return chinese.read(rest.strip())
    if "owns" in parts:
        return english.read_owned(rest)
    return english.read(f"{_SHORT_FORMS.get(parts.get('short') or '', '')} {rest}".strip())


def _subject(found: re.Match[str], sentence: str, speaker: Role) -> str:
    first_person = found["who"] in ("i", "my", "我")
    person = speaker if first_person else "companion" if speaker == "user" else "user"
    if not found.groupdict().get("kin"):
        return person
    kin = sentence[slice(*found.span("kin"))]
    if person == "user":
        return kin
    return f"companion's {kin}" if kin.isascii() else f"companion的{kin}"


@cache
def _subjects() -> list[re.Pattern[str]]:
    english_kin = "|".join(word for word in relatives() if word.isascii())
    chinese_kin = "|".join(word for word in relatives() if not word.isascii())
    patterns = (
        r"(?P<who>i|you)(?P<short>'m|(?<=i)m|'re|'ve)? ",
        rf"(?P<who>my|your) (?P<kin>{english_kin})(?P<owns>'s) ",
        rf"(?P<who>my|your) (?P<kin>{english_kin}) ",
        r"(?P<who>my|your)(?P<owns> )",
        rf"(?P<who>[我你])(?:家的?|的)?(?P<kin>{chinese_kin})",
        r"(?P<who>[我你])",
    )
    return [re.compile(pattern) for pattern in patterns]
