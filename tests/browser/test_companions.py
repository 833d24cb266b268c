from playwright.sync_api import expect

from tests.support.phone import lines


def slugs(phone):
    return [each["slug"] for each in phone.http.get("/api/companions").json()["items"]]


def test_a_newcomer_is_offered_the_sample_and_can_remove_it(tab, phone):
    tab.press("Try the sample")
    tab.shows("are invented")
    expect(tab.bubbles).to_have_count(32)

    tab.press("Remove")
    tab.press("Erase for good")
    tab.page.wait_for_url("**/chat/default")
    assert slugs(phone) == ["default"]


def test_after_a_first_message_the_sample_is_in_the_list_only(tab):
    expect(tab.button("Try the sample")).to_be_visible()
    tab.ask("Hello")
    expect(tab.button("Try the sample")).to_have_count(0)

    tab.switch_to("Try the sample")
    tab.shows("are invented")


def test_a_trashed_companion_is_restored_or_erased_from_settings(device, phone):
    phone.new_companion("ann").archive(lines(["Still here"]))
    tab = device.open_chat("ann")
    for name in ("Chat settings", "Remove Ann", "Move to trash", "Undo"):
        tab.press(name)
    expect(tab.bubbles).to_have_text(["Still here"])

    for name in ("Chat settings", "Remove Ann", "Move to trash"):
        tab.press(name)
    tab.page.wait_for_url("**/chat/default")
    tab.page.goto("/#/")
    for name in ("Settings", "Companions in the trash", "Restore"):
        tab.press(name)
    tab.shows("No companion is in the trash")
    assert "ann" in slugs(phone)

    phone.http.delete("/api/companions/ann").raise_for_status()
    tab.press("Erase")
    expect(tab.sheet).to_contain_text("1 message")
    tab.press("Erase for good")
    tab.shows("No companion is in the trash")
    assert slugs(phone) == ["default"]


def test_erasing_the_last_companion_leads_to_making_one(device, phone):
    tab = device.open("/#/settings/remove/default")
    tab.press("Erase")
    tab.press("Erase for good")
    tab.shows("No one here yet")

    tab.press("New companion")
    tab.field("Name").fill("Ann")
    tab.press("Start chatting")
    tab.shows("Say hello to Ann")
    assert slugs(phone) == ["ann"]


def test_a_companion_trashed_elsewhere_can_be_restored_on_the_spot(tab, phone):
    before = tab.bubbles.all_inner_texts()
    phone.http.delete(phone.path).raise_for_status()
    tab.shows("This companion is in the trash")

    tab.press("Restore")
    expect(tab.bubbles).to_have_text(before)


def test_a_new_companion_may_have_the_name_of_a_trashed_one(device, phone):
    phone.http.delete(phone.new_companion("ann").path).raise_for_status()
    tab = device.open("/#/settings/new")
    tab.field("Name").fill("Ann")
    tab.press("Start chatting")

    tab.shows("Say hello to Ann")
