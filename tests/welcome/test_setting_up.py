import httpx2
import pytest

from tests.support.phone import Phone, eventually
from tests.support.server import LAN_ADDRESS

PASSWORD = "correct horse"


def secret(link):
    return link.partition("=")[2]


def set_up(device, link, **fields):
    body = {"token": secret(link), "password": PASSWORD, "display_name": "小雨", **fields}
    return device.http.post("/api/setup", json=body)


def sign_in(device, name="owner", password=PASSWORD):
    return device.http.post("/api/sign-in", json={"name": name, "password": password})


@pytest.fixture
def browser(server):
    return server.phone(None)


def test_setting_up_signs_in_and_the_companion_greets_in_the_browsers_language(server, browser):
    assert browser.http.get("/api/sign-in").json() == {"account": None, "needs_setup": True}

    response = set_up(browser, server.setup_link(), language="zh", time_zone="Asia/Shanghai")

    assert response.json() == {
        "name": "owner",
        "display_name": "小雨",
        "is_admin": True,
        "language": "zh",
        "time_zone": "Asia/Shanghai",
        "reflects": False,
    }
    assert "HttpOnly" in response.headers["Set-Cookie"]
    assert "SameSite=strict" in response.headers["Set-Cookie"]
    assert browser.get("")["name"] == "念念"
    assert "\n\n".join(browser.texts) == browser.get("")["greetings"][0]


def test_setting_up_keeps_what_was_made_before_it(server, phone, browser):
    phone.http.patch(phone.path, json={"persona": "Mine."})
    phone.chat("hello")

    set_up(browser, server.setup_link(), language="zh")

    assert (phone.get("")["persona"], phone.texts) == ("Mine.", ["hello", "OK"])


def test_every_setup_link_ends_once_there_is_a_password(server, browser, clock):
    first, second = server.setup_link(), server.setup_link()
    clock.advance(days=90)
    assert set_up(browser, first, password="short").status_code == 422
    assert set_up(browser, first, time_zone="../etc/passwd").status_code == 422

    assert set_up(browser, first).status_code == 200

    assert [set_up(browser, link).status_code for link in (first, second)] == [410, 410]


def test_a_link_is_no_token_and_a_token_is_no_link(server, browser):
    as_token = {"Authorization": f"Bearer {secret(server.setup_link())}"}

    assert browser.http.get("/api/account", headers=as_token).status_code == 401
    assert set_up(browser, "=" + server.token()).status_code == 410


def test_signing_in_takes_either_name_and_signing_out_ends_the_stream(server, browser):
    set_up(server.phone(None), server.setup_link())
    assert sign_in(browser, password="wrong").json() == sign_in(browser, name="nobody").json()
    assert sign_in(browser, " Owner ").status_code == sign_in(browser, "小雨").status_code == 200
    cookies = dict(browser.http.cookies)

    with browser.events() as events:
        assert browser.http.post("/api/sign-out").status_code == 204
        assert not [event for event in events.rest() if event.data]

    browser.http.cookies.update(cookies)
    assert browser.http.get("/api/account").status_code == 401


def test_guessing_passwords_is_limited(server, browser, clock):
    set_up(server.phone(None), server.setup_link())
    assert {sign_in(browser, password="guess").status_code for _ in range(10)} == {401}

    assert sign_in(browser).json()["code"] == "too_many_attempts"
    clock.advance(minutes=10)
    assert sign_in(browser).status_code == 200


def test_a_new_password_signs_other_devices_out(server, browser, clock):
    set_up(browser, server.setup_link())
    stale = server.setup_link()
    clock.advance(days=2)
    assert set_up(server.phone(None), stale).status_code == 410

    set_up(server.phone(None), server.setup_link(), password="another password")

    assert browser.http.get("/api/account").status_code == 401
    assert sign_in(browser).status_code == 401
    assert sign_in(browser, password="another password").status_code == 200


def test_no_credential_is_stored_readable(server, browser):
    token, link = server.token(), server.setup_link()
    set_up(browser, link)

    for each in (token, secret(link), PASSWORD, *browser.http.cookies.values()):
        assert each.encode() not in server.stored_bytes()


def answers(url):
    try:
        return httpx2.get(f"{url}/health", verify=False, trust_env=False).is_success
    except httpx2.TransportError:
        return False


def test_opening_on_a_phone_opens_the_lan_until_it_is_closed(server, phone):
    lan_url = f"http://{LAN_ADDRESS}:{server.port}"
    assert server.phone("ann").http.post("/api/phone").status_code == 403
    assert not answers(lan_url)

    link = phone.http.post("/api/phone").json()

    assert link["url"].startswith(f"{lan_url}/#sign-in=") and link["qr"].startswith(
        "data:image/svg"
    )
    with Phone.at(lan_url).http as http:
        once = {"token": secret(link["url"])}
        assert http.post("/api/sign-in/link", json=once).json()["name"] == "owner"
        assert http.post("/api/sign-in/link", json=once).status_code == 410
        assert Phone(http).chat("from the sofa")["state"] == "done"
    server.restart()
    eventually(lambda: answers(lan_url))
    assert server.phone().http.delete("/api/phone").json()["lan_open"] is False
    eventually(lambda: not answers(lan_url))


def test_a_phone_link_lasts_ten_minutes(phone, browser, clock):
    link = phone.http.post("/api/phone").json()["url"]
    clock.advance(minutes=10)

    assert browser.http.post("/api/sign-in/link", json={"token": secret(link)}).status_code == 410


def test_nobody_can_take_the_name_that_another_signs_in_with(server, browser):
    set_up(browser, server.setup_link(), display_name="Mei")

    for name in ("mei", "Owner"):
        taken = server.phone("bob").http.patch("/api/account", json={"display_name": name})
        assert taken.json()["code"] == "name_taken"
    assert sign_in(browser, "Mei").json()["name"] == "owner"
