from playwright.sync_api import expect

from tests.browser.device import PASSWORD


def start_leaving(tab, way, password=PASSWORD):
    tab.page.goto("/#/settings/leave")
    tab.press(way)
    tab.field("Your password").fill(password)


def test_a_wrong_password_goes_no_further(tab, phone):
    start_leaving(tab, "Erase", "not the password")
    tab.press("Erase for good")

    expect(tab.alert).to_contain_text("isn’t your password")
    assert phone.texts


def test_signing_in_restores_a_trashed_account(tab, phone):
    phone.chat("Keep this")
    start_leaving(tab, "Move to trash")
    expect(tab.sheet).to_contain_text(f"{len(phone.texts)} messages")
    tab.sheet.get_by_role("button", name="Move to trash").click()
    tab.shows("Your account is in the trash")

    tab.sign_in()
    tab.press("Nian")
    expect(tab.bubble("Keep this")).to_be_visible()


def test_an_erased_account_leaves_nothing_on_any_device(new_device, server, tab):
    other = new_device(server).open("/#/chat/default")
    other.sign_in()
    other.page.route("**/messages", lambda route: route.abort())
    other.send("Never sent")
    other.shows("Waiting to send")

    start_leaving(tab, "Erase")
    tab.press("Erase for good")

    tab.shows("Your account has been erased")
    assert tab.page.evaluate("localStorage.length") == 0
    other.holds_nowhere("Never sent")
