"""Fit the recall weights on the chats in bench/chats, and write them: python -m bench.fit"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from bench.histories import History, prepare, read_chats, readings
from dianji.recall import ranking
from dianji.recall.second_stage import READ

# What each signal is expected to be worth, in log-odds. The chats have habits of their own, so
# the fit is held near these, and a signal that the chats never show keeps its prior.
_WORDS = {
    "words": 2.0,
    "words_held": 1.5,
    "words_introduced": 0.7,
    "words_before": 0.5,
    "words_after": 0.5,
    "words_two_before": 0.6,
    "words_in_question_before": 1.5,
    "words_in_window": 3.0,
    "words_in_sitting": 2.0,
    "words_in_all": 0.5,
}
_MESSAGE = {
    "context_words": 5.0,
    "crowd": -0.5,
    "speaker_asked_about": 2.0,
    "user_by_default": 1.0,
    "short": 1.0,
    "long": 0.2,
    "very_long": -0.5,
    "number": 0.2,
    "question": -0.7,
    "time_word_for_when": 1.2,
    "early_in_sitting": 0.5,
    "recent_for_now": 1.5,
    "latest_for_now": 1.5,
    "earliest_for_first": 1.5,
    "said_then": 2.0,
    "said_near_then": 3.0,
    "speaks_of_then": 3.0,
    "topic": 0.7,
    "related_topic": 1.0,
    "topic_in_sitting": 0.7,
    "repeat": -3.0,
    "same_statement": 3.0,
    "asked_alike": -3.0,
    "asked_before": -8.0,
}
_MEANING = {
    "meaning": 0.2,
    "meaning_centred": 0.3,
    "meaning_of_passage": 0.5,
    "meaning_beyond_doubt": 0.0,
    "meaning_before": 0.2,
    "meaning_in_question_before": 0.3,
    "meaning_in_sitting": 0.3,
}
PRIORS = {
    "words_alone": _WORDS | _MESSAGE,
    # Vectors tell some of what words do.
    "with_vectors": {name: 0.7 * prior for name, prior in _WORDS.items()} | _MESSAGE | _MEANING,
}
_SECOND_STAGE = {"first_stage": 0.8, "reading": 0.4}
# How far a weight is expected to lie from its prior: a share of the prior, and a little more.
_SPREAD, _LEAST_SPREAD = 0.3, 0.15
# These keep their priors. The chats would let a message outrank the one that says the very thing,
# and have too few repeats to teach what a parrot is worth.
_HELD = {"words", "words_two_before", "words_introduced", "crowd"}
# The share of evidence that no signal points to. Without it, such probes flatten every weight.
_HOPELESS = 0.2


@dataclass(frozen=True)
class Example:
    signals: NDArray[np.float64]  # a row for each message
    evidence: NDArray[np.bool_]


def examples(history: History, mode: str) -> list[Example]:
    index, queries = prepare(history, with_vectors=mode == "with_vectors")
    made = []
    for probe, query in zip(history.probes, queries, strict=True):
        found = index.candidates(query, at_least=len(index))
        assert found is not None
        signals = np.array([found.signals[name] for name in PRIORS[mode]], np.float64).T
        made.append(Example(signals, np.isin(found.ids, list(probe.evidence))))
    return made


def fit(data: Sequence[Example], priors: dict[str, float]) -> NDArray[np.float64]:
    """The likeliest weights, given a softmax over each probe's messages and a normal prior."""
    prior = np.array(list(priors.values()))
    is_held = np.array([name in _HELD for name in priors])
    spread = np.where(is_held, 0.02, _SPREAD * np.abs(prior) + _LEAST_SPREAD)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total = (((weights - prior) / spread) ** 2).sum() / 2
        gradient = (weights - prior) / spread**2
        for example in data:
            chances = softmax(example.signals @ weights)
            explained = (1 - _HOPELESS) * chances[example.evidence]
            likelihood = explained + _HOPELESS / len(chances)
            total -= np.log(likelihood).mean()
            surprise = chances @ example.signals - example.signals[example.evidence]
            gradient += (explained / likelihood) @ surprise / len(explained)
        return float(total), gradient

    return np.asarray(minimize(loss, prior, jac=True, method="L-BFGS-B").x)


def _recall(example: Example, weights: NDArray[np.float64]) -> float:
    best = np.argsort(-(example.signals @ weights))[:10]
    return float(example.evidence[best].sum() / example.evidence.sum())


def second_stage_examples(history: History, first_stage: dict[str, float]) -> list[Example]:
    """Reading is slow and has two weights to fit, so a third of the probes serve."""
    index, queries = prepare(history, with_vectors=True)
    made = []
    for probe, query in list(zip(history.probes, queries, strict=True))[::3]:
        hits = ranking.rank(index.candidates(query, READ), READ, first_stage)
        read = readings(history, index, query, hits)
        hits = [hit for hit in hits if hit.id in read]
        evidence = np.array([hit.id in probe.evidence for hit in hits])
        if evidence.any():
            made.append(Example(np.array([(hit.score, read[hit.id]) for hit in hits]), evidence))
    return made


def fitted_on(data: Sequence[Example], priors: dict[str, float]) -> dict[str, float]:
    weights = fit(data, priors)
    print(f"recall@10 on these chats: {np.mean([_recall(each, weights) for each in data]):.3f}")
    return dict(zip(priors, weights.round(2).tolist(), strict=True))


def main() -> None:
    chats = read_chats()
    fitted = {
        mode: fitted_on([each for chat in chats for each in examples(chat, mode)], priors)
        for mode, priors in PRIORS.items()
    }
    read = [each for chat in chats for each in second_stage_examples(chat, fitted["with_vectors"])]
    fitted["second_stage"] = fitted_on(read, _SECOND_STAGE)
    path = Path(ranking.__file__).with_name("weights.json")
    path.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
