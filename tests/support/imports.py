"""Invented chat files, and ways to bring them in."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.support.phone import Phone, eventually

SAMPLES = Path(__file__).parents[3] / "shared/samples"
UPLOADS = "/api/imports/uploads"
START = datetime(2023, 5, 14, 9, tzinfo=UTC)


def samples():
    """The expected results by file name. Empty where the samples are absent."""
    path = SAMPLES / "expected.json"
    return {each["file"]: each for each in json.loads(path.read_bytes())} if path.exists() else {}


def sample(name):
    if not SAMPLES.exists():
        pytest.skip("The import samples are absent")
    return SAMPLES / name


def whatsapp(said, start=START, step=timedelta(minutes=1)):
    """Each of `said` is like "Sam: hi"."""
    stamped = (f"{start + n * step:%d/%m/%Y, %H:%M} - {each}\n" for n, each in enumerate(said))
    return "".join(stamped).encode()


def long_chat(count, word="line"):
    return whatsapp(f"{('Sam', 'Lena')[n % 2]}: {word} {n} 第{n}句" for n in range(count))


def chatgpt(*conversations):
    """Each is a title, and then what is said in turn, from the user on."""
    listed = []
    for number, (title, *texts) in enumerate(conversations):
        start, mapping = 1.7e9 + 86400 * number, {}
        for turn, text in enumerate(texts):
            message = {
                "id": f"{title}-{turn}",
                "author": {"role": ("user", "assistant")[turn % 2]},
                "create_time": start + turn,
                "content": {"content_type": "text", "parts": [text]},
            }
            node = {"id": message["id"], "parent": next(reversed(mapping), None)}
            mapping[node["id"]] = node | {"message": message}
        about = {"id": title, "title": title, "create_time": start, "current_node": node["id"]}
        listed.append(about | {"mapping": mapping})
    return json.dumps(listed).encode()


def post(phone, content, path="/api/imports", **fields):
    return phone.http.post(path, files={"file": ("chat.txt", content)}, data=fields)


def bring(phone, content, **fields):
    response = post(phone, content, **fields)
    assert response.is_success, response.text
    return response.json()


def chat_of(phone, result):
    return Phone(phone.http, result["companion"])


def slugs(phone):
    return [each["slug"] for each in phone.http.get("/api/companions").json()["items"]]


def past(phone):
    return phone.http.get("/api/imports").json()["items"]


def at_rest(phone, upload):
    def ended():
        now = phone.http.get(f"{UPLOADS}/{upload['id']}").json()
        return now["state"] not in ("reading", "importing") and now

    return eventually(ended, 60)


def step(phone, upload, action, **answers):
    phone.http.post(f"{UPLOADS}/{upload['id']}/{action}", json=answers).raise_for_status()
    return at_rest(phone, upload)
