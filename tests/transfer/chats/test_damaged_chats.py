"""Whatever is done to a file, the result is storable lines or our own error."""

import json
import random
from collections import Counter

import pytest

from dianji.core.errors import Problem
from tests.support.chat_files import as_bytes, read, zipped
from tests.transfer.chats.invented import CHATGPT, CLAUDE, TELEGRAM, WEFLOW, T, tavern

ROUNDS = 300
TURN = {"mes": "hi", "name": "Ada", "send_date": "May 21, 2023 6:00pm", "extra": {"type": None}}
TREES = {
    "chatgpt": [CHATGPT],
    "claude": [CLAUDE],
    "telegram": TELEGRAM,
    "account": {"personal_information": {"user_id": 7}, "chats": {"list": [TELEGRAM]}},
    "weflow": WEFLOW,
    "turn": TURN,
    "own": {"id": "a", "role": "user", "at": "2023-05-21T10:00:00Z", "text": "hi"},
}
FILES = TREES | {
    "tavern": tavern(TURN, TURN | {"send_date": "2023-5-21 @18h 0m 0s 7ms"}),
    "ios": "[5/21/23, 9:07:09 PM] Ada: a\nb\n[5/22/23, 9:07:09 PM] Bo: \u200eimage omitted\n",
    "android": "01/02/23, 10:00 - Ada: 好\n13/02/23, 10:00 - Bo: <Media omitted>\n",
    "qq": "消息对象:满\n2018-03-04 7:01:02 满(20001)\n早\n\n2018-03-04 7:01:03 树(20002)\n好\n",
    "wechat": "2023-05-21 10:00:00 满\n早\n\n2023-05-21 10:00:01 树\n好\n引用:满:早\n",
    "csv": f'Type,CreateTime,StrContent,StrTime\n1,{T},"a\nb",\n1,1.7E+09,好,5/21/23 9:00\n',
    "zip": zipped({"聊天/conversations.json": [CLAUDE], "b.txt": "hello"}),
}
BYTES = [b"\0", b"\n", b'"', b"\\ud800", b"\xff", b"9999", b"0", b"[", b"}", b",", b"e999", b"-"]
VALUES = [
    *(None, True, -1, 0, 10**30, 1e300, 0.5, "", "a", "\0\ud800", "nan", "²", [], {}, [[None]]),
    *([{}], {"text": {}}, "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59", "1900-01-01 00:00"),
]


def outcome(content):
    try:
        found = read(content, "Pacific/Apia")
    except Problem as problem:
        assert problem.status in (413, 422) and problem.detail.encode()
        return "refused"
    for line in found.lines:
        assert line.at.utcoffset() is not None and 1899 <= line.at.year <= 3000
        assert (line.name + line.speaker + line.text + (line.id or "") + "ok").encode()
        assert "\0" not in line.text or found.format == "dianji"
    return "read"


def with_a_wrong_value(tree, chance):
    if not isinstance(tree, dict | list) or not tree or chance.random() < 0.1:
        return chance.choice(VALUES)
    copy = tree.copy()
    key = chance.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    copy[key] = with_a_wrong_value(tree[key], chance)
    return copy


@pytest.mark.parametrize("name", FILES)
def test_damaged_bytes_never_crash_a_reader(name):
    chance, outcomes = random.Random(name), Counter()
    for _ in range(ROUNDS):
        content = bytearray(as_bytes(FILES[name]))
        for _ in range(chance.randint(1, 3)):
            start = chance.randrange(len(content) + 1)
            damage = chance.choice([*BYTES, b"", chance.randbytes(1), chance.randbytes(30)])
            content[start : start + chance.choice([0, 1, len(damage), 9999])] = damage
        outcomes[outcome(bytes(content))] += 1
    assert outcomes["read"] and outcomes["refused"]


@pytest.mark.parametrize("name", TREES)
def test_wrong_types_and_absurd_values_never_crash_a_reader(name):
    chance = random.Random(name)
    trees = (with_a_wrong_value(TREES[name], chance) for _ in range(ROUNDS))
    assert "read" in {outcome(json.dumps(tree)) for tree in trees}
