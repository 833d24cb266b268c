"""What is trashed or erased elsewhere leaves this device too."""

import pytest
from playwright.sync_api import expect

from dianji.core import events
from tests.support.phone import eventually, lines
from tests.support.scripted_model import PAUSE

SECRET = "The key is under the gnome"


@pytest.fixture
def ann(device, phone):
    ann = phone.new_companion("ann")
    ann.archive(lines([SECRET, "Noted"]))
    return ann


@pytest.fixture
def tab(device, ann):
    tab = device.open_chat("ann")
    expect(tab.bubble(SECRET)).to_be_visible()
    return tab


def remove(phone, way="/erase", id="m0"):
    phone.post(way, messages=[id]).raise_for_status()


def lock(tab):
    with tab.page.expect_event("requestfailed", lambda request: "/api/events" in request.url):
        tab.set_hidden(True)


@pytest.mark.parametrize("way", ["/trash", "/erase"])
def test_a_message_takes_its_open_menu_along(tab, ann, way):
    tab.bubble(SECRET).click(button="right")
    expect(tab.sheet).to_contain_text(SECRET)
    remove(ann, way)

    tab.holds_nowhere(SECRET)
    expect(tab.bubbles).to_have_text(["Noted"])


@pytest.mark.parametrize("missed", [0, 120], ids=["resumed", "reset"])
def test_a_locked_phone_catches_up(tab, ann, missed, monkeypatch):
    monkeypatch.setattr(events, "KEPT", 10)
    lock(tab)
    remove(ann)
    for number in range(missed):
        ann.http.patch(ann.path, json={"persona": str(number)}).raise_for_status()
    tab.set_hidden(False)

    tab.holds_nowhere(SECRET)
    expect(tab.bubbles).to_have_text(["Noted"])


def test_a_chat_that_cannot_be_loaded_again_shows_nothing(tab, ann):
    tab.page.route("**/messages?*", lambda route: route.abort())
    remove(ann)

    expect(tab.alert).to_contain_text("The chat didn’t load")
    tab.holds_nowhere(SECRET)


def test_a_bubble_in_progress_that_repeats_it_goes_too(tab, ann, model):
    model.will_say("You said: under the gnome", PAUSE, ".")
    tab.ask("Where is the key?")
    expect(tab.draft).to_contain_text("gnome")
    remove(ann)

    tab.holds_nowhere("gnome")


def test_a_new_companion_of_the_same_slug_inherits_nothing(tab, ann):
    lock(tab)
    ann.http.delete(ann.path, params={"erase": True}).raise_for_status()
    ann.new_companion("ann", name="Another")
    tab.set_hidden(False)

    tab.shows("Say hello to Another")


def send_and_lose_the_answer(tab, ann, text):
    """The server has the message, and the device does not know."""

    def lose(route):
        route.fetch(post_data=route.request.post_data_json | {"reply": "none"})
        route.abort()

    tab.page.route("**/api/events*", lambda route: route.abort())
    lock(tab)
    tab.page.route("**/messages", lambda route: route.abort())
    tab.page.route("**/messages", lose, times=1)
    tab.send(text)
    tab.shows("Waiting to send")
    return eventually(lambda: ann.messages(q=text))[0]["id"]


@pytest.mark.parametrize("way", ["/trash", "/erase"])
def test_sending_again_does_not_bring_a_message_back(tab, ann, way):
    remove(ann, way, send_and_lose_the_answer(tab, ann, "Behind the shed"))
    tab.page.unroute("**/messages")

    tab.holds_nowhere("Behind the shed")
    assert ann.texts == [SECRET, "Noted"]


def test_an_unsent_copy_goes_even_if_its_chat_is_never_opened(device, tab, ann):
    id = send_and_lose_the_answer(tab, ann, "Behind the shed")
    tab.page.close()
    remove(ann, id=id)

    device.open_chat("default").holds_nowhere("Behind the shed")


def test_an_erased_companion_takes_its_unsent_messages_along(tab, ann):
    tab.page.route("**/messages", lambda route: route.abort())
    tab.send("Behind the shed")
    tab.shows("Waiting to send")
    ann.http.delete(ann.path, params={"erase": True}).raise_for_status()

    tab.shows("No such companion")
    tab.holds_nowhere("Behind the shed")
