import json
from datetime import timedelta

import pytest
from sqlalchemy import func, select

from dianji.accounts.tables import calls
from dianji.cli import running
from dianji.core import jobs
from dianji.pictures import pictures, uploads
from tests.support.days import let_pass
from tests.support.phone import eventually, lines
from tests.support.push_services import Channels, PushServices, hurry
from tests.support.scripted_model import PAUSE

on_sqlite = pytest.mark.parametrize("database_url", [None])


def listed(phone, kind=None, **query):
    items = phone.http.get("/api/jobs", params=query).raise_for_status().json()["items"]
    return [each for each in items if kind in (None, each["kind"])]


def one(phone, kind, **wanted):
    def found():
        return [each for each in listed(phone, kind) if each.items() >= wanted.items()]

    [job] = eventually(found)
    return job


def act(phone, job, action):
    response = phone.http.post(f"/api/jobs/{job['id']}/{action}")
    return response.status_code if response.is_success else response.json()["code"]


def test_a_reply_shows_its_step_and_ends_as_stopped_when_cancelled(server, phone, model):
    model.will_say(PAUSE, "too late")
    phone.send("hello")
    job = one(phone, "reply", step={"code": "asking", "detail": "Asking the model"})
    phone.send("and another, whose call is only reserved")

    assert (job["state"], job["attempts"], job["due_at"]) == ("running", 1, None)
    assert job["companion"]["slug"] == "default"
    assert act(phone, job, "retry") == "not_failed"
    ann = server.phone("ann")
    assert listed(ann, "reply") == [] and act(ann, job, "cancel") == "job_not_found"

    assert act(phone, job, "cancel") == 204
    assert phone.wait_for_reply()["state"] == "stopped" and listed(phone, "reply") == []
    with server.database.read() as db:
        assert db.scalar(select(func.count()).where(calls.c.at.is_(None))) == 0


def test_a_failed_reply_is_listed_until_it_is_retried_or_dismissed(phone, model):
    other = phone.new_companion("other")
    for chat in (phone, other):
        model.will_fail(401, {"error": {"message": "THEIR WORDS"}})
        chat.chat("hello")

    first, second = listed(phone, state="failed")
    assert first["problem"]["code"] == "bad_key" and "THEIR" not in str(first)
    assert first["failed_at"] and not first["due_at"]

    assert (act(phone, first, "retry"), act(phone, second, "cancel")) == (204, 204)
    assert (phone.wait_for_reply()["state"], other.wait_for_reply()["state"]) == ("done", "stopped")
    assert listed(phone, state="failed") == []


@on_sqlite
def test_a_job_that_raises_is_shown_without_its_words_and_erasure_cannot_be_cancelled(
    server, phone, monkeypatch, caplog
):
    def fail(*_):
        raise OSError("PRIVATE WORDS")

    with monkeypatch.context() as broken:
        broken.setattr(pictures, "erase_some", fail)
        with server.database.write(1) as db:
            jobs.enqueue(db, uploads.JOB, 1, 1, db.now)
        for attempts in range(1, 7):
            hurry(server, minutes=1)
            job = one(phone, uploads.JOB, state="failed", attempts=attempts)
    caplog.clear()
    phone.delete(f"/messages/{phone.send('trashed', reply='none')['id']}").raise_for_status()
    emptying = one(phone, "empty_trash", state="waiting", title="Emptying the trash")

    assert job["problem"]["code"] == "internal" and "PRIVATE" not in str(job) and job["due_at"]
    assert {act(phone, each, "cancel") for each in (job, emptying)} == {"cannot_cancel"}
    assert (act(phone, emptying, "retry"), act(phone, job, "retry")) == ("not_failed", 204)
    eventually(lambda: listed(phone, uploads.JOB) == [])
    assert listed(phone, "empty_trash") == [emptying]


def test_a_push_that_keeps_failing_is_given_up_and_can_be_retried_or_dropped(start_server, clock):
    with PushServices(clock) as services:
        server = start_server(guard=services.guard)
        phone = server.phone()
        phone.http.put(f"{phone.path}/check-ins", json={"frequency": "off"})
        for kind in ("bark", "ntfy"):
            Channels(phone, services).add(kind)
            services.will_answer(kind, 503, times=6)
        phone.chat("hello")
        hurry(server)
        dropped = one(phone, "send_push", about="ntfy", state="failed")
        assert dropped["due_at"] and act(phone, dropped, "cancel") == 204
        for attempts in range(1, 7):
            job = one(phone, "send_push", about="Bark", state="failed", attempts=attempts)
            hurry(server, hours=1)

        assert (job["problem"]["code"], job["due_at"]) == ("busy", None)
        assert act(phone, job, "retry") == 204
        eventually(lambda: listed(phone, "send_push") == [])
        assert services.tries == {"bark": 7, "ntfy": 1} and services.taken["bark"]


