"""Scrolling and streaming in an open chat, with the page's tasks read from Chromium's trace."""

import json
import time
from contextlib import contextmanager
from pathlib import Path

from bench.stage import LAST_BUBBLE, wait_until

SCROLLING = Path(__file__).with_name("scrolling.js")
STEP_PIXELS = 500
CHUNK_CHARACTERS = 3
CHUNK_SECONDS = 0.01
STORY_CHARACTERS = 4000
ENDING = "Good night."


@contextmanager
def watching_tasks(page):
    """Yields a list, which ends up with the milliseconds of each task of the main thread."""
    browser, tasks = page.context.browser, []
    # The Long Tasks API would say nothing of those under 50 ms.
    categories = ["disabled-by-default-devtools.timeline", "blink.user_timing"]
    browser.start_tracing(page=page, categories=categories)
    page.evaluate("void performance.mark('watching')")
    yield tasks
    events = json.loads(browser.stop_tracing())["traceEvents"]
    mark = next(event for event in events if event["name"] == "watching")
    tasks += [
        event.get("dur", 0) / 1000
        for event in events
        if (event["name"], event["pid"], event.get("tid")) == ("RunTask", mark["pid"], mark["tid"])
        and event["ts"] > mark["ts"]
    ]


def scroll(page, goal):
    """The most nodes, messages and shift on the way up to this message, and the tasks."""
    with watching_tasks(page) as tasks:
        most = page.evaluate(SCROLLING.read_text("utf-8"), {"goal": goal, "step": STEP_PIXELS})
    return most, tasks


def texting(lines):
    return "\n\n".join([*lines[:8], ENDING])


def story(lines):
    shapes = ["## {}", "*{}*{}“{}”", "{} **{}** {}", "> {}", "- {}\n- {}\n- {}", "{}{}{}{}"]
    lines, paragraphs = iter(lines), []
    while sum(map(len, paragraphs)) < STORY_CHARACTERS:
        shape = shapes[len(paragraphs) % len(shapes)]
        paragraphs.append(shape.format(*(next(lines) for _ in range(shape.count("{}")))))
    return "\n\n".join([*paragraphs, ENDING])


def stream(page, chat, reply):
    """The tasks from asking for this reply until all of it has been stored and shown."""
    chunks = [reply[at : at + CHUNK_CHARACTERS] for at in range(0, len(reply), CHUNK_CHARACTERS)]
    parts = [part for chunk in chunks for part in (_event({"content": chunk}), CHUNK_SECONDS)]
    chat.model.will_send(*parts, _event({}, "stop"), b"data: [DONE]\n\n")
    with watching_tasks(page) as tasks:
        chat.phone.send("Go on")
        time.sleep(len(chunks) * CHUNK_SECONDS)  # polling would take a core from the browser
        ended = chat.phone.wait_for_reply(120)
        assert ended["state"] == "done", ended
        wait_until(page, f"{LAST_BUBBLE}.textContent.trim().endsWith('{ENDING}')")
    return tasks


def _event(delta, finish=None):
    chunk = {"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]}
    return f"data: {json.dumps(chunk)}\n\n".encode()
