from datetime import date
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.recall import topics
from dianji.recall.passages import passages
from dianji.recall.query import Hit
from dianji.recall.second_stage import reorder
from dianji.recall.why import explain
from tests.recall.chat import DAY, Chat, near, small_talk, unrelated_vectors


def on(chat, day, text):
    """Says it at noon, UTC, amid small talk."""
    chat.now = (date.fromisoformat(day) - date(1970, 1, 1)).days * DAY + DAY // 2
    said = chat.user(text)
    chat.talk(small_talk(20, seed=said))
    return said


@pytest.mark.parametrize(
    ("asked", "day"),
    [
        ("我上个月初去哪儿吃饭了？", "2025-11-03"),
        ("中秋那天我去哪儿吃饭了？", "2025-10-06"),
        ("where did I eat out last spring?", "2025-04-12"),
        ("我第一次出去吃饭是去哪儿？", "2025-01-20"),
    ],
)
def test_a_date_phrase_counts_from_the_moment_of_asking(asked, day):
    chat = Chat()
    days = ["2025-01-20", "2025-04-12", "2025-07-30", "2025-10-06", "2025-11-03", "2025-11-26"]
    said = {each: on(chat, each, f"出去吃饭了, I ate out at place {each[-2:]}x") for each in days}
    on(chat, "2025-12-15", "hello")

    assert chat.ids(asked)[0] == said[day]


def test_a_date_in_an_old_message_counts_from_when_it_was_said():
    chat = Chat()
    on(chat, "2023-03-20", "I saw a play with Ana last month")
    wanted = on(chat, "2023-06-20", "I saw a play with Ben last month")
    on(chat, "2023-09-20", "I saw a play with Cai last month")
    on(chat, "2027-01-02", "hello")

    [hit] = chat.search("who did I see a play with in May 2023?", limit=1)

    assert hit.id == wanted and "time" in hit.why


def test_yesterday_is_the_users_own():
    chat = Chat()
    first, second = (
        on(chat, day, f"I cooked dish {day[-1]}") for day in ("2025-03-01", "2025-03-02")
    )
    chat.wait(0.6)  # 3 March in London, and still the 2nd in Los Angeles

    def best(zone):
        return chat.ids("what did I cook yesterday?", zone=ZoneInfo(zone))[0]

    assert (best("Europe/London"), best("America/Los_Angeles")) == (second, first)


@pytest.mark.parametrize(
    ("said", "remark", "language", "why"),
    [
        (
            "I came out in hives, turns out I'm allergic",
            "ordering the prawns",
            "en",
            "about allergy",
        ),
        ("医生说我是过敏体质", "想点份小龙虾", "zh", "和过敏有关"),
    ],
)
def test_a_remark_calls_up_what_a_friend_would_think_of(said, remark, language, why):
    chat = Chat()
    wanted = on(chat, "2025-01-20", said)
    chat.talk(small_talk(300))

    [hit] = chat.search(remark, limit=1)

    assert (hit.id, hit.strong) == (wanted, True)
    assert explain(hit, remark, said, language) == why


def test_every_related_topic_exists():
    table = topics._table()

    assert set(table.related) == set(table.chinese_names)
    assert topics.related(set(table.related)) == set()


def test_a_long_message_is_found_by_the_meaning_of_any_of_its_passages():
    chat = Chat()
    ids = chat.talk([*small_talk(1000), "a long story. " * 100, *small_talk(1999, seed=1)])
    rows = unrelated_vectors(3000 + 19)
    chat.index.set_vectors(ids, rows, [20 if number == 1000 else 1 for number in range(3000)])

    [hit] = chat.search("zzz", limit=1, vector=near(rows[1015]))
    assert hit.id == ids[1000] and "meaning" in hit.why

    chat.index.remove([ids[1000]])
    assert not [hit for hit in chat.search("zzz", vector=near(rows[1015])) if hit.id == ids[1000]]


@given(st.lists(st.sampled_from(["word ", "词", ". ", "。", "\n", "3.5", "x" * 90]), max_size=200))
def test_passages_hold_the_whole_text(pieces):
    assert "".join(passages("".join(pieces))) == "".join(pieces)


def test_the_second_stage_lifts_what_reads_as_an_answer_and_keeps_the_unread_below():
    hits = [Hit(id, score, True, ("words",)) for id, score in ((1, 5.0), (2, 4.5), (3, 4.4))]

    again = reorder(hits, {1: -6.0, 2: 4.0})

    assert [(hit.id, hit.why[-1]) for hit in again] == [(2, "reading"), (1, "words"), (3, "words")]
    assert reorder(hits, {}) == hits


def test_a_pronoun_does_not_cost_a_remark_its_own_topic():
    chat = Chat()
    allergy = on(chat, "2025-01-20", "I'm allergic to shellfish")
    on(chat, "2025-02-20", "My boss is impossible")

    assert chat.strong("she ordered prawns", context="my boss moved the deadline") == [allergy]


@pytest.mark.parametrize("name", ["Mia", "Summer"])
def test_a_question_that_names_only_a_date_gets_what_was_said_then(name):
    chat = Chat()
    on(chat, "2025-02-20", "My last summer job was awful")
    first = on(chat, "2025-07-20", "I went climbing")
    on(chat, "2025-12-20", "hello")

    found = chat.ids("what did I do last summer?", companion_name=name)

    assert all(first <= id <= first + 20 for id in found)


@pytest.mark.parametrize("remark", ["ok thanks, talk tomorrow", "brb", "我去排队了", "吃了吗"])
def test_a_passing_remark_brings_up_nothing(remark):
    chat = Chat()
    for day, text in enumerate(["I can't talk about my dad", "我去过西藏", "吃了药还是睡不着"], 10):
        on(chat, f"2025-01-{day}", text)

    assert chat.strong(remark, limit=3) == []


@pytest.mark.parametrize(
    ("old", "new", "asked"),
    [
        ("I live in Leeds", "I moved to Bristol", "where do I live now?"),
        ("我住在北京", "我搬到杭州了", "我现在住哪？"),
    ],
)
def test_now_finds_a_change_told_in_other_words(old, new, asked):
    chat = Chat()
    on(chat, "2024-01-20", old)
    change = on(chat, "2025-01-20", new)

    assert chat.strong(asked)[0] == change


@pytest.mark.parametrize("unit", ["今天开会讨论了预算，", "and then we went ", "长"])
def test_a_message_with_no_full_stop_is_still_cut_into_passages(unit):
    assert max(len(each.encode()) for each in passages(unit * 500)) < 900
