"""A client of the routes for threads and runs, and what the fake agent has noted."""

import json
import sys
from pathlib import Path

import httpx2
import psutil

from tests.support.phone import eventually

MANNERS = ("fake", "flat", "grouped", "older", "toolless", "mute")


class FakeAgents:
    def __init__(self, folder):
        folder.mkdir()
        self.folder = folder
        start = [sys.executable, "-I", "-S", str(Path(__file__).with_name("fake_agent.py"))]
        self.setting = {m: {"command": [*start, str(folder), m], "sandbox": False} for m in MANNERS}

    def noted(self, key):
        diary = self.folder / "diary"
        lines = diary.read_text().split("\n")[:-1] if diary.exists() else []
        return [entry[key] for entry in map(json.loads, lines) if key in entry]

    def let_past(self, name):
        (self.folder / name).touch()

    @property
    def alive(self):
        return [pid for pid in self.noted("pid") if _is_alive(pid)]

    def token_statuses(self, number):
        """What the token of that process gets from our tools, and from our relay."""
        return tuple(answer.status_code for answer in self.token_answers(number))

    def token_answers(self, number):
        url, token = self.noted("url")[number], self.noted("token")[number]
        headers = {"Authorization": token, "Accept": "application/json, text/event-stream"}
        with httpx2.Client(headers=headers, trust_env=False, verify=False) as http:
            listed = http.post(url, json={"jsonrpc": "2.0", "id": 1, "method": "tools/list"})
            return listed, http.get(url.replace("/mcp/", "/v1/models"))


def _is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Run:
    def __init__(self, http, id):
        self.http, self.id, self.path = http, id, f"/api/runs/{id}"

    def read(self, **query):
        return self.http.get(self.path, params=query).raise_for_status().json()

    def events(self, kind):
        found = (each["what"] | {"number": each["number"]} for each in self.read()["events"])
        return [each for each in found if each["kind"] == kind]

    def until(self, kind, count=1):
        """The `count`th event of this kind."""
        return eventually(lambda: self.events(kind)[count - 1 :], 30)[0]

    def ending(self):
        """Waits for its state and the code of its reason."""
        ended = self.until("ended")
        return ended["state"], ended["reason"] and ended["reason"]["code"]

    @property
    def text(self):
        return "".join(each["text"] for each in self.events("text"))

    @property
    def notices(self):
        return [each["code"] for each in self.events("notice")]

    def abort(self):
        return self.http.post(f"{self.path}/abort").raise_for_status().json()

    def answer(self, request, kind):
        option = next(each["id"] for each in request["options"] if each["kind"] == kind)
        path = f"{self.path}/permissions/{request['number']}"
        return self.http.post(path, json={"option": option}).status_code


class Thread:
    def __init__(self, http, page, agent="fake", **fields):
        made = http.post("/api/threads", json={"page": page, "agent": agent, **fields})
        self.http, self.id = http, made.raise_for_status().json()["id"]
        self.path = f"/api/threads/{self.id}"

    def ask(self, text, **fields):
        made = self.http.post(f"{self.path}/runs", json={"text": text, **fields})
        return Run(self.http, made.raise_for_status().json()["id"])

    def play(self, *script, saying=""):
        return self.ask(f"{saying}\n{json.dumps(script)}")

    def read(self):
        return self.http.get(self.path).raise_for_status().json()

    def change(self, **fields):
        return self.http.patch(self.path, json=fields).raise_for_status().json()

    @property
    def is_gone(self):
        return self.http.get(self.path).status_code == 404


def edit(page, search="milk", replace="tea"):
    """A step of the fake agent's script."""
    pair = {"search": search, "replace": replace}
    return ["call", "page_edit", {"page": page, "revision": 1, "edits": [pair]}]
