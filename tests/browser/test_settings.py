from playwright.sync_api import expect

from dianji.inference.catalog import ENCODER
from tests.browser.settings_app import HOSTILE, radio
from tests.support.local_models import fake_hub
from tests.support.phone import eventually
from tests.support.pictures import upload


def test_a_new_companion_and_an_edited_persona_reach_the_model(device, model):
    tab = device.open("/#/settings")
    tab.press("New companion")
    tab.field("Name").fill("阿树")
    tab.press("Start chatting")
    tab.shows("Say hello to 阿树")
    chat = tab.page.url

    tab.page.goto("/#/settings")
    tab.press("阿树")
    tab.field("Persona").fill("You keep bees.")
    tab.field("About me").fill("I sail.")
    tab.field("What they call you").fill("Captain")
    tab.page.get_by_role("radio", name="Story").click()
    tab.check_axe()
    tab.press("Save")
    expect(tab.button("Saved")).to_be_visible()
    tab.page.reload()
    expect(tab.page.get_by_role("radio", name="Story")).to_be_checked()
    expect(tab.button("Discard")).to_have_count(0)

    tab.page.goto(chat)
    tab.ask("Hello")
    [request] = model.wait_for_requests(1)
    assert all(words in request.text for words in ("You keep bees.", "I sail.", "Captain"))


def test_unsaved_text_is_kept_until_it_is_discarded_or_its_companion_goes(device, phone):
    ann = phone.new_companion("ann")
    tab = device.open("/#/settings/companion/ann")
    tab.field("Persona").fill(HOSTILE)
    tab.page.get_by_role("button", name="Back", exact=True).click()
    tab.press("Go back")
    expect(tab.field("Persona")).to_have_value(HOSTILE)
    tab.page.reload()
    tab.shows("Not saved yet")

    ann.patch("", name=HOSTILE)
    expect(tab.field("Name")).to_have_value(HOSTILE)
    expect(tab.page.get_by_role("heading", level=1, name=HOSTILE)).to_be_visible()
    expect(tab.field("Persona")).to_have_value(HOSTILE)
    tab.press("Discard")
    expect(tab.field("Persona")).not_to_have_value(HOSTILE)
    tab.press("Undo")
    expect(tab.field("Persona")).to_have_value(HOSTILE)

    tab.field("About me").fill("A secret " * 500)
    tab.press("Save")
    expect(tab.alert).to_contain_text("up to 4,000 characters")
    tab.page.close()
    ann.delete("", erase=True)
    device.open_chat().holds_nowhere("A secret")


def test_a_companion_has_its_own_model_with_the_accounts_key(device, phone, model):
    phone.use_model(model.url, key="sk-secret")
    tab = device.open("/#/settings/companion/default")
    tab.press("Same as your account")
    tab.page.get_by_role("radio", name="Your own provider").click()
    tab.field("Model name").fill("her-own")
    tab.press("Save")
    expect(tab.button("Saved")).to_be_visible()
    model.will_not_see()
    phone.send("Look", picture=upload(phone)["id"])
    phone.wait_for_reply()
    assert model.requests[-1].body["model"] == "her-own"
    assert model.requests[-1].headers["Authorization"] == "Bearer sk-secret"

    tab.page.reload()
    tab.shows("This model said that it can’t see")
    tab.check_axe()
    radio(tab, "No").click()
    tab.press("Save")
    eventually(lambda: phone.http.get(f"{phone.path}/model").json()["sees"] == "no")

    tab.page.get_by_role("radio", name="Same as your account").click()
    tab.press("Use this model")
    eventually(lambda: phone.http.get(f"{phone.path}/model").json()["source"] == "account")


