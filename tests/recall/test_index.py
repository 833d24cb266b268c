import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dianji.recall.index import Index
from dianji.recall.query import Query
from dianji.recall.terms import digest, fold, terms
from dianji.recall.timeline import MAX_SITTING
from tests.recall.chat import DAY, KEY, MINUTE, TODAY, Chat, near, small_talk, unrelated_vectors


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.integers(0, 2**32), st.integers(1, 400), st.booleans())
def test_an_index_built_piecemeal_ranks_like_one_built_at_once(
    seed: int, size: int, arrives_in_order: bool
) -> None:
    chance = random.Random(seed)
    texts = chance.choices(small_talk(size, seed), k=size)
    times = np.cumsum(chance.choices([0, MINUTE, DAY], [5, 50, 1], k=size)).tolist()
    by_user = chance.choices([True, False], k=size)
    vectors = unrelated_vectors(size, seed)

    def add(index: Index, ids: list[int]) -> None:
        digests = [digest(texts[id], KEY, TODAY) for id in ids]
        index.add(ids, [times[id] for id in ids], [by_user[id] for id in ids], digests)
        encoded = [id for id in reversed(ids) if id % 5]
        index.set_vectors(encoded, vectors[encoded])

    piecemeal, kept = Index(KEY), set[int]()
    waiting = list(range(size)) if arrives_in_order else chance.sample(range(size), size)
    while waiting:
        count = chance.choice([1, 1, 2, 7, 60])
        add(piecemeal, waiting[:count])
        kept, waiting = kept | set(waiting[:count]), waiting[count:]
        if chance.random() < 0.2:
            gone = chance.choices(range(size), k=3)
            piecemeal.remove(gone)
            kept -= set(gone)
        if chance.random() < 0.7:
            piecemeal.neighbours([0])
    at_once = Index(KEY)
    add(at_once, sorted(kept))

    assert len(piecemeal) == len(kept)
    for id in chance.choices(range(size), k=10):
        assert piecemeal.neighbours([id]) == at_once.neighbours([id])
    for vector in (None, near(vectors[0])):
        query = Query("my coffee and soup 散步电影", vector, exclude=[size - 1])
        ours, theirs = piecemeal.search(query, 20), at_once.search(query, 20)
        assert [(h.id, h.strong, h.why) for h in ours] == [(h.id, h.strong, h.why) for h in theirs]
        assert [hit.score for hit in ours] == pytest.approx([hit.score for hit in theirs])


@settings(max_examples=25)
@given(st.integers(0, 2**32), st.sampled_from([3, 80, 700, 6000]))
def test_removing_and_restoring_leave_an_index_as_if_freshly_built(seed: int, size: int) -> None:
    chance = random.Random(seed)
    different = [digest(text, KEY, TODAY) for text in small_talk(min(size, 300), seed)]
    digests = chance.choices(different, k=size)
    times = np.cumsum(chance.choices([0, 20 * MINUTE, DAY], [300, 50, 1], k=size)).tolist()
    vectors = unrelated_vectors(size, seed)

    def add(index: Index, ids: list[int]) -> Index:
        by_user = [id % 3 > 0 for id in ids]
        index.add(ids, [times[id] for id in ids], by_user, [digests[id] for id in ids])
        index.set_vectors(ids, vectors[ids])
        return index

    live, kept = add(Index(KEY), list(range(size))), set(range(size))
    for _ in range(12):
        count = min(chance.choice([1, 1, 3, 20, 300]), size)
        if chance.random() < 0.5:
            gone = chance.sample(range(size), count)
            live.remove(gone)
            kept -= set(gone)
        else:
            trashed = sorted(set(range(size)) - kept)
            back = chance.sample(trashed, min(count, len(trashed)))
            add(live, back)
            kept.update(back)
        if chance.random() < 0.3:
            continue
        fresh = add(Index(KEY), sorted(kept))
        assert live.neighbours(range(size)) == fresh.neighbours(range(size))
        assert live.holding("soup coffee", size) == fresh.holding("soup coffee", size)
        query = Query("my coffee and soup 散步电影", near(vectors[0]))
        ours, theirs = live.search(query, 50), fresh.search(query, 50)
        assert [(h.id, h.strong, h.why) for h in ours] == [(h.id, h.strong, h.why) for h in theirs]
        assert [hit.score for hit in ours] == pytest.approx([hit.score for hit in theirs])


@given(st.data())
def test_a_phrase_is_held_by_every_message_that_has_it(data: st.DataObject) -> None:
    words = st.sampled_from(
        ["Anna's", "ran", "the", "U盘", "3号", "café", "海鲜", "的", "貓", "🦐"]
    )
    spaced = data.draw(st.lists(words, min_size=1, max_size=6))
    run = data.draw(st.text("我的猫吃了海鮮被子", min_size=1, max_size=8))
    start, end = data.draw(st.integers(0, 5)), data.draw(st.integers(1, 8))
    chat = Chat()
    assert chat.index.holding("cat", 9) == []
    said = f"{' '.join(spaced)} {run}"
    first, _, repeat = chat.talk([said, "zebra", said])

    for phrase in (" ".join(spaced[start:end]), run[start:end]):
        expected = [repeat, first] if terms(fold(phrase)) else None
        assert chat.index.holding(phrase, 9) == expected
        assert chat.index.holding(phrase, 1) == (expected and [repeat])
    assert chat.index.holding("zebra 海鲜", 9) == []


