"""The home screen, the conversation list, and the ways between the screens."""

from datetime import datetime

from playwright.sync_api import expect

from tests.browser.device import DESKTOP
from tests.browser.memory_app import add_experience
from tests.support.scripted_model import PAUSE

HOSTILE = "<img src=x onerror=alert(1)>"


def rows_of(tab):
    return tab.page.get_by_label("Chats").get_by_role("listitem")


def is_at(tab, path):
    expect(tab.page).to_have_url(f"/#{path}")


def test_home_shows_what_is_new_and_is_one_tap_from_the_chat(device, phone, model):
    phone.patch("", name=HOSTILE).raise_for_status()
    tab = device.open()
    tab.shows("Set a status")
    phone.http.patch("/api/look", json={"status": HOSTILE})
    expect(tab.button("Your status")).to_contain_text(HOSTILE)

    model.will_say("Take an **umbrella**")
    phone.chat("Off to work")
    add_experience(phone, "Saw a heron", candidate=True)
    expect(tab.button("Chat 1 unread")).to_be_visible()
    expect(tab.button("Memory 1 to review")).to_be_visible()
    expect(tab.page).to_have_title("(1) Dianji")
    expect(tab.page.locator("img")).to_have_count(0)
    tab.check_axe()

    with tab.page.expect_response("**/read"):
        tab.press("Take an umbrella")
    tab.press("Back")
    expect(tab.page.get_by_role("button", name="Chat", exact=True)).to_be_visible()
    expect(tab.page).to_have_title("Dianji")


def test_the_clock_is_in_the_accounts_zone_and_has_the_lunar_date_in_chinese(device, phone):
    phone.http.patch("/api/account", json={"language": "zh"}).raise_for_status()
    device.context.clock.install(time=datetime.fromisoformat("2027-02-05T15:59:00Z"))
    tab = device.open()
    expect(tab.page.locator("header")).to_contain_text("2月5日 星期五腊月廿九23:59")
    device.context.clock.fast_forward("01:00")
    expect(tab.page.locator("header")).to_contain_text("2月6日 星期六正月初一00:00")
    device.context.clock.set_fixed_time(datetime.fromisoformat("2028-07-12T04:00:00Z"))
    tab.page.reload()
    tab.shows("闰五月二十")


def test_the_list_follows_the_chats_and_shows_nothing_erased(device, phone, model):
    bea = phone.new_companion("bea", name="Bea")
    tab = device.open("/#/chats")
    rows = rows_of(tab)
    expect(rows).to_have_count(2)

    model.will_say(PAUSE, HOSTILE)
    bea.send("Are you there?")
    expect(rows.first).to_contain_text("typing…")
    model.resume()
    expect(rows.first).to_contain_text(HOSTILE)
    expect(rows.first.get_by_label("1 unread")).to_be_visible()
    tab.check_axe()

    bea.post("/erase", messages=[bea.messages()[-1]["id"]]).raise_for_status()
    expect(rows.first).to_contain_text("You: Are you there?")
    tab.holds_nowhere("onerror")


def test_back_closes_a_sheet_first_and_goes_up_from_a_deep_link(tab, phone):
    phone.new_companion("bea", name="Bea")
    tab.press("Back")
    is_at(tab, "/chats")
    tab.press("Back")
    is_at(tab, "/")

    tab.press("Settings")
    tab.page.reload()
    tab.press("Back")
    tab.press("Memory")
    expect(tab.sheet).to_be_visible()
    tab.page.go_back()
    expect(tab.sheet).to_have_count(0)
    is_at(tab, "/")

    # A sheet that leads on, is closed or is lost in a reload leaves no step to go back through.
    tab.press("Memory")
    tab.sheet.get_by_role("button", name="Bea").click()
    tab.press("Add a fact")
    tab.press("Close")
    expect(tab.sheet).to_have_count(0)
    tab.press("Add a fact")
    expect(tab.sheet).to_be_visible()
    tab.page.reload()
    tab.page.wait_for_function("() => !history.state.layer")
    is_at(tab, "/memory/bea")
    tab.page.go_back()
    is_at(tab, "/")


def test_on_a_desktop_the_list_stands_beside_the_chat_and_keys_work(new_device, server, phone):
    tab = new_device(server, viewport=DESKTOP).signed_in().open_chat()
    phone.new_companion("bea", name="Bea")
    expect(rows_of(tab)).to_have_count(2)
    tab.check_axe()
    keys = tab.page.keyboard

    keys.press("Alt+ArrowDown")
    expect(tab.page.locator("[aria-current=page]")).to_contain_text("Bea")
    keys.press("Escape")
    keys.press("/")
    keys.type("and/or?")
    expect(tab.composer).to_have_value("and/or?")
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        for key in ({"key": "Escape"}, {"key": "ArrowUp", "altKey": True}):
            tab.composer.dispatch_event("keydown", key | composing)
    expect(tab.composer).to_be_focused()
    is_at(tab, "/chat/bea")

    keys.press("Escape")
    keys.press("?")
    expect(tab.sheet).to_contain_text("Next chat")
    tab.check_axe()
    keys.press("Escape")
    expect(tab.sheet).to_have_count(0)
    keys.press("Control+k")
    is_at(tab, "/search/bea")
    keys.press("Escape")
    is_at(tab, "/chat/bea")
    keys.press("Alt+ArrowUp")
    is_at(tab, "/chat/default")
