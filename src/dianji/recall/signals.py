"""The named signals of each candidate, which the weights add up to its score."""

import numpy as np
from numpy.typing import NDArray

from dianji.recall.cues import Cues
from dianji.recall.meaning_arm import MeaningArm
from dianji.recall.terms import Trait
from dianji.recall.timeline import Timeline
from dianji.recall.word_arm import WordArm

Signals = dict[str, NDArray[np.floating] | NDArray[np.bool_]]

_DAY = 86_400_000_000
# Added to the best word score before dividing by it, so that the best of poor matches stays poor.
_MODESTY = 0.5
# The z-score that is usual for the best match by words.
_Z_OF_BEST_WORDS = 3.0


def from_words(arm: WordArm, timeline: Timeline, positions: NDArray[np.intp]) -> Signals:
    around = np.stack([timeline.beside(positions, step) for step in (-2, -1, 0, 1, 2)])
    masks = arm.masks[around]
    scores = arm.score(masks) * arm.brevity(around)
    unit = scores[2].max() + _MODESTY
    two_before, before, own, after, two_after = scores / unit

    near = masks[1] | masks[2] | masks[3]
    starts = np.flatnonzero(timeline.place.values == 0)
    sitting = np.bitwise_or.reduceat(arm.masks, starts)[starts.searchsorted(positions, "right") - 1]
    held, in_near, in_window, in_sitting, from_context, telling, telling_near = arm.score(
        np.stack(
            (
                masks[2],
                near,
                near | masks[0] | masks[4],
                sitting,
                near & arm.from_context,
                masks[2] & arm.telling & ~arm.from_context,
                (near | masks[0] | masks[4]) & arm.telling,
            )
        )
    )
    window = (held + in_near + in_window) / 3
    by_user = timeline.by_user.values
    answers = _has(timeline, around[1], Trait.QUESTION) & (by_user[around[1]] != by_user[positions])
    return {
        "words": own,
        "words_held": held / (held.max() + _MODESTY),
        "words_introduced": arm.introduced(positions) / (held.max() + _MODESTY),
        "words_before": before,
        "words_after": after,
        "words_two_before": two_before,
        "words_two_after": two_after,
        "words_in_question_before": before * answers,
        "words_in_window": window / (window.max() + _MODESTY),
        "words_in_sitting": in_sitting / (in_sitting.max() + _MODESTY),
        "context_words": from_context / (from_context.max() + _MODESTY),
        # Not relative to the other candidates: these tell a strong hit from the best of a bad lot.
        "telling_words": telling,
        "telling_words_in_window": telling_near,
    }


def from_message(
    cues: Cues, timeline: Timeline, positions: NDArray[np.intp], now: int, echo: NDArray[np.bool_]
) -> Signals:
    """`echo` marks the candidates whose text is the query's own."""
    by_user = timeline.by_user.values[positions]
    asked_about = (by_user == (cues.speaker == "user")) & (cues.speaker is not None)
    question = _has(timeline, positions, Trait.QUESTION)
    time_word = _has(timeline, positions, Trait.TIME_WORD)
    usual_length = timeline.total_length / len(timeline)
    days_ago = np.maximum(now - timeline.at.values[positions], 0) / _DAY
    return {
        "speaker_asked_about": asked_about,
        "user_by_default": by_user & (cues.speaker is None),
        "length": np.clip(
            np.log((timeline.length.values[positions] + 1.0) / (usual_length + 1)), -2, 1
        ),
        "question": question,
        "first_person": _has(timeline, positions, Trait.FIRST_PERSON),
        "second_person": _has(timeline, positions, Trait.SECOND_PERSON),
        "time_word": time_word,
        "time_word_for_when": time_word & cues.asks_when,
        "early_in_sitting": 1 / (1.0 + timeline.place.values[positions] // 2),
        "recent_for_now": cues.asks_now / (1 + days_ago / 60),
        "repeat": timeline.repeat.values[positions],
        "asked_before": echo & question,
    }


def from_meaning(
    arm: MeaningArm, timeline: Timeline, positions: NDArray[np.intp], words: Signals
) -> Signals:
    around = np.stack([timeline.beside(positions, step) for step in (-1, 0, 1)])
    distinct, inverse = np.unique(around, return_inverse=True)
    plain, centred = arm.z_scores(distinct)[:, inverse.reshape(around.shape)]
    measured = centred[1].copy()

    # A message that still waits for its vector is taken to mean what its words suggest.
    waiting = ~arm.knows(around)
    shared = np.array([words[name] for name in ("words_before", "words", "words_after")], float)
    guess = _Z_OF_BEST_WORDS * shared
    plain, centred = np.where(waiting, guess, plain), np.where(waiting, guess, centred)

    _, sitting = np.unique(positions - timeline.place.values[positions], return_inverse=True)
    best = np.zeros(len(positions))
    np.maximum.at(best, sitting, centred[1])
    return {
        "meaning": plain[1],
        "meaning_centred": centred[1],
        "meaning_before": np.maximum(centred[0], 0),
        "meaning_after": np.maximum(centred[2], 0),
        "meaning_in_sitting": best[sitting],
        "measured_meaning": measured,
    }


def _has(timeline: Timeline, positions: NDArray[np.intp], trait: Trait) -> NDArray[np.bool_]:
    return np.asarray(timeline.traits.values[positions] & trait.value > 0)
