"""A client of the HTTP API that acts as one signed-in device."""

import json
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx2

LONG_AGO = datetime(2024, 3, 1, 12, tzinfo=UTC)


def eventually(check, seconds=15):
    """The first true result of `check`."""
    start = time.monotonic()
    while not (result := check()):
        waited = time.monotonic() - start
        assert waited < seconds, f"Still {result!r} after {seconds} s"
        time.sleep(min(0.01 + waited / 5, 0.1))  # asking takes time from what is waited for
    return result


def lines(texts, *, start=LONG_AGO, prefix="m", step=timedelta(minutes=1)):
    """Archive lines, spoken in turn from the user on."""
    return [
        {
            "id": f"{prefix}{number}",
            "role": "companion" if number % 2 else "user",
            "at": (start + number * step).isoformat(),
            "text": text,
        }
        for number, text in enumerate(texts)
    ]


def json_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


class Events:
    def __init__(self, source):
        self._events = iter(source)
        self.seen = []

    def until(self, kind, check=lambda data: True):
        """The data of the next event of this kind that passes the check."""
        deadline = time.monotonic() + 15
        for event in self._events:
            self.seen.append(event)
            if event.event == kind and check(event.json()):
                return event.json()
            assert time.monotonic() < deadline
        raise AssertionError(f"The stream ended before a {kind} event")

    def until_reply_ends(self):
        return self.until(
            "reply", lambda data: data["reply"]["state"] not in ("waiting", "writing")
        )

    def of_kind(self, kind):
        return [event.json() for event in self.seen if event.event == kind]

    def rest(self):
        return list(self._events)


class Phone:
    def __init__(self, http, slug="default"):
        self.http = http
        self.path = f"/api/companions/{slug}"

    @classmethod
    def at(cls, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        # It speaks plain HTTP, and loading the system's certificates is slow.
        return cls(
            httpx2.Client(base_url=url, headers=headers, timeout=60, verify=False, trust_env=False)
        )

    def get(self, tail, **query):
        return self.http.get(self.path + tail, params=query).raise_for_status().json()

    def post(self, tail, **body):
        return self.http.post(self.path + tail, json=body)

    def patch(self, tail, **body):
        return self.http.patch(self.path + tail, json=body)

    def delete(self, tail, **query):
        return self.http.delete(self.path + tail, params=query)

    def add(self, tail, **body):
        return self.post(tail, **body).raise_for_status().json()

    def fact(self, attribute, value, subject="user", **fields):
        """The decision, and the fact."""
        return self.add("/facts", subject=subject, attribute=attribute, value=value, **fields)

    def values(self, **query):
        """Of the facts that are true, in order."""
        return sorted(fact["value"] for fact in self.get("/facts", **query)["items"])

    def new_companion(self, slug, **fields):
        body = {"slug": slug, "name": slug.title(), **fields}
        self.http.post("/api/companions", json=body).raise_for_status()
        return Phone(self.http, slug)

    def use_model(self, url, **fields):
        body = {"preset": "relay", "url": url, "name": "scripted", **fields}
        return self.http.put("/api/model", json=body).raise_for_status().json()

    def send(self, text, reply="now", **fields):
        return self.post("/messages", text=text, reply=reply, **fields).raise_for_status().json()

    def wait_for_reply(self, seconds=15):
        def ended():
            latest = self.get("/reply")["items"][-1]
            return latest if latest["state"] not in ("waiting", "writing") else None

        return eventually(ended, seconds)

    def chat(self, text):
        """Send, and answer the reply once it has ended."""
        self.send(text)
        return self.wait_for_reply()

    def retry(self):
        self.post("/reply/retry").raise_for_status()
        return self.wait_for_reply()

    def archive(self, rows):
        content = json_lines(rows).encode()
        return self.http.post(f"{self.path}/archive", content=content).raise_for_status().json()

    def recall(self, text, **fields):
        return self.post("/recall", text=text, **fields).raise_for_status().json()["items"]

    def messages(self, **query):
        """Every match, oldest first."""
        found, query = [], {"limit": 200, **query}
        while True:
            page = self.get("/messages", **query)
            found += page["items"]
            if page["next"] is None:
                return found[::-1]
            query["cursor"] = page["next"]

    @property
    def texts(self):
        return [message["text"] for message in self.messages()]

    @contextmanager
    def events(self, last_id=None):
        headers = {} if last_id is None else {"Last-Event-ID": str(last_id)}
        with self.http.sse("/api/events", headers=headers) as source:
            events = Events(source)
            events.until("ready")
            yield events
