from datetime import datetime, timedelta

from tests.erasure.planting import archive
from tests.support.phone import LONG_AGO, eventually
from tests.support.scripted_model import PAUSE


def confide(phone):
    """One message, and a thing of each kind that rests on it."""
    phone.send("My ferret is called Quixote", reply="none", id="said")
    fact = phone.fact("pet", "a ferret called Quixote", sources=["said"], importance=5)["fact"]
    walk = phone.add("/experiences", text="walked Quixote the ferret", sources=["said"])
    phone.add("/highlights", message="said", note="Quixote!")
    phone.add("/relations", **{"from": fact["id"], "to": walk["id"], "type": "causes"})
    return fact


def where_it_shows(phone, model):
    phone.chat("What is my ferret called?")
    lists = ("messages", "facts", "experiences", "highlights", "relations", "core", "changes")
    places = {name: phone.get(f"/{name}") for name in lists} | {
        "prompt": model.requests[-1].text,
        "recall": phone.recall("ferret"),
        "search": phone.get("/messages", q="quixote"),
        "memory search": phone.get("/memory/search", q="quixote"),
    }
    return {name: "Quixote" in str(shown) for name, shown in places.items()}


def in_trash(phone, **query):
    found = []
    while query.get("cursor", True):
        page = phone.get("/trash", **query)
        found += [(each["message"] or each["thing"])["id"] for each in page["items"]]
        query["cursor"] = page["next"]
    return found


def test_the_trash_hides_a_message_and_what_rests_on_it_and_restores_both(phone, model):
    confide(phone)
    everywhere = where_it_shows(phone, model)
    assert all(everywhere.values())

    assert phone.add("/trash", messages=["said"]) == {"messages": 1, "things": 4}
    assert where_it_shows(phone, model) == dict.fromkeys(everywhere, False)
    assert in_trash(phone) == ["said"]

    assert phone.add("/restore", messages=["said"]) == {"messages": 1, "things": 4}
    assert where_it_shows(phone, model) == everywhere
    assert in_trash(phone) == []


def test_a_restore_brings_back_only_what_that_trashing_hid(phone):
    fact = confide(phone)
    phone.delete(f"/facts/{fact['id']}")
    again = phone.fact("pet", "a ferret called Quixote")["fact"]
    phone.delete(f"/facts/{again['id']}")
    phone.delete("/messages/said")

    assert phone.add("/restore", things=[again["id"]])["things"] == 1
    assert phone.add("/restore", messages=["said"])["things"] == 2

    assert in_trash(phone) == [fact["id"]]
    assert [each["id"] for each in phone.get("/facts")["items"]] == [again["id"]]
    assert phone.get("/relations")["items"] == []


def test_the_counts_say_what_moved(phone):
    fact = confide(phone)
    phone.delete("/messages/said")

    nothing = {"messages": 0, "things": 0}
    assert phone.add("/trash", messages=["said"]) == nothing
    assert phone.add("/restore", things=[fact["id"]]) == nothing


def test_the_trash_is_listed_page_by_page_with_the_latest_first(phone):
    ids, wanted = archive(phone, list("abcdefg"), "m"), []
    for some in (ids[:3], ids[3:4], ids[4:]):
        walks = [phone.add("/experiences", text=f"walk {id}")["id"] for id in some]
        phone.add("/trash", messages=some)
        phone.add("/trash", things=walks)
        wanted += [*some, *walks]

    for limit in (1, 2, 3, 50):
        assert in_trash(phone, limit=limit) == wanted[::-1]


def test_each_item_has_its_own_thirty_days_also_over_a_restart(server, phone, clock):
    archive(phone, ["first", "second", "restored"], "m")
    phone.add("/trash", messages=["m0", "m2"])
    clock.advance(days=29)
    phone.delete("/messages/m1")
    phone.add("/restore", messages=["m2"])
    due = [datetime.fromisoformat(each["erased_at"]) for each in phone.get("/trash")["items"]]
    assert [round((at - clock.now()) / timedelta(days=1)) for at in due] == [30, 1]

    for days, left in ((1, ["m1"]), (29, [])):
        clock.advance(days=days)
        server.restart()
        eventually(lambda left=left: in_trash(phone) == left)

    assert phone.texts == ["restored"]
    assert phone.post("/messages", id="m0", text="first").status_code == 410


def test_emptying_takes_all_that_is_in_the_trash_and_no_more(phone):
    confide(phone)
    ids = archive(phone, [f"line {number}" for number in range(450)], "m")
    until = LONG_AGO + timedelta(minutes=448)
    phone.add("/trash", messages=["said"], since=LONG_AGO.isoformat(), until=until.isoformat())

    preview, done = (phone.delete("/trash", dry_run=dry).json() for dry in (True, False))

    assert [(each["messages"], each["things"]) for each in (preview, done)] == [(450, 4)] * 2
    assert len(preview["first_messages"]) == 100
    phone.add("/restore", messages=ids)
    assert (phone.texts, in_trash(phone)) == (["line 449"], [])


def test_a_reply_starts_over_without_what_is_trashed_and_the_trashing_can_be_undone(phone, model):
    confide(phone)
    model.will_say("Quixote, of course.\n\n", "And", PAUSE, " Quixote again.")
    phone.send("What is my ferret called?")
    bubble = eventually(lambda: phone.messages(role="companion"))[0]

    phone.add("/trash", messages=["said", bubble["id"]])
    phone.wait_for_reply()

    assert "Quixote" not in model.requests[-1].text
    assert phone.texts == ["What is my ferret called?", "OK"]
    phone.add("/restore", messages=["said", bubble["id"]])
    assert phone.texts[0] == "My ferret is called Quixote"
