import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from dianji.companions import companions
from dianji.erasure import shares
from tests.erasure.planting import archive, is_reflection
from tests.erasure.test_trash import confide
from tests.support.phone import LONG_AGO, eventually
from tests.support.scripted_model import PAUSE


def test_the_preview_shows_what_goes_and_changes_nothing(phone):
    confide(phone)
    phone.send("I like tea", reply="none", id="stays")
    phone.fact("likes", "tea", sources=["stays"])

    def remembered():
        return {each["thing"]["id"] for each in phone.get("/changes")["items"]}

    before = remembered()
    preview = phone.add("/erase", messages=["said"], dry_run=True)
    assert remembered() == before
    done = phone.add("/erase", messages=["said"])

    assert [each["id"] for each in preview["first_messages"]] == ["said"]
    assert {each["id"] for each in preview["first_things"]} == before - remembered()
    assert [(each["messages"], each["things"]) for each in (preview, done)] == [(1, 4)] * 2
    assert (phone.texts, phone.values()) == (["I like tea"], ["tea"])


def test_erasing_twice_is_safe_and_one_unknown_id_erases_nothing(phone):
    archive(phone, ["first", "second"], "m")
    phone.delete("/messages/m0", erase=True)

    assert phone.delete("/messages/m0", erase=True).json()["messages"] == 0
    assert phone.http.get(f"{phone.path}/messages/m0").status_code == 410
    assert phone.delete("/messages/nowhere", erase=True).status_code == 404
    assert phone.post("/erase", messages=["m1", "nowhere"]).json()["code"] == "missing_refs"
    assert phone.post("/erase", since=LONG_AGO.isoformat()).status_code == 422
    assert phone.texts == ["second"]


def test_an_older_version_comes_back_only_through_an_undo(phone):
    newer = {}
    for who in ("Erased", "Trashed", "Undone"):
        phone.fact("home", "Oslo", who, valid_at="2010-01-01T00:00:00Z")
        newer[who] = phone.fact("home", "Lima", who)["fact"]["id"]

    phone.add(f"/changes/{phone.get('/changes')['items'][0]['id']}/undo")
    phone.add("/erase", things=[newer["Erased"]])
    phone.add("/trash", things=[newer["Trashed"]])

    assert [phone.values(subject=who) for who in newer] == [[], [], ["Oslo"]]
    assert phone.values(as_of="2015-01-01T00:00:00Z") == ["Oslo"] * 3


def test_an_erased_facts_sources_are_not_extracted_from_again(phone, model):
    marked = "Noted. [[remember: user | allergy | prawns]]"
    model.default = lambda _: marked
    phone.chat("I am allergic to prawns")
    [fact] = phone.get("/facts")["items"]

    phone.delete(f"/facts/{fact['id']}", erase=True)
    phone.chat("Tell me what you know about my health and my diet")
    phone.add("/reflection")
    eventually(lambda: not phone.get("/reflection")["running"])

    assert is_reflection(model.requests[-1]) and "prawns" not in model.requests[-1].text
    assert (phone.values(), phone.get("/inbox")["items"]) == ([], [])
    phone.chat("Really, I am allergic to prawns")
    assert phone.values() == ["prawns"]


def test_deleting_waits_for_no_model_and_leaves_alone_a_reply_that_did_not_see_it(phone, model):
    walks = [phone.add("/experiences", text=f"climbed Kilimanjaro {n}")["id"] for n in "AB"]
    model.will_say("Good", PAUSE, " morning")
    phone.send("Hello")
    model.wait_for_requests(1)

    phone.delete(f"/experiences/{walks[0]}").raise_for_status()
    phone.delete(f"/experiences/{walks[1]}", erase=True).raise_for_status()

    assert phone.get("/reply")["items"][0]["state"] == "writing"
    model.resume()
    phone.wait_for_reply()
    assert (phone.texts, len(model.requests)) == (["Hello", "Good morning"], 1)


