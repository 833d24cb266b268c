from playwright.sync_api import expect

from tests.browser.memory_app import MemoryApp, add_experience, add_fact, values
from tests.support.phone import eventually


def experiences(phone):
    return sorted(item["text"] for item in phone.get("/experiences", limit=200)["items"])


def test_a_conflict_says_why_it_waits_and_what_it_would_end(device, phone, model):
    add_fact(phone, "lives in", "Chengdu")
    app = MemoryApp(device)
    expect(app.values).to_have_text(["Chengdu"])
    model.will_say("How exciting! [[remember:user | lives in | Hangzhou]]")
    phone.chat("Just unpacked in Hangzhou")

    app.press("1 thing waits for your word")
    expect(app.entry("Hangzhou")).to_contain_text("differs from something that you wrote")
    expect(app.entry("Hangzhou")).to_contain_text("Accepting it ends: Chengdu")
    app.tap("Accept")
    app.shows("Nothing waits")
    assert values(phone) == ["Hangzhou"]


def test_candidates_are_edited_rejected_and_taken_several_at_once(device, phone):
    for text in ["Saw a herron", "Won the lottery", "Baked bread", "Fixed the bike", "Sang"]:
        add_experience(phone, text, candidate=True)
    app = MemoryApp(device, "inbox")
    app.tap("Edit", app.entry("herron"))
    app.field("What happened").fill("Saw a heron")
    app.submit("Save and accept")
    app.tap("Reject", app.entry("lottery"))
    app.tick("bread").check()
    app.tick("bike").check()
    app.tap("Accept 2")

    expect(app.entries).to_contain_text(["Sang"])
    expect(app.entries).to_have_count(1)
    assert experiences(phone) == ["Baked bread", "Fixed the bike", "Saw a heron"]


def test_accept_all_reaches_past_what_is_loaded(device, phone):
    for number in range(60):
        add_experience(phone, f"Ran {number} km", candidate=True)
    app = MemoryApp(device, "inbox")
    expect(app.entries).to_have_count(50)
    app.tap("Accept all")
    app.submit("Accept 60")
    app.shows("Nothing waits")
    eventually(lambda: len(experiences(phone)) == 60)
