"""What is recalled, and what is not, with words alone unless a test brings vectors."""

import pytest

from tests.recall.chat import Chat, near, small_talk, unrelated_vectors


def among_small_talk(chat: Chat, text: str, seed: int = 0) -> int:
    chat.wait(days=1)
    return chat.talk([*small_talk(20, seed), text, *small_talk(19, seed + 100)])[20]


@pytest.mark.parametrize(
    ("said", "asked"),
    [
        ("我上个月在楼下捡了只橘猫，取名叫团子", "我的猫叫什么名字？"),
        ("我上个月在楼下捡了只橘猫，取名叫团子", "猫"),
        ("我妈的生日是三月初八", "生日"),
        ("论文都存在那个蓝色的U盘里了", "u盘"),
        ("我們家的貓很怕打雷", "猫怕什么"),
        ("我们家的猫很怕打雷", "貓怕什麼"),
        ("that's us now 🦦", "🦦"),
        ("I bought a kayak on Sunday", "What did I buy?"),
        ("My cat is called Mochi", "Do you remember my cat's name?"),
        ("I went rowing this morning", "what did I do this morning?"),
    ],
)
@pytest.mark.parametrize("others", [4, 400])
def test_a_true_answer_comes_first_and_is_strong(said: str, asked: str, others: int) -> None:
    chat = Chat()
    answer = chat.talk([*small_talk(others // 2), said, *small_talk(others // 2, 1)])[others // 2]

    best = chat.search(asked)[0]

    assert (best.id, best.strong) == (answer, True)


@pytest.mark.parametrize(
    "text", ["嗯", "哈哈哈", "好的，晚安", "ok", "Good night, Robin!", "thanks"]
)
def test_small_talk_recalls_nothing_strongly(text: str) -> None:
    chat = Chat()
    ids = chat.talk([text, f"{text} {text}", *small_talk(50)])
    vectors = unrelated_vectors(52)
    chat.index.set_vectors(ids, vectors)

    assert not chat.strong(text, vector=vectors[0], context="my coffee", companion_name="Robin")


def test_an_unknown_subject_recalls_nothing_strongly() -> None:
    chat = Chat()
    chat.talk(small_talk(200))

    assert not chat.strong("what is my zebra called?")
    assert not chat.strong("我的斑马叫什么")


def test_a_year_old_match_beats_yesterdays_small_talk() -> None:
    chat = Chat()
    old = among_small_talk(chat, "My passport is in the blue folder")
    chat.wait(days=365)
    among_small_talk(chat, "I feel a bit blue now", seed=1)
    chat.wait(days=1)

    assert chat.ids("where is my passport now, the blue folder?")[0] == old


@pytest.mark.parametrize(
    ("before", "after", "asked"),
    [
        ("I love olives", "I hate olives", "how do I feel about olives?"),
        ("我喜欢吃榴莲", "我不喜欢吃榴莲", "我喜欢吃榴莲吗"),
    ],
)
def test_a_taste_and_its_opposite_are_both_recalled(before: str, after: str, asked: str) -> None:
    chat = Chat()
    both = {among_small_talk(chat, before), among_small_talk(chat, after, seed=1)}

    assert set(chat.strong(asked)[:2]) == both


def test_asking_about_now_favours_the_later_statement() -> None:
    chat = Chat()
    earlier = among_small_talk(chat, "I live in Leeds")
    chat.wait(days=300)
    later = among_small_talk(chat, "I live in York")

    assert chat.ids("where do I live?")[:2] == [earlier, later]
    assert chat.ids("where do I live now?")[:2] == [later, earlier]


def test_twenty_facts_about_someone_do_not_bury_the_first() -> None:
    chat = Chat()
    first = chat.user("Marek works as an organ builder")
    for fact in small_talk(20):
        chat.wait(days=1)
        chat.user(f"Marek likes {fact}")

    assert chat.strong("where does Marek work?")[0] == first
    assert first in chat.strong("Marek", limit=21)


@pytest.mark.parametrize(
    ("old", "new", "context", "asked"),
    [
        (
            "Those headphones are dear, I want cheaper ones",
            "I need a tent for the Lakes, maybe the Vango",
            "Still thinking about that tent.\nThe Vango is a good tent.",
            "any cheaper ones?",
        ),
        (
            "那副耳机太贵了，想要便宜点的",
            "我想买顶帐篷去露营，看中了牧高笛",
            "还在想帐篷的事\n牧高笛的帐篷不错",
            "有没有便宜点的？",
        ),
    ],
)
def test_a_vague_follow_up_stays_on_the_subject(
    old: str, new: str, context: str, asked: str
) -> None:
    chat = Chat()
    old_subject = among_small_talk(chat, old)
    chat.wait(days=5)
    subject = among_small_talk(chat, new, seed=1)
    chat.wait(days=0.1)
    in_view = chat.talk([*context.splitlines(), asked])

    assert chat.ids(asked, exclude=in_view)[0] == old_subject
    assert chat.strong(asked, context=context, exclude=in_view)[0] == subject


@pytest.mark.parametrize("asked", ["what was that book called?", "那个房东姓什么"])
def test_a_query_with_its_own_subject_ignores_the_context(asked: str) -> None:
    chat = Chat()
    for seed, text in enumerate(["The book is Piranesi", "房东姓周", "I need a tent 帐篷"]):
        among_small_talk(chat, text, seed)

    assert chat.search(asked, context="that tent 帐篷") == chat.search(asked)


def test_an_answer_is_found_through_the_question_before_it() -> None:
    chat = Chat()
    chat.talk(small_talk(40))
    chat.companion("What is your greyhound called?")
    answer = chat.user("Biscuit")
    chat.talk(small_talk(40, seed=1))

    best = chat.search("what's my greyhound called?")[0]

    assert (best.id, best.strong, best.why) == (answer, True, ("surroundings", "speaker"))


@pytest.mark.parametrize(
    ("asked", "about_user"),
    [
        ("which season do I like?", True),
        ("do you remember my season?", True),
        ("Robin, which season do I like?", True),
        ("Which season does Tess like?", True),
        ("你还记得我喜欢哪个季节吗", True),
        ("which season do you like?", False),
        ("which season did you tell me about?", False),
        ("Which season does Robin like?", False),
        ("你跟我说过喜欢哪个季节", False),
    ],
)
def test_the_speaker_asked_about_comes_first(asked: str, about_user: bool) -> None:
    chat = Chat()
    users = chat.user("I like summer, the best season 我喜欢的季节是夏天")
    chat.wait(days=1)
    companions = chat.companion("I like autumn, the best season 我喜欢的季节是秋天")

    best = chat.ids(asked, user_name="Tess", companion_name="Robin")[0]

    assert best == (users if about_user else companions)


@pytest.mark.parametrize("varied", [False, True])
@pytest.mark.parametrize(
    ("said", "asked", "parroted"),
    [
        ("My cat is called Mochi", "What is my cat's name{}?", "You said “{}”, name and all{}"),
        ("我的猫叫团子", "我的猫叫什么名字{}？", "你说过“{}”{}"),
    ],
)
def test_askings_and_parroting_do_not_crowd_out_the_original(
    said: str, asked: str, parroted: str, varied: bool
) -> None:
    chat = Chat()
    original = among_small_talk(chat, said)
    for turn in range(200):
        chat.wait(days=0.1 * (turn % 10 == 0))
        extra = f" ({turn})" * varied
        chat.user(asked.format(extra))
        chat.companion(parroted.format(said, extra))

    assert original in chat.strong(asked.format(""), limit=5)


def test_of_exact_repeats_only_the_first_takes_a_leading_place() -> None:
    chat = Chat()
    first = chat.user("I am off to the gym")
    for _ in range(300):
        chat.wait(days=1)
        chat.user("I am off to the gym!")
    other = among_small_talk(chat, "The gym has put its prices up")

    assert set(chat.ids("gym", limit=2)) == {first, other}


@pytest.mark.parametrize("burst", [["what is my cat called?"], ["my cat", "what's she called?"]])
def test_the_question_just_sent_lends_nothing_to_its_neighbours(burst: list[str]) -> None:
    chat = Chat()
    ids = chat.talk(["my cat is called Mochi", *small_talk(9)])
    vectors = unrelated_vectors(10)
    chat.index.set_vectors(ids, vectors)
    text, vector = " ".join(burst), near(vectors[0])
    before = {hit.id: hit for hit in chat.search(text, vector=vector)}

    sent = [chat.user(line) for line in burst]
    chat.index.set_vectors(sent, vector[None].repeat(len(sent), axis=0))
    after = chat.search(text, vector=vector, exclude=sent)

    assert len(after) == 10
    for hit in after:
        assert (hit.strong, hit.why) == (before[hit.id].strong, before[hit.id].why)
        assert hit.score == pytest.approx(before[hit.id].score, abs=0.2)


def test_the_new_words_of_a_long_message_do_not_hide_its_subject() -> None:
    chat = Chat()
    kayaks = {among_small_talk(chat, f"my kayak has {seed} small leaks", seed) for seed in range(3)}
    text = " ".join(f"w{number}" for number in range(100)) + " kayak"

    assert set(chat.strong(text, limit=3, exclude=[chat.user(text)])) == kayaks
    follow_up = chat.strong("is it safe?", limit=3, context=text[-390:], exclude=[len(chat.index)])
    assert set(follow_up) == kayaks


def test_other_messages_in_view_still_count_as_neighbours() -> None:
    chat = Chat()
    chat.talk(small_talk(40))
    before_view = chat.user("We picked up Biscuit today")
    in_view = [chat.companion("A greyhound!"), chat.user("tell me about my greyhound")]

    assert chat.strong("tell me about my greyhound", exclude=in_view)[0] == before_view


def test_the_start_middle_and_end_of_100_000_messages_are_found() -> None:
    planted = {0: "备用钥匙在花盆底下", 50_000: "my locker code is 4471", 99_998: "外婆住在绍兴"}
    lines = [planted.get(number, line) for number, line in enumerate(small_talk(100_000))]
    vectors = unrelated_vectors(100_000)
    chat = Chat()
    for start in range(0, 100_000, 20_000):
        ids = chat.talk(lines[start : start + 20_000])
        chat.index.set_vectors(ids, vectors[start : start + 20_000])

    for number, asked in zip(planted, ["钥匙在哪", "my locker code?", "外婆住哪"], strict=True):
        assert chat.strong(asked)[0] == number + 1
        assert chat.strong("zebra", vector=near(vectors[number]))[0] == number + 1
    assert 384 < chat.index.nbytes / 100_000 < 700
