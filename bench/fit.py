"""Fit the recall weights on the chats in bench/chats, and write them: python -m bench.fit"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import softmax

from bench.histories import History, prepare, read_chats
from dianji.recall import ranking

# What each signal is expected to be worth, in log-odds. The chats are few, so the fit is held
# near these, and a signal that the chats never show keeps its prior.
_WORDS = {
    "words": 2.5,
    "words_held": 1.5,
    "words_introduced": 0.7,
    "words_before": 0.5,
    "words_after": 0.5,
    "words_two_before": 0.4,
    "words_two_after": 0.3,
    "words_in_question_before": 1.5,
    "words_in_window": 3.0,
    "words_in_sitting": 2.0,
}
_MESSAGE = {
    "context_words": 5.0,
    "crowd": -0.5,
    "speaker_asked_about": 2.0,
    "user_by_default": 1.0,
    "length": 0.7,
    "question": -0.7,
    "first_person": 0.5,
    "second_person": -0.3,
    "time_word": 0.3,
    "time_word_for_when": 1.2,
    "early_in_sitting": 0.5,
    "recent_for_now": 1.5,
    "repeat": -3.0,
    "same_statement": 3.0,
    "asked_alike": -3.0,
    "asked_before": -8.0,
}
_MEANING = {
    "meaning": 0.2,
    "meaning_centred": 0.7,
    "meaning_before": 0.2,
    "meaning_after": 0.15,
    "meaning_in_sitting": 0.3,
}
PRIORS = {
    "words_alone": _WORDS | _MESSAGE,
    # Vectors tell some of what words do.
    "with_vectors": {name: 0.7 * prior for name, prior in _WORDS.items()} | _MESSAGE | _MEANING,
}
# How far a weight is expected to lie from its prior: a share of the prior, and a little more.
_SPREAD, _LEAST_SPREAD = 0.2, 0.05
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


def fit(data: Sequence[Example], prior: NDArray[np.float64]) -> NDArray[np.float64]:
    """The likeliest weights, given a softmax over each probe's messages and a normal prior."""
    spread = _SPREAD * np.abs(prior) + _LEAST_SPREAD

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


def main() -> None:
    chats = read_chats()
    fitted = {}
    for mode, priors in PRIORS.items():
        prior = np.array(list(priors.values()))
        data = {chat.name: examples(chat, mode) for chat in chats}
        for name, held_out in data.items():
            weights = fit([each for other in data if other != name for each in data[other]], prior)
            recall = np.mean([_recall(example, weights) for example in held_out])
            print(f"{mode}: recall@10 {recall:.3f} on {name}, fitted on the others")
        weights = fit([each for part in data.values() for each in part], prior)
        fitted[mode] = dict(zip(priors, weights.round(2).tolist(), strict=True))
    path = Path(ranking.__file__).with_name("weights.json")
    path.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    main()
