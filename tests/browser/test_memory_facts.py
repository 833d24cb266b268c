import re

from playwright.sync_api import expect

from tests.browser.memory_app import MemoryApp, add_fact, values
from tests.support.phone import eventually, lines

HOSTILE = "<img src=x onerror=alert(1)><b>bold</b>"


def moved(phone):
    """The id of the second of two homes."""
    phone.archive(lines(["I live in Chengdu", "Lovely", "I moved to Hangzhou"]))
    add_fact(phone, "lives in", "Chengdu", valid_at="2019-09-01T12:00:00Z", sources=["m0"])
    return add_fact(phone, "lives in", "Hangzhou", valid_at="2024-03-01T12:00:00Z", sources=["m2"])


def test_facts_are_added_and_found_by_subject(device, phone):
    add_fact(phone, "likes", "jazz")
    app = MemoryApp(device)
    app.press("Add a fact")
    app.field("Someone else").check()
    app.field("Name").fill("Bo")
    app.field("What").fill("likes")
    app.field("Detail").fill(HOSTILE)
    app.submit()

    expect(app.section("About Bo")).to_contain_text(HOSTILE)
    expect(app.page.locator("img, b")).to_have_count(0)
    expect(app.values).to_have_count(2)
    app.press("You 1")
    expect(app.values).to_have_text(["jazz"])


def test_another_day_shows_what_was_true_then(device, phone):
    moved(phone)
    app = MemoryApp(device)
    expect(app.values).to_have_text(["Hangzhou"])

    app.press("True now")
    app.field("What was true on").fill("2021-06-01")
    app.submit("Show that day")
    expect(app.values).to_have_text([re.compile("Chengdu")])

    app.press("As of 1 Jun 2021")
    app.submit("All times")
    expect(app.values).to_have_count(2)
    expect(app.values.filter(has_text="Chengdu")).to_contain_text("No longer")


def test_a_fact_is_pinned_and_unpinned(device, phone):
    add_fact(phone, "allergic to", "prawns")
    app = MemoryApp(device)
    app.press("prawns")
    app.tap("Pin")
    expect(app.button("Unpin")).to_be_visible()

    app.tap("Back")
    app.press("Core memory")
    expect(app.screen.get_by_role("progressbar", name="Room used")).to_be_visible()
    expect(app.button("Pin prawns")).to_have_attribute("aria-pressed", "true")
    app.press("Pin prawns")
    expect(app.button("Pin prawns")).to_have_attribute("aria-pressed", "false")


def test_a_story_tells_the_values_and_leads_to_the_chat(device, phone):
    app = MemoryApp(device, f"facts/{moved(phone)}")
    expect(app.section("Over time").get_by_role("listitem")).to_have_text(
        [re.compile("Since 1 Mar 2024.*Hangzhou"), re.compile("2019 . 1 Mar 2024.*Chengdu")]
    )

    app.section("Over time").get_by_role("button", name="Chengdu").click()
    app.section("Where it came from").get_by_role("button", name="I live in Chengdu").click()
    expect(app.page).to_have_url(re.compile("#/chat/default"))
    expect(app.bubble("I live in Chengdu")).to_be_in_viewport()


def test_a_correction_is_undone_and_redone_and_keeps_the_time(device, phone):
    fact = add_fact(phone, "likes", "jaz", valid_at="2024-03-01T12:34:56Z")
    app = MemoryApp(device, f"facts/{fact}")
    app.tap("Edit")
    app.field("Detail").fill("jazz")
    app.submit()
    (stored,) = phone.get("/facts")["items"]
    assert (stored["value"], stored["valid_at"]) == ("jazz", "2024-03-01T12:34:56Z")

    app.tap("Undo", app.entry("You edited"))
    expect(app.entry("You edited")).to_contain_text("Undone")
    assert values(phone) == ["jaz"]
    app.tap("Redo")
    eventually(lambda: values(phone) == ["jazz"])


def test_recent_changes_are_undone_latest_first(device, phone):
    fact = add_fact(phone, "likes", "jaz")
    phone.http.patch(f"{phone.path}/facts/{fact}", json={"value": "jazz"}).raise_for_status()
    app = MemoryApp(device, "more")
    app.press("Recent changes")

    app.tap("Undo", app.entry("You added"))
    app.says("Undo the later change first")
    app.tap("Undo", app.entry("You edited"))
    eventually(lambda: values(phone) == ["jaz"])


def test_a_long_list_pages_follows_changes_and_keeps_its_place(device, phone):
    ids = [add_fact(phone, f"shelf {number}", f"book {number}") for number in range(130)]
    app = MemoryApp(device)
    expect(app.values).to_have_count(100)
    app.scroll_to_the_end()
    expect(app.values).to_have_count(130)

    app.tap("book 0")
    app.tap("Back")
    expect(app.button("book 0")).to_be_in_viewport()
    expect(app.button("book 0")).to_be_focused()

    phone.post("/erase", things=[ids[0]]).raise_for_status()
    expect(app.values).to_have_count(129)
    app.holds_nowhere("book 0")


def test_a_failed_load_does_not_look_like_an_empty_memory(device, phone):
    add_fact(phone, "likes", "jazz")
    device.context.route("**/facts?*", lambda route: route.abort())
    app = MemoryApp(device)
    expect(app.alert).to_contain_text("didn’t load")
    expect(app.button("Try the sample companion")).to_have_count(0)

    device.context.unroute("**/facts?*")
    app.press("Try again")
    expect(app.values).to_have_text(["jazz"])


def test_a_failed_save_keeps_what_was_typed(device):
    app = MemoryApp(device)
    app.press("Add a fact")
    app.field("What").fill("likes")
    app.field("Detail").fill("jazz")
    device.context.route("**/api/companions/**", lambda route: route.abort())
    app.tap("Save", app.sheet)
    expect(app.sheet.get_by_role("alert")).to_contain_text("Can’t reach Dianji")

    device.context.unroute("**/api/companions/**")
    app.submit()
    expect(app.values).to_have_text(["jazz"])


def test_it_speaks_chinese_and_fits_a_narrow_phone(new_device, server, phone):
    device = new_device(server, viewport={"width": 320, "height": 568}).signed_in()
    phone.http.patch("/api/account", json={"language": "zh"}).raise_for_status()
    add_fact(phone, "lives in", "杭州" * 60)
    app = MemoryApp(device)
    expect(app.section("关于你")).to_contain_text("杭州")
    assert app.screen.locator(".page").evaluate("page => page.scrollWidth") == 320
    expect(app.button("更多")).to_be_in_viewport(ratio=1)


def test_a_change_of_heart_shows_which_way_it_went(device, phone):
    add_fact(phone, "dislikes", "swimming", valid_at="2023-01-01T12:00:00Z")
    app = MemoryApp(device, f"facts/{add_fact(phone, 'likes', 'swimming')}")
    expect(app.section("Over time").get_by_role("listitem")).to_contain_text(
        ["Likes · swimming", "Dislikes · swimming"]
    )
