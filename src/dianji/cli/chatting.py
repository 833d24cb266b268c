"""`dianji chat`. Replies go to standard output, and all else to standard error."""

import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn

from dianji.cli.client import Api, companion_path, connect
from dianji.cli.terminal import printable, tell
from dianji.cli.work import Work
from dianji.core.errors import Problem


def chat(slug: str, text: str | None) -> None:
    # One reply is too brief for a reflection, whose model call would be paid for and dropped.
    with connect(Work(("replying", "reflecting") if text is None else ("replying",))) as api:
        name = printable(api.get(companion_path(slug))["name"])
        if api.get("/api/model")["source"] == "built_in":
            _fetch_built_in(api)
        if text is None:
            _converse(api, slug, name)
            return
        bubbles: dict[str, str] = {}
        try:
            _exchange(api, slug, text, bubbles, lambda _: None)
        finally:
            for bubble in bubbles.values():
                print(bubble)


def _converse(api: Api, slug: str, name: str) -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  # gives `input` line editing, where the system has it
    at_terminal = sys.stdin.isatty()
    if at_terminal:
        tell(f"Chatting with {name}. Ctrl+C stops a reply, or leaves.")
    with suppress(EOFError, KeyboardInterrupt):
        while True:
            text = input("> " if at_terminal else "")
            try:
                if text.strip():
                    _exchange(api, slug, text, {}, lambda bubble: print(f"{name}: {bubble}"))
            except KeyboardInterrupt:
                tell("Stopped.")
            except Problem as problem:
                if not at_terminal:
                    raise
                tell(problem.detail)


def _exchange(
    api: Api, slug: str, text: str, bubbles: dict[str, str], show: Callable[[str], None]
) -> None:
    """Send a message, and collect the bubbles of its reply."""
    path = companion_path(slug)
    with api.http.sse("/api/events") as source:
        events = iter(source)
        next(events)  # "ready": from here on, no event is missed
        try:
            api.post(f"{path}/messages", text=text, reply="now")
        except Problem as problem:
            if problem.code.endswith("_limit"):
                api.post(f"{path}/messages", text=text, reply="none")
            raise
        ours = api.get(f"{path}/reply")["items"][-1]["id"]
        try:
            for event in events:
                data: Any = event.json() if event.data else {}
                if event.event == "withdrawn" and data["reply_id"] == ours:
                    bubbles.clear()
                elif event.event == "message" and data["message"]["reply_id"] == ours:
                    bubbles[data["message"]["id"]] = printable(data["message"]["text"])
                    show(bubbles[data["message"]["id"]])
                    api.post(f"{path}/read", order=data["message"]["order"])  # or it is pushed
                elif (
                    event.event == "reply" and data["reply"]["id"] == ours and _ended(data["reply"])
                ):
                    return
        except KeyboardInterrupt:
            api.post(f"{path}/reply/stop")
            raise
    raise Problem("unreachable", "The server stopped. The reply comes when it is started again.")


def _ended(reply: dict[str, Any]) -> bool:
    problem = reply["problem"] or {"code": "stopped", "detail": "The reply was stopped."}
    if reply["state"] not in ("waiting", "writing", "done"):
        raise Problem(problem["code"], printable(problem["detail"]))
    if reply["problem"]:
        tell(problem["detail"])
    return bool(reply["state"] == "done")


def _fetch_built_in(api: Api) -> None:
    model = api.get("/api/local-models")["chat"]
    if model["state"] == "ready":
        return
    megabytes = model["total_bytes"] / 1e6
    tell(f"No model is set, so the small built-in one is fetched: {megabytes:,.0f} MB.")
    columns = TextColumn("{task.description}"), BarColumn(), DownloadColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task("")
        model = api.post("/api/local-models/chat")["chat"]
        while model["state"] in ("downloading", "converting"):
            step = f"{model['name']}, {model['state']}"
            progress.update(
                task, description=step, completed=model["done_bytes"], total=model["total_bytes"]
            )
            time.sleep(0.3)
            model = api.get("/api/local-models")["chat"]
    if model["problem"]:
        hint = "The web app's Settings take a mirror or a folder, and HF_ENDPOINT names a mirror."
        raise Problem(model["problem"]["code"], f"{model['problem']['detail']} {hint}")
