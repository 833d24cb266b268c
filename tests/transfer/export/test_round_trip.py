"""Export, import, export gives the same data."""

from collections import Counter
from datetime import timedelta
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from dianji.core.columns import metadata
from tests.support.phone import eventually, lines
from tests.support.pictures import fetch
from tests.transfer.export import columns
from tests.transfer.export.exports import (
    KEY,
    MESSAGES,
    add_pictures,
    bring,
    codes,
    data,
    export,
    live_a_life,
    ok,
    records,
    unzipped,
    with_records,
)


def test_every_column_is_exported_or_left_out_with_a_reason():
    exported = {
        f"{table}.{name}"
        for listed in (columns.KEPT, columns.TRANSLATED)
        for table, names in listed.items()
        for name in names.split()
    }
    left_out = {name for names in columns.LEFT_OUT.values() for name in names.split()}
    entered = {name.partition(".")[0] for name in exported | left_out} | {*columns.LINKS.split()}
    assert entered == metadata.tables.keys()

    def is_row_number(column):
        is_own = "owner" in column.table.info or column is column.table.autoincrement_column
        return column.foreign_keys or (column.primary_key and is_own)

    tables = [table for table in metadata.tables.values() if table.name not in left_out]
    every = {str(column) for table in tables for column in table.c if not is_row_number(column)}
    assert every == exported | {name for name in left_out if "." in name}


def stored(server):
    """The columns that must be kept, once the companions that an import discards have gone."""
    with server.database.read() as db:
        if db.exec_driver_sql("SELECT 1 FROM companions WHERE trashed_at = 0").first():
            return None
        return {
            name: Counter(map(repr, db.execute(select(*metadata.tables[name].c[*names.split()]))))
            for name, names in columns.KEPT.items()
        }


def test_a_whole_life_moves_to_another_server_and_goes_on(server, phone, model, elsewhere):
    there, here = elsewhere.phone(), phone
    live_a_life(elsewhere, there, model)
    add_pictures(there, model)
    there.use_model("http://localhost:9/v1", key=KEY, temperature=0.5)
    ok(there.http.put("/api/companions/mo/model/built-in"))
    ok(there.http.patch("/api/account", json={"reflects": True}))
    content, calls = export(there), len(model.requests)

    before = data(export(here))
    foreseen = bring(here, content, dry_run=True)
    assert data(export(here)) == before
    outcome = bring(here, content)

    assert outcome == foreseen and outcome["kind"] == "export" and outcome["skipped"] == 0
    assert data(export(here)) == data(content)
    kept = eventually(lambda: stored(server))
    assert kept == stored(elsewhere) and all(kept.values())
    assert bring(here, content)["added"] == 0
    assert data(export(here)) == data(content)
    everything = b"".join(unzipped(content).values())
    for secret in (KEY, "ERASED", "the erased one", "the edited one", "SECRET-camera"):
        assert secret.encode() not in everything

    assert here.recall("年糕")[0]["id"] == "m0"
    assert "Suzhou, by the lake" in here.recall("where do I live, by which lake")[0]["text"] + str(
        here.get("/memory/search", q="lake")
    )
    assert here.values() == there.values()
    picture = here.get("/messages/photo")["picture"]
    assert picture["description"] == "An axolotl."
    assert fetch(here, picture["id"], "thumb").is_success
    assert len(model.requests) == calls

    # The model waits for its user: the address is the file's word, and the key did not come.
    chosen = ok(here.http.get("/api/model"))
    assert (chosen["source"], chosen["imported"]["url"]) == ("server", "http://localhost:9/v1")
    assert "model_waits" in codes(outcome)
    model.will_say("Another take")
    ok(here.post("/reply/regenerate"))
    assert here.wait_for_reply()["state"] == "done"
    assert here.use_model(model.url)["imported"] is None

    # An earlier import can still be undone.
    ok(here.http.delete(f"/api/imports/{records(unzipped(content), 'imports.jsonl')[0]['id']}"))
    eventually(lambda: "好名字" not in here.texts)
    assert "m1" not in [each["id"] for each in here.recall("好名字")]


