import pytest
from playwright.sync_api import expect

from dianji.inference.catalog import CHAT_MODELS
from tests.browser.device import LAN_NAME, NAME, PASSWORD, set_up_owner
from tests.support.local_models import fake_hub


@pytest.fixture
def bare_server(start_server):
    return start_server(model_url=None, model_name=None)


def choose_name_and_password(tab):
    tab.field("Your name").fill(NAME)
    tab.field("Password").fill(PASSWORD)
    tab.press("Continue")


def test_three_screens_lead_from_the_link_to_a_first_reply(new_device, bare_server, model):
    model.models = ["large", "small"]
    tab = new_device(bare_server).open(bare_server.setup_link())
    choose_name_and_password(tab)

    tab.page.get_by_role("radio", name="Your own provider").check()
    assert "setup=" not in tab.page.url
    tab.field("Provider").select_option("relay")
    tab.field("API address").fill(model.url)
    tab.field("API key").fill("sk-secret")
    tab.press("List the provider")
    tab.field("Available models").select_option("small")
    tab.press("Test")
    tab.shows("It works")
    tab.press("Start chatting")

    model.will_say("Lovely to meet you")
    tab.send("Hello")
    expect(tab.bubbles.last).to_have_text("Lovely to meet you")
    assert model.requests[-1].body["model"] == "small"
    assert model.requests[-1].headers["Authorization"] == "Bearer sk-secret"


def test_language_and_time_zone_come_from_the_browser(new_device, server, phone):
    device = new_device(server, locale="zh-CN", timezone_id="Asia/Tokyo")
    tab = device.open(server.setup_link())
    tab.field("你的名字").fill("小梅")
    tab.field("密码").fill(PASSWORD)
    tab.press("继续")
    tab.press("开始聊天")

    expect(tab.bubbles.first).to_contain_text("念念")
    account = phone.http.get("/api/account").json()
    assert (account["language"], account["time_zone"]) == ("zh", "Asia/Tokyo")


@pytest.mark.parametrize("wanted", [False, True])
def test_set_up_offers_reflection(new_device, server, phone, wanted):
    tab = new_device(server).open(server.setup_link())
    if wanted:
        tab.page.get_by_role("switch", name="Reflect").click()
    choose_name_and_password(tab)

    tab.shows("Choose a model")
    assert phone.http.get("/api/account").json()["reflects"] == wanted


def test_the_built_in_model_comes_from_a_mirror_and_a_stand_in_is_named(new_device, bare_server):
    tab = new_device(bare_server).open(bare_server.setup_link())
    choose_name_and_password(tab)
    tab.shows("very small model")

    with fake_hub() as hub:
        hub.refuse(CHAT_MODELS["en"])
        hub.serve(CHAT_MODELS["zh"])
        hub.hold()
        tab.page.get_by_text("Use a mirror or a folder").click()
        tab.field("Mirror").fill(hub.url)
        tab.press("Download (726 MB)")
        expect(tab.page.get_by_role("progressbar", name="Downloading")).to_be_visible()
        tab.shows("the Chinese one was taken")
        hub.release()
        tab.shows("Downloaded and ready")

    tab.press("Start chatting")
    expect(tab.composer).to_be_visible()


def test_a_link_for_a_new_password_skips_the_model_and_works_once(new_device, server):
    set_up_owner(server)
    link = server.setup_link()
    tab = new_device(server).open(link)
    tab.field("Password").fill("another password")
    tab.press("Continue")
    expect(tab.composer).to_be_visible()

    late = new_device(server).open(link)
    late.shows("This link has expired")
    late.press("Sign in with a password")
    late.sign_in("another password")
    expect(late.composer).to_be_visible()


def test_signing_in_and_chatting_work_on_a_plain_http_address(new_device, server):
    set_up_owner(server)
    tab = new_device(server).open(f"http://{LAN_NAME}:{server.port}/")
    assert not tab.page.evaluate("isSecureContext")

    tab.sign_in("not the password")
    expect(tab.alert).to_contain_text("don’t match")
    tab.sign_in()
    tab.press("Nian")
    tab.send("From the sofa")
    expect(tab.bubbles.last).to_have_text("OK")


def test_everything_is_there_after_site_data_is_cleared(device, tab):
    tab.ask("My cat is called Tofu")
    expect(tab.bubbles.last).to_have_text("OK")
    before = tab.bubbles.all_inner_texts()

    tab.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    device.context.clear_cookies()
    tab.page.reload()
    tab.sign_in()

    expect(tab.bubbles).to_have_text(before)
