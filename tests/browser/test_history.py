from playwright.sync_api import expect

from tests.support.phone import lines
from tests.support.scripted_model import PAUSE

HISTORY = "**/messages?*"
HOSTILE = "<img src=x onerror=alert(1)><b>bold</b>"


def numbered(count):
    return lines([f"Line {number}" + " and more" * (number % 7) for number in range(count)])


def test_older_messages_load_without_moving_the_view(device, phone):
    phone.archive(numbered(120))
    tab = device.open_chat()
    expect(tab.bubbles).to_have_count(32)
    expect(tab.bubbles.last).to_be_in_viewport()

    for count in (82, len(phone.texts)):
        oldest = tab.bubbles.first.element_handle()
        top = oldest.evaluate(
            """bubble => {
                bubble.closest(".scroller").scrollTop = 0;
                return bubble.getBoundingClientRect().top;
            }"""
        )
        expect(tab.bubbles).to_have_count(count)
        assert abs(oldest.bounding_box()["y"] - top) <= 1
    expect(tab.bubbles).to_have_text(phone.texts)


def test_a_reply_is_followed_only_from_the_bottom(device, phone, model):
    phone.archive(numbered(28))
    tab = device.open_chat()
    model.will_say("word " * 60, PAUSE, "\n\nThe end")
    tab.ask("Go on")
    expect(tab.draft).to_contain_text("word")
    expect(tab.draft).to_be_in_viewport(ratio=1)

    tab.scroller.evaluate("view => { view.scrollTop = 500 }")
    expect(tab.button("Go to the latest")).to_be_visible()
    model.resume()
    expect(tab.bubbles.last).to_have_text("The end")
    assert tab.scroller.evaluate("view => view.scrollTop") == 500

    tab.press("Go to the latest")
    expect(tab.bubbles.last).to_be_in_viewport()


def test_a_failed_load_shows_an_error_and_sending_then_loses_nothing(device, phone):
    phone.archive(numbered(5))
    before = phone.texts
    device.context.route(HISTORY, lambda route: route.abort())
    tab = device.open_chat()
    expect(tab.alert).to_contain_text("The chat didn’t load")

    tab.ask("Still there?")
    phone.wait_for_reply()
    expect(tab.alert).to_be_visible()
    device.context.unroute(HISTORY)
    tab.press("Try again")

    expect(tab.bubbles).to_have_text([*before, "Still there?", "OK"])


def test_an_import_appears_with_times_in_the_accounts_zone(new_device, server, phone):
    tab = new_device(server, timezone_id="America/Chicago").signed_in().open_chat()
    phone.archive(lines(["At noon in London"]))

    expect(tab.bubbles.first).to_have_text("At noon in London")
    expect(tab.page.locator("time").first).to_have_text("1 Mar 2024 20:00")


def test_hostile_text_stays_text(device, phone, model):
    phone.new_companion("evil", name=HOSTILE)
    tab = device.open_chat("evil")
    model.will_say(f"```html\n{HOSTILE}\n```")
    tab.ask(HOSTILE)

    expect(tab.bubbles).to_have_text([HOSTILE, HOSTILE])
    expect(tab.bubbles.last.locator("pre")).to_have_text(HOSTILE)
    expect(tab.page.get_by_role("heading", level=1)).to_contain_text(HOSTILE)
    expect(tab.page.locator("img, b")).to_have_count(0)


def test_an_unknown_companion_is_never_another_one(device):
    tab = device.open("/#/chat/nobody")
    tab.shows("No such companion")
    expect(tab.composer).to_have_count(0)
