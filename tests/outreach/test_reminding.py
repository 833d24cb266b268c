from datetime import timedelta
from itertools import count

import pytest

from dianji.outreach import reminding
from tests.reminders.conftest import reminders
from tests.support.crashing import killed_at
from tests.support.days import let_pass
from tests.support.phone import eventually
from tests.support.scripted_model import PAUSE

__all__ = ["reminders"]

sqlite_alone = pytest.mark.parametrize("database_url", [None])


def test_the_companion_writes_about_it_also_at_night_and_it_can_be_snoozed(phone, model, reminders):
    made = reminders.add("catch the night bus", "2027-03-11T03:00")
    model.will_say("Wake up!\n\nYour bus is leaving [[remind: 2027-03-12 03:00 | bus]]")
    reminders.go_to("2027-03-11T02:59:50+08:00")
    assert phone.texts == []

    reminders.go_to("2027-03-11T03:00:01+08:00")
    assert phone.texts == ["Wake up!", "Your bus is leaving"]
    assert '03:00 of this: "catch the night bus"' in model.requests[0].text
    assert reminders.delivered[0]["reminder"]["late_for"] is None
    assert (reminders.waiting, len(reminders.listed("done"))) == ([], 1)

    assert phone.add(f"/reminders/{made['id']}/snooze", minutes=5)["local"][11:16] == "03:05"
    reminders.go_to("2027-03-11T03:06:00+08:00")
    assert (len(reminders.delivered), reminders.waiting) == (2, [])


@sqlite_alone
def test_whatever_the_model_does_the_plain_reminder_comes(phone, model, reminders, monkeypatch):
    monkeypatch.setattr(reminding, "MODEL_SECONDS", 1)
    model.will_fail(500, "down")
    model.will_say("[[silent]]")
    model.will_say("")
    model.will_say("Don't forg", finish=None)
    model.will_say("Hm", PAUSE)

    for minute in range(5):
        reminders.add(f"tea {{{minute}}}", f"2027-03-10T15:0{minute}")
        reminders.go_to(f"15:0{minute}:01")

    assert phone.texts == [f"⏰ Reminder: tea {{{minute}}}" for minute in range(5)]


@sqlite_alone
@pytest.mark.parametrize("lack", [{"model_url": None, "model_name": None}, {"calls_per_day": 1}])
def test_it_comes_with_no_model_and_over_the_limit(start_server, clock, lack):
    phone = start_server(**lack).phone()
    phone.send("hello")
    phone.wait_for_reply()

    phone.add("/reminders", at=clock.now().isoformat(), text="tea")

    assert eventually(lambda: phone.texts[-1] == "⏰ Reminder: tea")


@sqlite_alone
def test_it_waits_for_a_reply_under_way_but_not_for_long(phone, model, reminders, clock):
    model.will_say("One\n\nand", PAUSE, " two")
    model.will_say("Tea time")
    model.will_say("Three\n\nand", PAUSE, " four")
    reminders.add("tea", "2027-03-10T14:15:00")
    phone.send("count")
    eventually(lambda: "One" in phone.texts)
    reminders.go_to("14:15:01")
    model.resume()
    eventually(lambda: phone.texts == ["count", "One", "and two", "Tea time"])

    phone.send("again")
    eventually(lambda: "Three" in phone.texts)
    overdue = clock.now() - reminding.WAIT_FOR_REPLY
    phone.add("/reminders", at=overdue.isoformat(), text="cake")

    assert eventually(lambda: len(reminders.delivered) == 2)


@sqlite_alone
def test_one_that_is_cancelled_while_it_is_being_written_never_comes(
    phone, model, reminders, clock
):
    model.will_say("Tea", PAUSE, " time")
    made = phone.add("/reminders", at=clock.now().isoformat(), text="tea")
    [request] = model.wait_for_requests(1)

    phone.delete(f"/reminders/{made['id']}")

    assert request.disconnected.wait(10)
    assert phone.texts == []


def test_after_downtime_it_comes_once_marked_late_and_goes_on(
    server, phone, model, reminders, clock
):
    reminders.add("pills", "2027-03-11T08:00", repeat="daily")
    model.will_fail(500, "down")
    server.stop()
    clock.set("2027-03-20T12:00+08:00")
    server.start()

    [bubble] = eventually(lambda: reminders.delivered)

    assert bubble["text"] == "⏰ Late reminder, due 2027-03-11 08:00: pills"
    assert bubble["reminder"]["late_for"] == "2027-03-11T00:00:00Z"
    assert "comes late" in model.requests[0].text
    assert reminders.waiting == ["03-21T08:00 pills"]


@sqlite_alone
def test_nothing_comes_from_the_trash_until_it_is_restored(server, phone, model, reminders):
    ann = phone.new_companion("ann")
    other = server.phone("other")
    for chat in (ann, other):
        chat.add("/reminders", at="2027-03-10T07:00:00Z", text="tea")
    ann.delete("").raise_for_status()
    other.http.post("/api/account/leave", json={"confirm": "other"}).raise_for_status()

    reminders.go_to("16:00")
    assert model.requests == []
    assert phone.http.get("/api/reminders").json()["items"] == []

    phone.http.post("/api/trash/ann/restore").raise_for_status()
    for chat in (ann, server.phone("other")):
        assert eventually(lambda chat=chat: chat.texts) == ["OK"]


def test_killed_at_any_step_a_reminder_is_stored_exactly_once(server, phone, model):
    model.default = lambda _: "First bubble\n\nSecond bubble"

    for moment in count():
        at = server.clock.now() + timedelta(minutes=10)
        phone.add("/reminders", at=at.isoformat(), text=f"tea number {moment}")

        was_killed = killed_at(server, moment, "remind", at)
        let_pass(server, minutes=5)

        assert phone.texts == ["First bubble", "Second bubble"] * (moment + 1)
        if not was_killed:
            break
    assert moment >= 8


@sqlite_alone
def test_a_job_that_keeps_crashing_ends_in_the_plain_reminder(
    phone, reminders, monkeypatch, caplog
):
    async def crash(*_):
        raise RuntimeError

    monkeypatch.setattr(reminding.Opener, "draft", crash)
    reminders.add("tea")

    for second in (1, 10, 20):
        reminders.go_to(f"15:00:{second:02}")

    assert phone.texts == ["⏰ Reminder: tea"]
    assert len(caplog.records) == reminding.MOST_DRAFTS
    caplog.clear()
