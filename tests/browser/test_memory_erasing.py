from datetime import datetime, timedelta

from playwright.sync_api import expect

from tests.browser.memory_app import MemoryApp, add_fact, values
from tests.support.phone import eventually, lines


def test_a_fact_goes_to_the_trash_and_comes_back(device, phone):
    add_fact(phone, "likes", "jazz")
    app = MemoryApp(device)
    app.press("jazz")
    app.tap("Trash")
    app.shows("Getting to know you")

    app.tap("More")
    app.press("Restore within 30 days")
    expect(app.entry("jazz")).to_contain_text("30 days left")
    app.tap("Restore")
    app.shows("The trash is empty")
    assert values(phone) == ["jazz"]


def test_erasing_shows_what_goes_and_can_take_the_other_values(device, phone):
    add_fact(phone, "lives in", "Chengdu", valid_at="2019-09-01T12:00:00Z")
    app = MemoryApp(device, f"facts/{add_fact(phone, 'lives in', 'Hangzhou')}")
    app.tap("Erase")
    going = app.sheet.get_by_role("list", name="What will be erased")
    expect(going).to_contain_text("Hangzhou")
    expect(going).not_to_contain_text("Chengdu")
    expect(app.sheet).to_contain_text("cannot be undone")
    expect(app.sheet).to_contain_text("model provider")

    app.sheet.get_by_role("checkbox", name="Also its other values").check()
    expect(going).to_contain_text("Chengdu")
    app.submit("Erase for good")
    app.shows("Getting to know you")
    assert values(phone, all_times=True) == []


def test_erasing_can_take_the_message_that_a_thing_came_from(device, phone):
    phone.archive(lines(["I love jazz"]))
    app = MemoryApp(device, f"facts/{add_fact(phone, 'likes', 'jazz', sources=['m0'])}")
    app.tap("Erase")
    expect(app.sheet).to_contain_text("1 remembered thing will be erased")
    app.sheet.get_by_role("checkbox", name="Also the message it came from").check()
    expect(app.sheet).to_contain_text("I love jazz")
    app.submit("Erase for good")
    assert "I love jazz" not in phone.texts


def test_nothing_is_erased_without_its_preview(device, phone):
    app = MemoryApp(device, f"facts/{add_fact(phone, 'likes', 'jazz')}")
    device.context.route("**/erase", lambda route: route.abort())
    app.tap("Erase")
    expect(app.sheet.get_by_role("alert")).to_be_visible()
    expect(app.button("Erase for good")).to_be_disabled()


def test_a_story_erased_elsewhere_leaves_the_screen(device, phone):
    fact = add_fact(phone, "likes", "jazz")
    app = MemoryApp(device)
    app.press("jazz")
    expect(app.button("Erase")).to_be_visible()
    phone.post("/erase", things=[fact]).raise_for_status()
    app.shows("This is no longer here")
    app.holds_nowhere("jazz")


def test_days_are_trashed_and_erased_in_the_accounts_zone(new_device, server, phone):
    # In Shanghai these fall a minute before midnight, on 1, 2 and 3 March.
    start = datetime.fromisoformat("2024-03-01T23:59:00+08:00")
    phone.archive(lines(["Friday", "Saturday", "Sunday"], start=start, step=timedelta(days=1)))
    app = MemoryApp(new_device(server, timezone_id="America/Chicago").signed_in(), "trash")

    def choose(day):
        app.press("A range of dates")
        app.field("First day").fill(day)
        app.field("Last day").fill(day)

    choose("2024-03-02")
    app.submit("Move to the trash")
    expect(app.entries).to_contain_text(["Saturday"])

    choose("2024-03-03")
    app.sheet.get_by_role("radio", name="Erase").check()
    app.press("See what will be erased")
    expect(app.sheet).to_contain_text("1 message will be erased")
    app.submit("Erase for good")
    assert phone.texts[0] == "Friday"
    assert not {"Saturday", "Sunday"} & set(phone.texts)


def test_the_trash_is_erased_one_by_one_or_emptied(device, phone):
    phone.archive(lines(["First", "Second", "Third"]))
    phone.post("/trash", messages=["m0", "m1", "m2"]).raise_for_status()
    app = MemoryApp(device, "trash")
    app.tap("Erase", app.entry("Second"))
    app.submit("Erase for good")
    app.holds_nowhere("Second")

    app.press("Empty the trash")
    expect(app.sheet).to_contain_text("2 messages will be erased")
    app.submit("Erase for good")
    app.shows("The trash is empty")


def test_forget_this_erases_what_is_ticked(device, phone):
    said = ["I still think of Quillon", "Quillon mattered to you", "Quillon Street is shut", "Oh"]
    phone.archive(lines(said))
    add_fact(phone, "misses", "Quillon", sources=["m0"])
    app = MemoryApp(device, "forget")
    app.field("A phrase or a topic").fill("Quillon")
    app.press("Find")
    expect(app.tick("misses")).to_be_checked()
    app.tick("Street").uncheck()

    app.press("Erase 3 ticked")
    expect(app.sheet).to_contain_text("2 messages and 1 remembered thing will be erased")
    app.submit("Erase for good")
    app.holds_nowhere("Quillon")
    expect(app.field("A phrase or a topic")).to_have_value("")
    assert [text for text in phone.texts if "Quillon" in text] == ["Quillon Street is shut"]


def test_forget_this_waits_for_the_whole_search_and_leaves_the_related_unticked(device, phone):
    phone.archive(lines(["My hospital visit went badly", "Oh", "The hospital has a garden"]))
    held = []

    def hold_the_whole_search(route):
        return route.continue_() if route.request.post_data_json["quick"] else held.append(route)

    device.context.route("**/forget", hold_the_whole_search)
    app = MemoryApp(device, "forget")
    app.field("A phrase or a topic").fill("hospital visit")
    app.press("Find")
    expect(app.tick("went badly")).to_be_checked()
    expect(app.tick("garden")).not_to_be_checked()
    expect(app.button("Erase 1 ticked")).to_be_disabled()

    eventually(lambda: app.page.title() and held)
    held[0].continue_()
    expect(app.button("Erase 1 ticked")).to_be_enabled()
