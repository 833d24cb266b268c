"""The part of a long message that matters to a query."""

import re
from collections import Counter
from collections.abc import Iterator

from dianji.recall.cues import subject_terms
from dianji.recall.passages import SENTENCE
from dianji.recall.terms import fold, terms

_CUT = "…"
_WORD = re.compile(r"[A-Za-z0-9À-ɏ'’]{1,24}\s*|.", re.DOTALL)


def excerpt(text: str, query_text: str, max_bytes: int) -> str:
    """At most `max_bytes` of UTF-8, with … where something was cut."""
    if _size(text) <= max_bytes:
        return text
    room = max_bytes - 2 * _size(_CUT)
    if room < 4:
        return _CUT if max_bytes >= _size(_CUT) else ""
    pieces = list(_pieces(text, max(room // 2, 4)))
    sizes = [_size(piece) for piece in pieces]
    start, end = _best_run(_matches(pieces, query_text), sizes, room)
    # Spend what is left on what follows, and then on what leads up to it.
    left = room - sum(sizes[start:end])
    while end < len(pieces) and sizes[end] <= left:
        left, end = left - sizes[end], end + 1
    while start > 0 and sizes[start - 1] <= left:
        left, start = left - sizes[start - 1], start - 1
    return _CUT * (start > 0) + "".join(pieces[start:end]).strip() + _CUT * (end < len(pieces))


def _pieces(text: str, limit: int) -> Iterator[str]:
    """Sentences. One of more than `limit` bytes is cut between words, if it can be."""
    for sentence in SENTENCE.findall(text):
        if _size(sentence) <= limit:
            yield sentence
            continue
        piece, size = "", 0
        for word in _WORD.findall(sentence):
            for part in [word] if _size(word) <= limit else word:
                if size + _size(part) > limit:
                    yield piece
                    piece, size = "", 0
                piece, size = piece + part, size + _size(part)
        yield piece


def _matches(pieces: list[str], query_text: str) -> list[dict[str, float]]:
    """Each piece's terms from the query. One that is all over the message is worth less."""
    wanted = subject_terms(query_text)
    held = [sorted(terms(fold(piece)) & wanted.keys()) for piece in pieces]
    spread = Counter(term for found in held for term in found)
    return [{term: wanted[term] / spread[term] ** 0.5 for term in found} for found in held]


def _best_run(matches: list[dict[str, float]], sizes: list[int], room: int) -> tuple[int, int]:
    """The shortest of the runs of pieces that fit and hold the most; if none does, the start."""
    best, best_rank = (0, 1), (0.0, 0)
    held: Counter[str] = Counter()
    worth = {term: value for found in matches for term, value in found.items()}
    start = size = 0
    for end, found in enumerate(matches, 1):
        held.update(found.keys())
        size += sizes[end - 1]
        while size > room or (start < end - 1 and all(held[t] > 1 for t in matches[start])):
            held.subtract(matches[start].keys())
            size, start = size - sizes[start], start + 1
        rank = (sum(worth[term] for term in +held), -size)
        if rank > best_rank:
            best, best_rank = (start, end), rank
    return best


def _size(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))
