from playwright.sync_api import expect

from tests.browser.settings_app import HOSTILE, radio
from tests.outreach.friend import Friend
from tests.support.days import let_pass


def test_a_check_in_says_why_it_came_and_can_be_turned_off(new_device, server, model):
    server.clock.set("2027-03-09T20:00+08:00")
    device = new_device(server).signed_in()
    phone = Friend(server, "Asia/Shanghai").phone
    phone.send(f"Interview tomorrow at 3pm with {HOSTILE}", reply="none")
    tab = device.open_chat()
    model.will_say("How was the interview?")

    let_pass(server, days=2)

    tab.choose("How was the interview?", "Why did you say that?")
    expect(tab.sheet).to_contain_text("the time of your plan had passed")
    expect(tab.sheet.get_by_role("region", name="The occasion")).to_contain_text(HOSTILE)
    tab.check_axe()

    tab.page.goto("/#/settings/check-ins")
    with tab.page.expect_response("**/default/check-ins"):
        radio(tab, "Off").check()
    tab.page.get_by_label("From", exact=True).fill("21:30")
    tab.press("Save")
    tab.shows("Saved")
    tab.check_axe()
    assert phone.http.get("/api/check-ins").json()["quiet_hours"]["start"] == "21:30:00"
    tab.page.goto("/#/settings/companion/default")
    expect(radio(tab, "Off")).to_be_checked()
