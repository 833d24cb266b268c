"""Times an export and its import on real servers, and watches their memory.

python -m bench.export [--sizes 100000 1000000]
"""

import argparse
import tempfile
import threading
import time
from contextlib import contextmanager
from datetime import timedelta
from itertools import cycle, islice
from pathlib import Path

import psutil

from tests.support.phone import LONG_AGO, Phone, lines
from tests.support.process import Installation
from tests.transfer.export.exports import MESSAGES, THINGS, export, unzipped, with_records

MESSAGES_FOR_A_FACT = 200
STEP = timedelta(minutes=1)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sizes", type=int, nargs="+", default=[100_000])
    sizes = parser.parse_args().sizes
    print("| Messages | Zip | Export | Memory that it adds | Import |")
    print("| --- " * 5 + "|")
    for size in sizes:
        with tempfile.TemporaryDirectory() as scratch:
            print(f"| {size:,} | {' | '.join(measure(Path(scratch), size))} |")


def measure(folder, size):
    file = folder / "export.zip"
    with running(folder / "other") as (phone, _):
        invent(file, unzipped(export(phone)), size)
    with running(folder / "data") as (phone, process), file.open("rb") as zip:
        stop = stopwatch(process)
        phone.http.post("/api/imports", files={"file": zip}, timeout=None).raise_for_status()
        back = stop()
        assert phone.get("/index")["messages"] == size
    # Started again, so that what the import left in memory hides nothing.
    with running(folder / "data") as (phone, process), most_memory(process) as added:
        stop = stopwatch(process)
        with phone.http.stream("GET", "/api/export") as answer, file.open("wb") as zip:
            zip.writelines(answer.iter_bytes())
        out = stop()
    zipped, grown = (f"{each / 1e6:.0f} MB" for each in (file.stat().st_size, max(added)))
    return zipped, out, grown, back


def stopwatch(process):
    """The CPU time is the server's, with its children."""

    def now():
        return time.perf_counter(), sum(process.cpu_times()[:4])

    began, used = now()
    return lambda: f"{now()[0] - began:.1f} s ({now()[1] - used:.1f} s of CPU)"


def invent(file, empty, size):
    """The lines of the invented chats again and again, every second one a reply."""
    chats = sorted((Path(__file__).parent / "chats").glob("*.txt"))
    said = [line for chat in chats for line in chat.read_text("utf-8").split("\n") if line]
    texts = (f"{text} {number}" for number, text in enumerate(islice(cycle(said), size)))
    messages = lines(texts, start=LONG_AGO - size * STEP, step=STEP)
    for number, message in enumerate(messages):
        message |= {"reply": f"m{number - number % 2}"} | ({"version": 1} if number % 2 else {})
    facts = [
        {"id": f"f{n}", "kind": "fact", "status": "active", "sources": [message["id"]]}
        | {"said_at": message["at"], "created_at": message["at"]}
        | {
            "wordings": [
                {"author": "user", "subject": "user", "attribute": "likes", "text": f"{n}"}
            ]
        }
        for n, message in enumerate(messages[::MESSAGES_FOR_A_FACT])
    ]
    file.write_bytes(with_records(empty, {MESSAGES: messages, THINGS: facts}))


@contextmanager
def running(data):
    installation = Installation(data, encoder="none", reranker="none")
    token = installation.token()
    with installation.serve() as server, Phone.at(server.url, token).http as http:
        yield Phone(http), psutil.Process(server.process.pid)


@contextmanager
def most_memory(process):
    start, added, done = process.memory_info().rss, [0], threading.Event()

    def watch():
        while not done.wait(0.02):
            added.append(process.memory_info().rss - start)

    threading.Thread(target=watch).start()
    try:
        yield added
    finally:
        done.set()


if __name__ == "__main__":
    main()
