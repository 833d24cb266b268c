import re
from itertools import combinations

from playwright.sync_api import expect

from tests.browser.memory_app import MemoryApp, add_experience, add_fact, relate
from tests.support.phone import lines


def test_the_time_line_is_no_more_exact_than_what_is_known(device, phone):
    for certainty, year in [("exact", 2024), ("day", 2023), ("week", 2022), ("year", 2020)]:
        at = f"{year}-05-04T20:30:00+08:00"
        add_experience(phone, f"Trip of {year}", valid_at=at, certainty=certainty)
    app = MemoryApp(device)
    app.tap("Time line")
    app.press("Add an experience")
    app.field("What happened").fill("Learnt to swim")
    app.field("When").select_option(label="I know the month")
    app.field("Year").fill("2021")
    app.field("Month").select_option(label="July")
    app.submit()

    expect(app.entries.locator(".thing-caption")).to_have_text(
        ["4 May 2024, 20:30", "4 May 2023", "Around 4 May 2022", "July 2021", "2020"]
    )


def test_a_highlight_takes_a_note(device, phone):
    phone.archive(lines(["Rain again", "Then the moss will be happy"]))
    phone.post("/highlights", message="m1").raise_for_status()
    app = MemoryApp(device, "highlights")
    app.press("the moss will be happy")
    app.tap("Edit")
    app.field("Note").fill("For grey days")
    app.submit()
    app.tap("Back")
    app.shows("Kept by you: For grey days")


def test_a_relation_is_added_drawn_and_listed(device, phone):
    add_experience(phone, "Joined the pottery studio")
    app = MemoryApp(device, f"facts/{add_fact(phone, 'likes', 'celadon')}")
    app.press("Add a relation")
    app.sheet.get_by_role("searchbox").fill("pottery")
    app.sheet.get_by_role("button", name="Joined the pottery studio").click()
    app.field("How the first relates to the second").fill("led to")
    app.field("Why (optional)").fill("Wanted to make her own")
    app.submit()
    expect(app.section("Relations")).to_contain_text("Joined the pottery studio")

    app.tap("Back")
    app.tap("Relations")
    app.press(re.compile("celadon, led to, Joined"))
    app.shows("Wanted to make her own")
    app.tap("Back")
    app.field("List").check()
    expect(app.entries).to_have_text([re.compile("celadon.*led to.*Joined")])


def test_a_tangle_is_drawn_whole_with_nothing_overlapping(new_device, server, phone):
    device = new_device(server, viewport={"width": 320, "height": 568}).signed_in()
    ids = [add_experience(phone, f"Day {number} of a very long walk " * 3) for number in range(12)]
    pairs = [*combinations(ids[:5], 2), *((ids[0], end) for end in ids[5:]), (ids[1], ids[0])]
    for start, end in pairs:
        relate(phone, start, "came some time before", end)
    app = MemoryApp(device, "relations")
    expect(app.button(", came some time before, ")).to_have_count(len(pairs))

    boxes = app.page.locator(".picture-node, .picture-edge > span").evaluate_all(
        "all => all.map(one => one.getBoundingClientRect().toJSON())"
    )
    assert all(box["left"] >= 0 and box["right"] <= 320 for box in boxes)
    for a, b in combinations(boxes, 2):
        across = min(a["right"], b["right"]) - max(a["left"], b["left"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert across <= 0 or down <= 0


def test_search_finds_things_and_messages_and_outlasts_a_story(device, phone):
    phone.archive(lines(["The osmanthus is out"]))
    add_fact(phone, "likes", "osmanthus tea")
    add_fact(phone, "likes", "jazz")
    app = MemoryApp(device)
    app.tap("Search")
    box = app.screen.get_by_role("searchbox")
    expect(box).to_be_focused()
    box.fill("osmanthus")
    expect(app.section("In the chat")).to_contain_text("The osmanthus is out")
    expect(app.section("Remembered")).not_to_contain_text("jazz")

    app.press("osmanthus tea")
    app.tap("Back")
    expect(box).to_have_value("osmanthus")
    assert "osmanthus" not in app.page.url
    box.fill("zeppelin")
    app.shows("Nothing remembered matches this")


def test_the_sample_is_offered_labelled_and_removed(device, phone):
    app = MemoryApp(device)
    app.press("Try the sample companion")
    app.shows("all of this is invented")
    app.values.first.click()
    expect(app.button("Erase")).to_be_visible()
    app.shows("all of this is invented")

    app.tap("Remove")
    app.submit("Erase for good")
    app.shows("Getting to know you")
    companions = phone.http.get("/api/companions").json()["items"]
    assert [companion["slug"] for companion in companions] == ["default"]
