"""What is deleted leaves the data folder. Only SQLite keeps its data there."""

import random
import re
import sqlite3
import time
from contextlib import closing

import numpy as np
import pytest
from sqlalchemy import delete

from dianji.chat import messages
from dianji.chat.tables import messages as message_rows
from dianji.companions import companions
from dianji.companions.schemas import CompanionChange, NewCompanion
from dianji.companions.tables import companions as companion_rows
from dianji.core.erasable import scrub_afterwards
from dianji.core.settings import Settings
from dianji.index import store
from tests.core.test_migrations import write_first_version
from tests.support.phone import eventually

PARTS = ("text", "digest", "vector")


@pytest.fixture
def database_url():
    return None


def marker(part, number):
    return f"<{part}:{number:06}>".ljust(16, "!")


def on_disk(server, part):
    found = re.findall(rf"<{part}:(\d{{6}})>".encode(), server.stored_bytes())
    return set(map(int, found))


def plant(db, companion, numbers, chance):
    """Messages of very different sizes, marked all through. Answers the numbers by seq."""
    new = []
    for number in numbers:
        times = chance.choices([1, 3, 20, 400], [40, 40, 19, 1])[0]
        text, terms = (marker(part, number) * times for part in ("text", "digest"))
        digest = messages.prepare(companion, "", "user", db.now, "").digest + terms.encode()
        new.append(messages.NewMessage(f"m{number}", "user", db.now, text, digest))
    by_seq = dict(zip(messages.insert_all(db, companion, new, {}), numbers, strict=True))
    vectors = {
        entry: np.frombuffer(marker("vector", by_seq[seq]).encode() * 24, np.int8)[None]
        for entry, seq in store.without_vectors(db, companion.id, "message", len(new)).items()
    }
    store.add_vectors(db, companion.id, "message", vectors)
    return by_seq


def erase(db, companion, seqs):
    for seq in seqs:
        db.execute(delete(message_rows).where(message_rows.c.seq == seq))
    store.remove(db, companion.id, "message", seqs)


@pytest.fixture
def companion(server, phone):
    with server.database.read() as db:
        return companions.by_slug(db, 1, "default")


def test_thousands_erased_between_appends_leave_no_byte(server, companion):
    chance, kept, erased = random.Random(0), {}, set()
    for start in range(0, 12_000, 300):
        with server.database.write(1) as db:
            kept |= plant(db, companion, range(start, start + 300), chance)
        with server.database.write(1) as db:
            seqs = chance.sample(sorted(kept), 150)
            erase(db, companion, seqs)
        erased.update(map(kept.pop, seqs))

    eventually(lambda: not any(erased & on_disk(server, part) for part in PARTS))

    for part in PARTS:
        assert on_disk(server, part) == set(kept.values())


def test_a_persona_goes_when_it_is_edited_and_everything_with_its_companion(server, companion):
    chance = random.Random(0)

    def persona(number):
        return marker("persona", number) * chance.choice([1, 10, 60, 600])

    with server.database.write(1) as db:
        made = [
            companions.create(db, 1, NewCompanion(slug=f"c{n}", name="C", persona=persona(n)))
            for n in range(30)
        ]
        plant(db, made[0], range(2000), chance)
    current = {each.id: number for number, each in enumerate(made)}
    with server.database.write(1) as db:
        for number, each in enumerate(chance.choices(made, k=500), len(made)):
            companions.change(db, each, CompanionChange(persona=persona(number)))
            current[each.id] = number
    eventually(lambda: on_disk(server, "persona") == set(current.values()))

    with server.database.write(1) as db:
        db.execute(delete(companion_rows).where(companion_rows.c.id != companion.id))
        scrub_afterwards(db)

    eventually(lambda: not any(on_disk(server, part) for part in (*PARTS, "persona")))


def test_personas_from_the_first_version_can_be_erased(start_server, base_settings, clock):
    settings = Settings(**base_settings)
    write_first_version(settings, clock, [marker("persona", 0)])
    # As SQLite leaves a copy of a row that has moved: in the gap in the middle of a page.
    with closing(sqlite3.connect(settings.data / "dianji.db")) as old:
        [(page,)] = old.execute("SELECT rootpage FROM sqlite_master WHERE name = 'companions'")
        [(size,)] = old.execute("PRAGMA page_size")
    with (settings.data / "dianji.db").open("r+b") as file:
        file.seek((page - 1) * size + 100)
        file.write(marker("persona", 1).encode())
    server = start_server()

    with server.database.write(1) as db:
        for each in companions.of_account(db, 1):
            companions.change(db, each, CompanionChange(persona=""))

    eventually(lambda: not on_disk(server, "persona"), 5)


@pytest.mark.parametrize("restarts", [False, True])
def test_an_outside_reader_delays_the_scrub_and_no_write(server, companion, restarts):
    with server.database.write(1) as db:
        seqs = list(plant(db, companion, range(500), random.Random(0)))
    with closing(sqlite3.connect(server.settings.data / "dianji.db")) as outside:
        outside.execute("BEGIN")
        outside.execute("SELECT count(*) FROM messages").fetchall()
        with server.database.write(1) as db:
            erase(db, companion, seqs)
        waits = []
        for _ in range(40):
            asked = time.monotonic()
            with server.database.write(1) as db:
                waits.append(time.monotonic() - asked)
                messages.append(db, companion, "user", "still here")
            time.sleep(0.02)
        assert max(waits) < 0.5
        assert on_disk(server, "text")
        if restarts:
            server.restart()
        outside.rollback()

        eventually(lambda: not any(on_disk(server, part) for part in PARTS))


def test_a_reader_at_the_very_end_of_the_log_is_not_waited_for(server, companion):
    with closing(sqlite3.connect(server.settings.data / "dianji.db")) as outside:
        eventually(lambda: not (server.settings.data / "dianji.db-wal").stat().st_size)
        with server.database.write(1) as db:
            messages.append(db, companion, "user", "hello")
        outside.execute("BEGIN")
        outside.execute("SELECT count(*) FROM messages").fetchall()

        asked = time.monotonic()
        assert not server.database.empty_log()
        assert time.monotonic() - asked < 1