@on_sqlite
def test_a_reflection_is_cancelled_for_one_sitting_and_its_failure_is_shown(server, phone, model):
    phone.http.patch("/api/account", json={"reflects": True}).raise_for_status()
    phone.send("I have moved to Hangzhou, and start at the library on Monday", reply="none")
    assert act(phone, one(phone, "reflect", state="waiting"), "cancel") == 204
    phone.send("Later words", reply="none")
    assert act(phone, one(phone, "reflect", state="waiting"), "cancel") == 204

    phone.archive(lines(["My sister Lena has moved to Oslo for her new job", "Oh, really?"] * 4))
    model.will_fail(401, {})
    phone.add("/reflection")
    job = one(phone, "reflect", state="failed")

    assert job["problem"]["code"] == "bad_key" and act(phone, job, "retry") == "cannot_retry"
    assert act(phone, job, "cancel") == 204 and listed(phone, "reflect") == []


def test_a_cancelled_check_in_is_skipped_and_later_ones_are_still_planned(
    start_server, clock, model
):
    clock.set("2027-03-10T12:00:00+00:00")
    server = start_server()
    phone = server.phone()
    phone.send("hello", reply="none")
    phone.fact("birthday", "March 11")
    assert not one(phone, "check_in")["can_cancel"]
    let_pass(server, hours=2)
    job = one(phone, "check_in", title="Check-in")
    assert act(phone, job, "retry") == "not_failed"

    assert act(phone, job, "cancel") == 204

    assert one(phone, "check_in", can_cancel=False)["due_at"] > job["due_at"]
    assert phone.get("/check-ins")["frequency"] == "normal" and not model.requests


def test_a_reminder_is_not_delivered_early_by_a_retry_nor_at_all_once_cancelled(server, phone):
    at = server.clock.now() + timedelta(minutes=10)
    phone.add("/reminders", at=at.isoformat(), text="Water the fern")
    job = one(phone, "remind", about="Water the fern", state="waiting")

    assert (act(phone, job, "retry"), act(phone, job, "cancel")) == ("not_failed", 204)

    assert listed(phone, "remind") == [] and "fern" not in str(phone.get("/reminders"))


def test_pages_hold_each_job_once_in_order_and_none_of_a_trashed_companion(server, phone):
    phone.new_companion("gone").delete("").raise_for_status()
    with server.database.write(1) as db:
        for number in range(7):
            jobs.enqueue(db, "unknown", 1, number, db.now + timedelta(days=3 - number // 2))
        jobs.enqueue(db, "reflect", 1, 2, db.now + timedelta(days=1))

    found, query = [], {"limit": 2}
    while query.get("cursor", True):
        page = phone.http.get("/api/jobs", params=query).raise_for_status().json()
        found, query = found + page["items"], query | {"cursor": page["next"]}

    ids = [each["id"] for each in found if each["kind"] in ("unknown", "reflect")]
    assert ids == [f"unknown-{number}" for number in (6, 4, 5, 2, 3, 0, 1)]
    assert phone.http.get("/api/jobs", params={"cursor": "x"}).status_code == 422
    for id in ("nothing", "reply-" + "9" * 30, "%00-1", "reflect-2"):
        assert act(phone, {"id": id}, "cancel") == "job_not_found"


@on_sqlite
def test_the_command_lists_and_retries_with_the_server_running_or_not(
    server, phone, model, installation
):
    model.will_fail(401, {})
    phone.chat("hello")
    server.stop()

    shown = installation.output("jobs")
    [row] = [line for line in shown.splitlines() if line.startswith("reply-")]
    assert row.split()[1:3] == ["failed", "default"] and "key" in row
    assert "server is started" in installation.run("jobs", "retry", row.split()[0]).stderr
    server.start()
    assert phone.wait_for_reply()["state"] == "done"

    model.will_fail(401, {})
    phone.chat("again")
    with running.announce(server.settings.data, running.Running(server.url, server.token(), "")):
        [job] = json.loads(installation.output("jobs", "list", "--state", "failed", "--json"))
        installation.output("jobs", "cancel", job["id"])
    assert listed(phone, state="failed") == []
