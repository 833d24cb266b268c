import pytest
from playwright.sync_api import expect

from tests.support.phone import eventually
from tests.support.scripted_model import PAUSE


@pytest.fixture
def ann(device, phone):
    """A companion with an empty chat."""
    return phone.new_companion("ann")


@pytest.fixture
def tab(device, ann):
    return device.open_chat("ann")


def test_a_reply_streams_into_bubbles(tab, model):
    model.will_say(PAUSE, "Long day?", PAUSE, "\n\nTell me about it")
    tab.ask("I am home")

    tab.shows("typing…")
    expect(tab.draft).to_have_text("")
    model.resume()
    expect(tab.draft).to_have_text("Long day?")
    model.resume()

    expect(tab.bubbles).to_have_text(["I am home", "Long day?", "Tell me about it"])
    expect(tab.draft).to_have_count(0)


def test_typing_holds_a_reply_back_until_reply_now(tab, model, ann):
    tab.send("Guess what")
    expect(tab.button("Reply now")).to_be_visible()
    with tab.page.expect_request("**/typing"):
        tab.composer.fill("I got")
    with tab.page.expect_response("**/reply") as hurried:
        tab.press("Reply now")

    assert hurried.value.ok
    expect(tab.bubbles).to_have_text(["Guess what", "OK"])
    expect(tab.composer).to_have_value("I got")


def test_stop_keeps_what_was_said_and_retry_replaces_it(tab, model):
    model.will_say("Once upon a time", PAUSE, " there was")
    model.will_say("Here is a better one")
    tab.ask("A story, please")
    expect(tab.draft).to_have_text("Once upon a time")

    tab.press("Stop")
    expect(tab.bubbles).to_have_text(["A story, please", "Once upon a time"])
    tab.press("Retry")

    expect(tab.bubbles).to_have_text(["A story, please", "Here is a better one"])


def test_a_failure_is_a_notice_that_leads_to_model_settings(tab, model):
    model.will_fail(401, {"error": {"message": "Incorrect API key"}})
    tab.ask("Are you there?")

    expect(tab.alert).to_contain_text("key")
    expect(tab.bubbles).to_have_text(["Are you there?"])
    tab.press("Model settings")
    expect(tab.page.get_by_role("heading", name="Model", exact=True)).to_be_visible()
    tab.page.go_back()
    tab.press("Retry")

    expect(tab.bubbles).to_have_text(["Are you there?", "OK"])
    expect(tab.alert).to_have_count(0)


def test_two_tabs_sending_at_once_agree(device, tab, ann):
    other = device.open_chat("ann")
    for number in range(3):
        tab.send(f"left {number}")
        other.send(f"right {number}")

    eventually(lambda: len(ann.messages(role="user")) == 6)
    ann.wait_for_reply()
    expect(tab.bubbles).to_have_text(ann.texts)
    expect(other.bubbles).to_have_text(ann.texts)


def test_a_reply_outlives_its_tab(device, tab, model):
    model.will_say("Safe trip\n\nText me", PAUSE, " when you land")
    tab.ask("Boarding now")
    expect(tab.draft).to_have_text("Text me")
    tab.page.close()

    again = device.open_chat("ann")
    expect(again.draft).to_have_text("Text me")
    model.resume()

    expect(again.bubbles).to_have_text(["Boarding now", "Safe trip", "Text me when you land"])


def test_a_reply_is_there_once_after_the_phone_was_locked(tab, model, ann):
    model.will_say("Safe trip\n\nText me", PAUSE, " when you land")
    tab.ask("Boarding now")
    expect(tab.draft).to_have_text("Text me")

    with tab.page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        tab.set_hidden(True)
    model.resume()
    ann.wait_for_reply()
    with tab.page.expect_request("**/api/events?after=*"):
        tab.set_hidden(False)

    expect(tab.bubbles).to_have_text(["Boarding now", "Safe trip", "Text me when you land"])
    expect(tab.draft).to_have_count(0)


def test_a_broken_connection_is_mended_by_itself(tab, server, ann):
    server.stop()
    tab.shows("Reconnecting…")
    server.start()
    ann.chat("Sent from elsewhere")

    expect(tab.bubbles).to_have_text(["Sent from elsewhere", "OK"])
    expect(tab.page.get_by_text("Reconnecting…")).to_have_count(0)


def test_switching_companion_mid_reply_lets_nothing_cross_over(device, tab, model, phone):
    anna = phone.new_companion("anna", name="Bea")
    other = device.open_chat("ann")
    model.will_say("Ann speaking", PAUSE, " still")
    model.will_say("Bea speaking")
    tab.ask("For Ann")
    expect(other.draft).to_have_text("Ann speaking")

    tab.composer.fill("Half a thought for Ann")
    tab.switch_to("Bea")
    tab.shows("Say hello to Bea")
    expect(tab.draft).to_have_count(0)
    expect(tab.composer).to_have_value("")
    tab.ask("For Bea")
    anna.wait_for_reply()
    model.resume()

    expect(other.bubbles).to_have_text(["For Ann", "Ann speaking still"])
    expect(tab.bubbles).to_have_text(["For Bea", "Bea speaking"])
    tab.switch_to("Ann")
    expect(tab.bubbles).to_have_text(["For Ann", "Ann speaking still"])
    expect(tab.composer).to_have_value("Half a thought for Ann")


def test_a_message_held_back_during_a_reply_can_still_be_answered(tab, ann, model, clock):
    ann.http.patch("/api/server", json={"calls_per_minute": 1}).raise_for_status()
    model.will_say("Let me", PAUSE, " think")
    tab.page.clock.install()
    tab.ask("First")
    expect(tab.draft).to_have_text("Let me")
    tab.send("Second")
    tab.shows("A reply can come in")
    model.resume()
    ann.wait_for_reply()

    clock.advance(seconds=61)
    tab.page.clock.fast_forward(61_000)

    expect(tab.bubbles).to_have_text(["First", "Second", "Let me think", "OK"])
