from collections import Counter
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.phone import Phone, eventually

KINDS = ("facts", "experiences", "highlights", "relations", "diary")
STORIES = {
    "en": {"label": "(sample)", "invented": "invented", "homes": ["Leeds", "Bristol"]},
    "zh": {"label": "（示例）", "invented": "虚构", "homes": ["上海", "扬州"]},
}


def add_sample(phone, status=201):
    response = phone.http.post("/api/sample")
    assert response.status_code == status, response.text
    return Phone(phone.http, response.json()["slug"])


@pytest.fixture(params=STORIES)
def story(request, phone):
    changed = {"language": request.param, "time_zone": "Asia/Shanghai"}
    phone.http.patch("/api/account", json=changed).raise_for_status()
    return STORIES[request.param]


def test_the_sample_is_labelled_and_has_months_of_chat(story, phone, model, clock):
    sample = add_sample(phone)

    companion, said = sample.get(""), sample.messages()
    assert companion["is_sample"]
    assert companion["name"].endswith(story["label"])
    assert story["invented"] in companion["persona"]
    assert story["invented"] in said[0]["text"]
    assert 120 <= len(said) <= 160
    zone = ZoneInfo("Asia/Shanghai")
    times = [datetime.fromisoformat(each["at"]).astimezone(zone) for each in said]
    assert times[-1].date() == clock.now().astimezone(zone).date() - timedelta(1)
    assert times[-1] - times[0] > timedelta(115)
    assert all(at.hour >= 8 for at in times)
    assert not any(each["reply_id"] for each in said)
    assert sample.get("/reply")["items"] == []
    assert sample.get("/reflection", estimate=True)["estimate"]["calls"] == 0
    assert not model.requests


def test_the_sample_shows_every_part_of_memory(story, phone, clock):
    sample = add_sample(phone)

    facts = sample.get("/facts", all_times=True)["items"]
    tenses = Counter(fact["tense"] for fact in facts)
    assert tenses["present"] >= 20
    assert tenses["past"] >= 3
    assert tenses["future"] == 1
    assert sum(fact["pinned"] for fact in facts) == 2
    assert any(fact["cues"] for fact in facts)
    assert len(sample.get("/memory")["subjects"]) == 5
    for days_ago, home in zip((100, 0), story["homes"], strict=True):
        then = (clock.now() - timedelta(days_ago)).isoformat()
        assert {*sample.values(subject="user", as_of=then)} & {*story["homes"]} == {home}
    certainties = {each["certainty"] for each in sample.get("/experiences")["items"]}
    assert certainties == {"exact", "day", "week", "month", "year", "unknown"}
    assert [len(sample.get(f"/{kind}")["items"]) for kind in KINDS[2:]] == [4, 10, 5]
    waiting = {each["thing"]["doubt"]: each["against"] for each in sample.get("/inbox")["items"]}
    assert set(waiting) == {"conflict", "unsure", "companion_said"}
    assert waiting["conflict"][0]["confirmed"]
    assert len(sample.get("/trash")["items"]) == 1


def test_everything_in_the_sample_comes_from_its_chat(story, phone):
    sample = add_sample(phone)

    ids = {each["id"] for each in sample.messages()}
    known = sample.get("/facts", all_times=True)["items"]
    known += [each for kind in KINDS[1:] for each in sample.get(f"/{kind}")["items"]]
    known += [each["thing"] for each in sample.get("/inbox")["items"]]
    for thing in known:
        assert thing["sources"]
        assert set(thing["sources"]) <= ids


def test_the_sample_can_be_talked_to(phone, model):
    sample = add_sample(phone)
    model.will_say("Ask about walnuts first.")

    why = sample.get(f"/replies/{sample.chat('Shall I get a cake?')['id']}/why")

    assert "walnuts" in [fact["value"] for fact in why["core"]]


def test_there_is_one_sample_and_it_comes_back_from_the_trash(phone):
    said = add_sample(phone).messages()

    add_sample(phone, 200).delete("").raise_for_status()

    assert add_sample(phone, 200).messages() == said


def test_the_sample_leaves_a_slug_of_the_users_alone(phone):
    own = phone.new_companion("sample")

    assert add_sample(phone).get("")["slug"] == "sample_2"
    assert own.messages() == []


def test_an_erased_sample_leaves_nothing_and_can_be_added_again(story, phone, server):
    sample = add_sample(phone)
    words = [*story["homes"], story["label"], *sample.texts[:20]]

    sample.delete("", erase=True).raise_for_status()

    eventually(lambda: not any(word.encode() in server.stored_bytes() for word in words))
    add_sample(phone).delete("", erase=True).raise_for_status()
    assert len(add_sample(phone).messages()) > 100
