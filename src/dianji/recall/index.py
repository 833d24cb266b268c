"""One companion's messages, in memory, and the search over all of them."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from dianji.core.clock import from_microseconds
from dianji.recall import signals
from dianji.recall.cues import read
from dianji.recall.matches import match
from dianji.recall.meaning_arm import MeaningArm
from dianji.recall.passages import Passages, whole
from dianji.recall.postings import Postings
from dianji.recall.query import Hit, Query
from dianji.recall.ranking import Candidates, rank
from dianji.recall.shortlist import shortlist
from dianji.recall.terms import fingerprint, fold, unpack
from dianji.recall.time_arm import TimeArm
from dianji.recall.timeline import Timeline
from dianji.recall.topic_arm import TopicArm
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
        self._passages = Passages()

    def __len__(self) -> int:
        return len(self._timeline)

    @property
    def nbytes(self) -> int:
        parts = self._timeline, self._postings, self._vectors, self._passages
        return sum(part.nbytes for part in parts)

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
        self._passages.reserve(first_slot + len(ids))

    def set_vectors(
        self, ids: Sequence[int], vectors: NDArray[np.int8], counts: Sequence[int] | None = None
    ) -> None:
        """Each id in turn has `counts[i]` rows, one for each passage. Unknown ids are ignored."""
        each = np.ones(len(ids), np.intp) if counts is None else np.asarray(counts, np.intp)
        if len(each) != len(ids) or each.sum() != len(vectors) or len(set(ids)) != len(ids):
            raise ValueError("each id needs to be there once, with its vectors")
        slots = self._timeline.slots_of(ids)
        known = slots >= 0
        if known.any():
            if vectors.shape[1] != self._vectors.dimensions:  # another encoder's replace them all
                self._passages = Passages()
                self._passages.reserve(len(self._timeline.ids.values))
            slots, vectors, each = slots[known], vectors[known.repeat(each)], each[known]
            self._vectors.set(slots, whole(vectors, each))
            self._passages.set(slots, vectors, each)

    def remove(self, ids: Collection[int]) -> None:
        slots = self._slots(ids)
        if len(slots):
            self._timeline.remove(slots)
            self._postings.remove(slots)
            self._vectors.clear(slots)
            self._passages.clear(slots)

    def neighbours(self, ids: Sequence[int]) -> dict[int, tuple[int | None, int | None]]:
        """For each id that is here, the messages just before and just after, within the sitting."""
        self._timeline.settle()
        around = self._timeline.beside(self._positions(ids), np.array([[-1], [0], [1]]))
        found = np.where(around >= 0, self._timeline.ids_at(around).astype(object), None)  # type: ignore[call-overload]
        return {here: (before, after) for before, here, after in found.T}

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
        now = int(timeline.at.values[-1]) if query.at is None else query.at
        cues = read(query, from_microseconds(now).astimezone(query.zone).date())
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
        about = TopicArm(cues, self._key, self._postings, timeline, heard) if cues.topics else None
        when = TimeArm(cues.spans, query.zone, timeline) if cues.spans else None
        meaning = None
        if query.vector is not None and self._can_compare(query.vector):
            meaning = MeaningArm(
                query.vector, self._vectors, self._passages, timeline, just_sent, heard
            )

        def best(count: int, among: NDArray[np.bool_]) -> list[NDArray[np.intp]]:
            others = [
                arm.best(count // share, among) for arm, share in ((about, 2), (meaning, 1)) if arm
            ]
            return [*words.best(count, among), *others]

        lists = [*best(count, allowed), words.first_said]
        if when:
            dated = allowed & when.within
            lists += [*best(count // 3, dated), dated.nonzero()[0][-count // 3 :]]
        positions = shortlist(timeline, lists, excluded, count)

        echo = self._is_echo(positions, echoes)
        found = signals.from_words(cues, words, timeline, positions)
        found |= signals.from_message(cues, timeline, positions, now, echo)
        found |= signals.from_topics(cues, about, timeline, positions)
        found |= signals.from_time(cues, when, positions, found)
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
