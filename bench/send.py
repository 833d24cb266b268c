"""Times a real server: from a send to the provider's request, its start, and its memory.

    python -m bench.send FILLER [--sizes 1000 100000] [--keep FOLDER]

FILLER is a text file, gzipped or not, with one message a line. Its last lines are what is sent.
"""

import argparse
import gzip
import socket
import statistics
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

import httpx2
import psutil

from dianji.inference.catalog import ENCODER
from dianji.inference.encoder import Encoder
from dianji.inference.store import ModelStore, Source, default_cache
from tests.support.phone import Phone, eventually, lines
from tests.support.process import Installation
from tests.support.scripted_model import ScriptedModel

STARTS = 5
SITTING = 40  # messages


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filler", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1000, 100_000])
    parser.add_argument("--sends", type=int, default=60)
    parser.add_argument("--keep", type=Path, help="reuse chats here: encoding them takes minutes")
    arguments = parser.parse_args()

    opener = gzip.open if arguments.filler.suffix == ".gz" else open
    with opener(arguments.filler, "rt", encoding="utf-8") as file:
        filler = [line.strip() for line in file if line.strip()]
    filler, said = filler[: -arguments.sends], filler[-arguments.sends :]
    with closing(ModelStore(default_cache())) as store:
        store.start([ENCODER], Source())
        encoder = Encoder(store.wait([ENCODER], None))

    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
        model.default = lambda request: filler[len(model.requests) % len(filler)]
        chats = [Chat(arguments.keep or Path(scratch), size, model) for size in arguments.sizes]
        for chat in chats:
            chat.fill(filler)
        report(chats, *time_sends(chats, said, encoder))


class Chat:
    def __init__(self, folder, size, model):
        (folder / str(size)).mkdir(parents=True, exist_ok=True)
        self.size = size
        self.model = model
        self.installation = Installation(
            folder / str(size) / "data",
            model_url=model.url,
            model_name="scripted",
            **dict.fromkeys(["calls_per_minute", "calls_per_day", "server_calls_per_day"], 10**6),
        )
        self.installation.environment.pop("PYTHONDONTWRITEBYTECODE", None)  # a warm start has it
        self.token = self.installation.token()

    @contextmanager
    def running(self):
        with self.installation.serve() as server, Phone.at(server.url, self.token).http as http:
            self.phone, self.process = Phone(http), psutil.Process(server.process.pid)
            yield

    def megabytes(self):
        return self.process.memory_info().rss / 1e6

    def wait_for_vectors(self):
        while (state := self.phone.get("/index"))["embedded"] < state["messages"]:
            time.sleep(0.2)

    def fill(self, filler):
        rows = lines(islice(cycle(filler), self.size))
        now = datetime.now(UTC)
        for age, row in enumerate(reversed(rows), 1):
            row["at"] = (now - timedelta(seconds=30 * age, hours=6 * (age // SITTING))).isoformat()
        with self.running():
            started = time.perf_counter()
            if not self.phone.archive(rows)["added"]:
                return self.wait_for_vectors()
            imported = time.perf_counter()
            self.wait_for_vectors()
            encoded = time.perf_counter()
            self.send(filler[0])
            print(
                f"{self.size:,} messages:"
                f" {self.size / (imported - started):,.0f} imported a second,"
                f" {self.size / (encoded - started):,.0f} encoded a second,"
                f" then {self.megabytes():.0f} MB resident"
            )
        return None

    def send(self, text):
        """Milliseconds until the provider has read the request."""
        count = len(self.model.requests)
        started = time.perf_counter()
        self.phone.send(text)
        arrived = self.model.wait_for_requests(count + 1, timeout=120)[count].arrived
        self.phone.wait_for_reply()
        self.wait_for_vectors()
        return (arrived - started) * 1000

    def start(self):
        """Seconds from starting the process until the first page has arrived."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with Phone.at(f"http://127.0.0.1:{port}").http as http:
            started = time.perf_counter()
            server = self.installation.serve(port=port)
            eventually(lambda: _has_page(http), 60)
            seconds = time.perf_counter() - started
        with server:
            return seconds


def _has_page(http):
    try:
        return http.get("/").is_success
    except httpx2.ConnectError:
        return False


def time_sends(chats, said, encoder):
    """The chats and the bare encoder take turns, so that a noisy machine slows them alike."""
    sends, encodings, memory = {chat: [] for chat in chats}, [], {}
    with ExitStack() as stack:
        for chat in chats:
            stack.enter_context(chat.running())
            chat.send("the first send after a start loads the index and the model's client")
        for text in said:
            for chat in chats:
                sends[chat].append(chat.send(text))
            started = time.perf_counter()
            encoder.encode([text])
            encodings.append((time.perf_counter() - started) * 1000)
        memory = {chat: chat.megabytes() for chat in chats}
    return sends, statistics.median(encodings), memory


def report(chats, sends, encoding, memory):
    print(f"\nOne query's encoding: {encoding:.1f} ms\n")
    print("| messages | send p50 | send p95 | in encodings | first page | resident |")
    print("| ---: | ---: | ---: | ---: | ---: | ---: |")
    for chat in chats:
        p50, p95 = statistics.median(sends[chat]), statistics.quantiles(sends[chat], n=20)[-1]
        start = statistics.median(chat.start() for _ in range(STARTS))
        print(
            f"| {chat.size:,} | {p50:.1f} ms | {p95:.1f} ms | {p50 / encoding:.1f} "
            f"| {start:.2f} s | {memory[chat]:.0f} MB |"
        )


if __name__ == "__main__":
    main()
