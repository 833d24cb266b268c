"""Dianji and SillyTavern side by side, each with 10,000 messages, in one Chromium at 390×844.

npm install --ignore-scripts --prefix FOLDER sillytavern
HF_HUB_OFFLINE=1 unshare -n sh -c 'ip link set lo up &&
    python -m bench.sillytavern FILLER --package FOLDER [--keep FOLDER]'

It runs only where loopback is the one interface, so Dianji's local models must be there already.
The two take turns, with the same messages and scripted model and no CPU throttling. The first
round of each measure is not counted. Dianji has its default encoder and all its vectors.
SillyTavern has its default settings, but connects and opens its chat by itself, and fetches
no updates.

To a usable chat: in a new profile, from the start of the navigation to the end of the first frame
with the last message on the screen, uncovered, and the composer ready. Dianji is signed in, and
the address is its chat's. SillyTavern's composer is ready when its splash screen has gone and
its send button shows, which it does once connected.

To the request: in a page that stays open, so that SillyTavern has its token counts cached, from a
click until the model has read the whole request.

- SillyTavern: the click is on Send, in both rows. It saves the chat, and builds the prompt.
- Dianji, "reply now": the click is on Reply now, half a second after that button appeared. The
  message has been stored by then, and recall may have begun.
- Dianji, "send": the click is on Send, and Reply now is clicked in the frame after it appears.
  So this row includes storing the message, as SillyTavern's does.
"""

import argparse
import json
import statistics
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from bench import stage, tavern
from bench.filler import Filler
from bench.stage import CHAT, CHAT_IS_USABLE, wait_until
from tests.support.scripted_model import ScriptedModel

SIZE = 10_000
ROUNDS = 9
HESITATION_MS = 500
SETTLE_MS = 1500  # SillyTavern saves a second after a change
TAVERN_IS_USABLE = f"""document.querySelector('#send_but:not(.displayNone)')
    && stopwatch.shows(document.querySelector('.mes[mesid="{SIZE - 1}"] .mes_text'))
    && stopwatch.shows(document.querySelector('#send_textarea:enabled'))
    && stopwatch.shows(document.querySelector('#send_but'))"""
SEND_AND_HURRY = """async hesitation => {
    const button = () => [...document.querySelectorAll('button:enabled')]
        .find(one => one.textContent === 'Reply now');
    const sent = stopwatch.press(document.querySelector('.composer .send'));
    await stopwatch.until(button);
    if (hesitation) await new Promise(resolve => setTimeout(resolve, hesitation));
    if (!button()) throw new Error('The reply began by itself: the machine is too busy');
    return [sent, stopwatch.press(button())];
}"""


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("filler", type=Path, help="a text file with one message a line")
    parser.add_argument("--package", type=Path, required=True, help="where npm installed it")
    parser.add_argument("--keep", type=Path, help="reuse Dianji's chat here")
    arguments = parser.parse_args()
    tavern.require_loopback_only()
    package = arguments.package / "node_modules" / "sillytavern"
    if not (package / "server.js").exists():
        parser.error(f"SillyTavern is not in {package}")
    version = json.loads((package / "package.json").read_text("utf-8"))["version"]
    filler = Filler(arguments.filler)

    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model = stack.enter_context(ScriptedModel())
        chat = stack.enter_context(
            stage.signed_in_chat(filler, SIZE, model, scratch, arguments.keep)
        )
        peer = stack.enter_context(
            tavern.serving(package, scratch / "tavern", filler.messages(SIZE), model)
        )
        browser = stack.enter_context(stage.chromium())
        print(f"Chromium {browser.version}, {SIZE:,} messages, medians of {ROUNDS} (least to most)")
        sides = {
            "Dianji": (chat.url + CHAT, chat.cookies, CHAT_IS_USABLE),
            "SillyTavern": (peer, [], TAVERN_IS_USABLE),
        }
        loads = time_loads(browser, sides)
        pages = [load(browser, *side)[0] for side in sides.values()]
        sends = time_sends(*pages, chat, filler.queries)

    print(f"\n| | Dianji | SillyTavern {version} | times faster |\n| --- |" + " ---: |" * 3)
    report("from the address to a usable chat", loads["Dianji"], loads["SillyTavern"])
    report('from "reply now" to the request', sends["reply now"], sends["SillyTavern"])
    report('from "send" to the request', sends["send"], sends["SillyTavern"])


def load(browser, url, cookies, usable):
    """A page in a new profile, and the milliseconds until it was usable."""
    watch = f"globalThis.usableAt = stopwatch.until(() => {usable})"
    page = stage.new_phone(browser, url, cookies, script=watch).new_page()
    page.goto(url, wait_until="commit")
    return page, page.evaluate("globalThis.usableAt")


def time_loads(browser, sides):
    times = defaultdict(list)
    for _ in range(ROUNDS + 1):
        for name, side in sides.items():
            page, milliseconds = load(browser, *side)
            times[name].append(milliseconds)
            page.context.close()
            time.sleep(0.5)  # for its process to end
    return times


def time_sends(ours, theirs, chat, texts):
    times, texts = defaultdict(list), iter(texts)
    for _ in range(ROUNDS + 1):
        for name, hesitation in {"send": 0, "reply now": HESITATION_MS}.items():
            text, count = next(texts), len(chat.model.requests)
            ours.locator(".composer textarea").fill(text)
            ours.wait_for_timeout(300)
            sent, hurried = ours.evaluate(SEND_AND_HURRY, hesitation)
            times[name].append(arrival(chat.model, count, text) - (hurried if hesitation else sent))
            chat.phone.wait_for_reply(120)
            chat.wait_for_vectors()

        count = len(chat.model.requests)
        theirs.locator("#send_textarea").fill(text)
        theirs.wait_for_timeout(300)
        sent = theirs.evaluate("stopwatch.press(document.querySelector('#send_but'))")
        times["SillyTavern"].append(arrival(chat.model, count, text) - sent)
        wait_until(theirs, "!document.body.dataset.generating")
        theirs.wait_for_timeout(SETTLE_MS)
    return times


def arrival(model, count, text):
    """When the next request was read, in milliseconds by the wall clock."""
    request = model.wait_for_requests(count + 1, timeout=120)[count]
    assert text in request.text, f"{request.path} is not the request for this message"
    return (request.arrived + time.time() - time.perf_counter()) * 1000


def report(name, ours, theirs):
    counted = [ours[1:], theirs[1:]]
    cells = [f"{statistics.median(t):,.0f} ms ({min(t):,.0f} to {max(t):,.0f})" for t in counted]
    ratio = statistics.median(counted[1]) / statistics.median(counted[0])
    print(f"| {name} | {' | '.join(cells)} | {ratio:.1f} |")


if __name__ == "__main__":
    main()
