"""From candidates to hits: one weighted sum, then whether each is strong, and why."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from dianji.recall.cues import Cues
from dianji.recall.query import Hit, Reason
from dianji.recall.signals import Signals

# The least evidence that counts: in rare words shared, and as a z-score of meaning.
_WORDS = 0.25
_MEANING = 1.5
_MEANING_OF_A_REMARK = 2.2  # nobody asked, so a loose likeness is not worth bringing up
_TOPIC = 0.4
# Scores are log-odds: a hit this far below the best is a thousand times less likely to matter.
MARGIN = 7.0


@dataclass(frozen=True)
class Candidates:
    """Everything a ranker may use, in the order of the history."""

    ids: NDArray[np.int64]
    signals: Signals
    cues: Cues

    @property
    def mode(self) -> str:
        return "with_vectors" if "meaning" in self.signals else "words_alone"


@cache
def shipped_weights() -> dict[str, dict[str, float]]:
    """For each mode, the weight of each signal. `python -m bench.fit` writes the file."""
    weights: dict[str, dict[str, float]] = json.loads(
        files("dianji.recall").joinpath("weights.json").read_bytes()
    )
    return weights


def score(candidates: Candidates, weights: dict[str, float]) -> NDArray[np.float64]:
    table = np.array([candidates.signals[name] for name in weights], np.float64)
    return np.asarray(np.einsum("i,ij->j", np.array(list(weights.values())), table))


def rank(candidates: Candidates, limit: int, weights: dict[str, float] | None = None) -> list[Hit]:
    signals = candidates.signals
    scores = score(candidates, weights or shipped_weights()[candidates.mode])
    # Of equals, the later message comes first.
    best = np.argsort(scores, kind="stable")[::-1][:limit]

    evidence = _evidence(signals, _MEANING if candidates.cues.question else _MEANING_OF_A_REMARK)
    related = np.logical_or.reduce(list(evidence.values()))
    is_dated = (signals["said_then"] > 0) | (signals["speaks_of_then"] > 0)
    # A remark that names a day is no reason to recall all that was said on it.
    evidence["time"] = is_dated & (related | candidates.cues.question)
    related |= evidence["time"]
    evidence["speaker"] = related & (signals["speaker_asked_about"] > 0) & candidates.cues.question
    strong = related & (scores > scores.max() - MARGIN) & (signals["asked_before"] == 0)
    return [
        Hit(
            id=int(candidates.ids[row]),
            score=float(scores[row]),
            strong=bool(strong[row]) and not candidates.cues.small_talk,
            why=tuple(reason for reason, holds in evidence.items() if holds[row]),
        )
        for row in best.tolist()
    ]


def _evidence(signals: Signals, least_meaning: float) -> dict[Reason, NDArray[np.bool_]]:
    own = signals["telling_words"]
    meaning = np.zeros(len(own), np.bool_)
    surroundings = signals["telling_words_in_window"] >= own + _WORDS
    if "meaning" in signals:
        meaning = signals["measured_meaning"] >= least_meaning
        surroundings |= ~meaning & (signals["measured_meaning_beside"] >= least_meaning + 1)
    context = signals["context_words"] >= _WORDS
    return {
        "words": own >= _WORDS,
        "meaning": meaning,
        "topic": signals["measured_topic"] >= _TOPIC,
        "context": context,
        "surroundings": surroundings & ~context,
    }
