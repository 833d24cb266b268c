from pathlib import Path

from playwright.sync_api import expect

from tests.browser.composing import HOSTILE, pick, picture, sent_by_user, tray
from tests.support.phone import eventually, lines
from tests.support.pictures import add_sticker, file_of, halves

HAND_OVER = """([kind, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], `${kind}.png`));
    const options = {bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data};
    const event = new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options);
    document.querySelector("textarea").dispatchEvent(event);
}"""


def test_enter_during_composition_sends_nothing(tab, phone):
    tab.composer.fill("你好")
    tab.composer.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    # Older Safari: the composition has ended already.
    tab.composer.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    tab.composer.press("Shift+Enter")
    tab.composer.press_sequentially("呀")
    tab.composer.press("Enter")

    assert eventually(lambda: sent_by_user(phone)) == ["你好\n呀"]


def test_a_message_that_is_too_long_is_refused_whole(tab, phone):
    tab.send("🐱" * 32_001)
    expect(tab.alert).to_contain_text("32,001")
    expect(tab.button("Send")).to_be_disabled()

    tab.composer.press("Backspace")
    tab.press("Send")
    assert eventually(lambda: sent_by_user(phone)) == ["🐱" * 32_000]


def test_each_companion_has_a_draft_that_survives_and_follows_what_it_quotes(device, phone):
    ann = phone.new_companion("ann")
    ann.archive(lines(["Under the gnome", HOSTILE]))
    tab = device.open_chat("ann")
    quote = tab.page.locator(".quote-bar")
    tab.choose(HOSTILE, "Quote")
    tab.composer.fill("Half a thought")
    tab.page.goto("/#/chat/default")
    expect(tab.composer).to_have_value("")
    tab.page.reload()
    tab.page.goto("/#/chat/ann")

    expect(tab.composer).to_have_value("Half a thought")
    expect(quote).to_contain_text(HOSTILE)
    tab.check_axe()
    tab.composer.press("Enter")
    assert eventually(lambda: ann.messages(q="thought"))[0]["quote"]["id"] == "m1"
    expect(quote).to_have_count(0)

    tab.choose("Under the gnome", "Quote")
    ann.patch("/messages/m0", text="Behind the shed").raise_for_status()
    expect(quote).to_contain_text("Behind the shed")
    tab.holds_nowhere("gnome")
    ann.delete("/messages/m0", erase=True).raise_for_status()
    tab.holds_nowhere("shed")


def test_the_drawer_inserts_kaomoji_and_adds_and_sends_stickers(new_device, server, phone):
    device = new_device(server, has_touch=True, is_mobile=True).signed_in()
    add_sticker(phone, HOSTILE)
    phone.http.patch("/api/look", json={"kaomoji": ["(^_^)", "<b>x</b>"]}).raise_for_status()
    tab = device.open_chat()
    drawer = tab.page.locator(".composer-drawer")
    tab.composer.fill("ab")
    tab.composer.press("ArrowLeft")
    tab.press("Stickers and kaomoji")
    expect(tab.composer).not_to_be_focused()

    pick(tab, picture("wave.png"), picture("notes.png", b"Words"), button="Add stickers")
    expect(tab.alert).to_contain_text("“notes.png” wasn’t added")
    tab.check_axe()
    tab.press("wave")
    [sent] = eventually(lambda: phone.messages(role="user"))
    assert (sent["kind"], sent["text"]) == ("sticker", "wave")

    drawer.get_by_role("button", name="Kaomoji").click()
    tab.press("(^_^)")
    tab.press("<b>x</b>")
    expect(tab.composer).to_have_value("a(^_^)<b>x</b>b")
    tab.page.go_back()
    expect(drawer).to_have_count(0)
    expect(tab.composer).to_be_visible()


def test_pictures_are_previewed_captioned_and_refused_with_a_reason(tab, phone, tmp_path):
    files = {
        "wide.png": file_of(halves()),
        "huge.png": file_of(halves()).ljust(25 * 1024**2 + 1, b"\0"),
        "<b>.png": b"<svg onload=alert(1)>",
        "regret.png": file_of(halves()),
        "IMG_1.HEIC": (Path(__file__).parents[1] / "pictures/turned.heic").read_bytes(),
    }
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    pick(tab, *(tmp_path / name for name in files))
    expect(tab.alert).to_contain_text("“huge.png” is too large: a picture can be up to 25 MiB")
    expect(tab.alert).to_contain_text("“<b>.png” isn’t a picture")
    tab.check_axe()
    tab.press("Remove regret.png")
    expect(tray(tab)).to_have_text(["", "IMG_1.HEIC"])
    tab.send("Our walk")

    eventually(lambda: sent_by_user(phone) == ["", "Our walk"])
    wide, tall = (each["picture"] for each in phone.messages(role="user"))
    assert (wide["width"], tall["width"] < tall["height"]) == (128, True)
    expect(tray(tab)).to_have_count(0)


def test_on_a_desktop_pictures_are_pasted_and_dropped(new_device, server, phone):
    tab = new_device(server, viewport={"width": 1280, "height": 800}).signed_in().open_chat()
    expect(tab.composer).to_be_focused()
    for kind in ("paste", "drop"):
        tab.page.evaluate(HAND_OVER, [kind, list(file_of(halves()))])
    expect(tray(tab)).to_have_count(2)
    tab.check_axe()
    tab.composer.press("Enter")

    eventually(lambda: [each["kind"] for each in phone.messages(role="user")] == ["picture"] * 2)


def test_the_composer_follows_a_keyboard_that_shrinks_only_the_visual_viewport(tab):
    tab.page.evaluate(
        """() => {
            Object.defineProperty(visualViewport, "height", {value: 500});
            visualViewport.dispatchEvent(new Event("resize"));
        }"""
    )
    box = tab.composer.bounding_box()
    assert 470 < box["y"] + box["height"] <= 500
