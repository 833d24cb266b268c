"""An export meets an account that has lived on, or an import that does not get to its end."""

import pytest

from dianji.core.errors import Conflict
from dianji.transfer.export.back import merging, reminders
from tests.browser.device import set_up_owner
from tests.support.phone import Phone, eventually, lines
from tests.support.pictures import add_sticker
from tests.transfer.export.exports import (
    bring,
    codes,
    data,
    export,
    live_a_life,
    ok,
    try_to_import,
)


@pytest.mark.parametrize("database_url", [None])
def test_it_replaces_the_greeting_of_a_fresh_server_and_keeps_what_set_up_asked(server, elsewhere):
    there = elsewhere.phone()
    ok(there.http.patch("/api/account", json={"display_name": "Elsewhere"}))
    ok(there.patch("", name="Mira"))
    there.archive(lines(["one", "two"]))
    set_up_owner(server)
    here = server.phone()
    account = ok(here.http.get("/api/account"))
    assert here.texts

    bring(here, export(there))

    assert (here.texts, here.get("")["name"]) == (["one", "two"], "Mira")
    assert ok(here.http.get("/api/account")) == account
    assert ok(here.http.get("/api/trash"))["items"] == []


def test_a_trial_chat_stays_and_the_past_joins_it(phone, model, elsewhere):
    there = elsewhere.phone()
    live_a_life(elsewhere, there, model)
    model.will_say("It works")
    latest = phone.chat("testing")
    phone.fact("likes", "plums", subject="Aunt May")
    ok(phone.http.patch("/api/look", json={"status": "mine"}))
    content = export(there)

    assert bring(phone, content, dry_run=True) == bring(phone, content)

    assert phone.texts == [*there.texts, "testing", "It works"]
    assert phone.values() == sorted([*there.values(), "plums"])
    assert phone.get("")["lore_entries"] == 1
    assert phone.get("")["persona"] == there.get("")["persona"]
    assert phone.get("/memory/search", q="moved house")["items"]
    assert [r["text"] for r in phone.get("/reminders")["items"]] == ["call mum", "water the fern"]
    assert len(phone.get("/changes")["items"]) == len(there.get("/changes")["items"]) + 1
    assert ok(phone.http.get("/api/look"))["status"] == "mine"
    assert phone.get("/reply")["items"] == [latest]
    answer = next(each for each in phone.messages() if each["text"] == "No prawns.")
    ok(phone.post(f"/replies/{answer['reply_id']}/choose", version=1))
    assert "prawns" in phone.values()
    assert bring(phone, content)["added"] == 0


def test_what_was_erased_or_changed_since_stays_so(phone, elsewhere):
    there = elsewhere.phone()
    there.archive(lines(["erased", "edited", "spent", "kept", "erased there"]))
    alone = there.fact("likes", "fog")["fact"]["id"]
    on_spent = there.fact("pet", "heron", sources=["m2"])["fact"]["id"]
    there.send("remind me in 5 hours to shred it", "none", id="shred")
    sticker = add_sticker(there, "wave")["id"]
    ok(there.http.patch("/api/look", json={"status": "baking"}))
    bring(phone, export(there))
    phone.add("/erase", messages=["m0", "shred"], things=[alone, on_spent])
    ok(phone.patch("/messages/m1", text="mended"))
    ok(phone.http.delete(f"/api/stickers/{sticker}"))
    ok(phone.http.patch("/api/look", json={"status": ""}))
    ok(phone.patch("", name="Renamed"))
    # These were never here, so they have no tombstones.
    on_erased = there.fact("job", "spy", sources=["m0"])["fact"]["id"]
    there.fact("likes", "secrets", sources=["m1"])
    tea = there.fact("likes", "tea", sources=["m3"])["fact"]["id"]
    there.add("/relations", **{"from": tea}, to=on_erased, type="covers")
    there.add("/erase", messages=["m4"])
    there.send("news", "none")

    outcome = bring(phone, export(there))

    assert outcome["added"] == 2 and codes(outcome) == {"persona_kept", "texts_kept"}
    assert phone.texts == ["mended", "spent", "kept", "erased there", "news"]
    assert phone.values(all_times=True) == ["tea"]
    assert phone.get("/relations")["items"] == phone.get("/reminders")["items"] == []
    assert ok(phone.http.get("/api/stickers"))["items"] == []
    assert (ok(phone.http.get("/api/look"))["status"], phone.get("")["name"]) == ("", "Renamed")
    phone.add("/erase", messages=["m4"])


