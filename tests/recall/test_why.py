import pytest

from dianji.core.words import Language
from dianji.recall.query import Hit
from dianji.recall.why import explain
from tests.recall.chat import Chat


@pytest.mark.parametrize(
    ("said", "asked", "language", "expected"),
    [
        ("We bought two Kayaks", "buy a kayak", "en", "mentions “bought”, “Kayaks”"),
        ("生日蛋糕被貓吃了", "猫和生日蛋糕", "zh", "都提到“生日蛋糕”“貓”"),
        ("U盘在抽屉里", "我的u盘呢", "zh", "都提到“U盘”，正是你问到的人说的"),
        ("lovely weather", "kayak", "en", "only a distant match"),
    ],
)
def test_a_hit_is_explained_in_the_messages_own_words(
    said: str, asked: str, language: Language, expected: str
) -> None:
    chat = Chat()
    chat.user(said)

    assert explain(chat.search(asked)[0], asked, said, language) == expected


def test_reasons_other_than_words_are_explained_in_both_languages() -> None:
    hit = Hit(1, 0.0, True, ("meaning", "surroundings"))

    assert explain(hit, "a", "b", "en") == "similar in meaning; the messages around it match"
    assert explain(hit, "a", "b", "zh") == "意思相近，前后的消息相关"
