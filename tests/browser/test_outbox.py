"""A message goes exactly once and in order, whatever the network does."""

import pytest
from playwright.sync_api import expect

from tests.browser.composing import (
    MESSAGES,
    block,
    files_kept,
    pick,
    picture,
    send_picture,
    sent_by_user,
    tray,
)
from tests.browser.device import LAN_NAME, PASSWORD
from tests.support.phone import eventually
from tests.support.pictures import add_sticker, file_of, noise

WAITING = "Waiting to send"
FULL_STORAGE = """
    const refuse = () => { throw new DOMException("Full", "QuotaExceededError"); };
    Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
"""


def waits(tab):
    expect(tab.page.get_by_text(WAITING).first).to_be_visible()


def test_two_offline_tabs_on_plain_http_send_everything_once_and_in_order(device, server, phone):
    address = server.url.replace("127.0.0.1", LAN_NAME) + "/#/chat/default"
    left = device.open(address)
    left.sign_in()
    expect(left.composer).to_be_visible()
    right = device.open(address)
    expect(right.bubbles).not_to_have_count(0)
    uploads = []
    device.context.on("response", lambda r: r.url.endswith("/pictures") and uploads.append(r))

    device.context.set_offline(True)
    left.send("one")
    expect(right.bubble("one")).to_be_visible()
    send_picture(right, "two")
    expect(left.bubble("two")).to_be_visible()
    left.send("three")
    waits(left)
    left.check_axe()
    device.context.set_offline(False)

    eventually(lambda: sent_by_user(phone) == ["one", "two", "three"])
    for tab in (left, right):
        expect(tab.page.get_by_text(WAITING)).to_have_count(0)
        expect(tab.bubble("three")).to_have_count(1)
    assert len(uploads) == 1
    eventually(lambda: files_kept(left) == 0)


def test_what_waits_goes_after_a_reload_though_its_chat_is_never_opened(device, phone, clock):
    ann = phone.new_companion("ann")
    tab = device.open_chat("ann")
    block(tab.page)
    with tab.page.expect_request(MESSAGES) as first_try:
        send_picture(tab, "In a tunnel")
    tab.send("Still here")
    waits(tab)
    eventually(lambda: files_kept(tab) == 1)
    tab.page.close()
    # As when it has expired: no message can take this upload any more.
    upload = first_try.value.post_data_json["picture"]
    phone.send("", reply="none", picture=upload)

    device.open("/#/chats")
    eventually(lambda: sent_by_user(ann) == ["In a tunnel", "Still here"])
    stored = ann.messages(role="user")[0]
    assert (stored["id"], stored["kind"]) == (first_try.value.post_data_json["id"], "picture")


def test_a_message_waits_out_a_restart_and_a_lost_answer(tab, server, phone):
    def lose(route):
        route.fetch()
        route.abort()

    server.stop()
    tab.send("Anyone there?")
    waits(tab)
    server.start()
    expect(tab.page.get_by_text(WAITING)).to_have_count(0)

    tab.page.route(MESSAGES, lose, times=1)
    tab.send("Good")
    with tab.page.expect_response(lambda r: "Then" in (r.request.post_data or "")):
        tab.send("Then")
    assert sent_by_user(phone) == ["Anyone there?", "Good", "Then"]


def test_over_the_limit_the_reply_is_asked_for_later_even_after_a_reload(tab, phone, clock):
    phone.http.patch("/api/server", json={"calls_per_minute": 1}).raise_for_status()
    phone.chat("First")
    tab.page.clock.install()
    tab.send("Second")
    tab.shows("A reply can come in")
    eventually(lambda: phone.texts[-1] == "Second")
    tab.page.reload()
    tab.shows("A reply can come in")
    expect(tab.button("Reply now")).to_have_count(0)

    clock.advance(seconds=61)
    tab.page.clock.fast_forward(61_000)
    eventually(lambda: phone.texts[-2:] == ["Second", "OK"])


def test_a_refused_message_stays_with_its_reason_and_holds_up_no_other(tab, phone):
    sticker = add_sticker(phone, "wave")
    block(tab.page)
    tab.press("Stickers and kaomoji")
    tab.press("wave")
    phone.http.delete(f"/api/stickers/{sticker['id']}").raise_for_status()
    tab.page.unroute(MESSAGES)
    tab.shows("has been deleted")
    tab.press("Discard")

    send_picture(tab, "Broken", file_of(noise())[:2000])
    tab.send("After it")
    tab.shows("cut off or damaged")
    assert eventually(lambda: sent_by_user(phone)) == ["After it"]
    tab.page.reload()
    with tab.page.expect_response("**/pictures"):
        tab.press("Send again")
    tab.shows("cut off or damaged")
    tab.press("Discard")
    tab.holds_nowhere("Broken")
    eventually(lambda: files_kept(tab) == 0)


