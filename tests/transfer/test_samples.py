"""Each sample file gives its expected result, over HTTP and from the command line."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from typer.testing import CliRunner

from dianji.cli import running
from dianji.cli.main import app
from dianji.core.errors import Problem
from tests.support.imports import UPLOADS, at_rest, bring, chat_of, post, sample, samples, slugs

ZONE = "Asia/Shanghai"
# What a refusal or a warning must say, for each cause that the samples name.
WORDS = {
    "the picture holds no character data": "no character",
    "card.json is missing from the archive": "card.json",
    "the JSON is incomplete (file cut off)": "cut off",
    "day and month order cannot be told from the file": "day and month",
    "line 4 is incomplete": "line 4 is incomplete",
}


@pytest.fixture
def database_url():
    return None


def cases():
    for name, each in samples().items():
        expected = each["expect"]
        if each["format"] != "obsidian":
            yield name, {}, expected
        for order in ("day_first", "month_first"):
            if f"if_{order}" in expected:
                yield name, {"date_order": order}, expected[f"if_{order}"]


def over_http(phone, path, fields):
    response = post(phone, path.read_bytes(), **fields)
    return response.json() if response.is_success else response.json()["detail"]


def by_command(_, path, fields):
    options = [f"--{name.replace('_', '-')}={value}" for name, value in fields.items()]
    done = CliRunner().invoke(app, ["import", str(path), "--json", *options])
    return done.exception.detail if isinstance(done.exception, Problem) else json.loads(done.stdout)


@pytest.mark.parametrize("door", [over_http, by_command])
def test_every_sample_gives_its_expected_result(server, phone, door):
    sample("expected.json")
    account = {"time_zone": ZONE, "display_name": "Sam"}
    phone.http.patch("/api/account", json=account).raise_for_status()

    with running.announce(server.settings.data, running.Running(server.url, server.token(), "")):
        for number, (name, fields, expected) in enumerate(cases()):
            print(name)
            fields |= {"companion": f"s{number}"} | {k: expected[k] for k in {"me"} & {*expected}}
            result = door(phone, sample(name), fields)
            if "refused" in expected:
                assert WORDS[expected["refused"]] in result.lower()
                assert fields["companion"] not in slugs(phone)
                continue
            assert isinstance(result, dict), result
            if "messages" in expected:
                check_chat(phone, result, expected)
                upload = at_rest(
                    phone, bring(phone, sample(name).read_bytes(), path=UPLOADS, **fields)
                )
                assert upload["preview"]["speakers"] == expected["speakers"]
            else:
                check_character(phone, result, expected)
            assert door(phone, sample(name), fields)["added"] == 0


def check_chat(phone, result, expected):
    said = chat_of(phone, result).messages()
    assert (result["kind"], result["added"]) == ("chat", expected["messages"])
    assert result["counts"] == {
        "messages": len(said),
        "user_messages": expected["user_messages"],
        "conversations": expected.get("conversations", 1),
        "media_only": expected.get("media_only", 0),
    }
    assert sum(each["role"] == "user" for each in said) == expected["user_messages"]
    assert (said[0]["text"], said[-1]["text"]) == (expected["first_text"], expected["last_text"])
    times = list(map(moment, expected.get("all_at", [expected["first_at"]])))
    assert [moment(each["at"]) for each in said[: len(times)]] == times
    stored = "\n".join(each["text"] for each in said)
    assert [each for each in expected.get("must_not_contain", ()) if each in stored] == []
    if "warning" in expected:
        assert WORDS[expected["warning"]] in result["warnings"][0]["detail"].lower()


def check_character(phone, result, expected):
    companion = chat_of(phone, result).get("")
    assert companion["lore_entries"] == expected["lore_entries"]
    assert result["kind"] == ("card" if "name" in expected else "lorebook")
    if "name" in expected:
        assert companion["name"] == expected["name"]
        assert len(companion["greetings"]) == expected["greetings"]
        assert chat_of(phone, result).texts == [expected["greeting_for_sam"]]


def moment(text):
    at = datetime.fromisoformat(text).replace(microsecond=0)
    return at if at.tzinfo else at.replace(tzinfo=ZoneInfo(ZONE))
