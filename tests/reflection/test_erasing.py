"""Nothing that was trashed or erased lives on in what reflection writes."""

import pytest

from tests.support.phone import eventually
from tests.support.scripted_model import PAUSE

SECRET = "zorblatquix"
KNOWN_SINCE = "2020-01-01T00:00:00Z"


def is_gone(app):
    return eventually(lambda: SECRET.encode() not in app.server.stored_bytes())


@pytest.mark.parametrize("how", ["erase", "trash"])
@pytest.mark.parametrize("what", ["messages", "things"])
def test_an_answer_that_saw_what_has_gone_is_dropped_and_made_again(app, model, how, what):
    secret = f"My codeword is {SECRET}" if what == "messages" else "Guess my codeword"
    ids = app.told(secret, "Hm", "I keep bees")[:1]
    if what == "things":
        ids = [app.phone.fact("codeword", SECRET, valid_at=KNOWN_SINCE)["fact"]["id"]]
    model.will_say(f"[[remember: user | hobby | bees]] [[diary: It is {SECRET}.]]", PAUSE)
    app.start()
    assert SECRET in model.wait_for_requests(1)[0].text

    app.phone.add(f"/{how}", **{what: ids})
    model.resume()

    assert app.until(lambda state: not state["running"])["done"] == 1
    assert "bees" in model.requests[1].text
    assert SECRET not in model.requests[1].text
    assert (app.diary, app.phone.values()) == (["We talked."], [])
    assert how == "trash" or is_gone(app)


@pytest.mark.parametrize("change", [{"text": "My codeword is safe"}, {"kept_out": True}])
def test_so_is_one_that_saw_a_message_since_edited_or_kept_out(app, model, change):
    [id, *_] = app.told(f"My codeword is {SECRET}", "Hm", "I keep bees")
    model.will_say(f"[[diary: It is {SECRET}.]]", PAUSE)
    app.start()
    model.wait_for_requests(1)

    app.phone.patch(f"/messages/{id}", **change).raise_for_status()
    model.resume()

    app.until(lambda state: not state["running"])
    assert SECRET not in model.requests[1].text and app.diary == ["We talked."]
    assert app.phone.http.get("/api/usage").json()["items"][-1]["calls"] == 2


def test_erasing_any_message_of_a_sitting_erases_its_diary_entry(app, model):
    ids = app.told("I keep bees", f"Did you name a hive {SECRET}?", "Yes, the blue one")
    model.will_say(
        f"[[remember: user | hobby | bees]] [[remember: user | colour of {SECRET} | blue]]"
        f"[[diary: A hive is called {SECRET}.]]"
    )
    app.run()

    app.phone.add("/erase", messages=[ids[1]])

    assert (app.diary, app.phone.values()) == ([], ["bees"])
    assert is_gone(app)


def test_erasing_a_known_thing_erases_the_entry_and_the_reason_that_took_its_words(app, model):
    fact = app.phone.fact("codeword", SECRET, valid_at=KNOWN_SINCE)["fact"]
    app.told("I keep bees, and I sell honey")
    model.will_say(
        "[[remember: N1 | user | hobby | bees]] [[remember: N2 | user | sells | honey]]"
        f"[[link: N1 | N2 | causes | as with {SECRET} | 0.9]] [[diary: I thought of {SECRET}.]]"
    )
    app.run()
    assert len(app.all("relations")) == len(app.diary) == 1

    app.phone.add("/erase", things=[fact["id"]])

    assert (app.all("relations"), app.diary, app.phone.values()) == ([], [], ["bees", "honey"])
    assert is_gone(app)


def test_an_erased_fact_does_not_live_on_in_the_diary_of_its_own_sitting(app, model):
    app.told("I am allergic to prawns")
    model.will_say("[[remember: user | allergy | prawns]] [[diary: No prawns for them.]]")
    app.run()

    app.phone.add("/erase", things=[app.all("facts")[0]["id"]])

    assert app.diary == []


def test_the_sources_of_an_erased_fact_and_the_reply_to_them_are_not_shown(app, model):
    ids = app.told(f"My codeword is {SECRET}", f"{SECRET}, got it", "I keep bees")
    fact = app.phone.fact("codeword", SECRET, sources=ids[:1])["fact"]
    app.phone.add("/erase", things=[fact["id"]])
    model.will_say(f"[[remember: user | codeword | {SECRET}]]")

    app.run()

    assert SECRET not in model.requests[0].text
    assert (app.phone.values(), app.inbox, app.estimate["messages"]) == ([], [], 0)


@pytest.mark.parametrize("who", ["companion", "account"])
@pytest.mark.parametrize("erase", [True, False])
def test_it_ends_quietly_when_its_companion_or_account_goes(app, model, who, erase):
    app.told(f"My codeword is {SECRET}")
    app.told("I keep bees", day=1)
    model.will_say(f"[[diary: It is {SECRET}.]]", PAUSE)
    app.start()
    model.wait_for_requests(1)

    if who == "companion":
        app.phone.delete("", erase=erase).raise_for_status()
    else:
        leaving = {"confirm": "owner", "erase": erase}
        app.phone.http.post("/api/account/leave", json=leaving).raise_for_status()
    model.resume()
    app.settle()

    assert len(model.requests) == 1
    assert f"It is {SECRET}".encode() not in app.server.stored_bytes()
    assert not erase or is_gone(app)
