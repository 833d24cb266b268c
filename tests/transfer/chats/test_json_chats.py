import json
import re
import runpy
from pathlib import Path

import pytest

from dianji.core.errors import Problem
from tests.support.chat_files import read, zipped
from tests.transfer.chats.invented import CHATGPT, CLAUDE, TELEGRAM, WEFLOW, T, node, post, tavern


@pytest.mark.parametrize("content", [[CHATGPT], {"conversations": [CHATGPT]}, CHATGPT])
def test_chatgpt_gives_the_branch_on_screen_in_order(content):
    found = read(content)

    assert found.texts == ["half \ufffd, \ufffd and  whole 😊", "Try this kiln.", "spoken", ""]
    assert [at[14:] for at in found.times] == ["59:00", "00:09", "00:09", "00:20"]
    assert [line.id for line in found.lines] == ["a", "c", "d", "e"]
    assert found.skipped == {"branch": 1, "hidden": 1}


def test_chatgpt_copes_with_no_current_node_a_cycle_and_no_mapping():
    cycle = {"mapping": {"a": node("b", "user", "one"), "b": node("a", "Assistant", "two")}}

    found = read([CHATGPT | {"current_node": None}, {"title": "x"}, cycle])

    assert found.texts[1:] == ["newer", "one", "two"]
    assert found.warnings.startswith("Conversation 2 cannot be read")


def test_a_part_that_is_cut_off_is_named_with_its_line():
    part = json.dumps([CHATGPT], indent=1)
    files = {"conversations-000.json": part, "conversations-001.json": part[:-3]}

    with pytest.raises(Problem, match=rf"^conversations-001.json: .* line {part.count(chr(10))}\."):
        read(zipped(files))


def test_claude_gives_the_newest_branch_or_without_links_the_list():
    unlinked = [each | {"parent_message_uuid": None} for each in CLAUDE["chat_messages"]]

    assert read([CLAUDE]).texts == ["Which glaze?", "Blue.\n\nMatte."]
    assert read([CLAUDE | {"chat_messages": unlinked}]).texts[2] == "first try"


def test_telegram_knows_the_user_only_where_the_ids_bear_it_out():
    found = read(TELEGRAM)

    assert [(line.is_user, line.id, line.text) for line in found.lines] == [
        (True, "1", "a b"),
        (False, "2", ""),
        (False, "5", "one\ntwo"),
    ]
    assert found.skipped == {"notice": 1, "forwarded": 1}
    assert {line.is_user for line in read(TELEGRAM | {"id": 9}).lines} == {None}


def test_a_whole_telegram_account_keeps_its_chats_apart():
    old = post(1, 0, "old", from_id=7, date_unixtime=None)
    account = {
        "chats": {"list": [{"id": 1, "messages": []}, TELEGRAM, {"id": 2, "messages": [3, old]}]},
        "left_chats": {"list": [{"id": 3, "messages": [post(1, 9, "bye")]}]},
        "personal_information": {"user_id": 7},
    }

    found = read(account, "Asia/Shanghai")

    assert [(key, len(lines)) for key, _, lines in found.conversations] == [
        ("8", 3),
        ("2", 1),
        ("3", 1),
    ]
    assert [line.is_user for line in found.lines[-2:]] == [True, False]
    assert set(found.times) == {"2023-05-21 10:00:00"}


def test_wechat_json_is_read_in_both_shapes():
    row = {"type_name": "文本", "is_sender": 0, "msg": "在", "CreateTime": "2023-05-21 10:00:00"}

    assert [(title, n[0].text) for _, title, n in read(WEFLOW).conversations] == [("小满", "好")]
    assert [(line.name, line.text) for line in read([row]).lines] == [("other", "在")]


def test_sillytavern_dates_are_read_in_every_spelling():
    local = ["May 21, 2023 6:00pm", "2023-5-21 @18h 0m 0s 7ms", "2023-05-21@18h00m00s120ms"]
    written = [*local, T * 1000, str(T * 1000), "2023-05-21T10:00:00.000Z", None]

    found = read(tavern(*({"mes": "hi", "send_date": each} for each in written)), "Asia/Shanghai")

    assert found.times == ["2023-05-21 10:00:00"] * 7


def test_sillytavern_keeps_hidden_turns_and_names_a_cut_line():
    turns = [
        {"mes": "hidden", "is_system": True, "swipes": ["other"]},
        {"mes": "aside", "extra": {"type": "comment"}},
        {"mes": {"message": "from Chub"}},
        {"mes": "lost"},
    ]

    found = read(tavern(*({"send_date": T * 1000} | each for each in turns))[:-4])

    assert found.texts == ["hidden", "from Chub"]
    assert found.warnings == "Line 5 is incomplete, and was left out."


def test_the_worked_example_in_the_docs_runs(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8")
    fenced = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    (tmp_path / "archive.json").write_text(fenced["json"], "utf-8")
    (tmp_path / "convert.py").write_text(fenced["python"], "utf-8")
    monkeypatch.chdir(tmp_path)

    runpy.run_path("convert.py")

    found = read((tmp_path / "chat.jsonl").read_bytes())
    assert (found.format, found.times[0]) == ("dianji", "2024-05-01 12:30:00")
    assert [(line.id, line.is_user, line.text) for line in found.lines] == [
        ("oldapp-41", True, "我家猫叫年糕"),
        ("oldapp-43", False, "好名字！"),
    ]
