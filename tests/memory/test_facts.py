import itertools

import pytest


def day(year, month=1):
    return f"{year}-{month:02}-01T00:00:00Z"


def test_a_fact_is_added_repeated_updated_and_ended(phone):
    first = phone.fact("lives in", "Hangzhou")
    repeat = phone.fact("住在", "HANGZHOU")
    moved = phone.fact("home", "Shanghai")
    ended = phone.fact("home", "Shanghai", invalid_at=moved["fact"]["valid_at"])

    decisions = [each["decision"] for each in (first, repeat, moved, ended)]
    assert decisions == ["add", "none", "update", "delete"]
    assert repeat["fact"] == first["fact"]
    assert ended["fact"]["id"] == moved["fact"]["id"]
    assert phone.values() == []


def test_a_version_has_its_four_times_and_who_changed_it(phone, clock):
    clock.set("2026-03-01T00:00:00Z")
    old = phone.fact("home", "Hangzhou", valid_at=day(2020))["fact"]
    clock.set("2026-06-01T00:00:00Z")
    phone.fact("home", "Shanghai", valid_at=day(2025))

    story = phone.get(f"/facts/{old['id']}")

    times = [story["thing"][t][:7] for t in ("valid_at", "invalid_at", "created_at", "expired_at")]
    assert times == ["2020-01", "2025-01", "2026-03", "2026-06"]
    assert [(f["value"], f["tense"]) for f in story["history"]] == [
        ("Shanghai", "present"),
        ("Hangzhou", "past"),
    ]
    assert [(c["action"], c["author"]) for c in story["changes"]] == [
        ("update", "user"),
        ("add", "user"),
    ]


def test_dated_news_gives_one_time_line_in_whatever_order_it_is_told(phone):
    homes = {2010: "Xi'an", 2015: "Oslo", 2020: "Xi'an"}
    for number, order in enumerate(itertools.permutations(homes)):
        chat = phone.new_companion(f"c{number}")
        for year in order:
            chat.fact("home", homes[year], valid_at=day(year))

        found = [chat.values(as_of=day(year, 6)) for year in (2009, 2012, 2017, 2022)]
        assert found == [[], ["Xi'an"], ["Oslo"], ["Xi'an"]], order


def test_old_news_does_not_replace_what_is_true_now(phone):
    phone.fact("home", "Oslo")

    assert phone.fact("home", "Lima", valid_at=day(2015))["decision"] == "add"
    assert (phone.values(), phone.values(as_of=day(2016))) == (["Oslo"], ["Lima"])


def test_a_change_since_this_morning_replaces_what_was_told_at_noon(phone, clock):
    clock.set("2026-03-01T12:00:00Z")
    phone.fact("job", "nurse")

    assert phone.fact("job", "baker", valid_at=day(2026, 3))["decision"] == "update"
    assert phone.values() == ["baker"]


def test_a_planned_change_comes_true_by_itself_unless_it_is_called_off(phone, clock):
    clock.set("2026-03-01T00:00:00Z")
    for attribute, now, planned in (("home", "Oslo", "Lima"), ("job", "nurse", "baker")):
        phone.fact(attribute, now)
        phone.fact(attribute, planned, valid_at=day(2026, 9))
    assert phone.values() == ["Oslo", "nurse"]

    assert phone.fact("job", "baker", invalid_at=day(2026, 4))["decision"] == "delete"
    clock.set("2026-10-01T00:00:00Z")

    assert phone.values() == ["Lima", "nurse"]


def test_a_stay_with_both_ends_only_interrupts(phone):
    phone.fact("home", "Oslo", valid_at=day(2010))
    phone.fact("home", "Lima", valid_at=day(2015), invalid_at=day(2016))

    found = [phone.values(as_of=day(year, 6)) for year in (2014, 2015, 2016)]
    assert found == [["Oslo"], ["Lima"], ["Oslo"]]


def test_an_opposite_taste_ends_the_old_one_and_both_keep_their_dates(phone):
    loved = phone.fact("loves", "coriander", valid_at=day(2020))["fact"]
    phone.fact("likes", "jazz")

    assert phone.fact("hates", "coriander", valid_at=day(2024))["decision"] == "update"
    history = phone.get(f"/facts/{loved['id']}")["history"]
    assert [(f["attribute"], f["valid_at"]) for f in history] == [
        ("hates", day(2024)),
        ("loves", day(2020)),
    ]
    assert phone.values() == ["coriander", "jazz"]


