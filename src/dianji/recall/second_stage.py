"""The slower stage: a small model reads the query together with each of the best hits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from dianji.recall.cues import nameless
from dianji.recall.excerpt import excerpt
from dianji.recall.query import Hit, Query
from dianji.recall.ranking import MARGIN, shipped_weights
from dianji.recall.terms import fold

READ = 30  # hits
# What the reranker reads in a quarter of the wait for a burst, and of one query and one passage.
_BYTES, _QUERY_BYTES, _PASSAGE_BYTES = 12_000, 200, 440
_BEFORE_CHARACTERS = 120
_ANSWERS = -1.0  # the reranker's log-odds from which a passage counts as an answer


class Said(NamedTuple):
    text: str
    by_user: bool
    before: str  # the message before it in the sitting, if any


def to_read(query: Query, hits: Sequence[Hit], said: Mapping[int, Said]) -> dict[int, str]:
    """A passage for each of the best hits, as far as the time allows."""
    # The reranker would read a vague query without the turns that give it its meaning.
    if hits and "context" in hits[0].why:
        return {}
    passages, left = {}, _BYTES
    for hit in hits[:READ]:
        passage = _passage(query, said[hit.id])
        left -= min(_size(query.text), _QUERY_BYTES) + min(_size(passage), _PASSAGE_BYTES)
        if left < 0:
            break
        passages[hit.id] = passage
    return passages


def _passage(query: Query, said: Said) -> str:
    name = query.user_name if said.by_user else query.companion_name
    speaker = f"{name}: " if nameless(fold(query.text), name) != fold(query.text) else ""
    text = excerpt(said.text, query.text, _PASSAGE_BYTES)
    return f"{said.before[-_BEFORE_CHARACTERS:]} {speaker}{text}".lstrip()


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def reorder(hits: Sequence[Hit], readings: Mapping[int, float]) -> list[Hit]:
    """A hit that was not read counts as the worst that was."""
    if not readings or not hits:
        return list(hits)
    weights, worst = shipped_weights()["second_stage"], min(readings.values())
    scores = {
        hit.id: weights["first_stage"] * hit.score
        + weights["reading"] * readings.get(hit.id, worst)
        for hit in hits
    }
    floor = max(scores.values()) - MARGIN
    return [
        replace(
            hit,
            score=scores[hit.id],
            strong=hit.strong and scores[hit.id] > floor,
            why=(*hit.why, "reading") if readings.get(hit.id, _ANSWERS) > _ANSWERS else hit.why,
        )
        for hit in sorted(hits, key=lambda hit: -scores[hit.id])
    ]
