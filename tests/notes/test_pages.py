import pytest

from dianji.core import jobs
from dianji.notes import log, log_writing, pages, saving
from dianji.notes.words import DEPTH, PAGE_BYTES
from tests.support.notebook import Notebook
from tests.support.phone import eventually


def by_ai(server, id, base, text, author="agent"):
    with server.database.write(1) as db:
        return saving.save(db, pages.get(db, 1, id), base, text, author).page.revision


def test_pages_form_a_tree_without_cycles_and_of_a_stated_depth(notes):
    chain = [notes.new("0")]
    for number in range(1, DEPTH):
        chain.append(notes.new(str(number), parent=chain[-1]))
    other = notes.new("Other")

    refused = [
        notes.call("POST", "", parent=chain[-1]),
        notes.call("PATCH", f"/{chain[0]}", parent=other),
        notes.call("PATCH", f"/{chain[0]}", parent=chain[0]),
        notes.call("PATCH", f"/{chain[0]}", parent=chain[5]),
        notes.call("PATCH", f"/{other}", title="two\nlines"),
        notes.call("GET", "/no%00such"),
    ]
    codes = ["too_deep", "too_deep", "page_cycle", "page_cycle", "invalid", "page_not_found"]
    assert [each.json()["code"] for each in refused] == codes
    notes.change(chain[1], parent=other)
    notes.change(chain[3], parent=None, title="Top")
    assert {"0", "Other/1/2", "Top/4"} <= notes.paths().keys()


@pytest.mark.parametrize("database_url", [None])
def test_a_save_from_an_old_revision_is_merged_and_harmless_when_sent_again(server, notes):
    id = notes.new("List", "😀 milk\neggs\n")
    by_ai(server, id, 1, "😀 milk\neggs\nbread\n")
    typed = {"revision": 1, "changes": [{"start": 3, "end": 3, "text": "oat "}], "length": 17}

    saved = notes.save(id, **typed)

    added = [{"start": 17, "end": 17, "text": "bread\n"}]
    assert saved == {"revision": 3, "changes": added, "conflict": False}
    by_ai(server, id, 3, "😀 soy milk\neggs\nbread\n")
    assert notes.save(id, **typed)["revision"] == 4
    notes.save(id, "😀 soy milk\neggs\nbread\njam", revision=4)
    by_ai(server, id, 5, "😀 soy milk\neggs\nbread\nhoney")
    assert notes.save(id, "😀 soy milk\neggs\nbread\njam", revision=4)["revision"] == 6
    assert notes.text(id) == "😀 soy milk\neggs\nbread\nhoney"
    assert notes.get(f"/{id}/changes", since=5)["changes"] == [
        {"start": 23, "end": 26, "text": "honey"}
    ]

    assert notes.save(id, "😀 soy milk\neggs\nbread\njelly", revision=5)["conflict"]
    assert notes.text(id) == "😀 soy milk\neggs\nbread\njelly\nhoney"


@pytest.mark.parametrize("database_url", [None])
def test_a_bad_save_is_refused_and_changes_nothing(notes):
    id = notes.new("Big", "😀" + "x" * (PAGE_BYTES - 100))

    def code(start, end, text, revision=1, **more):
        changes = [{"start": start, "end": end, "text": text}]
        return notes.call("PUT", f"/{id}/text", revision=revision, changes=changes, **more).json()

    assert "8 MiB" in code(2, 2, "y" * 100)["detail"]
    assert code(1, 1, "y")["code"] == "invalid"
    assert code(5, 4, "y")["code"] == code(2, 2, "y", length=3)["code"] == "bad_span"
    assert code(0, 0, "y", revision=2)["code"] == "revision_not_found"
    assert notes.call("POST", "", markdown="x" * PAGE_BYTES).status_code == 413
    assert [page["revision"] for page in notes.get()["items"]] == [1]


def test_history_groups_a_sitting_and_every_revision_reads_back(server, notes, clock, monkeypatch):
    monkeypatch.setattr(log_writing, "SPLICES", 5)
    monkeypatch.setattr(log_writing, "ROOM", 30)
    monkeypatch.setattr(log, "_AT_ONCE", 2)
    texts = ["起\0\r\n"]
    id = notes.new("Diary", texts[0])
    for number in range(2, 16):
        texts.append(f"{number}. " + texts[-1].replace("5", "五") + "字" * number)
        if number in (6, 7):
            by_ai(server, id, number - 1, texts[-1], "quick_edit")
        else:
            clock.advance(minutes=31 if number == 12 else 1)
            notes.save(id, texts[-1], revision=number - 1)

    first = notes.get(f"/{id}/revisions", limit=3)
    listed = first["items"] + notes.get(f"/{id}/revisions", cursor=first["next"])["items"]
    assert [(each["base"], each["revision"], each["author"]) for each in listed] == [
        (11, 15, "user"),
        (7, 11, "user"),
        (6, 7, "quick_edit"),
        (5, 6, "quick_edit"),
        (1, 5, "user"),
        (0, 1, "user"),
    ]
    assert [notes.get(f"/{id}/revisions/{n}")["markdown"] for n in range(1, 16)] == texts
    [hunk] = notes.get(f"/{id}/revisions/2/diff")["hunks"]
    assert [part["text"] for part in hunk["parts"] if part["kind"] == "added"] == ["2. ", "字字"]
    restored = notes.call("POST", f"/{id}/revisions/3/restore").json()
    assert (restored["revision"], restored["markdown"]) == (16, texts[2])


