import pytest
from playwright.sync_api import expect

from tests.browser.device import LAN_NAME, set_up_owner
from tests.support.phone import lines

TEXTS = ["One", "Two", "Three", "Four", "Five", "Six"]
HOSTILE = "<img src=x onerror=alert(1)><b>bold</b>"


@pytest.fixture
def ann(phone):
    ann = phone.new_companion("ann")
    ann.archive(lines(TEXTS))
    return ann


@pytest.fixture
def tab(device, ann):
    return device.open_chat("ann")


def add_fact(phone, attribute, value, **fields):
    body = {"subject": "user", "attribute": attribute, "value": value, **fields}
    return phone.post("/facts", **body).raise_for_status().json()["fact"]


def tick(tab, text, **options):
    tab.page.get_by_role("checkbox", name=text, exact=True).click(**options)


def test_a_long_press_opens_the_menu_and_a_drag_does_not(new_device, server, ann):
    device = new_device(server, has_touch=True, is_mobile=True).signed_in()
    tab = device.open_chat("ann")
    finger = device.context.new_cdp_session(tab.page)
    box = tab.bubble("Two").bounding_box()

    def touch(kind, *heights):
        points = [{"x": box["x"] + 20, "y": box["y"] + height} for height in heights]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", 10)
    touch("touchMove", 60)
    tab.page.wait_for_timeout(700)
    touch("touchEnd")
    expect(tab.sheet).to_have_count(0)

    touch("touchStart", 10)
    expect(tab.sheet).to_contain_text("Two")
    touch("touchEnd")
    tab.button("Highlight").tap()
    tab.shows("Added to highlights")
    assert [each["message"]["text"] for each in ann.get("/highlights")["items"]] == ["Two"]


