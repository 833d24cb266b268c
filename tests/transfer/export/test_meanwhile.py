"""Life goes on during an export."""

import random
import threading
from contextlib import contextmanager
from itertools import count

from dianji.accounts import accounts
from dianji.transfer.export import paging
from dianji.transfer.export.out.writing import Export
from tests.support.phone import Phone, eventually, lines
from tests.transfer.export.exports import THINGS, bring, records, unzipped


def export_of(server):
    with server.database.read() as db:
        return Export(server.database, accounts.named(db, "owner"))


def test_chatting_and_erasing_between_its_reads_gives_an_export_that_imports(
    server, phone, elsewhere, monkeypatch
):
    chance, numbers, alive = random.Random(7), count(), []

    def say():
        id = f"said-{next(numbers)}"
        phone.send(
            f"remind me in 5 hours to do {id}", "none", id=id, quote=chance.choice(alive or [None])
        )
        fact = phone.fact("likes", id, sources=[id])["fact"]["id"]
        other = phone.add("/highlights", message=id)["id"]
        phone.add("/relations", **{"from": fact}, to=other, type="from")
        alive.append(id)

    def erase():
        if alive:
            phone.add("/erase", messages=[alive.pop(chance.randrange(len(alive)))])

    read, exporter = server.database.read, threading.current_thread()

    @contextmanager
    def disturbed():
        if threading.current_thread() is exporter and chance.random() < 0.3:
            chance.choice([say, erase])()
        with read() as db:
            yield db

    for _ in range(6):
        say()
    monkeypatch.setattr(paging, "PAGE", 4)
    monkeypatch.setattr(paging, "SHARE_SIZE", 100)
    for round in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(server.database, "read", disturbed)
            throughout, content = set(alive), b"".join(export_of(server))
        there = elsewhere.phone(f"round{round}")

        bring(there, content)

        arrived = {each["id"] for each in there.messages()}
        assert throughout & {*alive} <= {*there.values()} <= arrived
        assert all(
            each["sources"] for each in records(unzipped(content), THINGS) if each["kind"] == "fact"
        )


def test_a_stalled_download_keeps_no_erased_text_on_disk_and_drops_an_erased_companion(
    server, phone, elsewhere
):
    long = phone.new_companion("long")
    long.archive(lines(random.Random(n).randbytes(300).hex() for n in range(1200)))
    stream = iter(export_of(server))
    first = next(stream)

    phone.send("MARKER", "none", id="secret")
    phone.add("/erase", messages=["secret"])
    if server.database.is_sqlite:
        eventually(lambda: b"MARKER" not in server.stored_bytes())
    long.delete("", erase=True)

    there = elsewhere.phone()
    bring(there, first + b"".join(stream))
    assert there.http.get(Phone(there.http, "long").path).status_code == 404
