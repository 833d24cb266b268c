from datetime import date

import numpy as np
import pytest
from sqlalchemy import delete, event, func, select

from dianji.companions import companions
from dianji.companions.tables import companions as companion_rows
from dianji.core.tables import jobs
from dianji.index import changes, store, tables
from dianji.index.live import LiveIndexes
from dianji.inference.catalog import ENCODER
from dianji.recall.query import Query
from dianji.recall.terms import digest
from tests.support.local_models import tiny_folder
from tests.support.phone import eventually, lines

VECTOR = np.ones((1, 384), np.int8)


@pytest.fixture
def companion(server, phone):
    with server.database.read() as db:
        return companions.by_slug(db, 1, "default")


def add(db, companion, kind, texts):
    entries = [
        store.Entry(id, id * 10**10, True, digest(text, companion.term_key, date(2024, 1, 1)))
        for id, text in texts.items()
    ]
    store.add(db, companion, kind, entries)


def strong(opening, text):
    with opening as live:
        return [hit.id for hit in live.index.search(Query(text), 5) if hit.strong]


def test_things_and_messages_may_share_ids_and_an_id_may_come_back(server, phone, companion):
    indexes = LiveIndexes()
    with server.database.write(1) as db:
        add(db, companion, "message", {1: "a zebra"})
        add(db, companion, "thing", {1: "an oboe", 2: "a kayak"})
        assert strong(indexes.open_things(db, companion), "oboe") == [1]

        store.remove(db, companion.id, "thing", [1, *range(100, 70_000)])
        add(db, companion, "thing", {1: "a tortoise"})

        assert strong(indexes.open_things(db, companion), "oboe zebra") == []
        assert strong(indexes.open_things(db, companion), "tortoise") == [1]
        assert strong(indexes.open(db, companion), "zebra") == [1]
        assert store.state(db, companion.id, "thing").entries == 2
    assert phone.get("/index") == {"messages": 1, "embedded": 0}


def test_the_vector_of_an_old_text_is_not_given_to_the_new_one(server, companion):
    with server.database.write(1) as db:
        add(db, companion, "thing", {1: "an oboe"})
        being_encoded = store.without_vectors(db, companion.id, "thing", 9)
        store.remove(db, companion.id, "thing", [1])
        add(db, companion, "thing", {1: "a tortoise"})

        store.add_vectors(db, companion.id, "thing", dict.fromkeys(being_encoded, VECTOR))

        assert store.state(db, companion.id, "thing").embedded == 0
        assert list(store.without_vectors(db, companion.id, "thing", 9).values()) == [1]


def test_an_index_that_changes_while_it_is_read_pins_no_log_and_ends_up_right(server, companion):
    count = changes.ROWS_AT_ONCE + 10
    with server.database.write(1) as db:
        add(db, companion, "message", {id: f"word{id}" for id in range(count)})
    indexes, queries = LiveIndexes(), []

    def before_the_second_chunk(*_):
        queries.append(None)
        if len(queries) == 3:
            with server.database.write(1) as db:
                store.remove(db, companion.id, "message", [0, 1, count - 2, count - 1])
                add(db, companion, "message", {1: "oboe", count - 1: "kayak"})
            assert not db.is_sqlite or eventually(server.database.empty_log)

    with server.database.read() as db:
        event.listen(db, "before_cursor_execute", before_the_second_chunk)
        indexes.warm(db, companion)
        with indexes.open(db, companion) as live:
            assert len(live.index) == live.state.entries == count - 2
            found = [live.index.search(Query(text), 1)[0].id for text in ("oboe", "kayak")]
    assert found == [1, count - 1]


def test_a_companion_takes_its_indexes_along_and_its_job_ends_quietly(start_server, tmp_path):
    server = start_server(encoder=str(tiny_folder(ENCODER, tmp_path / "random")))
    phone = server.phone()
    phone.archive(lines(f"line {number}" for number in range(3000)))
    eventually(lambda: phone.get("/index")["embedded"], 60)

    with server.database.write(1) as db:
        db.execute(delete(companion_rows))

    def count(table):
        with server.database.read() as db:
            return db.scalar(select(func.count()).select_from(table))

    eventually(lambda: not count(select(jobs).where(jobs.c.kind != "check_in").subquery()))
    assert not any(map(count, (tables.indexes, tables.entries, tables.embedded, tables.pending)))
    assert server.database.is_sqlite or not count(tables.digests) + count(tables.vectors)


def test_an_entry_whose_text_has_gone_does_not_keep_the_job_going(start_server, tmp_path):
    server = start_server(encoder=str(tiny_folder(ENCODER, tmp_path / "random")))
    server.phone()
    with server.database.write(1) as db:
        add(db, companions.by_slug(db, 1, "default"), "message", {77: "no such message"})

    def job_count():
        with server.database.read() as db:
            return db.scalar(select(func.count()).where(jobs.c.kind == store.EMBED))

    eventually(lambda: not job_count(), 60)
