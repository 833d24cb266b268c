from datetime import timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.memory_app import MemoryApp
from tests.support.phone import LONG_AGO, lines
from tests.support.scripted_model import PAUSE


@pytest.fixture
def app(device, phone):
    """The reflection screen, with two sittings to reflect on."""
    for day, text in enumerate(["I adopted a greyhound", "I began to learn the oboe"]):
        phone.archive(lines([text, "Tell me"], start=LONG_AGO + timedelta(days=day), prefix=day))
    return MemoryApp(device, "reflection")


def test_the_cost_comes_first_and_a_run_can_stop_and_go_on(app, phone, model):
    expect(app.values.nth(0)).to_have_text(str(len(phone.texts)))
    expect(app.values.nth(1)).to_have_text("2")
    assert model.requests == []

    model.will_say("[[diary: A greyhound has moved in.]]")
    model.will_say(PAUSE)
    app.tap("Start reflecting")
    app.shows("1 of about 2 sittings")
    app.tap("Stop")
    expect(app.values.nth(1)).to_have_text("1")

    model.will_say("[[diary: Now an oboe too.]]")
    app.tap("Start reflecting")
    app.shows("nothing left to reflect on")
    app.tap("Back")
    app.tap("Time line")
    expect(app.entries).to_contain_text(["Now an oboe too.", "A greyhound has moved in."])


def test_a_problem_is_told_with_the_way_to_mend_it(app, model):
    model.will_fail(401, {"error": {"message": "Incorrect API key"}})
    app.tap("Start reflecting")
    expect(app.alert).to_contain_text("key")
    expect(app.button("Model settings")).to_be_visible()
