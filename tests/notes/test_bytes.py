"""What pages put into SQLite's file, and that it leaves again."""

import random

import numpy as np
import pytest
from sqlalchemy import select

from dianji.core import jobs
from dianji.index import store
from dianji.index.tables import OF_ACCOUNTS
from dianji.notes import indexing, log_writing, pages, renaming, saving
from dianji.notes.tables import keys
from tests.erasure.planting import Words
from tests.support.notebook import Notebook
from tests.support.phone import eventually


@pytest.fixture
def database_url():
    return None


def index(db, account_id):
    """With vectors that can be told on disk."""
    while waiting := indexing.waiting(db, account_id):
        indexing.keep(db, indexing.prepare(db, waiting))
    wanted = store.without_vectors(db, account_id, "page", 10_000)
    vectors = {
        n: np.frombuffer(b"<vector %015d>" % id * 16, np.int8)[None] for n, id in wanted.items()
    }
    store.add_vectors(db, account_id, "page", vectors)


def derived(server):
    """The starts of all keys, digests and vectors."""
    with server.database.read() as db:
        tables = keys, OF_ACCOUNTS.digests, OF_ACCOUNTS.vectors
        found = {each[:24] for table in tables for each in db.scalars(select(table.c.content))}
    return {each for each in found if any(each)}


def test_nothing_of_erased_pages_is_in_any_byte(server, clock, monkeypatch):
    monkeypatch.setattr(log_writing, "SPLICES", 4)
    notes, chance = Notebook(server.phone("guest").http), random.Random(0)
    secret, other = Words("zq", "翾"), Words("kw", "鲲")
    with server.database.write(2) as db:
        made = [
            (words, saving.create(db, 2, words.text(1), f"---\nalias: {words.text(1)}\n---\n"))
            for words in [secret, other] * 30
        ]
        for step in range(600):
            words, page = chance.choice(made)
            page = pages.again(db, page)
            old, count = pages.text(db, page), chance.choices([1, 10, 400], [60, 39, 1])[0]
            new = (
                old[: chance.choice([len(old), 40])] + f"\n{words.text(count)} [[{words.text(1)}]]"
            )
            saving.save(db, page, page.revision, new, "user")
            if step % 10 == 0:
                renaming.rename(db, page, words.text(1))
            if step % 200 == 199:
                index(db, 2)
        kept = {
            w
            for _, page in made[1::2]
            for w in other.in_text(pages.text(db, pages.again(db, page)))
        }
    before = derived(server)
    assert len(secret.in_bytes(server.stored_bytes())) > 2000 and notes.search(min(kept))

    def left(words):
        stored = server.stored_bytes()
        return words.in_bytes(stored) or any(each in stored for each in before - derived(server))

    going = [page.id for _, page in made[::2]]
    notes.call("POST", "/erase", pages=going[:10]).raise_for_status()
    for id in going[10:]:
        notes.delete(id, erase=id in going[20:])
    clock.advance(days=31)
    server.database.signals.send(jobs.TOPIC)
    eventually(lambda: not notes.get("/trash")["items"])
    eventually(lambda: not left(secret))
    assert len(before - derived(server)) > 90
    assert kept <= {word for id in notes.paths().values() for word in other.in_text(notes.text(id))}

    notes.http.post("/api/account/leave", json={"confirm": "guest", "erase": True})
    eventually(lambda: not derived(server) and not left(other))


def test_a_thousand_autosaves_store_under_five_times_a_small_page(server, phone):
    chance = random.Random(0)
    text = "".join(
        chr(chance.randrange(0x4E00, 0x5200)) + "。" * (n % 20 == 0) for n in range(1300)
    )

    def file_size(db):
        return 4096 * db.exec_driver_sql("PRAGMA page_count").scalar_one()

    with server.database.write(1) as db:
        page = saving.create(db, 1, "Diary", text)
        index(db, 1)
        before = file_size(db)
        for number in range(1000):
            old, text = text, text[: 500 + number] + "字" + text[500 + number :]
            page = saving.commit(db, page, old, text, "user").page
        index(db, 1)

        assert file_size(db) - before < 5 * page.size < 36_000
        assert pages.text(db, page) == text