def test_with_a_full_storage_the_user_is_warned_and_nothing_is_lost(tab, phone):
    tab.page.evaluate(f"() => {{ {FULL_STORAGE} }}")
    block(tab.page)
    tab.send("Only in memory")
    send_picture(tab, "This too")
    tab.shows("Keep this page open")

    tab.page.unroute(MESSAGES)
    tab.page.evaluate("dispatchEvent(new Event('online'))")
    expect(tab.page.get_by_text("Keep this page open")).to_have_count(0)
    eventually(lambda: sent_by_user(phone) == ["Only in memory", "This too"])


def test_signing_out_clears_drafts_messages_and_pictures_in_every_tab(device, tab):
    other = device.open_chat()
    block(device.context)
    send_picture(tab, "A secret")
    tab.composer.fill("Half a secret")
    expect(other.composer).to_have_value("Half a secret")
    eventually(lambda: files_kept(tab) == 1)

    tab.page.goto("/#/settings")
    tab.press("Sign out")
    tab.shows("1 message has not been sent")
    tab.press("Cancel")
    expect(other.bubble("A secret")).to_be_visible()
    tab.press("Sign out")
    tab.sheet.get_by_role("button", name="Sign out").click()

    tab.shows("Welcome back")
    other.shows("Welcome back")
    other.holds_nowhere("secret")
    eventually(lambda: files_kept(tab) == 0)


def test_what_one_account_left_unsent_never_goes_to_another(device, tab, server, phone):
    block(tab.page)
    block(tab.page, "**/api/events*")
    tab.set_hidden(True)
    tab.send("For Mei’s companion")
    tab.composer.fill("Mei’s draft")
    waits(tab)

    # Another tab changes the cookie.
    body = {"token": server.setup_link("lin").partition("=")[2], "password": PASSWORD}
    body |= {"display_name": "Lin", "language": "en", "time_zone": "UTC"}
    device.context.request.post("/api/setup", data=body, fail_on_status_code=True)
    tab.page.unroute(MESSAGES)

    expect(tab.composer).to_have_value("")
    tab.send("For Lin’s")
    assert eventually(lambda: sent_by_user(server.phone("lin"))) == ["For Lin’s"]
    expect(tab.page.locator("body")).not_to_contain_text("Mei’s")
    assert sent_by_user(phone) == []


@pytest.mark.parametrize("closed", [True, False])
def test_nothing_passes_to_a_new_companion_with_an_erased_ones_slug(device, phone, clock, closed):
    phone.new_companion("ann")
    tab = device.open_chat("ann")
    block(tab.page, "**/api/**")
    tab.set_hidden(True)
    send_picture(tab, "A secret")
    tab.composer.fill("Half a secret")
    waits(tab)
    eventually(lambda: files_kept(tab) == 1)
    if closed:
        tab.page.close()
    phone.http.delete("/api/companions/ann", params={"erase": True}).raise_for_status()
    clock.advance(seconds=1)
    ann = phone.new_companion("ann")

    if closed:
        tab = device.open_chat("ann")
    else:
        tab.page.unroute("**/api/**")
    expect(tab.composer).to_have_value("")
    tab.holds_nowhere("secret")
    eventually(lambda: files_kept(tab) == 0)
    tab.send("Hello")
    assert eventually(lambda: sent_by_user(ann)) == ["Hello"]


def test_a_drafts_pictures_outlast_a_reload(device, tab, phone):
    other = device.open_chat()
    pick(tab, picture("a.png"), picture("b.png"), picture("c.png"))
    expect(tray(other)).to_have_count(3)
    tray(other).nth(1).get_by_role("button").click()
    expect(tray(tab)).to_have_count(2)
    eventually(lambda: files_kept(tab) == 2)

    tab.page.reload()
    expect(tray(tab)).to_have_count(2)
    expect(tray(tab).last.get_by_alt_text("c.png")).to_be_visible()
    tab.send("Both")
    eventually(lambda: sent_by_user(phone) == ["", "Both"])
    expect(tray(other)).to_have_count(0)
    eventually(lambda: files_kept(tab) == 0)


def test_the_list_marks_unsent_messages_and_drafts(tab):
    block(tab.page)
    tab.send("Stuck")
    tab.press("Back")
    row = tab.button("Not sent")
    expect(row).to_contain_text("Stuck")
    row.click()
    tab.composer.fill("Half a thought")
    tab.press("Back")
    tab.page.reload()
    expect(row).to_contain_text("[Draft] Half a thought")
    tab.check_axe()
