import pytest

from tests.support.scripted_model import ScriptedModel

KEY = "sk-very-secret-0123456789"


@pytest.fixture
def own():
    with ScriptedModel() as scripted:
        yield scripted


def form(url, **fields):
    return {"preset": "relay", "url": url, "name": "scripted", **fields}


def test_a_key_is_used_but_never_stored_readable_or_sent_back(server, phone, own):
    saved = phone.use_model(own.url, key=f" {KEY}\n")
    refused = phone.http.put("/api/model", json={"key": KEY})
    server.restart()

    server.phone().chat("hi")

    assert own.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert saved["has_key"] and refused.status_code == 422
    assert KEY not in str([saved, refused.text, server.phone().http.get("/api/model").text])
    assert KEY.encode() not in server.stored_bytes()


def test_a_stored_key_goes_only_to_the_url_it_was_saved_with(phone, own, model):
    phone.use_model(own.url, key=KEY)
    assert phone.use_model(own.url, name="another")["has_key"]

    phone.http.post("/api/model/test", json=form(model.url))
    phone.http.post("/api/model/list", json={"preset": "relay", "url": model.url})
    assert not phone.use_model(model.url)["has_key"]
    phone.chat("hi")

    assert len(model.requests) == 3
    assert all(KEY not in str(request.headers) for request in model.requests)


def test_the_servers_key_and_address_are_not_shown_or_lent(start_server, own):
    server = start_server(model_key=KEY)
    phone = server.phone()
    shown = phone.http.get("/api/model").json()

    phone.use_model(own.url)
    phone.chat("hi")

    assert (shown["source"], shown["url"], shown["has_key"]) == ("server", None, False)
    assert KEY not in str(own.requests[0].headers)


def test_choosing_the_built_in_model_keeps_the_key_and_forgetting_does_not(phone, own):
    phone.use_model(own.url, key=KEY)

    built_in = phone.http.put("/api/model/built-in").json()
    forgotten = phone.http.delete("/api/model").json()

    assert (built_in["source"], built_in["has_key"]) == ("built_in", True)
    assert (forgotten["source"], forgotten["has_key"]) == ("server", False)


def test_the_form_lists_models_and_tests_one(phone, own):
    own.models = ["small", "large"]
    listed = phone.http.post("/api/model/list", json={"preset": "relay", "url": own.url}).json()
    own.will_fail(401, {})

    failed, passed = (phone.http.post("/api/model/test", json=form(own.url)) for _ in range(2))

    assert {each["name"] for each in listed["items"]} == {"small", "large"}
    assert (failed.status_code, failed.json()["code"]) == (502, "bad_key")
    assert passed.json()["milliseconds"] >= 0


def test_the_test_button_counts_as_a_call(start_server, own):
    phone = start_server(calls_per_minute=1).phone()

    statuses = [
        phone.http.post("/api/model/test", json=form(own.url)).status_code for _ in range(2)
    ]

    assert statuses == [200, 429] and len(own.requests) == 1


def test_an_ordinary_account_reaches_a_local_address_only_if_it_is_allowed(
    start_server, own, model
):
    ann = start_server(allowed_hosts=own.url.split("/")[2]).phone("ann")

    for method, path in (("PUT", "/api/model"), ("POST", "/api/model/test")):
        refused = ann.http.request(method, path, json=form(model.url))
        assert (refused.status_code, refused.json()["code"]) == (422, "address_refused")
    assert not model.requests
    ann.use_model(own.url)
    assert ann.chat("hi")["state"] == "done"


def test_the_proxys_password_is_neither_shown_nor_stored_readable(server, phone):
    saved = phone.http.patch("/api/server", json={"proxy": "http://me:hunter2@127.0.0.1:7890"})

    assert saved.json()["proxy"] == "http://127.0.0.1:7890"
    assert b"hunter2" not in server.stored_bytes()
    assert phone.http.patch("/api/server", json={"proxy": "ftp://x"}).json()["code"] == "bad_proxy"
    assert phone.http.patch("/api/server", json={"proxy": ""}).json()["proxy"] == ""