@pytest.mark.parametrize("database_url", [None])
def test_a_companion_in_the_trash_is_named_and_an_erased_one_comes_back(phone):
    mo = phone.new_companion("mo")
    mo.send("hello", "none")
    content = export(phone)
    ok(mo.delete(""))
    assert codes(bring(phone, content)) == {"slug_in_trash"}

    ok(mo.delete("", erase=True))
    bring(phone, content)

    assert mo.texts == ["hello"]


@pytest.mark.parametrize("database_url", [None])
def test_reminders_that_were_missed_are_not_sent(server, phone, model, elsewhere, clock):
    there = elsewhere.phone()
    clock.set("2030-01-01T00:00:00Z")
    there.add("/reminders", at="2030-01-02T09:00:00Z", text="once")
    there.add("/reminders", at="2030-01-02T09:00:00Z", text="daily", repeat="daily")
    content = export(there)
    ok(there.delete("", erase=True))
    clock.set("2030-03-01T00:00:00Z")

    outcome = bring(phone, content)

    [waiting] = phone.get("/reminders")["items"]
    assert (waiting["text"], waiting["at"]) == ("daily", "2030-03-01T09:00:00Z")
    assert "reminders_missed" in codes(outcome) and not phone.texts and not model.requests
    clock.set("2030-03-01T09:00:01Z")
    assert eventually(lambda: phone.texts)


def test_what_an_undone_import_took_along_can_come_back(phone):
    batch = phone.archive(lines(["I live in Suzhou"]))["batch"]
    phone.fact("home", "Suzhou", sources=["m0"])
    content = export(phone)
    ok(phone.http.delete(f"/api/imports/{batch}"))
    assert not phone.values()

    bring(phone, content)

    assert phone.values() == ["Suzhou"]


@pytest.fixture
def past(elsewhere):
    there = elsewhere.phone()
    for each in (there, there.new_companion("mo")):
        each.archive(lines(["one", "two"]))
        each.fact("home", "Suzhou", sources=["m0"])
    add_sticker(there, "wave")
    return export(there)


def test_nothing_shows_until_it_is_whole_and_a_failure_leaves_nothing(phone, past, monkeypatch):
    phone.send("mine", "none")
    before, seen = data(export(phone)), []

    def look_and_fail(stage):
        seen.append((phone.texts, phone.values(), data(export(phone)) == before))
        if stage.arrival.slug == "mo":
            raise Conflict("failed", "As if the disk were full.")

    with monkeypatch.context() as patch:
        patch.setattr(reminders, "store", look_and_fail)
        assert try_to_import(phone, past).status_code == 409

    assert seen == [(["mine"], [], True)] * 2
    assert data(export(phone)) == before
    assert bring(phone, past)["skipped"] == 1  # the companion that was here
    assert phone.values() == Phone(phone.http, "mo").values() == ["Suzhou"]


def test_a_job_finishes_a_merge_whose_process_died(server, phone, past, monkeypatch, clock):
    phone.send("mine", "none")
    monkeypatch.setattr(merging, "finish", lambda *_: None)
    bring(phone, past)
    assert not phone.values()

    clock.advance(seconds=10)
    server.restart()

    assert eventually(phone.values) == ["Suzhou"]


@pytest.mark.parametrize("database_url", [None])
def test_a_chat_file_that_was_imported_there_is_known_here_with_what_was_erased(phone, elsewhere):
    whatsapp = "14/03/2024, 17:40 - Lin: are you there\n14/03/2024, 17:41 - Mo: always\n"
    there = Phone(elsewhere.phone().http, "mo")
    bring(there, whatsapp, companion="mo", me="Lin")
    there.add("/erase", messages=[there.messages()[0]["id"]])
    bring(phone, whatsapp, companion="own", me="Lin")  # so this account has a salt already

    bring(phone, export(there))

    assert bring(phone, whatsapp, companion="mo", me="Lin")["added"] == 0
    assert Phone(phone.http, "mo").texts == ["always"]
