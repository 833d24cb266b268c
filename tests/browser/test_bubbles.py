"""What a bubble shows besides words: pictures, stickers, quotes and small marks."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.phone import eventually, lines
from tests.support.pictures import add_sticker, file_of, halves, upload

HOSTILE = "<img src=x onerror=alert(1)><b>bold</b>"
DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture
def ann(phone):
    return phone.new_companion("ann")


def send_picture(phone, caption, reply="none"):
    picture = upload(phone, file_of(halves((1200, 900))))
    return phone.send(caption, reply=reply, picture=picture["id"])


def unread(phone):
    chats = phone.http.get("/api/chats").json()["items"]
    return next(chat["unread"] for chat in chats if chat["companion"]["slug"] == "ann")


def test_a_picture_has_its_room_before_it_loads_and_gains_its_description(device, ann, model):
    held = []
    device.context.route("**/api/pictures/*", lambda route: held.append(route))
    tab = device.open_chat("ann")
    model.will_say("[[picture: two colours]]Nice")
    send_picture(ann, HOSTILE, reply="now")
    image = tab.page.get_by_role("img", name=f"{HOSTILE} — two colours")
    expect(image).to_be_visible()
    before = tab.bubbles.first.bounding_box()

    held[0].continue_()
    expect(image).to_have_js_property("naturalWidth", 480)
    assert tab.bubbles.first.bounding_box() == before
    expect(tab.page.locator("b")).to_have_count(0)
    tab.check_axe()


@pytest.mark.parametrize("options", [{}, {"viewport": DESKTOP}], ids=["phone", "desktop"])
def test_the_viewer_zooms_saves_and_closes(new_device, server, ann, options):
    sent = send_picture(ann, "The flag")
    tab = new_device(server, **options).signed_in().open_chat("ann")
    thumbnail = tab.page.get_by_role("log").get_by_role("button", name="The flag")
    thumbnail.click()
    image = tab.sheet.get_by_role("img", name="The flag")
    expect(image).to_have_js_property("naturalWidth", 1200)
    tab.check_axe()

    width = image.bounding_box()["width"]
    image.dblclick()
    expect(tab.button("Zoom out")).to_be_visible()
    assert image.bounding_box()["width"] > 2 * width
    with tab.page.expect_download() as saved:
        tab.page.get_by_role("link", name="Save the picture").click()
    assert re.fullmatch(r"dianji-\d+\.\w+", saved.value.suggested_filename)

    tab.page.go_back()
    expect(tab.sheet).to_have_count(0)
    thumbnail.click()
    expect(image).to_be_visible()
    tab.page.keyboard.press("Escape")
    expect(thumbnail).to_be_focused()
    thumbnail.click()
    expect(image).to_be_visible()
    ann.post("/erase", messages=[sent["id"]]).raise_for_status()
    tab.holds_nowhere("The flag")
    expect(tab.sheet).to_have_count(0)
    assert tab.page.url.endswith("#/chat/ann")


def test_two_fingers_zoom_a_picture(new_device, server, ann):
    send_picture(ann, "The flag")
    device = new_device(server, has_touch=True, is_mobile=True).signed_in()
    tab = device.open_chat("ann")
    tab.page.get_by_role("img", name="The flag").tap()
    expect(tab.button("Zoom in")).to_be_visible()
    fingers = device.context.new_cdp_session(tab.page)
    for kind, apart in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90)]:
        points = [{"x": 195 + side * apart, "y": 420, "id": side + 1} for side in (-1, 1)]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    image = tab.sheet.get_by_role("img", name="The flag")
    eventually(lambda: abs(image.bounding_box()["width"] - 3 * 390) < 5)


def test_a_deleted_sticker_leaves_its_name(device, ann):
    sticker = add_sticker(ann, "<b>hug</b>")
    ann.post("/messages", sticker=sticker["id"], reply="none").raise_for_status()
    tab = device.open_chat("ann")
    expect(tab.bubbles.get_by_role("img", name=sticker["name"])).to_be_visible()

    ann.http.delete(f"/api/stickers/{sticker['id']}").raise_for_status()
    expect(tab.bubbles).to_have_text([sticker["name"]])


def test_a_quote_is_made_from_the_menu_and_shown_while_it_waits(device, ann):
    ann.archive(lines(["Hello", "A **fine** day (*^_^*)"]))
    tab = device.open_chat("ann")
    tab.bubbles.last.click(button="right")
    tab.sheet.get_by_role("button", name="Quote").click()
    tab.page.route("**/messages", lambda route: route.abort())
    tab.send("Indeed")

    tab.shows("Waiting to send")
    quote = tab.page.locator(".unsent").get_by_role("button")
    expect(quote).to_have_text("Ann: A fine day (*^_^*)")
    tab.press("Discard")
    expect(tab.bubbles).to_have_count(2)


def test_a_quote_leads_to_the_original_and_back(device, ann):
    ann.archive(lines([f"Line {number}" for number in range(300)]))
    ann.send("About that", reply="none", quote="m7")
    tab = device.open_chat("ann")
    tab.press("Ann: Line 7")
    expect(tab.page.locator(".marked .bubble")).to_have_text("Line 7")
    expect(tab.bubble("Line 7")).to_be_in_viewport()

    tab.press("Return to where it was quoted")
    expect(tab.bubble("About that")).to_be_in_viewport()


@pytest.mark.parametrize("way", ["/trash", "/erase", "edit"])
def test_a_quote_loses_the_words_that_its_original_loses(device, ann, way):
    ann.archive(lines([HOSTILE, *[f"Line {number}" for number in range(60)]]))
    ann.send("About that", reply="none", quote="m0")
    tab = device.open_chat("ann")
    expect(tab.bubbles.last).to_contain_text(HOSTILE)

    if way == "edit":
        ann.patch("/messages/m0", text="Other words").raise_for_status()
    else:
        ann.post(way, messages=["m0"]).raise_for_status()
    tab.holds_nowhere("onerror")
    expect(tab.bubble("About that")).to_be_visible()


def test_both_avatars_and_the_background_follow_the_look(device, ann):
    ann.archive(lines(["Hello", "Hi"]))
    ann.patch("/messages/m0", text="Hello there").raise_for_status()
    tab = device.open_chat("ann")
    mine, theirs, behind = (upload(ann)["id"] for _ in range(3))
    ann.http.patch("/api/look", json={"avatar": {"picture": mine}}).raise_for_status()
    ann.patch("/look", avatar={"picture": theirs}, background_picture={"picture": behind})

    for selector in (".mine .avatar img", ".theirs .avatar img", ".chat-picture"):
        expect(tab.page.locator(selector)).to_be_visible()
    tab.check_axe()


def test_a_reply_is_read_only_once_its_end_can_be_seen(device, ann):
    ann.archive(lines([f"Line {number}" for number in range(40)]))
    tab = device.open_chat("ann")
    tab.scroller.evaluate("view => { view.scrollTop = 0 }")
    expect(tab.button("Go to the latest")).to_be_visible()
    ann.chat("Hello")
    expect(tab.bubbles.last).to_have_text("OK")
    assert unread(ann) == 1
    tab.press("Go to the latest")
    eventually(lambda: unread(ann) == 0)

    tab.set_hidden(True)
    ann.chat("Again")
    assert unread(ann) == 1
    tab.set_hidden(False)
    eventually(lambda: unread(ann) == 0)
