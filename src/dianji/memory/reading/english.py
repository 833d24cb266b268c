"""Plain English sentences that state one fact. Whatever else a sentence holds makes it a note."""

import re
from functools import cache

from dianji.memory.reading import frames, wording
from dianji.memory.reading.frames import Frame, Said, is_age, measured
from dianji.memory.reading.lists import items
from dianji.recall.terms import shadow

# Words that begin another clause, hedge, negate, compare, date or point outside the sentence.
_NOT_IN_A_VALUE = r"""(?x)\b(?:
    i|me|my|mine|you|your|yours|u|he|him|his|she|her|it|its|we|us|our|they|them|their|myself
    |this|that|these|those|here|there|one|ones|both|either|neither|same|such|what|which|who|whom
    |how|when|where|why|if|unless|because|but|though|although|while|until|since|so|or|than|as|except
    |not|no|never|nothing|none|nobody|anything|everything|something|anymore|longer|\w+n't|cannot
    |is|are|was|were|am|be|been|being|do|does|did|has|have|had|will|would|could|should|might|can
    |maybe|probably|perhaps|apparently|supposedly|allegedly|kinda|sometimes|only|just|less|least
    |more|most|too|very|much|lot|well|again|yet|still|now|then|ago|before|after|once|soon
    |over|better|best|out|up|late|course|(?:like|love|hate|dislike|enjoy|prefer|live|want|need)s?
    |today|tonight|tomorrow|yesterday|next|last|during|temporarily|lol|haha|jk|said|says|according
    |ok|okay|right|please|thanks|btw|actually|really|think|guess|idea|sound|look|way)\b"""
_JOBS = """(?x)
    (?:(?:software|civil|mechanical|electrical|data|product|project|graphic|web|police|school
    |maths?|english|history|music|science|freelance|senior|junior)[ ]){0,2}
    (?:teacher|nurse|doctor|engineer|developer|programmer|designer|lawyer|accountant|dentist|vet
    |pharmacist|architect|journalist|scientist|analyst|manager|chef|pilot|electrician|plumber
    |barista|librarian|professor|therapist|translator|officer|firefighter|mechanic|waiter|waitress
    |student|(?:bus|taxi|truck)[ ]driver)"""
_NOT_FAVOURITES = r"""(?x)\b(?:(?!red\b|spring\b)\w+(?:ed|ing|ly)|gone|back|out|over|off|dead|sick
    |ill|expensive|cheap|bad|good|great|hard|ready|cold|weird|secret|unknown|different|best|open)\b"""
_CALENDAR = r"\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?\b"
_ADVERB = "(?:(?:really|also|still|now|currently|actually|absolutely|just) )?"
_BE = f"(?:am|are|is) {_ADVERB}"
_DONT = "(?:do|does) ?n[o']?t "
_V = "(?P<value>.+?)"
_NOW = "(?: now| these days)?"
_ANY_MORE = " (?:any ?more|any longer)"
_BE_NOT = f"(?:{_BE}not|isn'?t|aren'?t) (?:actually |really )?"
_STATUSES = (
    ("(?:an? )?(?P<value>vegan|vegetarian|pescatarian)", "diet"),
    ("(?P<value>single|married|divorced)", "relationship status"),
)


def read(written: str) -> Said | None:
    """Reads what follows "I", "you" or "my sister", with "'m" and the like spelt out."""
    return frames.match(_frames(), written, shadow(written))


def read_owned(written: str) -> Said | None:
    """Reads what follows "my" or "my sister's"."""
    found = re.fullmatch(r"(.{2,30}?)(?: is| are|'s) (?:now )?(.+?)(?: now)?", shadow(written))
    if not found:
        return None
    attribute, ends = wording.read(name := written[: found.end(1)])
    value, key = written[slice(*found.span(2))], attribute.key
    if key.startswith("favourite ") and attribute.known:
        common = key.split()[1] in "colour food dish fruit dessert drink animal flower season"
        plain = _is_thing(value) and not re.search(_NOT_FAVOURITES, value)
        fits = _is_proper(value) or (plain and (common or " " not in value))
    elif key in ("name", "full name", "first name", "surname", "nickname", "home town"):
        fits = _is_proper(value)
    else:
        fits = measured(key, value) or (key == "job" and _is_job(re.sub("^an? ", "", value)))
    return Said(name, value) if fits and not ends else None


def _is_thing(value: str) -> bool:
    text = shadow(value)
    shaped = re.fullmatch(r"[^\W_][\w+#'-]*(?: [\w+#'&-]+){0,3}", text)
    # "I hate to admit" and "I don't drink and drive" name nothing.
    dangling = re.search(r"^(?:and|to|in|at|on|with)\b|\band works?\b", text)
    return bool(shaped) and not dangling and not re.search(_NOT_IN_A_VALUE, text)