@pytest.mark.parametrize("text", ["zebra", "", "嗯", "coffee"])
@pytest.mark.parametrize(("limit", "expected"), [(0, 0), (3, 3), (250, 250), (1000, 298)])
def test_a_search_fills_its_limit_however_weak(text: str, limit: int, expected: int) -> None:
    chat = Chat()
    chat.talk(small_talk(150) + ["ok"] * 150)

    hits = chat.search(text, limit, exclude=[1, 300, 9999])

    assert len({hit.id for hit in hits} - {1, 300}) == len(hits) == expected
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


def test_there_are_no_hits_when_nothing_may_be_returned() -> None:
    chat = Chat()
    assert chat.search("cat") == []
    only = chat.user("cat")
    assert chat.search("cat", exclude=[only]) == []
    chat.index.remove([only])
    assert chat.search("cat") == []


def test_neighbours_stay_within_the_sitting_and_close_over_a_removal() -> None:
    chat = Chat()
    first, second, third = chat.talk(["one", "two", "three"])
    chat.wait(days=31 / 24 / 60)
    alone = chat.user("four")

    assert chat.beside(second) == (first, third)
    assert chat.beside(third) == (second, None)
    assert chat.beside(alone) == (None, None)
    chat.index.remove([second])
    assert chat.beside(first) == (None, third)
    assert chat.index.neighbours([second]) == {}


def test_a_very_long_run_is_cut_into_sittings() -> None:
    chat = Chat()
    ids = [chat.user(text) for text in small_talk(MAX_SITTING + 2)]

    assert chat.beside(ids[MAX_SITTING]) == (None, ids[-1])


def test_an_import_lands_in_the_middle_of_the_history() -> None:
    chat = Chat()
    first, second = chat.talk(["one", "two"])

    chat.index.add([50], [chat.now - MINUTE - 1], [True], [digest("between", KEY, TODAY)])

    assert chat.beside(50) == (first, second)


def test_adding_an_id_again_replaces_its_words_and_its_vector() -> None:
    chat = Chat()
    ids = chat.talk(["a zebra", *small_talk(20)])
    vectors = unrelated_vectors(21)
    chat.index.set_vectors(ids, vectors)

    chat.index.add([ids[0]], [chat.now], [True], [digest("a giraffe", KEY, TODAY)])

    assert len(chat.index) == 21
    assert ids[0] not in chat.strong("zebra", vector=vectors[0])
    assert chat.ids("giraffe")[0] == ids[0]


def test_a_bad_addition_changes_nothing() -> None:
    chat = Chat()
    zebra = chat.user("a zebra")

    with pytest.raises(ValueError, match="not a digest"):
        chat.index.add([zebra], [0], [True], [b"short"])
    with pytest.raises(ValueError, match="each message"):
        chat.index.add([zebra, 2], [0], [True], [digest("a", KEY, TODAY)])

    assert chat.strong("zebra") == [zebra]


@pytest.mark.parametrize("size", [5, 3000])
def test_meaning_finds_a_message_that_shares_no_word(size: int) -> None:
    chat = Chat()
    ids = chat.talk(["shellfish makes my lips swell", *small_talk(size - 1)])
    vectors = unrelated_vectors(size)
    chat.index.set_vectors([*ids, 99_999], np.concatenate((vectors, vectors[:1])))

    best = chat.search("ordering the prawns tonight", vector=near(vectors[0]))[0]

    assert (best.id, best.strong, best.why) == (ids[0], True, ("meaning", "topic"))


def test_only_the_direction_of_a_vector_matters() -> None:
    chat = Chat()
    ids = chat.talk(small_talk(30))
    vectors = unrelated_vectors(30) // 8
    chat.index.set_vectors(ids, vectors)
    before = chat.search("soup", vector=vectors[3])

    chat.index.set_vectors(ids[::2], vectors[::2] * 8)

    after = chat.search("soup", vector=vectors[3] * 4)
    assert [hit.score for hit in after] == pytest.approx([hit.score for hit in before])


@pytest.mark.parametrize("encoded", [1, 100, 499])
def test_words_find_an_old_message_while_only_newer_ones_have_vectors(encoded: int) -> None:
    chat = Chat()
    ids = chat.talk(["my cat is called Mochi", *small_talk(499)])
    vectors = unrelated_vectors(encoded + 1)
    chat.index.set_vectors(ids[-encoded:], vectors[1:])

    assert chat.strong("what is my cat called?", vector=vectors[0])[0] == ids[0]


def test_words_serve_when_only_the_question_has_its_vector() -> None:
    chat = Chat()
    answer, _, question = chat.talk(["my cat is called Mochi", "sweet", "what is my cat called?"])
    vectors = unrelated_vectors(1)
    chat.index.set_vectors([question], vectors)

    assert chat.strong("what is my cat called?", vector=vectors[0], exclude=[question])[0] == answer


def test_words_serve_through_a_change_of_encoder() -> None:
    chat = Chat()
    ids = chat.talk(["my cat is called Mochi", *small_talk(49)])
    chat.index.set_vectors(ids, unrelated_vectors(50))
    smaller = unrelated_vectors(50, seed=1)[:, :100]

    assert chat.ids("cat", vector=smaller[10])[0] == ids[0]
    assert chat.ids("cat", vector=np.zeros(384, np.int8))[0] == ids[0]
    chat.index.set_vectors(ids, smaller)
    assert chat.ids("zebra", vector=smaller[10])[0] == ids[10]
