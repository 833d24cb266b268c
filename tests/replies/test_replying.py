import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from tests.support.phone import Phone, eventually
from tests.support.scripted_model import PAUSE


def test_a_reply_comes_as_bubbles(phone, model):
    model.will_say("到家了吗\n", "\n记得", "吃饭 (｡･ω･｡)")

    assert phone.chat("我上地铁了")["state"] == "done"

    said = [(each["role"], each["text"]) for each in phone.messages()]
    assert said == [
        ("user", "我上地铁了"),
        ("companion", "到家了吗"),
        ("companion", "记得吃饭 (｡･ω･｡)"),
    ]


def test_a_burst_gets_one_reply(phone, model):
    for text in ("guess what", "I got the job", "!!!"):
        phone.send(text, reply="soon")
    assert not model.requests

    phone.wait_for_reply()

    [request] = model.requests
    assert request.text.endswith("guess what\n\nI got the job\n\n!!!")
    assert phone.texts[3:] == ["OK"]


def test_typing_holds_the_reply_back_and_reply_now_lets_it_go(phone, model):
    phone.send("so", reply="soon")
    phone.post("/typing").raise_for_status()
    time.sleep(2)
    assert not model.requests

    phone.post("/reply").raise_for_status()

    assert phone.wait_for_reply(seconds=1.5)["state"] == "done"


def test_endless_typing_does_not_hold_it_for_ever(phone, clock):
    phone.send("so", reply="soon")
    for _ in range(15):
        phone.post("/typing").raise_for_status()
        clock.advance(seconds=3.2)
    phone.post("/typing").raise_for_status()

    assert phone.wait_for_reply(seconds=3.5)["state"] == "done"


def test_a_message_sent_without_a_reply_can_get_one_later(phone, model):
    assert phone.post("/reply").json()["code"] == "nothing_to_answer"
    phone.send("are you there?", reply="none")
    assert phone.get("/reply")["items"] == []

    phone.post("/reply").raise_for_status()

    assert phone.wait_for_reply()["state"] == "done"
    assert model.requests[0].text.endswith("are you there?")


def test_what_arrives_during_a_reply_gets_the_next_one(phone, model):
    model.will_say("one", PAUSE)
    model.will_say("two")
    phone.send("first")
    model.wait_for_requests(1)
    phone.send("second")
    phone.send("third")
    assert [each["state"] for each in phone.get("/reply")["items"]] == ["writing", "waiting"]

    model.resume()
    phone.wait_for_reply()

    assert phone.texts == ["first", "second", "third", "one", "two"]
    assert len(model.requests) == 2
    assert model.requests[1].text.endswith("second\n\nthird")


def test_stop_keeps_what_was_seen_and_hangs_up(phone, model):
    model.will_say("First.\n\nSecond, half", PAUSE, " never seen")
    with phone.events() as events:
        phone.send("hi")
        events.until("draft", lambda draft: draft["text"] == "Second, half")
        stopped = phone.post("/reply/stop").json()["items"]

    assert [each["state"] for each in stopped] == ["incomplete"]
    assert model.requests[0].disconnected.wait(5)
    assert phone.texts == ["hi", "First.", "Second, half"]


def test_a_reply_stopped_before_any_text_leaves_the_message_for_the_next(phone, model):
    phone.send("one", reply="soon")
    assert phone.post("/reply/stop").json()["items"][0]["state"] == "stopped"

    phone.chat("two")

    [request] = model.requests
    assert request.text.endswith("one\n\ntwo")


def test_retry_replaces_an_incomplete_reply_everywhere(phone, model):
    model.will_say("You own a zeppelin.\n\nAnd", finish=None)
    model.will_say("Hello again.")
    assert phone.chat("hi")["state"] == "incomplete"
    assert phone.recall("zeppelin")[0]["text"] == "You own a zeppelin."

    assert phone.retry()["state"] == "done"
    phone.chat("what about my zeppelin?")

    assert phone.texts[:2] == ["hi", "Hello again."]
    assert all("You own" not in request.text for request in model.requests)
    assert all("You own" not in each["text"] for each in phone.recall("zeppelin"))
    assert phone.get("/index")["messages"] == len(phone.texts)
    assert phone.post("/reply/retry").json()["code"] == "nothing_to_retry"


