"""Where the words of a search stand in a text, as a browser counts."""

import re
from collections.abc import Sequence
from itertools import accumulate, islice

from dianji.recall.terms import fold

_MOST = 50


def places(text: str, folded_words: Sequence[str]) -> list[tuple[int, int]]:
    """In UTF-16 units of `text` itself, which folding may have made longer or shorter."""
    if not folded_words:
        return []
    folded: Sequence[str] = fold(text)
    if len(folded) != len(text):
        folded = [fold(character) for character in text]
    origin = [number for number, part in enumerate(folded) for _ in part]
    units = [0, *accumulate(1 + (character > "\uffff") for character in text)]
    wanted = "|".join(map(re.escape, sorted(folded_words, key=len, reverse=True)))
    found = islice(re.finditer(wanted, "".join(folded)), _MOST)
    return [(units[origin[each.start()]], units[origin[each.end() - 1] + 1]) for each in found]
