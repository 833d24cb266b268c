"""A sentence that puts one value in the place of another: "I live in Bath, not York"."""

import re
from collections.abc import Callable
from dataclasses import replace

from dianji.memory.claims import FactClaim
from dianji.memory.reading import wording
from dianji.recall.terms import shadow

Reader = Callable[[str], list[FactClaim]]

_NOT_THAT = (
    r"(?:,| -| and|, and) not (?:(?:in|at|to|for|from|of|on|an?) )?(?P<en>.+?)(?: any ?more)?$"
    r"|(?:, ?而?|而)不(?:是(?:住?在)?|住?在|住|叫)(?P<zh>.+?)了?$"
)
_NO_VALUE = r"kidding|joking|\b(?:gonna|sure|always|often|quite|even|bad|all|lying)\b|玩笑|骗|假"
_TURN = r"[,;] ?(?:but |而(?=是))?"


def read(sentence: str, plain: Reader) -> list[FactClaim]:
    """`plain` reads a sentence that states one thing."""
    return _this_not_that(sentence, plain) or _two_clauses(sentence, plain)


def _this_not_that(sentence: str, plain: Reader) -> list[FactClaim]:
    found = re.search(_NOT_THAT, folded := shadow(sentence))
    if not found or re.search(r"n't|\bnot?\b|不", folded[: found.start()]):
        return []
    stated, old = sentence[: found.start()], sentence[slice(*found.span(found.lastgroup or 0))]
    right = plain(stated)
    if not right or right[0].ended or re.search(_NO_VALUE, shadow(old)):
        return []
    # What is denied must fit where the new value stands, as "far from York" does not.
    start = stated.rfind(right[0].value)
    end = stated.rfind(right[-1].value) + len(right[-1].value)
    wrong = [replace(each, ended=True) for each in plain(stated[:start] + old + stated[end:])]
    return _corrected(wrong, right)


def _two_clauses(sentence: str, plain: Reader) -> list[FactClaim]:
    """Reads "I don't live in York, I live in Bath" and 我不是老师，是护士, in either order."""
    found = re.search(_TURN, shadow(sentence))
    if not found:
        return []
    first, rest = plain(sentence[: found.start()]), sentence[found.end() :]
    if not first:
        return []
    # Chinese leaves out a subject that stays the same.
    subject = re.match(r"(.+?)(?:现在|已经|其实|不|住|对|是|在)", shadow(sentence))
    second = plain(rest) or (plain(sentence[: subject.end(1)] + rest) if subject else [])
    return _corrected(first, second) or _corrected(second, first)


def _corrected(wrong: list[FactClaim], right: list[FactClaim]) -> list[FactClaim]:
    if not (wrong and right and wrong[0].ended) or right[0].ended:
        return []
    about = wording.read(right[0].attribute).attribute
    if wrong[0].subject != right[0].subject or wording.read(wrong[0].attribute).attribute != about:
        return []
    # A single value is replaced anyway, and to end the old one might invent a past.
    return right if about.single else [*wrong, *right]
