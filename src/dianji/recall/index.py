"""One companion's messages, in memory, and the search over all of them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dianji.recall import signals
from dianji.recall.entries import Entries
from dianji.recall.matches import match
from dianji.recall.meaning_arm import MeaningArm
from dianji.recall.query import Hit, Query
from dianji.recall.ranking import Candidates, rank
from dianji.recall.shortlist import shortlist
from dianji.recall.terms import fingerprint, fold
from dianji.recall.time_arm import TimeArm
from dianji.recall.topic_arm import TopicArm
from dianji.recall.word_arm import WordArm

_PER_ARM = 100


class Index(Entries):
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
        now, cues = self._read(query)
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