def test_a_reply_is_not_made_again_from_what_a_long_erasure_has_yet_to_reach(
    phone, model, monkeypatch
):
    def slowly(*arguments, writing=companions.writing):
        time.sleep(0.4)
        return writing(*arguments)

    monkeypatch.setattr(companions, "writing", slowly)
    # The recent ones are stored first, and so are the first to go.
    ids = archive(phone, ["Quixote"] * shares.AT_ONCE, "new", LONG_AGO + timedelta(days=9))
    ids += archive(phone, ["Quixote"] * 2 * shares.AT_ONCE, "old")
    model.will_say(PAUSE, "Quixote")
    phone.send("Hello")
    assert "Quixote" in model.wait_for_requests(1)[0].text

    phone.add("/erase", messages=ids)
    phone.wait_for_reply()

    assert ["Quixote" in each.text for each in model.requests] == [True, False]
    assert phone.texts == ["Hello", "OK"]


def test_a_bubble_that_is_erased_while_its_reply_goes_on_is_counted_and_stays_gone(phone, model):
    model.will_say("Quixote!\n\n", "And", PAUSE)
    phone.send("My ferret is called Quixote")
    said = eventually(lambda: len(found := phone.messages()) == 2 and found)

    assert phone.add("/erase", messages=[each["id"] for each in said])["messages"] == 2

    rows = [{name: each[name] for name in ("id", "role", "at", "text")} for each in said]
    assert phone.archive(rows)["added"] == 0
    phone.wait_for_reply()
    assert phone.texts == []


def test_other_companions_and_accounts_are_untouched(server, phone):
    ann, anna = phone.new_companion("ann"), phone.new_companion("anna")
    bobs = server.phone("bob").new_companion("ann")
    _, *theirs = [confide(each)["id"] for each in (ann, anna, bobs)]
    for each in (anna, bobs):
        archive(each, ["in the trash"], "m")
        each.delete("/messages/m0")
    always = {"since": LONG_AGO.isoformat(), "until": (LONG_AGO + timedelta(9999)).isoformat()}

    for id in theirs:
        assert ann.delete(f"/facts/{id}", erase=True).status_code == 404
        assert ann.post("/erase", things=[id]).json()["code"] == "missing_refs"
    found = ann.add("/forget", text="Quixote")
    assert (len(found["messages"]), len(found["things"])) == (1, 3)
    assert ann.add("/erase", **always)["messages"] == 1
    ann.delete("/trash").raise_for_status()
    ann.delete("", erase=True).raise_for_status()

    for each in (anna, bobs):
        each.add("/restore", messages=["m0"])
        assert each.texts == ["in the trash", "My ferret is called Quixote"]
        assert each.values() == ["a ferret called Quixote"]
        assert each.post("/messages", id="said", text="again").status_code == 200


@pytest.mark.parametrize("erased", ["/messages/said", ""], ids=["a message", "the companion"])
def test_requests_that_race_with_an_erasure_are_answered_or_refused(phone, erased):
    def race(chat):
        fact = confide(chat)["id"]
        asks = [
            lambda: chat.patch(f"/facts/{fact}", value="a stoat"),
            lambda: chat.post("/trash", messages=["said"], things=[fact]),
            lambda: chat.post("/forget", text="ferret"),
            lambda: chat.delete(erased, erase=True),
            lambda: chat.post("/erase", messages=["said"], things=[fact], dry_run=True),
            lambda: chat.post("/restore", messages=["said"], things=[fact]),
            lambda: chat.post("/highlights", message="said", note="Ha"),
            lambda: chat.post("/messages", text="And my ferret?", reply="now"),
            lambda: chat.delete(erased, erase=True),
            lambda: chat.delete("/trash"),
            lambda: chat.post("/recall", text="ferret"),
            lambda: chat.http.get(f"{chat.path}/facts/{fact}"),
            lambda: chat.http.get(f"{chat.path}/trash"),
        ]
        return {each.status_code for each in pool.map(lambda ask: ask(), asks)}

    with ThreadPoolExecutor(6) as pool:
        for number in range(3):
            chat = phone.new_companion(f"c{number}")
            assert race(chat) <= {200, 201, 400, 404, 409, 410}
            assert "Quixote" not in chat.http.get(f"{chat.path}/changes").text
