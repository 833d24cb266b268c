from playwright.sync_api import expect

from tests.browser.settings_app import DESKTOP, HOSTILE, as_file, look_of, touch
from tests.support.phone import eventually
from tests.support.pictures import add_sticker, file_of, halves, noise, shown

DROP = """bytes => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.png"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def tiles_of(tab, title):
    return tab.page.get_by_role("list", name=title).get_by_role("button")


def stickers(phone):
    return phone.http.get("/api/stickers").json()["items"]


def names(phone):
    return [sticker["name"] for sticker in stickers(phone)]


def middle(tile):
    box = tile.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_stickers_are_added_together_renamed_moved_and_deleted(device, phone):
    tab = device.open("/#/settings/stickers")
    tiles = tiles_of(tab, "Stickers")
    tab.shows("No stickers yet")
    moving = file_of(halves(), "GIF", save_all=True, append_images=[noise((128, 64))])
    files = [as_file("sleepy_cat.gif", moving), as_file("broken.png", b"?"), as_file("抱抱.png")]
    tab.field("Add stickers").set_input_files(files)
    tab.shows("Added 2 stickers")
    expect(tab.alert).to_contain_text("“broken.png” wasn’t added")
    expect(tiles).to_have_text(["sleepy cat", "抱抱"])
    assert shown(phone, stickers(phone)[0]["id"]).n_frames == 2
    tab.check_axe()

    tab.press("抱抱")
    tab.press("Move earlier")
    tab.field("Name").fill("Sleepy Cat")
    tab.field("Name").press("Enter")
    tab.shows("Another sticker has that name")
    tab.check_axe()
    tab.field("Name").fill(HOSTILE)
    tab.press("Save")
    expect(tiles).to_have_text([HOSTILE, "sleepy cat"])

    tab.press("sleepy cat")
    tab.press("Delete")
    tab.shows("only its name will be left")
    tab.press("Delete")
    expect(tiles).to_have_text([HOSTILE])
    expect(tab.sheet).to_have_count(0)
    assert names(phone) == [HOSTILE]


def test_stickers_are_dropped_and_dragged_on_a_desktop(new_device, server, phone):
    tab = new_device(server, viewport=DESKTOP).signed_in().open("/#/settings/stickers")
    tiles = tiles_of(tab, "Stickers")
    add_sticker(phone, "first")
    expect(tiles).to_have_count(1)
    tab.page.evaluate(DROP, list(file_of(halves())))
    tab.shows("Added 1 sticker")

    tiles.nth(1).drag_to(tiles.nth(0))
    eventually(lambda: names(phone) == ["dropped", "first"])
    expect(tab.sheet).to_have_count(0)


def test_kaomoji_are_added_edited_moved_and_brought_back(new_device, server, phone):
    tab = new_device(server, has_touch=True).signed_in().open("/#/settings/kaomoji")
    tiles = tiles_of(tab, "Kaomoji")
    start = look_of(phone)["kaomoji"]
    field = tab.sheet.get_by_role("textbox")
    tab.press("Add a kaomoji")
    field.fill(start[0])
    tab.shows("You have this one already")
    field.fill("owo")
    field.press("Enter")
    tab.press("owo")
    field.fill(HOSTILE)
    field.press("Enter")
    expect(tiles.first).to_have_text(HOSTILE)
    expect(tab.sheet).to_have_count(0)
    tab.check_axe()

    lifted = tab.page.locator(".lifted")
    touch(tab, [middle(tiles.nth(0))], [middle(tiles.nth(4))], hold=lifted.wait_for)
    eventually(lambda: look_of(phone)["kaomoji"] == [*start[:4], HOSTILE, *start[4:]])
    tiles.first.tap()
    tab.press("Delete")
    expect(tiles.first).to_have_text(start[1])

    tab.press("Bring back the starting set")
    tab.press("Replace them")
    expect(tiles).to_have_text(start)
