"""Tells which of a file's speakers is the user."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence

from dianji.recall.terms import fold
from dianji.transfer.history.survey import Speaker

_PHONE_DIGITS = 7


def matching(typed: str, speakers: Mapping[int, Speaker]) -> set[int]:
    """By the strictest comparison that finds anyone. A loose one must find just one."""
    exact: Sequence[Callable[[Speaker], bool]] = (
        lambda each: typed == each.key,
        lambda each: typed == each.name,
        lambda each: _plain(typed) in map(_plain, _names(each)),
    )
    for fits in exact:
        if found := {number for number, each in speakers.items() if fits(each)}:
            return found
    letters, digits = _letters(typed), re.sub(r"\D", "", typed).lstrip("0")
    loose: Sequence[Callable[[str], bool]] = (
        lambda name: bool(letters) and letters == _letters(name),
        lambda name: len(digits) >= _PHONE_DIGITS and _letters(name).endswith(digits),
        lambda name: bool(letters) and letters in map(_letters, name.split()),
        lambda name: len(letters) > 1 and letters in _letters(name),
    )
    for is_like in loose:
        if found := {n for n, each in speakers.items() if any(map(is_like, _names(each)))}:
            return found if len(found) == 1 else set()
    return set()


def _names(speaker: Speaker) -> set[str]:
    return {speaker.key, speaker.name, *speaker.names}


def _plain(name: str) -> str:
    """Without case, width, direction marks, and the ~ before a name that is not a contact's."""
    visible = "".join(each for each in fold(name) if unicodedata.category(each) != "Cf")
    return " ".join(visible.lstrip("~ ").split())


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFD", fold(name))))
