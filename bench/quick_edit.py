"""The same edit by quick edit and by a new thread of each agent, with a model that takes no time.

python -m bench.quick_edit [--agents FOLDER] [--rounds 7]
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import pytest

from tests.support import real_agents
from tests.support.namespace import offline
from tests.support.phone import Phone
from tests.support.process import Installation
from tests.support.scripted_model import ScriptedModel
from tests.support.threads import Thread

QUICK, QUICK_EDITS_A_ROUND = "quick edit", 10
INSTRUCTION, WRONG, RIGHT = "Fix the typo", "buy mlik", "buy milk"
PARAGRAPHS = "".join(
    f"Day {n}: a walk by the river, then tea. 河边散步，喝茶。\n\n" for n in range(60)
)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--agents", metavar="FOLDER", help="where .ci/agents installed")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    commands = real_agents.commands_in(arguments.agents)
    if not commands["hermes"].exists():
        raise SystemExit("Hermes is absent: install it with .ci/agents")
    # uv installs no bytecode, and in the sandbox Hermes could never write its own.
    hermes = commands["hermes"].parents[1]
    subprocess.run([hermes / "bin" / "python", "-m", "compileall", "-qq", hermes / "lib"])
    try:
        with offline():
            times = measure(commands, arguments.rounds)
    except pytest.skip.Exception as absent:
        raise SystemExit(absent.msg) from None
    quick = statistics.median(times[QUICK][1:])
    print("by            first ms  median ms  range ms       times quick edit's")
    for name, (first, *later) in times.items():
        median, spread = statistics.median(later), f"{min(later):,.0f} to {max(later):,.0f}"
        print(f"{name:12}  {first:8,.0f}  {median:9,.1f}  {spread:13}  {median / quick:18.1f}")


def measure(commands, rounds):
    """The ways take turns, so that a busy moment falls on them all. The first round warms up."""
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
        installation = Installation(
            Path(scratch) / "data",
            model_url=model.url,
            model_name="scripted",
            encoder="none",
            reranker="none",
            agent_path=",".join(str(each.parent) for each in commands.values()),
            **dict.fromkeys(["calls_per_minute", "calls_per_day", "server_calls_per_day"], 10**6),
        )
        token = installation.token()
        with installation.serve() as server, Phone.at(server.url, token).http as http:
            agents = [a for a in http.get("/api/agents").json()["items"] if not a["problem"]]
            print("In bubblewrap:", ", ".join(a["name"] for a in agents if a["is_sandboxed"]))
            for _ in range(1 + rounds):
                for way in [QUICK] * QUICK_EDITS_A_ROUND + [each["name"] for each in agents]:
                    times[way].append(time_edit(http, model, way))
    return times


def time_edit(http, model, way):
    """Milliseconds from the first request until the page is seen to have changed."""
    written = {"title": "Diary", "markdown": PARAGRAPHS + WRONG}
    page = http.post("/api/pages", json=written).raise_for_status().json()
    path = f"/api/pages/{page['id']}"
    if way == QUICK:
        model.will_say(f"<<<<<<< SEARCH\n{WRONG}\n=======\n{RIGHT}\n>>>>>>> REPLACE")
        started = time.perf_counter()
        http.post(f"{path}/quick-edit", json={"instruction": INSTRUCTION}).raise_for_status()
        ended = time.perf_counter()
    else:
        edit = {"revision": page["revision"], "edits": [{"search": WRONG, "replace": RIGHT}]}
        model.will_say(real_agents.call(way, "page_read", page=page["id"]))
        model.will_say(real_agents.call(way, "page_edit", page=page["id"], **edit))
        model.will_say("Done")
        count, started = len(model.requests), time.perf_counter()
        thread = Thread(http, page["id"], way, writes="allow")
        run = thread.ask(INSTRUCTION)
        # The third call brings the edit's result. Polling the run would take time from the agent.
        ended = model.wait_for_requests(count + 3, timeout=120)[count + 2].arrived
        assert run.ending() == ("done", None)
        http.delete(thread.path).raise_for_status()
    assert http.get(path).json()["markdown"] == PARAGRAPHS + RIGHT
    return (ended - started) * 1000


if __name__ == "__main__":
    main()
