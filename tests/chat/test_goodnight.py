import pytest

from dianji.chat.goodnight import is_said_in

SAID = """Good night!|ok gn|Night.|I’m off to bed|Night Yue|ok night ❤️|night, love you|nite|gnite
good nighttt|Have a good night!|gonna hit the hay|I'm calling it a night|going to crash now|😴
i should go to bed|I should get some sleep|I'm gonna go sleep|I have to sleep now|talk tomorrow
晚安啦|困了，我先睡了|睡啦 明天聊|該睡覺了|我睡了哈|不聊了，睡觉|我要休息了|洗洗睡了|安啦|准备睡了
我得睡了|熬不住了睡了|早点睡，我也睡了|88 睡了 你也早点睡|明天见"""


@pytest.mark.parametrize("text", SAID.replace("\n", "|").split("|"))
def test_a_goodnight(text):
    assert is_said_in(text)


@pytest.mark.parametrize(
    "text",
    [
        "We had a good night",
        "I need a good night's sleep",
        "last night",
        "Night shift.",
        "I didn’t sleep well",
        "I could not sleep",
        "我睡了十个小时",
        "一路平安",
        "昨晚睡了十个小时",
        "孩子睡了",
        "早安",
    ],
)
def test_not_a_goodnight(text):
    assert not is_said_in(text)
