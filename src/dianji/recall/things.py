"""One companion's remembered things, in memory, and the search over them.

There may be three of them or ten thousand, so nothing is judged against what is usual among them:
a hit is strong by what it shares with the query, and by a cosine as it stands.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from dianji.recall import thing_words
from dianji.recall.cues import Cues
from dianji.recall.entries import Entries
from dianji.recall.query import Hit, Query, Reason
from dianji.recall.shortlist import highest
from dianji.recall.time_arm import TimeArm
from dianji.recall.topic_arm import TopicArm

_LONG = 200  # bytes. A paragraph shares a word or a topic with nearly anything.
# Cosines: of unrelated lines, of a likeness that backs other evidence, and of one that is enough.
_UNRELATED, _ALIKE, _CLOSE = 0.2, 0.4, 0.55
_TOPIC = 0.3

Scores = NDArray[np.float64]
Flags = NDArray[np.bool_]
Choose = Callable[[Scores, int], NDArray[np.intp]]  # the positions to answer, best first


@dataclass(frozen=True)
class _Evidence:
    """Of one sort, for each position."""

    score: Scores
    tied: Flags
    strong: Flags


class ThingIndex(Entries):
    def search(self, query: Query, limit: int, choose: Choose = highest) -> list[Hit]:
        """Up to `limit` things that something ties to the query: the strong first, best first."""
        if limit <= 0 or not len(self):
            return []
        self._timeline.settle()
        _, cues = self._read(query)
        evidence = self._evidence(query, cues)
        if not evidence:
            return []
        scores = np.sum([each.score for each in evidence.values()], axis=0)
        tied = np.logical_or.reduce([each.tied for each in evidence.values()])
        tied[self._positions(query.exclude)] = False
        strong = np.logical_or.reduce([each.strong for each in evidence.values()])
        if cues.small_talk and not thing_words.occasions(cues):
            strong[:] = False
        scores += strong * scores.max()
        best = choose(scores * tied, limit)
        return [
            Hit(
                id=id,
                score=float(scores[row]),
                strong=bool(strong[row]),
                why=tuple(reason for reason, each in evidence.items() if each.tied[row]),
            )
            for row, id in zip(best.tolist(), self._timeline.ids_at(best).tolist(), strict=True)
        ]

    def _evidence(self, query: Query, cues: Cues) -> dict[Reason, _Evidence]:
        found: dict[Reason, _Evidence] = {}
        alike = np.zeros(len(self), np.bool_)
        if own := thing_words.own_terms(cues):
            found["words"] = self._by_words(own, cues.trust, asked=cues.question)
        if query.vector is not None and self._can_compare(query.vector):
            found["meaning"] = self._by_meaning(query.vector, cues)
            alike = found["meaning"].tied
        if cues.topics:
            found["topic"] = self._by_topics(cues, alike)
        if cues.context_terms:
            found["context"] = self._by_words(cues.context_terms, cues.vagueness / 2, asked=False)
        if cues.spans:
            tied = np.logical_or.reduce([alike, *(each.tied for each in found.values())])
            found["time"] = self._by_time(query, cues, tied)
        return found

    @property
    def _is_long(self) -> Flags:
        return self._timeline.size.values >= _LONG

    def _by_words(self, weighted: dict[str, float], worth: float, *, asked: bool) -> _Evidence:
        shared = thing_words.shared(weighted, self._key, self._postings, self._timeline)
        strong = shared.cued | (shared.words >= 1 + self._is_long)
        # "What do I like?" has only an everyday word to go by, and "Oslo?" only one.
        strong |= (shared.coverage >= (0.5 if asked else 0.75)) & ((shared.words >= 1) | asked)
        score = worth * shared.score * np.where(self._is_long, 0.5, 1)
        return _Evidence(score, strong | (shared.words > 0) | (shared.coverage >= 0.25), strong)

    def _by_meaning(self, vector: NDArray[np.int8], cues: Cues) -> _Evidence:
        by_slot = self._vectors.cosines(vector)
        if self._passages.vectors.count:
            owner = self._passages.owner.values
            np.maximum.at(by_slot, owner, self._passages.vectors.cosines(vector)[: len(owner)])
        cosines = by_slot.take(self._timeline.slot.values)
        score = 4 * cues.trust * np.maximum(cosines - _UNRELATED, 0)
        return _Evidence(score, cosines >= _ALIKE, cosines >= _CLOSE)

    def _by_topics(self, cues: Cues, alike: Flags) -> _Evidence:
        arm = TopicArm(cues, self._key, self._postings, self._timeline, np.ones_like(alike))
        own, related = arm.all_scores() * np.where(self._is_long, 0.4, 1)
        tied = own + related > 0
        # A related topic is too loose by itself: it leads from a spider to an allergy to prawns.
        strong = (own >= _TOPIC) | (alike & tied)
        return _Evidence(0.7 * np.minimum(own + related / 2, 1.5), tied, strong)

    def _by_time(self, query: Query, cues: Cues, otherwise_tied: Flags) -> _Evidence:
        arm = TimeArm(cues.spans, query.zone, self._timeline)
        near = arm.within.nonzero()[0]
        scores = np.zeros((3, len(self)))
        scores[:, near] = arm.scores(near)
        then, around, speaks_of = scores
        dated = (then > 0) | (speaks_of > 0)
        # "What happened in May?" asks for all of it. "What shall I cook today?" does not.
        asks_for_all = cues.question and not thing_words.has_subject(cues) and not cues.topics
        strong = dated & ((otherwise_tied & cues.looks_back) | asks_for_all)
        tied = dated & (otherwise_tied | cues.question)
        return _Evidence(then + around / 2 + speaks_of, tied, strong)
