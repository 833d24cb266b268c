from functools import cache

import pytest

from dianji.core.clock import from_microseconds
from dianji.inference.catalog import ENCODER
from dianji.inference.encoder import Encoder
from dianji.recall.passages import passages
from dianji.recall.query import Query
from dianji.recall.thing_words import thing_digest
from dianji.recall.things import ThingIndex
from tests.recall.chat import DAY, KEY, unrelated_vectors
from tests.recall.remembered import BY_MEANING, BY_WORDS, SMALL_TALK, THINGS, UNRELATED, filler
from tests.support.local_models import real_model

NOW = 20_000 * DAY + DAY // 2  # noon on Friday 4 October 2024
ID = {name: id for id, name in enumerate(THINGS)}


def remembering(things, days_ago=None):
    """Ids count from 0. Unless told otherwise, it all happened long ago."""
    times = [NOW - days * DAY for days in days_ago or [900] * len(things)]
    digests = [
        thing_digest(text, cues.split(), KEY, from_microseconds(at).date())
        for (text, cues), at in zip(things, times, strict=True)
    ]
    index = ThingIndex(KEY)
    index.add(range(len(things)), times, [True] * len(things), digests)
    return index


def strong(index, text, **more):
    return [hit.id for hit in index.search(Query(text, at=NOW, **more), 20) if hit.strong]


@cache
def among(others):
    return remembering([*THINGS.values(), *filler(others)])


@pytest.mark.parametrize("others", [0, 10_000])
def test_words_bring_up_the_right_thing_first_among_few_and_among_many(others):
    asked = {text: name for text, name in BY_WORDS.items() if not others or "like" not in text}

    found = {text: strong(among(others), text)[:1] for text in asked}

    assert found == {text: [ID[name]] for text, name in asked.items()}


def test_a_lone_thing_is_found_and_not_brought_up_for_no_reason():
    for text, name in BY_WORDS.items():
        alone = remembering([THINGS[name]])
        assert strong(alone, text) == [0], text
        assert not any(strong(alone, other) for other in SMALL_TALK + UNRELATED), name


@pytest.mark.parametrize("others", [0, 10_000])
def test_small_talk_and_other_matters_bring_up_nothing(others):
    assert [text for text in SMALL_TALK + UNRELATED if strong(among(others), text)] == []


def test_meaning_finds_things_across_languages_and_leaves_small_talk_alone():
    encoder, index = Encoder(real_model(ENCODER)), remembering(list(THINGS.values()))
    for id, (text, _) in enumerate(THINGS.values()):
        vectors = encoder.encode(passages(text))
        index.set_vectors([id], vectors, [len(vectors)])

    def found(text):
        return strong(index, text, vector=encoder.encode([text])[0])

    missed = [
        text for text, name in (BY_WORDS | BY_MEANING).items() if found(text)[:1] != [ID[name]]
    ]
    assert len(missed) <= 3
    assert [text for text in SMALL_TALK + UNRELATED if found(text)] == []


@pytest.mark.parametrize(
    ("cue", "said", "not_for"),
    [
        ("琴", "好久没碰琴了", "好久没碰了"),
        ("被子", "该晒被子了", "孩子被骂了"),
        ("我的伞", "伞又丢了", "我的天"),
        ("new quilt", "the quilt needs airing", "a new kettle"),
        ("plan", "we need a plan for the attic", "we need a ladder for the attic"),
        ("周末", "这周末有空", "这周有空"),
    ],
)
def test_a_cue_counts_even_in_a_long_text_and_on_many_things(cue, said, not_for):
    made = thing_digest("lorem ipsum " * 30, [cue], KEY, from_microseconds(NOW).date())
    index = ThingIndex(KEY)
    index.add(range(2000), [0] * 2000, [True] * 2000, [made] * 2000)

    assert len(strong(index, said)) == 20
    assert strong(index, not_for) == []


def test_named_days_find_what_happened_then():
    things = [("sat the exam", ""), ("sat the exam again", ""), ("repainted the shed", "")]
    index = remembering([*things, ("audit on 12 November", "")], days_ago=[200, 8, 9, 0])

    assert sorted(strong(index, "what happened last week?")) == [1, 2]
    assert strong(index, "how did the exam go last week?") == [1, 0]
    assert strong(index, "is anything planned for 12 November?") == [3]
    assert strong(index, "what shall I cook today?") == []
    assert index.search(Query("the exam last week", at=NOW), 1)[0].why == ("words", "topic", "time")


def test_a_vague_question_is_read_with_the_turns_before_it():
    [hit] = among(0).search(Query("what about her?", context="Priya rang\nPriya again?"), 1)

    assert (hit.id, hit.strong, hit.why) == (ID["loan"], True, ("context",))


def test_excluded_and_removed_things_are_not_found():
    index = remembering([("likes: oboe", "")] * 3)
    vectors = unrelated_vectors(3)
    index.set_vectors([0, 1, 2], vectors)
    index.remove([2])

    assert strong(index, "oboe", vector=vectors[2], exclude=[0, 99]) == [1]
    assert index.holding("Oboes", 9) == [1, 0]
    assert index.search(Query("oboe"), 0) == index.search(Query(""), 9) == []
    index.remove([0, 1])
    assert index.search(Query("oboe", vectors[0]), 9) == []