AWKWARD = ["\0", "\r", "\n", "\u2028", "\x85", "\ufeff", "\\u0041", '"', " ", "👨‍👩‍👧", "{{user}}"]
TEXT = st.lists(st.text(max_size=8) | st.sampled_from(AWKWARD), min_size=1, max_size=5).map("".join)
TEXTS = st.lists(TEXT.filter(bool), min_size=3, max_size=6)


def test_any_text_comes_back_as_it_was(server, elsewhere):
    numbers = count()

    @settings(max_examples=10, suppress_health_check=list(HealthCheck))
    @given(TEXTS, st.integers(0, 60))
    def check(texts, seconds):
        number = next(numbers)
        source, target = (
            each.phone(f"u{number}") for each in (server, elsewhere)[:: 1 - number % 2 * 2]
        )
        first, second, third, *_ = texts
        step = timedelta(seconds=seconds // 2)
        source.archive(lines(texts, step=step))
        # Each refuses some texts, and what it takes must come back.
        source.patch("", name=first, persona=second, about_me=third)
        source.http.patch("/api/look", json={"status": first, "kaomoji": [second]})
        source.post("/messages", text=third, reply="none", quote="m0")
        source.patch("/messages/m1", text=first)
        source.post("/facts", subject=first, attribute=second, value=third, sources=["m0"])
        source.post("/experiences", text=second, cues=[first])
        source.post("/highlights", message="m2", note=third)
        source.post("/lore", content=first, keys=[second])
        source.post("/reminders", at="2999-01-01T00:00:00Z", text=second)
        content = export(source)

        bring(target, content)

        assert data(export(target)) == data(content)
        assert target.texts == source.texts and target.texts[2 : len(texts)] == texts[2:]

    check()


@pytest.mark.parametrize("database_url", [None])
def test_a_second_account_of_one_server_takes_it_without_touching_the_first(server, phone, model):
    phone.archive(lines(["one", "two"]))
    add_pictures(phone, model)
    content, other = export(phone), server.phone("other")

    bring(other, content)

    assert other.texts == phone.texts and bring(other, content)["added"] == 0
    assert fetch(other, other.get("/messages/photo")["picture"]["id"]).is_success
    assert [each["name"] for each in ok(other.http.get("/api/stickers"))["items"]] == ["wave"]
    assert not ok(other.http.get("/api/account"))["is_admin"]
    ok(other.http.post("/api/account/leave", json={"confirm": "other", "erase": True}))
    assert data(export(phone)) == data(content)


@pytest.mark.parametrize("database_url", [None])
def test_its_messages_are_our_own_json_lines_without_what_is_hidden(phone, model):
    model.will_say("first take")
    phone.chat("hello")
    model.will_say("second take")
    phone.add("/reply/regenerate") and phone.wait_for_reply()
    phone.send("remind me in 5 hours to stretch", "none")
    for id in ("trashed", "private"):
        phone.send(id, "none", id=id)
    phone.delete("/messages/trashed"), phone.patch("/messages/private", kept_out=True)
    copy = phone.new_companion("copy")

    bring(copy, unzipped(export(phone))[MESSAGES], companion="copy")

    assert copy.texts == ["hello", "second take", "remind me in 5 hours to stretch"]


def test_a_long_chat_keeps_its_order_and_its_replies_across_pages(phone):
    said = [
        line
        | {"at": "2024-01-01T00:00:00Z", "reply": f"m{number - number % 3}"}
        | ({"version": 1} if line["role"] == "companion" else {})
        for number, line in enumerate(lines(map(str, range(1300))))
    ]

    bring(phone, with_records(unzipped(export(phone)), {MESSAGES: said}))

    again = records(unzipped(export(phone)), MESSAGES)
    assert [(m["id"], m["reply"]) for m in again] == [(m["id"], m["reply"]) for m in said]
