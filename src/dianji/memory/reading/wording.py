"""The grammar of an attribute's wording: "currently lives in", "no longer likes", "former job"."""

import re
from dataclasses import replace

from dianji.memory.reading import attributes
from dianji.memory.reading.attributes import Attribute, Spelt
from dianji.memory.reading.spelling import tidy, unquoted

_FILLER = (
    r"(?:is|are|am|has|have|an?|the|my|user'?s?|current|currently|now|new|still|also|really) "
    r"|用户的?|我的|现在的?|目前的?|当前的?|如今|现任|新的?|已经|仍然|依然|非常|特别|很|超级?|也|还"
)
_NOT = r"(?:(?:does|do|is|are|am|has|have) ?n[o']?t|not)"
_ANY_MORE = r"(?:any ?more|any longer)"
_ENDED = (
    r"no (?:longer|more) (.+)",
    r"(.+) no (?:longer|more)",
    rf"{_NOT} (.+) {_ANY_MORE}",
    r"(?:stopped|stops|quit|quits|gave up|given up|ceased) (?:being )?(.+)",
    r"(?:再也不|不再|停止)(.+?)了?",
    r"(?:不(?!能)是?|没有?)(.+)了",
    r"(对)不再?(过敏|感兴趣)了?",
)
_DENIED = (rf"{_NOT} (.+)", r"不是?(.+)")
_PAST = (
    r"(?:used to(?: be| have)?|formerly|former|previously|previous|prior|past|ex|old|was) (.+)",
    r"(?:以前|之前|从前|曾经|过去|原来|原先|先前|此前|上一[份个家任]|前任|曾|前|原(?!名)|旧)的?(.+?)过?",
    r"(lived in|lived at|worked at|worked for|worked as|studied at)",
    r"(住|养|学|喜欢)过",
)
_PRESENT = {"lived": "lives", "worked": "works", "studied": "studies", "liked": "likes"}


def read(wording: str) -> Spelt:
    """The attribute, and whether the wording says that it has ended."""
    text = _tidied(wording)
    # Capitals divide words only where that finds something: "livesIn", but not "iPhone".
    divided = _tidied(re.sub("(?<=[a-z])(?=[A-Z])", " ", wording))
    if divided != text and (found := _read(divided)).attribute.known:
        return found
    return _read(text)


def _tidied(wording: str) -> str:
    text = unquoted(tidy(wording))
    words = tidy(re.sub(r"[_()]|(?<=\w)-(?=\w)|\.{2,}", " ", text)).strip(" :.。")
    words = re.sub(r"\bfav(?:ou?rite|e)?(?=s?\b)", "favourite", words)
    return re.sub("最(?:喜爱|爱)", "最喜欢", words) or text


def _read(text: str) -> Spelt:
    forms = _without_fillers(text)
    if found := _known(text):
        return found
    if rest := _inside(_ENDED, forms):
        base = _known(rest) or _known(verb := _third_person(rest, forms[-1], text))
        return Spelt(base.attribute if base else Attribute(verb), ends=True)
    if (rest := _inside(_DENIED, forms)) and (base := _known(rest)) and not base.ends:
        contrary = attributes.opposite(base.attribute)
        return Spelt(contrary) if contrary else Spelt(base.attribute, ends=True)
    if rest := _inside(_PAST, forms):
        first, space, others = rest.partition(" ")
        if (base := _known(_PRESENT.get(first, first) + space + others)) and not base.ends:
            return Spelt(_former(base.attribute))
    return Spelt(Attribute(text))


def _known(text: str) -> Spelt | None:
    return next(filter(None, map(attributes.find, _without_fillers(text))), None)


def _without_fillers(text: str) -> list[str]:
    forms = [text]
    while len(forms) < 5 and (found := re.match(f"(?:{_FILLER})(?=.)", forms[-1])):
        forms.append(forms[-1][found.end() :])
    if (bare := re.sub(r"(?<=.)(?: (?:is|are|now|currently)|[是为])$", "", forms[-1])) != forms[-1]:
        forms.append(bare)
    return forms


def _inside(patterns: tuple[str, ...], forms: list[str]) -> str | None:
    matches = (re.fullmatch(pattern, form) for form in forms for pattern in patterns)
    return next(("".join(found.groups()) for found in matches if found), None)


def _third_person(rest: str, *wholes: str) -> str:
    """So that "stopped collecting" and "doesn't collect any more" both end "collects"."""
    verb, space, others = rest.partition(" ")
    if verb.endswith("ing") and not any("no " in whole or "being " in whole for whole in wholes):
        verb = verb[:-3]
        if re.search(r"([bdgmnpt])\1$", verb):
            verb = verb[:-1]
        elif re.search(r"^[^aeiou]*[aeiou][^aeiouwxy]$|[cvz]$", verb):
            verb += "e"
    elif not any(whole.startswith("do") for whole in wholes):
        return rest
    if verb == "have":
        return "has" + space + others
    verb = re.sub("(?<=[^aeiou])y$", "ie", verb)
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s") + space + others


def _former(attribute: Attribute) -> Attribute:
    """The past is an attribute of its own that holds many, and so cannot touch today's value."""
    english, chinese = attribute.labels or (attribute.key, attribute.key)
    return replace(
        attribute,
        key=f"former {attribute.key}",
        single=False,
        importance=2,
        cues=(*attribute.cues, "former", "以前"),
        labels=(f"{english} (formerly)", f"{chinese}（以前）"),
        contradicts=None,
    )
