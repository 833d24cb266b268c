"""Times each Memory call on a real server, with a small and a large memory side by side.

python -m bench.memory FILLER [--sizes 1000:100 1000000:10000] [--keep FOLDER]
"""

import argparse
import itertools
import random
import shutil
import statistics
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from bench.filler import Filler
from bench.send import Chat
from tests.support.phone import eventually
from tests.support.scripted_model import ScriptedModel

ROUNDS = 21
ATTRIBUTES = ["likes", "dislikes", "hobby", "goal", "note", "collects", "job", "home"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filler", type=Path, help="a text file with one message a line")
    parser.add_argument("--sizes", nargs=2, default=["1000:100", "1000000:10000"])
    parser.add_argument("--keep", type=Path, help="reuse chats here: filling them takes minutes")
    arguments = parser.parse_args()
    filler = Filler(arguments.filler)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model = stack.enter_context(ScriptedModel())
        memories = []
        for messages, facts in (map(int, size.split(":")) for size in arguments.sizes):
            kept = Chat(arguments.keep or scratch / "kept", messages, model)
            kept.fill(filler)
            fill_memory(kept, facts, filler)
            shutil.copytree(kept.installation.data, scratch / str(messages) / "data")
            chat = Chat(scratch, messages, model)  # a copy, as the calls erase
            stack.enter_context(chat.running())
            memories.append(Memory(chat, facts, filler))
        for _, memory in itertools.product(range(ROUNDS), memories):
            memory.call_everything()
        report(*memories)
        report_scrubbing(memories[-1])


def fill_memory(chat, facts, filler):
    """With a tenth as many experiences, highlights, relations and candidates."""
    chance, lines = random.Random(0), itertools.cycle(filler.queries)
    with chat.running():
        phone = chat.phone
        if phone.get("/facts", limit=1)["items"]:
            return
        for number in range(facts):
            source = f"m{number * chat.size // facts}"
            subject = chance.choice(["user", f"person {chance.randrange(facts // 20)}"])
            attribute = chance.choice(ATTRIBUTES if subject != "user" else ATTRIBUTES[:-2])
            value = f"{next(lines)[:12]} {number}"
            fact = phone.fact(attribute, value, subject, sources=[source])["fact"]
            if number % 10 == 0:
                event = phone.add("/experiences", text=f"{next(lines)} {number}", sources=[source])
                phone.add("/experiences", text=f"maybe {number}", candidate=True)
                phone.add("/highlights", message=source)
                phone.add("/relations", **{"from": fact["id"], "to": event["id"], "type": "led to"})
        time.sleep(10)  # for their vectors


class Memory:
    def __init__(self, chat, facts, filler):
        self.chat, self.facts, self.times = chat, facts, defaultdict(list)
        self._numbers, self._lines = itertools.count(1), itertools.cycle(filler.queries)
        chat.send("hello")  # loads the indexes
        self.reply = chat.phone.wait_for_reply()["id"]

    def timed(self, name, method, tail, **given):
        phone, where = self.chat.phone, "params" if method in ("GET", "DELETE") else "json"
        started = time.perf_counter()
        answer = phone.http.request(method, phone.path + tail, **{where: given}).raise_for_status()
        self.times[name].append((time.perf_counter() - started) * 1000)
        return answer.json() if answer.content else None

    def call_everything(self):
        number, timed, line = next(self._numbers), self.timed, next(self._lines)
        message = f"m{number * 4 * self.chat.size // 100 + 1}"
        fact = {"subject": "user", "attribute": "likes", "value": f"zorp{number}"}
        id = timed("add a fact", "POST", "/facts", **fact, sources=[message])["fact"]["id"]
        timed("update a fact", "POST", "/facts", **fact | {"attribute": "home"})
        timed("edit", "PATCH", f"/facts/{id}", importance=4)
        change = timed("changes", "GET", "/changes", limit=10)["items"][0]["id"]
        timed("undo", "POST", f"/changes/{change}/undo")
        timed("a fact's story", "GET", f"/facts/{id}")
        maybe = timed(
            "add an experience", "POST", "/experiences", text=f"z{number}", candidate=True
        )
        timed("accept", "POST", "/inbox", accept=[maybe["id"]])
        timed("relate", "POST", "/relations", **{"from": id, "to": maybe["id"], "type": "led to"})
        timed("highlight", "POST", "/highlights", message=message)
        timed("remember this", "POST", f"/messages/{message}/remember")
        timed("overview", "GET", "/memory")
        timed("core memory", "GET", "/core")
        timed("facts, a page", "GET", "/facts", limit=30, subject="user")
        timed("facts, all at once", "GET", "/facts")
        for name in ("timeline", "highlights", "relations", "inbox"):
            timed(name, "GET", f"/{name}", limit=10)
        timed("search", "GET", "/memory/search", q=line[:6], limit=10)
        timed("why", "GET", f"/replies/{self.reply}/why")
        timed("reflection's estimate", "GET", "/reflection", estimate=True)
        timed("forget, quick", "POST", "/forget", text=line, quick=True)
        if number <= 3:
            timed("forget, reading every message", "POST", "/forget", text=line)
        timed("trash", "DELETE", f"/messages/{message}")
        timed("the trash", "GET", "/trash")
        timed("restore", "POST", "/restore", messages=[message])
        timed("preview an erasure", "POST", "/erase", messages=[message], dry_run=True)
        timed("erase a message", "DELETE", f"/messages/{message}", erase=True)
        timed("erase an experience", "DELETE", f"/experiences/{maybe['id']}", erase=True)
        self.times["send to provider, after erasing"].append(self.chat.send(line))


def report(small, large):
    sizes = [f"{each.facts:,} facts, {each.chat.size:,} messages" for each in (small, large)]
    print(f"| call, median | {' | '.join(sizes)} | ratio |\n| --- | ---: | ---: | ---: |")
    for name in small.times:
        low, high = (statistics.median(each.times[name]) for each in (small, large))
        print(f"| {name} | {low:.1f} ms | {high:.1f} ms | {high / low:.1f} |")


def report_scrubbing(memory):
    chat, done = memory.chat, threading.Event()
    calm = [chat.send(f"How are you {number}?") for number in range(40)]

    def keep_erasing():
        for number in itertools.takewhile(lambda _: not done.wait(0.1), itertools.count()):
            chat.phone.delete(f"/messages/m{2 + 4 * number}", erase=True).raise_for_status()

    eraser = threading.Thread(target=keep_erasing)
    eraser.start()
    busy = [chat.send(f"And now {number}?") for number in range(40)]
    done.set()
    eraser.join()
    for name, times in (("calm", calm), ("with ten erasures a second", busy)):
        print(f"Send, {name}: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")

    chat.phone.send("qxzvjk", reply="none", id="secret")
    chat.phone.delete("/messages/secret", erase=True)
    started, log = time.perf_counter(), chat.installation.data / "dianji.db-wal"
    eventually(lambda: b"qxzvjk" not in log.read_bytes())
    print(f"The log was clear {(time.perf_counter() - started) * 1000:.0f} ms after an erasure")


if __name__ == "__main__":
    main()
