from playwright.sync_api import expect

from tests.support.phone import eventually

MESSAGES = "**/messages"


def sent_by_user(phone):
    return [message["text"] for message in phone.messages(role="user")]


def test_enter_during_composition_sends_nothing(tab, phone):
    tab.composer.fill("你好")
    tab.composer.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    # Older Safari: the composition has ended already.
    tab.composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    tab.composer.press("Shift+Enter")
    tab.composer.press_sequentially("呀")
    tab.press("Send")

    assert eventually(lambda: sent_by_user(phone)) == ["你好\n呀"]


def test_a_message_that_is_too_long_is_refused_whole(tab, phone):
    tab.send("🐱" * 32_001)
    expect(tab.alert).to_contain_text("32,001")
    expect(tab.button("Send")).to_be_disabled()

    tab.composer.press("Backspace")
    tab.press("Send")
    assert eventually(lambda: sent_by_user(phone)) == ["🐱" * 32_000]


def test_an_unsent_message_survives_a_reload_and_keeps_its_id(tab, phone):
    tab.page.route(MESSAGES, lambda route: route.abort())
    with tab.page.expect_request(MESSAGES) as first_try:
        tab.send("In a tunnel")
    tab.shows("Not sent")

    tab.page.unroute(MESSAGES)
    tab.page.reload()
    expect(tab.bubbles.last).to_have_text("In a tunnel")
    tab.press("Send again")

    [stored] = eventually(lambda: phone.messages(role="user"))
    assert stored["id"] == first_try.value.post_data_json["id"]
    expect(tab.bubbles.filter(has_text="In a tunnel")).to_have_count(1)
    expect(tab.page.get_by_text("Not sent")).to_have_count(0)


def test_signing_out_clears_unsent_messages_and_reaches_other_tabs(device, tab):
    other = device.open_chat()
    tab.page.route(MESSAGES, lambda route: route.abort())
    tab.send("A secret")
    tab.shows("Not sent")
    assert "A secret" in tab.page.evaluate("JSON.stringify(localStorage)")

    tab.press("Settings")
    tab.press("Sign out")

    tab.shows("Welcome back")
    assert tab.page.evaluate("localStorage.length") == 0
    other.shows("Welcome back")


def test_the_composer_follows_a_keyboard_that_shrinks_only_the_visual_viewport(tab):
    tab.page.evaluate(
        """() => {
            Object.defineProperty(visualViewport, "height", {value: 500});
            visualViewport.dispatchEvent(new Event("resize"));
        }"""
    )
    box = tab.composer.bounding_box()
    assert 470 < box["y"] + box["height"] <= 500
