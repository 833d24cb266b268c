"""SillyTavern's server, with one long chat that opens by itself and a model that it connects to."""

import json
import os
import socket
import subprocess
from contextlib import contextmanager

import httpx2
import psutil

from dianji.core.clock import from_microseconds
from tests.support.phone import Phone, eventually, json_lines

NAME = "Ann"
CHAT_FILE = "long"
SWITCHED_OFF = [
    "BROWSERLAUNCH_ENABLED",
    "ENABLEDOWNLOADABLETOKENIZERS",
    "ENABLESERVERPLUGINSAUTOUPDATE",
    "EXTENSIONS_AUTOUPDATE",
    "EXTENSIONS_MODELS_AUTODOWNLOAD",
]


def require_loopback_only():
    up = [name for name, state in psutil.net_if_stats().items() if state.isup]
    if up != ["lo"]:
        raise SystemExit(
            f"SillyTavern is run only where lo alone is up (up here: {', '.join(up) or 'none'}). "
            "Run this under `unshare -n`, after `ip link set lo up`."
        )


@contextmanager
def serving(package, folder, messages, model):
    """Yields the address."""
    require_loopback_only()
    folder.mkdir()
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    places = [f"--dataRoot={folder / 'data'}", f"--configPath={folder / 'config.yaml'}"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            ["node", "server.js", f"--port={port}", *places],
            cwd=package,
            env=os.environ | {f"SILLYTAVERN_{name}": "false" for name in SWITCHED_OFF},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        eventually(lambda: b"Go to:" in log.read_bytes() or process.poll() is not None, 300)
        assert process.poll() is None, log.read_text("utf-8")
        with Phone.at(url).http as http:
            _add_character(http)
        user = folder / "data" / "default-user"
        _write_chat(user / "chats" / NAME / f"{CHAT_FILE}.jsonl", messages)
        _connect(user / "settings.json", model)
        yield url
    finally:
        process.kill()
        process.wait()


def _add_character(http: httpx2.Client):
    """A plain one: the one that it ships with has a lorebook and sprites, which take time."""
    http.headers["X-CSRF-Token"] = http.get("/csrf-token").json()["token"]
    card = {"ch_name": NAME, "description": "A warm friend who texts in short messages."}
    avatar = http.post("/api/characters/create", json=card).raise_for_status().text
    chosen = {"avatar": avatar, "chat": CHAT_FILE}
    http.post("/api/characters/merge-attributes", json=chosen).raise_for_status()


def _write_chat(path, messages):
    header = {"user_name": "User", "character_name": NAME, "chat_metadata": {}}
    rows = [
        {
            "name": "User" if each.by_user else NAME,
            "is_user": each.by_user,
            "is_system": False,
            "send_date": from_microseconds(each.at).isoformat(),
            "mes": each.text,
            "extra": {},
        }
        for each in messages
    ]
    path.write_text(json_lines([header, *rows]).rstrip(), "utf-8")


def _connect(path, model):
    settings = json.loads(path.read_text("utf-8"))
    settings |= {"firstRun": False, "main_api": "openai", "active_character": f"{NAME}.png"}
    settings["power_user"] |= {"auto_connect": True, "auto_load_chat": True}
    settings["oai_settings"] |= {
        "chat_completion_source": "custom",
        "custom_url": model.url,
        "custom_model": "scripted",
    }
    path.write_text(json.dumps(settings), "utf-8")
