"""The slower stage: a small model reads the query together with each of the best hits."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from dianji.recall.cues import nameless
from dianji.recall.excerpt import excerpt
from dianji.recall.query import Hit, Query
from dianji.recall.ranking import MARGIN, shipped_weights
from dianji.recall.terms import fold

READ = 30  # hits; as many as fit in a quarter of the wait for a burst
_PASSAGE_BYTES = 440
_BEFORE_CHARACTERS = 120
_ANSWERS = -1.0  # the reranker's log-odds from which a passage counts as an answer


def passage(query: Query, text: str, *, by_user: bool, before: str) -> str:
    """What the reranker reads: what led up to a hit, who said it, and the part that matters."""
    name = query.user_name if by_user else query.companion_name
    is_named = nameless(fold(query.text), name) != fold(query.text)
    said = excerpt(text, query.text, _PASSAGE_BYTES)
    return f"{before[-_BEFORE_CHARACTERS:]} {f'{name}: ' if is_named else ''}{said}".lstrip()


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