@pytest.mark.parametrize("database_url", [None])
def test_undo_keeps_what_the_user_typed_since_or_refuses(server, notes):
    long = "Intro.\n\n" + "A long passage, 很长的一段。\r\n" * 50 + "\nEnd."
    id = notes.new("Essay", long)
    gutted = by_ai(server, id, 1, "Intro.\n\n[the rest as before]\n\nEnd.")
    notes.save(id, "My intro.\n\n[the rest as before]\n\nEnd. Mine.")

    undone = notes.call("POST", f"/{id}/revisions/{gutted}/undo").json()

    assert undone["markdown"] == "My i" + long[1:] + " Mine."
    assert notes.call("POST", f"/{id}/revisions/{gutted}/undo").json()["code"] == "already_undone"
    added = by_ai(server, id, undone["revision"], "The agent wrote this.\n" + undone["markdown"])
    mine = "The agent and I wrote this.\n" + undone["markdown"]
    notes.save(id, mine)
    assert notes.call("POST", f"/{id}/revisions/{added}/undo").json()["code"] == "cannot_undo"
    assert notes.text(id) == mine


def test_an_open_device_hears_of_saves_and_resumes_after_many(phone, notes):
    with phone.events() as events:
        id = notes.new("Live")
        events.until("pages")
    for number in range(1, 5):
        notes.save(id, "x" * number, revision=number)

    with phone.events(last_id=events.seen[-1].id) as resumed:
        assert resumed.until("page")["page"]["revision"] == 5
    assert not resumed.of_kind("reset")


def test_the_trash_takes_children_along_and_is_emptied_after_30_days(server, notes, clock):
    top = notes.new("Top")
    child, early = notes.new("Child", parent=top), notes.new("Early", parent=top)
    notes.new("Grandchild", parent=child)
    notes.delete(early)
    notes.delete(top)

    def trashed():
        return {each["page"]["title"]: each["within"] for each in notes.get("/trash")["items"]}

    assert (notes.paths(), trashed()) == ({}, {"Top": 2, "Early": 0})
    assert notes.call("PUT", f"/{child}/text", revision=1, markdown="x").status_code == 404
    notes.call("POST", f"/{child}/restore")
    notes.call("POST", f"/{top}/restore")
    assert notes.paths().keys() == {"Top", "Child", "Child/Grandchild"}
    clock.advance(days=20)
    notes.delete(child)
    clock.advance(days=11)
    server.database.signals.send(jobs.TOPIC)
    eventually(lambda: trashed() == {"Child": 1})
    assert notes.delete("trash") == 2
    assert (notes.paths().keys(), trashed()) == ({"Top"}, {})


def test_a_share_link_shows_one_page_without_its_private_parts(server, notes):
    text = "---\nmood: SECRET\n---\nHello %%SECRET%% `%%code%%`\n%%\nSECRET"
    id = notes.new("Trip", text, parent=notes.new("SECRET"))
    made = notes.call("POST", f"/{id}/share").json()
    stranger = server.phone(None).http

    def read(share=made):
        return stranger.get("/api" + share["path"])

    assert read().json()["markdown"] == "Hello  `%%code%%`\n" and "SECRET" not in read().text
    for answer in (read(), stranger.get(made["path"])):
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert "noindex" in answer.headers["x-robots-tag"]
    as_token = {"Authorization": f"Bearer {made['token']}"}
    assert stranger.get(f"/api/pages/{id}", headers=as_token).status_code == 401
    assert made["token"].encode() not in server.stored_bytes()
    notes.delete(id)
    assert read().status_code == 404
    notes.call("POST", f"/{id}/restore")
    assert read().is_success and notes.get(f"/{id}")["shared_at"]
    newer = notes.call("POST", f"/{id}/share").json()
    assert (read().status_code, read(newer).status_code) == (404, 200)
    notes.call("DELETE", f"/{id}/share")
    assert read(newer).status_code == 404


@pytest.mark.parametrize("database_url", [None])
def test_another_accounts_pages_look_like_missing_ones(server, notes):
    id = notes.new("Mine", "See [[Theirs]]")
    other = Notebook(server.phone("guest").http)
    theirs = other.new("Theirs", "See [[Mine]]")
    bodies = {"text": {"revision": 1, "markdown": "x"}, "companions": {"companions": []}}

    for path, methods in notes.http.get("/api/openapi.json").json()["paths"].items():
        if path.startswith("/api/pages/{id}") and "notes" in str(methods.values()):
            tail = path.removeprefix("/api/pages").format(id=id, revision=1)
            tail += "?since=1" * tail.endswith("changes")
            for method in methods:
                body = bodies.get(tail.split("/")[-1], {"title": "x"} if method == "patch" else {})
                assert other.call(method, tail, **body).status_code == 404, (method, path)
    assert other.call("PATCH", f"/{theirs}", parent=id).status_code == 404
    assert other.call("POST", "/erase", pages=[id]).status_code == 404
    assert notes.backlinks(id) == []
    assert notes.get(f"/{id}/links")["links"] == [{"target": "Theirs", "page": None}]
