"""Which sittings are reflected on, and when."""

from datetime import timedelta

import pytest

from dianji.reflection import estimating
from tests.support.phone import LONG_AGO, lines
from tests.support.scripted_model import PAUSE


def reflections(model):
    return [each.text for each in model.requests if "<chat>" in each.text]


def test_it_is_off_by_default(app, model):
    app.phone.chat("I adopted a greyhound today")

    app.later(hours=1)

    assert reflections(model) == []
    assert app.state == {"running": False, "done": 0, "problem": None, "estimate": None}


def test_one_call_is_made_once_a_sitting_is_over(app, model):
    app.turn(on=True)
    app.phone.chat("I adopted a greyhound today")
    app.later(minutes=20)
    app.phone.chat("Her name is Biscuit")
    app.later(minutes=20)
    assert reflections(model) == []

    app.later(minutes=11)
    app.later(hours=5)

    [prompt] = reflections(model)
    assert 'user: "I adopted a greyhound today"' in prompt
    assert 'user: "Her name is Biscuit"' in prompt
    assert app.diary == ["We talked."]


def test_turning_it_on_leaves_history_and_what_was_said_while_it_was_off(app, model):
    app.told("I grew up in Tromsø")
    app.turn(on=True)
    app.phone.chat("I play the oboe")
    app.turn(on=False)
    app.later(hours=1)
    app.phone.chat("I collect stamps")
    app.turn(on=True)
    app.told("I keep bees", start=app.server.clock.now())
    app.phone.chat("I adopted a greyhound")

    app.later(hours=1)

    [prompt] = reflections(model)
    assert "greyhound" in prompt
    assert not any(word in prompt for word in ("Tromsø", "oboe", "stamps", "bees"))


def test_greetings_cost_nothing_but_a_short_statement_is_read(app, model):
    for day, text in enumerate(["Good morning!", "晚安～", "hi 😊", "哈哈哈", "ok thanks", "在吗"]):
        app.told(text, "Hello! I was just reading about Norwegian lighthouses.", day=day)
    for day, text in enumerate(["I'm vegan", "我怀孕了", "我吃素", "I quit"], 10):
        app.told(text, day=day)
    assert app.estimate["calls"] == 4

    assert app.run()["done"] == len(model.requests) == 4
    assert app.estimate == {"messages": 0, "calls": 0, "tokens": 0}


def test_history_goes_oldest_first_and_a_second_run_adds_nothing(app, model):
    app.told("I moved to Shanghai", day=300)
    app.told("I live in Hangzhou", day=0)
    model.will_say("[[remember: N1 | user | home | Hangzhou]]\n[[diary: First.]]")
    model.will_say("[[remember: N1 | user | home | Shanghai]]\n[[diary: Second.]]")

    with app.phone.events() as events:
        assert app.start()["running"]
        events.until("memory")
    assert app.until(lambda state: not state["running"])["done"] == 2
    assert app.run()["done"] == 0

    assert len(model.requests) == 2
    assert app.diary == ["First.", "Second."]
    assert app.phone.values() == ["Shanghai"]
    assert app.phone.values(as_of="2024-06-01T00:00:00Z") == ["Hangzhou"]


def test_an_import_that_lands_behind_a_run_is_taken_in(app, model):
    app.told("I keep bees", day=10)
    model.will_say(PAUSE, "[[diary: Bees.]]")
    app.start()
    model.wait_for_requests(1)

    app.told("I play the oboe", day=5)
    model.resume()

    assert app.until(lambda state: not state["running"])["done"] == 2
    assert ["bees" in each for each in reflections(model)] == [True, False]


def test_a_long_sitting_is_cut_to_the_budget_and_each_message_is_read_once(app, model):
    app.phone.use_model(model.url, budget=1500)
    app.told(*(f"Item <{n}> of my stamp collection" for n in range(100)), "长" * 20_000)

    app.run()

    prompts = reflections(model)
    assert max(len(each.encode()) for each in prompts) <= 4 * 1500
    assert [sum(f"<{n}>" in each for each in prompts) for n in range(100)] == [1] * 100


def test_a_run_goes_on_after_a_restart(app, model):
    for day in range(3):
        app.told(f"I planted {day} tulips", day=day)
    model.will_say("[[diary: One.]]")
    model.will_say("[[diary: Lost.]]", PAUSE)
    app.start()
    model.wait_for_requests(2)

    app.server.restart()

    assert app.until(lambda state: not state["running"])["done"] == 3
    assert app.diary == ["One.", "We talked.", "We talked."]


def test_stopping_drops_the_call_in_flight_and_the_rest_can_be_done_later(app, model):
    app.told("I keep bees")
    model.will_say("[[diary: Lost.]]", PAUSE)
    app.start()
    [request] = model.wait_for_requests(1)

    assert not app.phone.delete("/reflection").json()["running"]

    assert request.disconnected.wait(5)
    app.settle()
    assert (app.diary, len(model.requests)) == ([], 1)
    assert app.run()["done"] == 1


@pytest.mark.parametrize("sittings", [12, 70])
@pytest.mark.parametrize("database_url", [None])
def test_the_estimate_is_near_what_a_run_uses(app, model, monkeypatch, sittings):
    monkeypatch.setattr(estimating, "SAMPLES", 4)  # so that the longer history is sampled
    rows, answer = [], "[[remember: N1 | user | visited | harbour {}]]\n[[diary: {}]]"
    for n in range(sittings):
        texts = [f"We walked to harbour {n} " + "and on " * (n % 9)] * (2 + n * 7 % 41)
        start = LONG_AGO + timedelta(days=n)
        rows += lines(texts if n % 5 else ["hi", "Hello!"], start=start, prefix=f"{n}-")
    app.phone.archive(rows)
    answers = []

    def answering(request):
        number = request.text.split("We walked to harbour ")[1].split()[0].strip('"')
        answers.append(answer.format(number, "A long and pleasant walk by the water. " * 10))
        return answers[-1]

    model.default = answering
    estimate = app.estimate

    app.run()

    used = sum(len(text.encode()) for text in (*reflections(model), *answers)) / 4
    assert estimate["messages"] == len(rows)
    assert estimate["calls"] == pytest.approx(len(answers), rel=0.1)
    assert estimate["tokens"] == pytest.approx(used, rel=0.25)
