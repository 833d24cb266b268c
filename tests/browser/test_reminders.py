from playwright.sync_api import expect

from tests.support.phone import eventually

HOSTILE = "<img src=x onerror=alert(1)> feed **the** cat"


def waiting(phone):
    return phone.get("/reminders")["items"]


def test_a_card_confirms_the_time_and_leads_to_edit_snooze_and_cancel(tab, phone, model, clock):
    cards = tab.page.locator(".reminder-card")
    tab.ask(f"remind me on 3 May 2090 at 8am to {HOSTILE}")
    expect(cards).to_contain_text(f"Wed 3 May 2090 08:00{HOSTILE}")
    expect(tab.bubbles.last).to_have_text("OK")
    tab.check_axe()

    cards.click()
    tab.press("1 hour")
    expect(cards).to_contain_text("09:00")
    cards.click()
    tab.check_axe()
    tab.press("Edit")
    tab.field("Remind me to").fill("feed the fish")
    tab.field("Repeat").select_option("weekly")
    tab.press("Saturday")
    tab.check_axe()
    tab.press("Save")
    expect(cards).to_contain_text("feed the fishEvery week on Wed, Sat")
    cards.click()
    tab.press("Cancel reminder")
    tab.press("Cancel reminder")
    expect(cards).to_have_text("Reminder cancelled")

    model.will_say("I will [[remind: 2090-06-01 10:00 | ring Gran]]")
    tab.ask("I must not miss Gran's birthday")
    expect(cards.last).to_contain_text("ring Gran")
    phone.wait_for_reply()
    phone.add("/reply/regenerate")
    expect(cards).to_have_count(1)
    tab.press("Previous version")
    expect(cards).to_have_count(2)
    tab.shows("1/2")
    tab.choose("I must not miss Gran's birthday", "Erase")
    expect(tab.sheet).to_contain_text("1 reminder")
    tab.press("Erase for good")
    tab.holds_nowhere("ring Gran")

    model.will_say("Tea time!")
    phone.add("/reminders", at=clock.now().isoformat(), text="tea")
    tab.shows("Tea time!")
    tab.page.get_by_role("button", name="Snooze", exact=True).click()
    tab.press("10 minutes")
    expect(tab.button("Snoozed until")).to_be_visible()
    assert [(each["text"], each["snoozed"]) for each in waiting(phone)] == [("tea", True)]


def test_the_screen_adds_and_lists_reminders_and_forgetting_finds_them(tab, phone):
    ann = phone.new_companion("ann")
    tab.press("Reminders")
    tab.shows("Nothing to remind you of")
    tab.press("New reminder")
    tab.field("Remind me to").fill(HOSTILE)
    tab.field("Date").fill("2020-01-31")
    tab.field("From").select_option("ann")
    tab.press("Save")
    expect(tab.alert).to_contain_text("That time has passed")
    tab.field("Repeat").select_option("monthly")
    tab.press("Save")

    expect(tab.button(HOSTILE)).to_contain_text("Every month · Ann")
    tab.check_axe()
    assert waiting(ann)[0]["start"].startswith("2020-01-31")

    tab.page.evaluate("location.hash = '/memory/ann/forget'")
    tab.page.get_by_role("textbox").fill("feed")
    tab.page.keyboard.press("Enter")
    expect(tab.page.get_by_role("checkbox", name="feed")).to_be_checked()
    tab.page.locator(".foot-bar").get_by_role("button").click()
    tab.press("Erase for good")
    assert eventually(lambda: waiting(ann) == [])
