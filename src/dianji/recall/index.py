"""One companion's messages, in memory, and the search over all of them."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from dianji.recall import signals
from dianji.recall.cues import read
from dianji.recall.matches import match
from dianji.recall.meaning_arm import MeaningArm
from dianji.recall.postings import Postings
from dianji.recall.query import Hit, Query
from dianji.recall.ranking import Candidates, rank
from dianji.recall.shortlist import shortlist
from dianji.recall.terms import fingerprint, fold, unpack
from dianji.recall.timeline import Timeline
from dianji.recall.vectors import Vectors
from dianji.recall.word_arm import WordArm

_PER_ARM = 100


class Index:
    """Not thread-safe, even for reading. `key` is the one that made the digests."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self._timeline = Timeline()
        self._postings = Postings()
        self._vectors = Vectors()

    def __len__(self) -> int:
        return len(self._timeline)

    @property
    def nbytes(self) -> int:
        return self._timeline.nbytes + self._postings.nbytes + self._vectors.nbytes

    def add(
        self,
        ids: Sequence[int],
        at: Sequence[int],
        by_user: Sequence[bool],
        digests: Sequence[bytes],
    ) -> None:
        """`at` is in microseconds since 1970. An id that is already here is replaced."""
        if not len(set(ids)) == len(ids) == len(at) == len(by_user) == len(digests):
            raise ValueError("each message needs its own id, a time, a speaker and a digest")
        unpacked = unpack(digests)
        self.remove(ids)
        first_slot = len(self._timeline.ids.values)
        self._timeline.add(ids, at, by_user, unpacked)
        self._postings.add(first_slot, unpacked.lengths, unpacked.term_ids)
        self._vectors.reserve(first_slot + len(ids))

    def set_vectors(self, ids: Sequence[int], vectors: NDArray[np.int8]) -> None:
        """Unknown ids are ignored. Vectors of a new size drop all those of the old size."""
        if len(ids) != len(vectors):
            raise ValueError("each id needs one vector")
        slots, rows = np.unique(self._timeline.slots_of(ids), return_index=True)
        known = slots >= 0
        if known.any():
            self._vectors.set(slots[known], vectors[rows[known]])

    def remove(self, ids: Collection[int]) -> None:
        slots = self._slots(ids)
        if len(slots):
            self._timeline.remove(slots)
            self._postings.remove(slots)
            self._vectors.clear(slots)

    def neighbours(self, id: int) -> tuple[int | None, int | None]:
        """The messages just before and just after, within the sitting."""
        self._timeline.settle()
        here = self._positions([id])

        def beside(step: int) -> int | None:
            other = self._timeline.beside(here, step)
            return int(self._timeline.ids_at(other)[0]) if (other >= 0).any() else None

        return beside(-1), beside(1)

    def search(self, query: Query, limit: int) -> list[Hit]:
        """The `limit` best messages, however weak, the best first."""
        candidates = self.candidates(query, limit) if limit > 0 else None
        return rank(candidates, limit) if candidates else []

    def candidates(self, query: Query, at_least: int) -> Candidates | None:
        """What the arms put forward, with its signals. None if no message may be returned."""
        timeline = self._timeline
        timeline.settle()
        excluded = self._positions(query.exclude)
        if len(excluded) == len(timeline):
            return None
        cues = read(query)
        echoes = self._echoes(query.text)
        just_sent = self._just_sent(excluded, echoes)
        # A repeat or the query itself would only lend weight to whatever stands beside it.
        heard = ~timeline.repeat.values
        heard[just_sent] = False
        allowed = heard.copy()
        allowed[excluded] = False

        count = max(_PER_ARM, at_least)
        matches = match(cues, self._key, self._postings, timeline, heard, allowed)
        words = WordArm(cues, matches, timeline)
        lists = [*words.best(count, allowed), words.first_said]
        meaning = None
        if query.vector is not None and self._can_compare(query.vector):
            meaning = MeaningArm(query.vector, self._vectors, timeline, just_sent, heard)
            lists.append(meaning.best(count, allowed))
        positions = shortlist(timeline, lists, excluded, count)

        now = int(timeline.at.values[-1]) if query.at is None else query.at
        echo = self._is_echo(positions, echoes)
        found = signals.from_words(cues, words, timeline, positions)
        found |= signals.from_message(cues, timeline, positions, now, echo)
        if meaning:
            found |= signals.from_meaning(cues, meaning, timeline, positions, found)
        return Candidates(timeline.ids_at(positions), found, cues)

    def _echoes(self, text: str) -> NDArray[np.uint64]:
        """The fingerprints of the query and, as it may be a burst of messages, of its lines."""
        parts = {text, *text.splitlines()[-20:]}
        return np.array([fingerprint(fold(part), self._key) for part in parts], np.uint64)

    def _is_echo(
        self, positions: NDArray[np.intp], echoes: NDArray[np.uint64]
    ) -> NDArray[np.bool_]:
        return np.asarray(
            (self._timeline.fingerprint.values[positions] == echoes[:, None]).any(axis=0)
        )

    def _just_sent(
        self, excluded: NDArray[np.intp], echoes: NDArray[np.uint64]
    ) -> NDArray[np.intp]:
        """Of the excluded messages, the user's that end the history or have the query's text."""
        timeline = self._timeline
        users = excluded[timeline.by_user.values[excluded]]
        last = users == np.arange(len(timeline) - len(users), len(timeline))
        return np.asarray(users[last | self._is_echo(users, echoes)])

    def _can_compare(self, vector: NDArray[np.int8]) -> bool:
        vectors = self._vectors
        return vectors.count > 0 and vector.shape == (vectors.dimensions,) and bool(vector.any())

    def _slots(self, ids: Collection[int]) -> NDArray[np.intp]:
        slots = self._timeline.slots_of(ids)
        return np.unique(slots[slots >= 0])

    def _positions(self, ids: Collection[int]) -> NDArray[np.intp]:
        return np.sort(self._timeline.position.values[self._slots(ids)])
