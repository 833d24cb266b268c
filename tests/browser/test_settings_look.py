from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.browser.settings_app import DESKTOP, HOSTILE, as_file, look_of, radio, touch
from tests.support.phone import eventually
from tests.support.pictures import BLUE, RED, file_of, halves, is_near, shown

# Which the browser cannot read. Upright, it is red above and blue below.
HEIC = Path(__file__).parents[1] / "pictures/turned.heic"


def is_all(image, colour):
    small = image.convert("RGB").resize((4, 4), Image.Resampling.NEAREST)
    return all(is_near(small.getpixel((x, 2)), colour) for x in range(4))


def test_a_status_is_shown_and_reaches_the_companion(device, phone, model):
    tab = device.open("/#/settings")
    tab.press("Set a status")
    tab.press("sleepy")
    eventually(lambda: look_of(phone)["status"] == "sleepy")
    tab.check_axe()

    tab.field("In your own words").fill(HOSTILE)
    tab.press("Save")
    eventually(lambda: look_of(phone)["status"] == HOSTILE)
    tab.press("Back")
    tab.shows(HOSTILE)
    tab.check_axe()
    phone.chat("Hello")
    assert "onerror" in model.requests[-1].text

    tab.press(HOSTILE)
    tab.press("Clear status")
    eventually(lambda: look_of(phone)["status"] == "")


def test_an_avatar_is_cropped_by_fingers_or_keys(new_device, server, phone):
    tab = new_device(server, has_touch=True).signed_in().open("/#/settings/status")
    area = tab.page.get_by_role("application")

    def use():
        tab.press("Use as avatar")
        expect(tab.sheet).to_have_count(0)
        return shown(phone, look_of(phone)["avatar"])

    tab.field("Change avatar").set_input_files(as_file("notes.png", b"Not a picture"))
    expect(tab.alert).to_contain_text("isn’t a picture")
    tab.field("Change avatar").set_input_files(as_file("me.png"))
    area.hover()
    tab.check_axe()
    box = area.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    touch(tab, [(x - 20, y), (x + 20, y)], [(x - 40, y), (x + 40, y)])
    expect(tab.field("Zoom")).to_have_value("2")
    touch(tab, [(x - 100, y)], [(x, y)], [(x + 100, y)])
    assert is_all(use(), RED)

    tab.field("Change avatar").set_input_files(HEIC)
    tab.field("Zoom").fill("3")
    for _ in range(15):
        area.press("ArrowDown")
    assert is_all(use(), BLUE)

    tab.press("Remove avatar")
    eventually(lambda: look_of(phone)["avatar"] is None)


def test_a_new_companion_gets_an_avatar_cropped_with_a_mouse(new_device, server, phone):
    tab = new_device(server, viewport=DESKTOP).signed_in().open("/#/settings/new")
    tab.field("Change avatar").set_input_files(as_file("ann.png"))
    tab.page.get_by_role("application").hover()
    mouse = tab.page.mouse
    mouse.wheel(0, -300)
    expect(tab.field("Zoom")).not_to_have_value("1")
    mouse.down()
    mouse.move(0, 400)
    mouse.up()
    tab.press("Use as avatar")
    tab.field("Name").fill("Ann")
    radio(tab, "Stars").click()
    tab.check_axe()
    tab.press("Start chatting")

    tab.page.wait_for_url("**/chat/ann")
    chat = look_of(phone)["chats"]["ann"]
    assert chat["background"] == "stars"
    assert is_all(shown(phone, chat["avatar"]), BLUE)


def test_the_look_reaches_another_device_at_once(new_device, server, device, phone):
    other = new_device(server, viewport=DESKTOP)
    other.context.add_cookies(device.context.cookies())
    there, here = other.open("/#/settings/look"), device.open("/#/settings/look")
    body = there.page.locator("body")
    ink = body.evaluate("body => getComputedStyle(body).color")

    for name in ("Dark", "Celadon", "Largest", "Moon"):
        radio(here, name).click()
        expect(radio(there, name)).to_be_checked()
    expect(body).not_to_have_css("color", ink)
    expect(body).to_have_css("font-size", "20px")
    here.check_axe()

    there.field("Choose a picture").set_input_files(as_file("sky.png", file_of(halves((90, 160)))))
    preview = here.page.get_by_role("img", name="Preview").locator("img")
    expect(preview).to_have_js_property("naturalWidth", 90)
    radio(here, "Moon").click()
    eventually(lambda: look_of(phone)["wallpaper_picture"] is None)


def test_a_choice_that_cannot_be_saved_falls_back(device, phone):
    tab = device.open("/#/settings/companion/default")
    tab.press("Chat background")
    radio(tab, "Dots").click()
    eventually(lambda: look_of(phone)["chats"]["default"]["background"] == "dots")
    tab.check_axe()

    tab.page.route("**/default/look", lambda route: route.abort())
    radio(tab, "Stars").click()
    expect(tab.alert).to_contain_text("Can’t reach")
    expect(radio(tab, "Dots")).to_be_checked()
