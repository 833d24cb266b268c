import pytest

from dianji.chat.goodnight import is_said_in


@pytest.mark.parametrize(
    "text",
    [
        "Good night!",
        "ok gn",
        "Night.",
        "I’m off to bed",
        "晚安啦",
        "困了，我先睡了",
        "睡啦 明天聊",
        "該睡覺了",
    ],
)
def test_a_goodnight(text):
    assert is_said_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "We had a good night",
        "I need a good night's sleep",
        "last night",
        "昨晚睡了十个小时",
        "孩子睡了",
        "早安",
    ],
)
def test_not_a_goodnight(text):
    assert not is_said_in(text)