def test_usage_is_charted_and_the_unknown_is_not_zero(device, server, phone, model):
    tab = device.open("/#/settings/usage")
    tab.shows("Nothing used yet")
    model.will_say("Hi", prompt_tokens=2000, cached_tokens=1500)
    phone.chat("Hello")
    server.clock.advance(days=1)
    model.will_send(
        b'data: {"choices":[{"index":0,"delta":{"content":"Hi"},"finish_reason":"stop"}]}\n\n'
    )
    phone.chat("Hello again")

    tab.page.reload()
    figures = tab.page.get_by_role("definition")
    expect(figures).to_contain_text(["2K", "1.5K", "75%"])
    tab.shows("1 call reported no tokens")
    tab.page.get_by_text("Day by day").click()
    expect(tab.page.get_by_role("cell")).to_contain_text(
        [*["Unknown"] * 4, "2,000", "1,500", "75%"]
    )
    tab.check_axe()

    chart = tab.page.get_by_role("img", name="Tokens and the cache hit rate")
    chart.hover(position={"x": chart.bounding_box()["width"] - 2, "y": 60})
    expect(figures).to_have_text(["Unknown"] * 4)


def test_a_stored_key_is_kept_and_never_shown(device, phone, model):
    phone.use_model(model.url, key="sk-secret")
    tab = device.open("/#/settings/model")
    expect(tab.field("API key")).to_have_value("")

    tab.page.get_by_text("Advanced").click()
    tab.field("Temperature").fill("0.3")
    tab.press("Save")
    expect(tab.button("Saved")).to_be_visible()

    phone.chat("Hello")
    assert model.requests[-1].headers["Authorization"] == "Bearer sk-secret"
    assert model.requests[-1].body["temperature"] == 0.3


def test_the_language_lasts_through_a_reload(device):
    tab = device.open("/#/settings/account")
    radio(tab, "中文").click()
    tab.shows("名字、语言和时区")

    tab.page.reload()
    expect(radio(tab, "中文")).to_be_checked()


def test_a_phone_signs_in_once_by_the_code(new_device, device, server):
    tab = device.open("/#/settings/phone")
    tab.shows("not encrypted")
    tab.press("Show the code")
    expect(tab.page.get_by_role("img", name="QR code")).to_be_visible()
    link = tab.page.locator("code").inner_text()

    mobile = new_device(server).open(link)
    expect(mobile.composer).to_be_visible()
    assert "sign-in=" not in mobile.page.url
    new_device(server).open(link).shows("This link has expired")

    tab.press("Close to the local network")
    tab.shows("Showing a code opens")


def test_saving_limits_leaves_the_proxy_alone(device, phone, model):
    proxy = f"http://mei:secret@{model.url.split('/')[2]}"
    phone.http.patch("/api/server", json={"proxy": proxy}).raise_for_status()
    tab = device.open("/#/settings/server")
    tab.field("Calls a minute, for each account").fill("7")

    with tab.page.expect_request(lambda request: request.method == "PATCH") as saved:
        tab.press("Save")

    expect(tab.button("Saved")).to_be_visible()
    assert saved.value.post_data_json == {"calls_per_minute": 7}


def test_a_failed_encoder_download_can_be_tried_again(new_device, start_server, monkeypatch):
    with fake_hub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        device = new_device(start_server(encoder="default")).signed_in()
        tab = device.open("/#/settings/index/default")
        expect(tab.alert).to_contain_text("refused")

        hub.serve(ENCODER)
        hub.hold()
        tab.field("Mirror").fill(hub.url)
        tab.press("Download")
        expect(tab.page.get_by_role("progressbar")).to_be_visible()
        chat = device.open_chat()
        chat.shows("Getting recall ready")
        hub.release()

        tab.shows("Up to date")
        expect(chat.page.get_by_role("progressbar")).to_have_count(0)


def test_reflection_is_off_until_it_is_switched_on(device, phone):
    tab = device.open("/#/settings")
    switch = tab.page.get_by_role("switch", name="Reflect")
    expect(switch).not_to_be_checked()
    with tab.page.expect_response("**/api/account"):
        switch.click()

    expect(switch).to_be_checked()
    assert phone.http.get("/api/account").json()["reflects"]
