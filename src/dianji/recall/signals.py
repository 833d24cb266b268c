"""The named signals of each candidate, which the weights add up to its score."""

import numpy as np
from numpy.typing import NDArray

from dianji.recall.cues import Cues
from dianji.recall.meaning_arm import MeaningArm
from dianji.recall.terms import Trait
from dianji.recall.time_arm import DAY, TimeArm
from dianji.recall.timeline import Timeline
from dianji.recall.topic_arm import TopicArm
from dianji.recall.word_arm import WordArm

Signals = dict[str, NDArray[np.floating] | NDArray[np.bool_]]

_TWO_EACH_SIDE = np.arange(-2, 3)[:, None]
_ONE_EACH_SIDE = np.arange(-1, 2)[:, None]
# Added to the best word score before dividing by it, so that the best of poor matches stays poor.
_MODESTY = 0.5
_ENOUGH_BYTES = 80
_VERY_LONG = 60  # terms
# The z-score that is usual for the best match by words.
_Z_OF_BEST_WORDS = 3.0


def from_words(
    cues: Cues, arm: WordArm, timeline: Timeline, positions: NDArray[np.intp]
) -> Signals:
    around = timeline.beside(positions, _TWO_EACH_SIDE)
    lengths = timeline.length.values[around] * (around >= 0)
    brevity = arm.brevity(lengths)
    masks = arm.masks[around] & ~arm.from_context
    own, near, window = masks[2], masks[1] | masks[2] | masks[3], np.bitwise_or.reduce(masks)
    sitting = arm.sittings(positions) & ~arm.from_context

    def relative(scores: NDArray[np.floating], best: np.floating) -> NDArray[np.floating]:
        return np.asarray(scores * (cues.trust / (best + _MODESTY)))

    held, in_near, in_window, in_sitting = arm.score(np.stack((own, near, window, sitting)))
    bm25 = held * brevity[2]
    # A neighbour counts only for the terms that the message lacks.
    two_before, before, _, after, _ = relative(arm.score(masks & ~own) * brevity, bm25.max())
    windowed = (held + in_near + in_window) / 3 * arm.brevity(lengths.mean(axis=0))
    answers = _answers(timeline, positions)
    telling, telling_in_window = arm.score(np.stack((own, window)) & arm.telling)
    # A few words say little, unless they are the very ones asked for, or answer them.
    is_to_the_point = np.maximum(held / (held.max() + 1e-9), answers * (before > 0))
    short = np.log((timeline.size.values[positions] + 1.0) / _ENOUGH_BYTES).clip(-2, 0)
    return {
        "short": short * (1 - is_to_the_point),
        "words": relative(bm25, bm25.max()),
        "words_held": relative(held, held.max()),
        "words_introduced": relative(arm.introduced(positions), held.max()),
        "words_before": before,
        "words_after": after,
        "words_two_before": two_before,
        "words_in_question_before": before * answers,
        "words_in_window": relative(windowed, windowed.max()),
        "words_in_sitting": relative(in_sitting, in_sitting.max()),
        "context_words": _context(arm, around, brevity) * cues.vagueness,
        "words_in_all": telling_in_window * cues.trust,
        "asked_alike": np.isin(positions, arm.askings),
        "crowd": _crowd(timeline, positions, own),
        # Not relative to the other candidates: these tell a strong hit from the best of a bad lot.
        "telling_words": telling,
        "telling_words_in_window": telling_in_window,
    }