def test_a_reply_finishes_while_the_phone_is_away(phone, model):
    model.will_say("到家", PAUSE, "跟我说一声")
    with phone.events() as events:
        phone.send("我上地铁了")
        events.until("draft")

    model.resume()
    phone.wait_for_reply()

    assert phone.texts == ["我上地铁了", "到家跟我说一声"]


def test_a_message_sent_twice_with_one_id_is_stored_and_answered_once(phone, model):
    start = threading.Barrier(6)

    def send(_):
        start.wait()
        return phone.post("/messages", id="once", text="hello", reply="now").status_code

    with ThreadPoolExecutor(6) as pool:
        statuses = sorted(pool.map(send, range(6)))
    phone.wait_for_reply()

    assert statuses == [200] * 5 + [201]
    assert phone.texts == ["hello", "OK"]
    assert len(model.requests) == 1


def test_two_tabs_sending_at_once_lose_nothing_and_agree_on_the_order(start_server):
    server = start_server(calls_per_minute=1000)
    tabs = {"a": server.phone(), "b": server.phone()}

    def send_all(name):
        for number in range(25):
            tabs[name].send(f"{name}{number}")

    with tabs["a"].events() as first, tabs["b"].events() as second:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(send_all, tabs))
        tabs["a"].wait_for_reply()
        tabs["a"].send("end", reply="none")
        for events in (first, second):
            events.until("message", lambda data: data["message"]["text"] == "end")

    stored = tabs["a"].messages()
    for events in (first, second):
        assert [each["message"] for each in events.of_kind("message")] == stored
    for name in tabs:
        own = [each["text"] for each in stored if each["text"].startswith(name)]
        assert own == [f"{name}{number}" for number in range(25)]


def test_a_reply_goes_on_after_an_orderly_restart(server, phone, model):
    model.will_say("lost", PAUSE)
    phone.send("hi")
    model.wait_for_requests(1)

    server.restart()

    assert server.phone().wait_for_reply(seconds=4)["state"] == "done"
    assert phone.texts == ["hi", "OK"]


def test_a_killed_server_leaves_exactly_one_reply_each(installation, model):
    token = installation.token()
    model.will_say("no bubble yet", PAUSE)
    model.will_say("A whole bubble.\n\nand half of", PAUSE)
    with installation.serve() as server, Phone.at(server.url, token).http as http:
        silent, speaking = Phone(http), Phone(http).new_companion("other")
        silent.send("first")
        model.wait_for_requests(1)
        speaking.send("second")
        eventually(lambda: len(speaking.texts) == 2)
        server.kill()

    with installation.serve() as server, Phone.at(server.url, token).http as http:
        silent, speaking = Phone(http), Phone(http, "other")
        assert silent.wait_for_reply()["state"] == "done"
        assert speaking.wait_for_reply()["problem"]["code"] == "interrupted"
        assert silent.texts == ["first", "OK"]
        assert speaking.texts == ["second", "A whole bubble."]
    assert len(model.requests) == 3


def test_the_model_reads_messages_in_the_order_they_were_sent(phone, model):
    model.will_fail(401, {})
    phone.chat("ONE")
    phone.send("TWO", reply="none")
    for number in range(40):
        phone.send(f"burst-{number}", reply="soon")

    phone.wait_for_reply()

    said = re.findall(r"ONE|TWO|burst-\d+", model.requests[-1].text)
    assert said == ["ONE", "TWO", *(f"burst-{number}" for number in range(40))]


def test_a_retry_that_fails_leaves_the_earlier_bubbles(phone, model):
    model.will_say("A zeppelin.\n\nAnd", finish=None)
    model.will_fail(402, {})
    phone.chat("hi")

    reply = phone.retry()

    assert (reply["state"], reply["problem"]["code"]) == ("incomplete", "no_credit")
    assert phone.texts == ["hi", "A zeppelin.", "And"]
    assert phone.recall("zeppelin")[0]["text"] == "A zeppelin."
    phone.retry()
    assert phone.texts == ["hi", "OK"]
