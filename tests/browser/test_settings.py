from playwright.sync_api import expect

from dianji.inference.catalog import ENCODER
from tests.support.local_models import fake_hub


def test_a_new_companion_and_an_edited_persona_reach_the_model(tab, model):
    tab.switch_to("New companion")
    tab.field("Name").fill("阿树")
    tab.press("Start chatting")
    tab.shows("Say hello to 阿树")

    tab.press("Settings")
    tab.press("Name and persona")
    tab.page.reload()
    tab.field("Persona").fill("You keep bees.")
    tab.field("What they call you").fill("Captain")
    tab.press("Save")
    expect(tab.button("Saved")).to_be_visible()
    tab.press("Back")
    tab.press("Name and persona")
    expect(tab.field("Persona")).to_have_value("You keep bees.")
    tab.page.go_back()
    tab.page.go_back()

    tab.ask("Hello")
    [request] = model.wait_for_requests(1)
    assert "You keep bees." in request.text
    assert "Captain" in request.text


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


def test_language_and_theme_last_through_a_reload(device):
    tab = device.open("/#/settings/account")
    frame = tab.page.locator("#app")
    light = frame.evaluate("frame => getComputedStyle(frame).backgroundColor")
    tab.page.get_by_role("radio", name="Dark").click()
    tab.page.get_by_role("radio", name="中文").click()
    tab.shows("本机外观")

    tab.page.reload()
    expect(tab.page.get_by_role("radio", name="深色")).to_be_checked()
    expect(frame).not_to_have_css("background-color", light)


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