def test_a_value_is_a_denial_only_of_what_is_stored(phone):
    phone.fact("likes", "coffee")

    assert phone.fact("likes", "no longer coffee")["decision"] == "delete"
    assert phone.fact("likes", "No Longer Human")["decision"] == "add"
    assert phone.values() == ["No Longer Human"]


def test_unrelated_facts_and_other_peoples_retire_nothing(phone):
    phone.fact("job", "nurse", subject="Lily")
    phone.fact("job", "poet", subject="companion")
    phone.fact("job", "baker")
    for number in range(20):
        phone.fact("collects", f"stamp {number}", subject="lily")

    assert len(phone.values(subject="LILY")) == 21
    assert phone.get("/memory")["subjects"] == [
        {"subject": "user", "facts": 1},
        {"subject": "companion", "facts": 1},
        {"subject": "Lily", "facts": 21},
    ]
    assert "nurse" in phone.recall("What is Lily's job?")[0]["text"]


def test_all_facts_come_at_once_or_page_by_page(phone):
    for number in range(7):
        phone.fact("likes", f"film {number}", valid_at=day(2020))

    paged, query = [], {"limit": 3}
    while query.get("cursor", True):
        page = phone.get("/facts", **query)
        paged += page["items"]
        query["cursor"] = page["next"]

    assert paged == phone.get("/facts")["items"] and len(paged) == 7


@pytest.mark.parametrize("text", ["<b>x</b>", "a\0b", "'; DROP TABLE things; --", "a, b | c", "🙂"])
def test_any_text_comes_back_as_it_was_sent(phone, text):
    phone.fact(text, text, subject=text)

    [fact] = phone.get("/facts", subject=text)["items"]
    assert (fact["subject"], fact["attribute"], fact["value"]) == (text, text, text)


def test_a_reference_to_what_is_not_there_is_refused_and_nothing_is_stored(phone):
    phone.send("hello", reply="none", id="here")
    phone.send("gone", reply="none", id="trashed")
    phone.delete("/messages/trashed")
    phone.new_companion("other").send("hi", reply="none", id="theirs")
    known = phone.fact("home", "Oslo")["fact"]["id"]
    fact = {"subject": "user", "attribute": "job", "value": "nurse"}

    for missing in ("nowhere", "trashed", "theirs"):
        for response in (
            phone.post("/facts", **fact, sources=["here", missing]),
            phone.post("/experiences", text="a walk", sources=[missing]),
            phone.post("/highlights", message=missing),
            phone.post("/relations", **{"from": known, "to": missing, "type": "causes"}),
            phone.post("/inbox", accept=[missing]),
        ):
            assert (response.status_code, response.json()["code"]) == (400, "missing_refs")
            assert missing in response.json()["detail"]
    assert len(phone.get("/changes")["items"]) == 1


def test_a_stay_interrupts_whichever_value_held_even_one_told_later(phone):
    phone.fact("home", "Leeds", valid_at=day(2020))
    phone.fact("home", "Rome", valid_at=day(2022), invalid_at=day(2023))

    phone.fact("home", "York", valid_at=day(2021))

    found = [phone.values(as_of=day(year, 6)) for year in range(2020, 2024)]
    assert found == [["Leeds"], ["York"], ["Rome"], ["York"]]


def test_a_plan_is_put_off_and_brought_forward(phone):
    phone.fact("home", "Leeds")
    phone.fact("home", "Rome", valid_at=day(2100))

    assert phone.fact("home", "Rome", valid_at=day(2104))["decision"] == "update"
    assert [phone.values(as_of=day(year)) for year in (2103, 2105)] == [["Leeds"], ["Rome"]]
    phone.fact("home", "Rome", valid_at=day(2102))
    assert [phone.values(as_of=day(year)) for year in (2101, 2103)] == [["Leeds"], ["Rome"]]


def test_a_new_value_with_an_end_ahead_holds_until_then(phone):
    assert phone.fact("employer", "Tesco", invalid_at=day(2100))["decision"] == "add"
    assert (phone.values(), phone.values(as_of=day(2101))) == (["Tesco"], [])


def test_an_undated_fact_can_be_given_an_end_before_it_was_told(phone):
    id = phone.fact("job", "nurse")["fact"]["id"]

    fact = phone.patch(f"/facts/{id}", invalid_at=day(2000)).json()

    assert (fact["valid_at"], fact["invalid_at"], phone.values()) == (None, day(2000), [])


def test_erasing_a_message_that_only_repeated_a_fact_leaves_the_fact(phone):
    phone.fact("allergy", "prawns")
    phone.send("Remember that I am allergic to prawns", reply="none", id="again")

    phone.delete("/messages/again", erase=True)

    assert phone.values() == ["prawns"]
