"""Limits, failures, and keeping out of the chat's way."""

import pytest

from tests.support.scripted_model import PAUSE


def told_on_days(app, count):
    for day in range(count):
        app.told(f"I planted {day} tulips", day=day)


def problem(app):
    app.settle()
    return (app.state["problem"] or {}).get("code")


@pytest.mark.parametrize(
    ("setting", "code", "wait"),
    [
        ("calls_per_minute", "minute_limit", {"seconds": 61}),
        ("calls_per_day", "day_limit", {"days": 1}),
        ("server_calls_per_day", "server_limit", {"days": 1}),
    ],
)
def test_it_leaves_half_of_each_limit_to_the_chat(start_reflecting, model, setting, code, wait):
    app = start_reflecting(**{setting: 4})
    told_on_days(app, 3)

    app.start()

    assert (problem(app), app.state["running"], len(model.requests)) == (code, True, 2)
    assert [app.phone.chat("hi")["state"] for _ in range(2)] == ["done", "done"]
    assert app.phone.post("/messages", text="hi", reply="now").status_code == 429
    app.later(**wait)
    assert app.state == {"running": False, "done": 3, "problem": None, "estimate": None}


def test_a_reply_does_not_wait_for_it_and_it_waits_for_a_reply(app, model):
    told_on_days(app, 2)
    model.will_say(PAUSE, "[[diary: One.]]")
    app.start()
    model.wait_for_requests(1)
    assert app.phone.chat("hello")["state"] == "done"

    app.phone.send("and", reply="soon")
    app.phone.post("/typing")
    model.resume()
    app.until(lambda state: not state["running"])

    assert ["<chat>" in each.text for each in model.requests] == [True, False, False, True]


def test_on_a_local_server_its_call_gives_way_to_a_reply(app, model):
    app.phone.use_model(model.url, preset="ollama")
    told_on_days(app, 1)
    model.will_say(PAUSE, "[[diary: Lost.]]")
    app.start()
    [request] = model.wait_for_requests(1)

    app.phone.chat("hello")

    assert request.disconnected.wait(5)
    app.later(seconds=5)
    assert app.diary == ["We talked."]


def test_a_busy_provider_is_tried_again_and_then_given_up(app, model):
    told_on_days(app, 1)
    for _ in range(4):
        model.will_fail(503, {"error": {"message": "overloaded"}})

    app.start()

    assert (problem(app), app.state["running"]) == ("busy", True)
    for _ in range(5):
        app.later(minutes=30)
    assert (problem(app), app.state["running"], len(model.requests)) == ("busy", False, 4)
    assert app.run() == {"running": False, "done": 1, "problem": None, "estimate": None}


def test_after_a_bad_key_the_sitting_waits_for_the_next_one(app, model):
    app.turn(on=True)
    app.phone.chat("I keep bees")
    model.will_fail(401, {"error": {"message": "Incorrect API key"}})
    app.later(hours=1)
    app.later(hours=1)
    assert (problem(app), len(model.requests)) == ("bad_key", 2)

    app.phone.chat("I play the oboe")
    app.later(hours=1)

    assert (problem(app), len(app.diary)) == (None, 2)


def test_an_unreadable_answer_is_paid_for_once_and_three_stop_the_run(app, model):
    told_on_days(app, 5)
    for _ in range(3):
        model.will_say("What a lovely chat!")

    state = app.run()

    assert (state["problem"]["code"], len(model.requests)) == ("unreadable", 3)
    app.run()
    assert (len(model.requests), len(app.diary)) == (5, 2)


def test_a_filtered_sitting_does_not_hold_up_the_rest(app, model):
    told_on_days(app, 2)
    model.will_fail(400, {"error": {"code": "content_filter"}})

    app.run()

    assert (len(model.requests), len(app.diary)) == (2, 1)


def test_a_prompt_that_is_too_long_is_halved(app, model):
    app.told(*["I collect stamps from " + "far away, " * 30] * 80)
    model.will_fail(400, {"error": {"code": "context_length_exceeded"}})

    assert app.run()["problem"] is None

    first, *rest = (each.text.count("stamps") for each in model.requests)
    assert (first, sum(rest), len(rest)) == (80, 80, 2)


def test_the_built_in_model_is_not_asked(start_reflecting):
    app = start_reflecting(model_url=None, model_name=None)
    told_on_days(app, 1)

    state = app.start()

    assert (state["running"], state["problem"]["code"]) == (False, "built_in")
    assert app.estimate["calls"] == 1
