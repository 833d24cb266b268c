import pytest
from sqlalchemy import select

from dianji.providers.tables import companion_models
from tests.support.phone import eventually
from tests.support.scripted_model import ScriptedModel


@pytest.fixture
def own():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def mo(phone):
    return phone.new_companion("mo")


def use(chat, url, **fields):
    body = {"preset": "relay", "url": url, "name": "for-mo", **fields}
    return chat.http.put(f"{chat.path}/model", json=body)


def key_sent(chat, provider):
    assert chat.chat("hi")["state"] == "done"
    return provider.requests[-1].headers["Authorization"]


def test_a_companion_has_its_own_model_until_that_is_forgotten(phone, mo, own, model):
    before, saved = mo.get("/model"), use(mo, own.url).json()
    mo.chat("hi")
    phone.chat("hi")
    forgotten = mo.delete("/model").json()
    mo.chat("hi again")

    assert (before["source"], before["account_source"]) == ("account", "server")
    assert (saved["source"], saved["name"]) == ("own", "for-mo") and forgotten == before
    assert [each.body["model"] for each in own.requests] == ["for-mo"]
    assert len(model.requests) == 2


def test_one_companion_can_use_the_built_in_model(phone, mo):
    assert mo.http.put(f"{mo.path}/model/built-in").json()["source"] == "built_in"

    assert mo.chat("hi")["problem"]["code"] == "no_model"
    assert phone.chat("hi")["state"] == "done"


def test_the_accounts_key_serves_at_its_url_and_follows_its_changes(phone, mo, own):
    phone.use_model(own.url, key="first")
    mo.add("/model/list", preset="relay", url=own.url)
    mo.add("/model/test", preset="relay", url=own.url, name="for-mo")
    assert [each.headers["Authorization"] for each in own.requests] == ["Bearer first"] * 2

    assert use(mo, own.url).json()["has_key"]
    assert key_sent(mo, own) == "Bearer first"
    phone.use_model(own.url, key="second")
    assert key_sent(mo, own) == "Bearer second"
    phone.http.delete("/api/model")
    assert key_sent(mo, own) is None


def test_no_key_goes_to_another_url_or_from_a_companion_to_others(start_server, own, model):
    phone = start_server(model_key="the-servers").phone()
    mo = phone.new_companion("mo")
    phone.use_model(own.url, key="the-accounts")
    use(mo, own.url, key="mos-own-key")
    use(mo, own.url, name="another")

    assert key_sent(mo, own) == "Bearer mos-own-key"
    assert key_sent(phone, own) == "Bearer the-accounts"
    mo.add("/model/test", preset="relay", url=model.url, name="for-mo")
    assert not use(mo, model.url).json()["has_key"]
    mo.chat("hi")
    assert [each.headers["Authorization"] for each in model.requests] == [None, None]


def test_the_guard_holds_for_a_companion(server, own):
    assert use(server.phone("ann"), own.url).json()["code"] == "address_refused"


def test_the_model_outlasts_the_trash_and_is_erased_with_its_companion(server, phone, mo, own):
    use(mo, own.url, key="mos-own-key")
    mo.delete("")
    phone.http.post("/api/trash/mo/restore").raise_for_status()
    assert mo.get("/model")["has_key"]

    mo.delete("", erase=True)

    assert phone.new_companion("mo").get("/model")["source"] == "account"
    with server.database.read() as db:
        eventually(lambda: not db.execute(select(companion_models)).all())
