"""The facts that a claim may be denying. Only one that is stored shows that it is."""

import re
from collections.abc import Iterator

from dianji.memory.reading import attributes, wording
from dianji.memory.reading.attributes import Attribute
from dianji.memory.reading.inflection import gerund, singular, third_person
from dianji.memory.reading.spelling import has_han, tidy
from dianji.memory.reading.values import without_negation

# Not "lived in" or 住过, which one may say of a town that one has come back to.
_OVER = r"(?:used to|former|formerly|ex)\b|(?:以前|曾经|前)[^过]+$"


def denied(attribute: str, value: str, *, ended: bool, has_start: bool) -> list[tuple[str, str]]:
    """Attributes and values, the likeliest first."""
    about, ends = wording.read(attribute)
    found = []
    if rest := without_negation(value):
        found += [(attribute, each) for each in (rest, *_reworded(attribute, about, rest))]
        if has_han(rest) and re.match("戒|已戒", value):
            found += [(attribute, verb + rest) for verb in "抽喝吃"]
    elif ends or ended:
        found += [(attribute, value), *((key, value) for key in attributes.ending_with(about.key))]
        found += [(key, each) for key in ("habits", "hobbies") for each in _doing(about, value)]
    # With a date, "used to live there" may tell of an earlier stay, and not of this one's end.
    is_over = not (ended or has_start) and re.match(_OVER, tidy(attribute.replace("_", " ")))
    if about.key.startswith("former ") and is_over:
        found.append((about.key.removeprefix("former "), value))
    if not (rest or about.known):
        forms = wording.forms(attribute)
        verbs = (*forms, forms[-1].removesuffix("了"))
        found += [(key, value) for verb in verbs for key in attributes.ended_by(verb)]
    return list(dict.fromkeys(found))


def _reworded(attribute: str, about: Attribute, rest: str) -> Iterator[str]:
    """Of "no longer plays golf": "playing golf", and "golf" if playing is the attribute's verb."""
    if has_han(rest[:1]):
        cuts = [(rest[:at], rest[at:]) for at in range(1, min(len(rest), 5))]
    else:
        yield from (gerund(rest), third_person(singular(rest) if " " not in rest else rest))
        words = rest.split(" ", 3)
        cuts = [(" ".join(words[:at]), " ".join(words[at:])) for at in range(1, len(words))]
    own = tidy(attribute)
    for verb, thing in cuts:
        key = wording.read(verb).attribute.key
        is_repeated = own.startswith(verb) if has_han(verb) else gerund(verb) == gerund(own)
        if is_repeated or key == about.key or about.key in attributes.ending_with(key):
            yield thing


def _doing(about: Attribute, value: str) -> list[str]:
    """The end of "drinks: coffee" is the end of the habit "drinking coffee"."""
    english, chinese = about.labels or (about.key, about.key)
    if about.contradicts or about.single:
        return []
    if has_han(value):
        return [chinese + value]
    return [f"{form} {value}" for form in (english, gerund(english.lower()))]