def _are_things(value: str) -> bool:
    return all(map(_is_thing, items("likes", value)))


def _is_proper(value: str) -> bool:
    """Capitals tell "I live in Paris" from "I live in hope"."""
    words = value.split()
    named = all(word[0].isupper() or word in ("of", "the", "de", "upon") for word in words)
    # These have capitals for other reasons.
    other = (value.isupper() and len(value) > 4) or re.search(_CALENDAR, value)
    return _is_thing(value) and named and words[-1][0].isupper() and not other


def _is_job(value: str) -> bool:
    return re.fullmatch(_JOBS, shadow(value)) is not None


def _is_language(value: str) -> bool:
    return all(map(_is_proper, items("languages", value)))


@cache
def _frames() -> list[Frame]:
    verbs = (
        ("(?:like|love|enjoy)s?", "likes", _are_things),
        ("(?:hate|dislike)s?", "dislikes", _are_things),
        ("lives? in", "lives in", _is_proper),
        ("works? (?:at|for)", "works at", _is_proper),
        ("works? as an?", "job", _is_job),
        ("(?:study|studies) at", "school", _is_proper),
        ("speaks?", "speaks", _is_language),
    )
    states = (
        ("(?:severely |very )?allergic to", "allergic to", _are_things),
        ("(?:afraid|scared|terrified) of", "afraid of", _are_things),
        ("living in", "lives in", _is_proper),
        ("working (?:at|for)", "works at", _is_proper),
        ("married to", "married to", _is_proper),
        ("an?", "job", _is_job),
    )
    found = []
    for verb, attribute, check in (
        *verbs,
        ("eats?", "eats", _are_things),
        ("drinks?", "drinks", _are_things),
    ):
        found += [
            Frame(f"no longer {verb} {_V}", attribute, check, ended=True),
            Frame(f"{_DONT}{verb} {_V}{_ANY_MORE}", attribute, check, ended=True),
        ]
    for verb, attribute, check in verbs:
        found.append(Frame(f"{_ADVERB}{verb} {_V}(?: a lot| very much)?{_NOW}", attribute, check))
        # "I don't like it" says more than that a liking has ended.
        if attribute not in ("likes", "dislikes"):
            found.append(Frame(f"{_ADVERB}{_DONT}{verb} {_V}{_NOW}", attribute, check, ended=True))
    for state, attribute, check in states:
        found += [
            Frame(f"{_BE}{state} {_V}{_NOW}", attribute, check),
            Frame(f"{_BE}no longer {state} {_V}", attribute, check, ended=True),
            Frame(f"{_BE_NOT}{state} {_V}(?:{_ANY_MORE}|{_NOW})", attribute, check, ended=True),
        ]
    for status, attribute in _STATUSES:
        denied = f"(?:{_BE_NOT}|{_BE}no longer ){status}(?:{_ANY_MORE}|{_NOW})"
        found += [
            Frame(f"{_BE}{status}{_NOW}", attribute, bool),
            Frame(denied, attribute, bool, ended=True),
        ]
    return [
        *found,
        Frame(f"{_ADVERB}(?:{_DONT}(?:like|enjoy)|can'?t stand) {_V}", "dislikes", _are_things),
        Frame(f"{_DONT}eat {_V}", "does not eat", _are_things),
        Frame(f"{_DONT}drink {_V}", "does not drink", _are_things),
        Frame(f"(?:stopped|quit|gave up) eating {_V}", "eats", _are_things, ended=True),
        Frame(f"(?:stopped|quit|gave up) drinking {_V}", "drinks", _are_things, ended=True),
        Frame(f"(?:have |has )?{_ADVERB}moved to {_V}", "lives in", _is_proper),
        Frame(f"(?:{_BE}(?:originally )?|comes? )from {_V}", "home town", _is_proper),
        Frame(f"{_BE}(?:called|named) {_V}", "name", _is_proper),
        Frame(rf"{_BE}(?P<value>[\w -]+) years old{_NOW}", "age", is_age),
        Frame(f"(?:was|were) born on {_V}", "birthday", lambda value: measured("birthday", value)),
        Frame(r"(?:have|has) (?P<value>an? (?:cat|dog|rabbit|hamster|parrot))", "pet", bool),
        Frame(
            r"(?:have|has) (?P<value>an? (?:cat|dog|rabbit|hamster|parrot) (?:called|named) \w+)",
            "pet",
            lambda value: _is_proper(value.split()[-1]),
        ),
    ]