def test_the_keyboard_reaches_every_message_and_gets_its_focus_back(device, tab):
    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(tab.bubbles).to_have_text(TEXTS)
    tab.scroller.focus()
    for key in ("Tab", "ArrowUp", "ArrowUp", "Enter"):
        tab.page.keyboard.press(key)
    tab.button("Copy").press("Enter")

    tab.shows("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "Four"
    expect(tab.page.locator(":focus")).to_have_accessible_description("Four")


def test_copying_works_on_a_plain_http_address(new_device, server, ann):
    set_up_owner(server)
    tab = new_device(server).open(f"http://{LAN_NAME}:{server.port}/#/chat/ann")
    tab.sign_in()
    tab.choose("Three", "Copy")

    tab.composer.press("ControlOrMeta+v")
    expect(tab.composer).to_have_value("Three")


def test_remember_this_says_what_was_stored(tab, ann):
    ann.send(f"My bike is a {HOSTILE}", reply="none")
    tab.choose(f"My bike is a {HOSTILE}", "Remember this")
    expect(tab.sheet.get_by_role("region", name="Remembered")).to_contain_text(HOSTILE)
    expect(tab.page.locator("img, b")).to_have_count(0)

    tab.press("Close")
    tab.choose(f"My bike is a {HOSTILE}", "Remember this")
    tab.sheet.get_by_role("region", name="Known already").get_by_role("button").click()
    assert "#/memory/ann/" in tab.page.url


def test_why_shows_what_the_prompt_held_and_leads_there(device, ann, model):
    filler = [f"Small talk {number} " + "about the weather " * 20 for number in range(400)]
    ann.archive(lines(["My tortoise is called Bartholomew", *filler], prefix="old"))
    add_fact(ann, "lives in", "Hangzhou", importance=5)
    model.will_say("Bartholomew, of course")
    ann.chat("What is my tortoise called?")
    tab = device.open_chat("ann")

    tab.bubble("What is my tortoise called?").click(button="right")
    expect(tab.button("Copy")).to_be_visible()
    expect(tab.button("Why did you say that?")).to_have_count(0)
    tab.press("Close")
    tab.choose("Bartholomew, of course", "Why did you say that?")
    expect(tab.sheet.get_by_role("region", name="Core memory")).to_contain_text("Hangzhou")
    expect(tab.sheet.get_by_role("region", name="Tokens")).to_contain_text("Read")

    tab.press("My tortoise is called")
    expect(tab.bubble("My tortoise is called Bartholomew")).to_be_in_viewport()
    tab.page.go_back()
    expect(tab.bubble("Bartholomew, of course")).to_be_in_viewport()


def test_why_shows_what_the_reply_remembered(tab, model):
    model.will_say("No prawns, then [[remember: user | allergy | prawns]]")
    tab.ask("I am allergic to prawns")
    tab.choose("No prawns, then", "Why did you say that?")
    tab.sheet.get_by_role("region", name="What this reply").get_by_role("button").click()

    assert "#/memory/ann/facts/" in tab.page.url


def test_an_open_why_loses_what_is_erased_elsewhere(tab, ann):
    fact = add_fact(ann, "lives in", "Hangzhou", importance=5)
    ann.chat("Where do I live?")
    tab.choose("OK", "Why did you say that?")
    expect(tab.sheet).to_contain_text("Hangzhou")

    ann.post("/erase", things=[fact["id"]]).raise_for_status()

    tab.shows("erased since")
    tab.holds_nowhere("Hangzhou")


def test_the_trash_can_be_undone(tab, ann):
    add_fact(ann, "likes", "counting", sources=["m2"])
    tab.choose("Three", "Move to trash")
    tab.shows("with 1 remembered thing")
    expect(tab.bubbles).to_have_text(["One", "Two", "Four", "Five", "Six"])

    tab.press("Undo")
    expect(tab.bubbles).to_have_text(TEXTS)
    assert len(ann.get("/facts")["items"]) == 1


def test_erasing_first_shows_what_goes_with_a_message(tab, ann):
    add_fact(ann, "likes", "counting", sources=["m2"])
    tab.choose("Three", "Erase")
    expect(tab.sheet).to_contain_text("counting")
    tab.press("Cancel")
    assert ann.texts == TEXTS

    tab.choose("Three", "Erase")
    tab.press("Erase for good")
    tab.holds_nowhere("Three")
    assert ann.http.get(f"{ann.path}/messages/m2").status_code == 410


def test_several_messages_go_to_the_trash_together(tab, ann):
    tab.choose("One", "Select")
    for text in ("Three", "Four", "Three", "Six"):
        tick(tab, text)
    tab.shows("3 selected")
    tab.press("Move to trash")

    expect(tab.bubbles).to_have_text(["Two", "Three", "Five"])
    expect(tab.composer).to_be_visible()


def test_a_range_takes_no_neighbour_of_the_same_moment(device, phone):
    bea = phone.new_companion("bea")
    bea.archive([line | {"at": "2024-03-01T12:00:00Z"} for line in lines(TEXTS)])
    tab = device.open_chat("bea")
    tab.choose("Five", "Select")
    tick(tab, "Two", modifiers=["Shift"])
    tab.press("Erase")
    tab.press("Erase for good")

    expect(tab.bubbles).to_have_text(["One", "Six"])
    assert bea.texts == ["One", "Six"]


def test_a_range_may_be_longer_than_what_is_loaded(device, phone):
    bea = phone.new_companion("bea")
    bea.archive(lines([f"Line {number}" for number in range(900)]))
    tab = device.open("/#/chat/bea/m2")
    tab.choose("Line 2", "Select")
    tab.press("Select up to")
    tab.press("Go to the latest")
    tick(tab, "Line 898")
    tab.shows("897 selected")
    tab.press("Move to trash")

    expect(tab.bubbles).to_have_text(["Line 0", "Line 1", "Line 899"])


def test_a_selection_forgets_what_is_erased_elsewhere(tab, ann):
    tab.choose("One", "Select")
    tick(tab, "Two")
    ann.post("/erase", messages=["m0"]).raise_for_status()
    tab.shows("1 selected")

    tab.page.keyboard.press("Escape")
    expect(tab.composer).to_be_visible()


def test_back_ends_a_selection_and_stays_in_the_chat(device, ann):
    tab = device.open()
    tab.switch_to("ann")
    tab.choose("Two", "Select")
    tab.shows("1 selected")
    tab.page.go_back()
    expect(tab.composer).to_be_visible()
    expect(tab.bubbles).to_have_text(TEXTS)
    tab.page.go_back()
    expect(tab.page.get_by_label("Chats")).to_be_visible()


def test_the_menu_and_the_drawer_are_fetched_ahead_and_open_offline(device, ann):
    fetched = []
    device.context.on("requestfinished", lambda request: fetched.append(request.url))
    tab = device.open_chat("ann")
    for part in ("MessageSheets", "Drawer", "Viewer", "blobs"):
        while not any(f"/{part}-" in url and url.endswith(".js") for url in fetched):
            device.context.wait_for_event("requestfinished")
    tab.page.wait_for_timeout(300)
    device.context.set_offline(True)

    tab.choose("Two", "Quote")
    tab.press("Stickers")
    expect(tab.page.locator(".composer-drawer").get_by_role("button").first).to_be_visible()


def test_a_menu_that_cannot_be_fetched_says_so_and_opens_once_it_can(device, ann):
    device.context.add_init_script("window.requestIdleCallback = () => 0")
    tab = device.open_chat("ann")
    device.context.set_offline(True)
    tab.bubble("Two").click(button="right")
    expect(tab.page.locator(".toast")).to_contain_text("Can’t reach Dianji")
    tab.press("Stickers")
    expect(tab.button("Stickers")).to_have_attribute("aria-expanded", "false")
    expect(tab.alert).to_have_count(0)

    device.context.set_offline(False)
    tab.choose("Two", "Quote")
    tab.press("Stickers")
    expect(tab.page.locator(".composer-drawer").get_by_role("button").first).to_be_visible()
    assert all("DISCONNECTED" in fault for fault in device.faults)
    device.faults.clear()
