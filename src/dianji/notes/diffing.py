"""What changed between two texts: by sentences, then by words.

This is patience diff with a budget. `difflib` takes quadratic time on repetitive text; here a
stretch that the budget does not cover is reported as changed whole, which is coarse but right.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate

from dianji.notes.changes import Change, narrowed

_LETTER = r"[^\W\u2e80-\U0003ffff]"  # Chinese has no spaces, so each character is a word
_SENTENCE = re.compile(r"[^\n。.]{1,2000}[\n。.]*|[\n。.]+")
_WORD = re.compile(rf"{_LETTER}{{1,40}}|\r\n|.", re.DOTALL)
_WORD_PART = re.compile(rf"{_LETTER}{{0,40}}")
_MOST_SENTENCES = 400_000
_WORD_BUDGET = 200_000  # characters
_PASSES = 6


def diff(old: str, new: str) -> list[Change]:
    """A word that was altered is replaced whole; one that only grew or shrank is not."""
    if old == new:
        return []
    outer = narrowed(old, Change(0, len(old), new))
    if _is_plain(outer):
        return [outer]
    found: list[Change] = []
    budget = _WORD_BUDGET
    for rough in _by(_SENTENCE, old, _whole_words(old, outer)):
        size = rough.end - rough.start + len(rough.text)
        if size > budget or _is_plain(rough):
            found.append(rough)
        else:
            budget -= size
            found += _joined(old, _by(_WORD, old, rough))
    return [_tidied(old, each) for each in found if old[each.start : each.end] != each.text]


def _is_plain(change: Change) -> bool:
    """Whether it only adds, or only removes."""
    return change.start == change.end or not change.text


def _tidied(old: str, change: Change) -> Change:
    least = narrowed(old, change)
    return least if _is_plain(least) or len(change.text) > _WORD_BUDGET else change


def _whole_words(old: str, change: Change) -> Change:
    before = old[max(change.start - 40, 0) : change.start]
    head = _WORD_PART.findall(before[::-1])[0][::-1]
    tail = _WORD_PART.findall(old[change.end : change.end + 40])[0]
    return Change(change.start - len(head), change.end + len(tail), head + change.text + tail)


def _joined(old: str, changes: Iterator[Change]) -> list[Change]:
    """A space that two rewritten phrases happen to share is no reason to tell them apart."""
    runs: list[list[Change]] = []
    for change in changes:
        if runs and old[runs[-1][-1].end : change.start] == " ":
            runs[-1].append(change)
        else:
            runs.append([change])
    return [Change(run[0].start, run[-1].end, " ".join(c.text for c in run)) for run in runs]


def _by(token: re.Pattern[str], old: str, change: Change) -> Iterator[Change]:
    a, b = token.findall(old, change.start, change.end), token.findall(change.text)
    if len(a) + len(b) > _MOST_SENTENCES:
        yield change
        return
    places = list(accumulate(map(len, a), initial=change.start))
    for i, i_end, j, j_end in _unlike(a, b):
        yield Change(places[i], places[i_end], "".join(b[j:j_end]))


def _unlike(a: Sequence[str], b: Sequence[str]) -> Iterator[tuple[int, int, int, int]]:
    """The stretches of each that differ, in order."""
    budget = _PASSES * (len(a) + len(b))
    waiting = [(0, len(a), 0, len(b))]
    while waiting:
        i, i_end, j, j_end = waiting.pop()
        while i < i_end and j < j_end and a[i] == b[j]:
            i, j = i + 1, j + 1
        while i < i_end and j < j_end and a[i_end - 1] == b[j_end - 1]:
            i_end, j_end = i_end - 1, j_end - 1
        budget -= i_end - i + j_end - j
        anchors = _rising(_pairs(a, range(i, i_end), b, range(j, j_end))) if budget > 0 else []
        for x, y in reversed(anchors):
            if (x + 1, y + 1) != (i_end, j_end):
                waiting.append((x + 1, i_end, y + 1, j_end))
            i_end, j_end = x, y
        if anchors:
            waiting.append((i, i_end, j, j_end))
        elif i < i_end or j < j_end:
            yield i, i_end, j, j_end


def _pairs(a: Sequence[str], in_a: range, b: Sequence[str], in_b: range) -> list[tuple[int, int]]:
    """The places of the tokens that each has once; failing those, of each token's nth turn."""
    places: defaultdict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for i in in_a:
        places[a[i]][0].append(i)
    for j in in_b:
        if b[j] in places:
            places[b[j]][1].append(j)
    single = [(x[0], y[0]) for x, y in places.values() if len(x) == len(y) == 1]
    return single or sorted(pair for x, y in places.values() for pair in zip(x, y, strict=False))


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that are in the same order on both sides."""
    ends: list[int] = []
    lengths = []
    for _, j in pairs:
        length = bisect_left(ends, j)
        ends[length : length + 1] = [j]
        lengths.append(length)
    chosen: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(chosen) - 1:
            chosen.append(pair)
    return chosen[::-1]
