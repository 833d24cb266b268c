"""Times large imports on a real server, and a live chat before and during each.

python -m bench.imports [--scales 0.1 1] [--formats chatgpt whatsapp]

At scale 1, the ChatGPT export has 500 MB and the WhatsApp file 1,000,000 lines.
"""

import argparse
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import psutil

from bench import exports
from bench.send import Chat
from tests.support.phone import Phone
from tests.support.scripted_model import ScriptedModel

WRITERS = {
    "chatgpt": lambda path, scale: exports.chatgpt(path, int(500e6 * scale)),
    "whatsapp": lambda path, scale: exports.whatsapp(path, int(1e6 * scale)),
}
SENDS_BEFORE = 15
SECONDS_BETWEEN_SENDS = 1.0
COLUMNS = (
    "file | size | messages | time | a second | CPU a message | memory at rest | peak before the "
    "index | peak | afterwards | send before | send during | p95 during"
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scales", type=float, nargs="+", default=[0.1, 1])
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--encoder", action="store_true", help="chat with the local models on")
    arguments = parser.parse_args()
    print(f"| {COLUMNS} |\n| --- |{' ---: |' * COLUMNS.count('|')}")
    for format in arguments.formats:
        for scale in arguments.scales:
            with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
                path = Path(scratch) / format
                WRITERS[format](path, scale)
                chat = Chat(Path(scratch), 0, model)
                if not arguments.encoder:
                    off = {"DIANJI_ENCODER": "none", "DIANJI_RERANKER": "none"}
                    chat.installation.environment |= off
                with chat.running():
                    print(f"| {format} | {' | '.join(measure(chat, path))} |", flush=True)


def measure(chat, path):
    """The chat is with the companion that the file goes to."""
    sentences = exports.Sentences()

    def send():
        return chat.send(sentences.text(sentences.random.choice(["en", "zh"]), 1))

    before = []
    for _ in range(SENDS_BEFORE + 2):
        time.sleep(SECONDS_BETWEEN_SENDS)  # as during the import
        before.append(send())
    del before[:2]
    at_rest, cpu, during = chat.megabytes(), _cpu_seconds(chat.process), []
    with ThreadPoolExecutor(1) as thread:
        watch = Watch(chat.process)
        importing = thread.submit(_import, chat, path, watch)
        while not watch.ended.wait(SECONDS_BETWEEN_SENDS):
            during.append(send())
        added, seconds = importing.result()
    cpu = _cpu_seconds(chat.process) - cpu
    during = during or before
    return [
        f"{path.stat().st_size / 1e6:,.0f} MB",
        f"{added:,}",
        f"{seconds:.1f} s",
        f"{added / seconds:,.0f}",
        f"{cpu / added * 1e6:.0f} µs",
        *(f"{mb:.0f} MB" for mb in (at_rest, watch.before_index, watch.peak, chat.megabytes())),
        *(f"{statistics.median(times):.1f} ms" for times in (before, during)),
        f"{sorted(during)[int(0.95 * len(during))]:.1f} ms",
    ]


class Watch:
    """The resident memory of the server and its children together."""

    def __init__(self, process):
        self.process, self.ended = process, threading.Event()
        self.before_index = self.peak = 0

    def look(self, stage):
        total = 0
        for each in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                total += each.memory_info().rss / 1e6
        self.peak = max(self.peak, total)
        if stage != "indexing":
            self.before_index = max(self.before_index, total)


def _import(chat, path, watch):
    """As the app does it, from the first byte sent until a search by words has answered."""
    started = time.perf_counter()
    answers = {"companion": "default", "me": ["Sam"]}
    try:
        with Phone.at(str(chat.phone.http.base_url), chat.token).http as http, path.open("rb") as f:
            http.timeout = 600
            upload = http.post("/api/imports/uploads", files={"file": f}, data=answers).json()
            place = f"/api/imports/uploads/{upload['id']}"
            while upload["state"] != "done":
                assert not upload["problem"], upload["problem"]
                if upload["state"] == "ready":
                    http.post(f"{place}/run", json=answers).raise_for_status()
                time.sleep(0.2)
                upload = http.get(place).json()
                watch.look(upload["stage"])
            assert Phone(http).recall("garden 周末", limit=1)
        return upload["result"]["added"], time.perf_counter() - started
    finally:
        watch.ended.set()


def _cpu_seconds(process):
    return sum(process.cpu_times()[:4])


if __name__ == "__main__":
    main()
