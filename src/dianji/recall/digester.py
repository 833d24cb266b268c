"""Digests many texts in a row."""

import struct
from collections.abc import Callable
from datetime import date
from itertools import filterfalse
from typing import TypeVar

from dianji.recall.stems import stems
from dianji.recall.terms import fold, pack, secret_of, term_hash, terms
from dianji.recall.topics import as_term, topics

T = TypeVar("T")

_MOST_REMEMBERED, _LONGEST_REMEMBERED = 100_000, 40


class Digester:
    """Makes the same digests as `terms.digest`, and faster, by remembering the words that it
    has met. So it must not outlive the import that it works for."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        secret = secret_of(key)
        # As numbers, which sort faster than bytes, and in the same order.
        self._hash = _Memo(lambda term: int.from_bytes(term_hash(secret, term))).__getitem__
        self._stem = _Memo(lambda word: stems([word])[0]).__getitem__
        self._piece = _Memo(self._read).__getitem__

    def digest(self, text: str, said_on: date) -> bytes:
        folded = fold(text)
        about = topics(folded, lambda words: list(map(self._stem, words)))
        hashes = set(map(self._hash, map(as_term, about)))
        # No term reaches over a space, so what stands between two has the same terms each time.
        pieces = folded.split()
        if folded.isascii():
            hashes.update(*map(self._piece, pieces))
        else:
            hashes.update(*map(self._piece, filter(str.isascii, pieces)))
            hashes.update(map(self._hash, terms(" ".join(filterfalse(str.isascii, pieces)))))
        packed = struct.pack(f">{len(hashes)}I", *sorted(hashes))
        return pack(folded, self._key, said_on, len(about), packed)

    def _read(self, piece: str) -> tuple[int, ...]:
        return tuple(map(self._hash, terms(piece)))


class _Memo(dict[str, T]):
    def __init__(self, make: Callable[[str], T]) -> None:
        self._make = make

    def __missing__(self, key: str) -> T:
        value = self._make(key)
        if len(key) <= _LONGEST_REMEMBERED:
            if len(self) >= _MOST_REMEMBERED:
                self.clear()
            self[key] = value
        return value