def from_message(
    cues: Cues, timeline: Timeline, positions: NDArray[np.intp], now: int, echo: NDArray[np.bool_]
) -> Signals:
    """`echo` marks the candidates whose text is the query's own."""
    by_user = timeline.by_user.values[positions]
    question = timeline.has(positions, Trait.QUESTION)
    time_word = timeline.has(positions, Trait.TIME_WORD)
    length = timeline.length.values[positions] + 1.0
    days_ago = np.maximum(now - timeline.at.values[positions], 0) / DAY
    return {
        "speaker_asked_about": (by_user == (cues.speaker == "user")) & (cues.speaker is not None),
        "user_by_default": by_user & (cues.speaker is None),
        # One that is long for its speaker has news, but a very long one matches anything.
        "long": np.log(length / (timeline.usual_length_of(by_user) + 1)).clip(0, 1),
        "very_long": np.log(np.maximum(length / _VERY_LONG, 1)),
        "number": timeline.has(positions, Trait.NUMBER),
        "question": question,
        "time_word_for_when": time_word & cues.asks_when,
        "early_in_sitting": 1 / (1.0 + timeline.place.values[positions] // 2),
        "recent_for_now": cues.asks_now / (1 + days_ago / 60),
        "repeat": timeline.repeat.values[positions],
        "same_statement": echo & ~question,
        "asked_before": echo & question,
    }


def from_topics(
    cues: Cues, arm: TopicArm | None, timeline: Timeline, positions: NDArray[np.intp]
) -> Signals:
    scores = arm.scores(positions) if arm else np.zeros((2, len(positions)))
    own, related = scores * cues.trust / (scores.max(axis=1, keepdims=True) + _MODESTY / 2)
    return {
        "topic": own,
        "related_topic": related,
        "topic_in_sitting": _best_in_sitting(own, timeline, positions),
        "measured_topic": scores.max(axis=0),
    }


def from_time(
    cues: Cues, arm: TimeArm | None, positions: NDArray[np.intp], words: Signals
) -> Signals:
    said_then, said_near, names_then = (
        arm.scores(positions) if arm else np.zeros((3, len(positions)))
    )
    # Of the messages on the subject, how many come before this one and how many after.
    on_subject = words["words_held"] > 0.5 * words["words_held"].max()
    earlier = on_subject.cumsum() - on_subject
    later = on_subject.sum() - on_subject.cumsum()
    return {
        "said_then": said_then * cues.looks_back,
        "said_near_then": said_near * cues.looks_back,
        "speaks_of_then": names_then,
        "earliest_for_first": cues.asks_first * on_subject / (1.0 + earlier),
        "latest_for_now": cues.asks_now * on_subject / (1.0 + later),
    }


def from_meaning(
    cues: Cues, arm: MeaningArm, timeline: Timeline, positions: NDArray[np.intp], words: Signals
) -> Signals:
    around = timeline.beside(positions, _ONE_EACH_SIDE)
    distinct, inverse = np.unique(around, return_inverse=True)
    measured = arm.z_scores(distinct)[:, inverse.reshape(around.shape)]

    # A message that still waits for its vector is taken to mean what its words suggest.
    waiting = ~arm.has_vector(around) & (around >= 0)
    shared = np.array([words[name] for name in ("words_before", "words", "words_after")], float)
    plain, centred = np.where(waiting, _Z_OF_BEST_WORDS * shared, measured * cues.trust)

    measured_passage = arm.best_passage(positions, measured[1, 1])
    passage = np.where(waiting[1], centred[1], measured_passage * cues.trust)
    return {
        "meaning": plain[1],
        "meaning_centred": centred[1],
        "meaning_before": np.maximum(centred[0], 0),
        "meaning_in_question_before": np.maximum(centred[0], 0) * _answers(timeline, positions),
        "meaning_of_passage": passage,
        "meaning_beyond_doubt": np.maximum(passage - 2, 0),
        "meaning_in_sitting": _best_in_sitting(passage, timeline, positions),
        # Never guessed, so these can serve as evidence.
        "measured_meaning": measured_passage,
        "measured_meaning_beside": np.maximum(measured[1, 0], measured[1, 2]),
    }


def _answers(timeline: Timeline, positions: NDArray[np.intp]) -> NDArray[np.bool_]:
    """Whether each message follows a question by the other speaker."""
    before, by_user = timeline.beside(positions, -1), timeline.by_user.values
    is_others = (before >= 0) & (by_user[before] != by_user[positions])
    return np.asarray(is_others & timeline.has(before, Trait.QUESTION))


def _best_in_sitting(
    scores: NDArray[np.floating], timeline: Timeline, positions: NDArray[np.intp]
) -> NDArray[np.floating]:
    starts = positions - timeline.place.values[positions]
    sitting = starts.searchsorted(starts)
    best = np.zeros(len(positions))
    np.maximum.at(best, sitting, scores)
    return best[sitting]


def _context(
    arm: WordArm, around: NDArray[np.intp], brevity: NDArray[np.float32]
) -> NDArray[np.floating]:
    if not arm.from_context:
        return np.zeros(around.shape[1])
    _, before, own, after, _ = arm.score(arm.masks[around] & arm.from_context) * brevity
    # Capped, as a neighbour may be a turn of the context itself, which holds all its terms.
    scores = own + np.minimum(before + after, own.max()) / 3
    return np.asarray(scores / (scores.max() + _MODESTY / 2))


def _crowd(
    timeline: Timeline, positions: NDArray[np.intp], masks: NDArray[np.uint64]
) -> NDArray[np.floating]:
    """How deep each candidate stands among those that match in just the same way.

    Of one thing said or asked many times, the first and the last tell the most.
    """
    kind = timeline.by_user.values[positions] * 2 + timeline.has(positions, Trait.QUESTION)
    _, group = np.unique(masks, return_inverse=True)
    group = group * 4 + kind
    order = group.argsort(kind="stable")
    ordered, rank = group[order], np.arange(len(order))
    depth = np.empty(len(order))
    depth[order] = np.minimum(
        rank - ordered.searchsorted(ordered), ordered.searchsorted(ordered, "right") - 1 - rank
    )
    return np.asarray(np.log1p(depth) * (masks > 0))
