import json

from playwright.sync_api import expect

from tests.browser.settings_app import HOSTILE, as_file
from tests.support.cards import adopt, as_bytes, book, card, entry
from tests.support.phone import eventually


def test_a_greeting_is_chosen_and_the_card_is_edited_and_exported(device, phone):
    fields = {"alternate_greetings": [HOSTILE], "creator_notes": f"Notes {HOSTILE}"}
    adopt(phone, card(**fields, tags=[HOSTILE], extensions={"regex_scripts": [{}]}))
    tab = device.open_chat("wren")
    expect(tab.bubbles).to_have_text(["Hello, Mei."])
    tab.press("Next greeting")
    expect(tab.bubbles).to_have_text([HOSTILE])
    tab.shows("2/2")

    tab.press("Chat settings")
    tab.press("Character card")
    tab.shows(f"Notes {HOSTILE}")
    tab.check_axe()
    tab.press("Scenario")
    tab.sheet.get_by_role("textbox").fill("On a roof")
    tab.press("Close")
    tab.press("Keep editing")
    tab.press("Save")
    expect(tab.button("Scenario")).to_contain_text("On a roof")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("link", name="JSON").click()
    assert json.loads(download.value.path().read_bytes())["data"]["scenario"] == "On a roof"

    tab.press("Add a greeting")
    tab.sheet.get_by_role("textbox").fill("Up here, {{user}}!")
    tab.press("Open the chat with this")
    expect(tab.bubbles).to_have_text(["Up here, Mei!"])
    tab.ask("Coming")
    expect(tab.button("Previous greeting")).to_have_count(0)


def test_lore_is_written_tried_traced_switched_off_and_erased(device, phone, model):
    chat = adopt(phone, card())
    tab = device.open("/#/settings/lore/wren")
    tab.press("Import a lorebook")
    file = as_file("lore.json", as_bytes(book(entry([HOSTILE], HOSTILE, id=4))))
    tab.page.locator("input[type=file]").set_input_files(file)
    expect(tab.page.get_by_role("radio", name="Wren")).to_be_checked()
    tab.page.get_by_role("button", name="Import", exact=True).click()
    expect(tab.button("Go to the chat")).to_be_visible()
    tab.press("Back")
    tab.press("Add an entry")
    tab.field("Keys").fill("蜂箱，/\\d{1,2} hives/i")
    tab.field("What the character knows").fill("They stand on the roof.")
    tab.page.get_by_text("More options").click()
    tab.field("Title").fill("Hives")
    tab.check_axe()
    tab.press("Save")
    tab.shows("Entries (2)")
    assert chat.get("/lore/5")["keys"] == ["蜂箱", "/\\d{1,2} hives/i"]

    tried = tab.page.get_by_role("status", name="Try it")
    tab.page.get_by_role("textbox", name="Try it").fill("我的蜂箱呢")
    expect(tried).to_contain_text("By “蜂箱”")
    tab.check_axe()
    tab.page.get_by_role("switch", name="Use Hives").click()
    expect(tried).to_contain_text("calls up no entry")
    tab.page.get_by_role("switch", name="Use Hives").click()
    expect(tried).to_contain_text("Hives")
    tab.field("Search the lore").fill("roof")
    tab.shows("Entries (1)")

    model.will_say("Upstairs.")
    chat.chat("Where are the 12 Hives?")
    tab.page.goto("/#/chat/wren")
    tab.choose("Upstairs.", "Why did you say that?")
    tab.sheet.get_by_role("button", name="Hives They stand").click()
    tab.press("Erase…")
    tab.press("Erase for good")
    eventually(lambda: chat.get("")["lore_entries"] == 1)
    tab.holds_nowhere("They stand on the roof.")
