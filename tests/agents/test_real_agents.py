"""Each real agent, from a request over HTTP to the edited page, with the scripted model."""

import socket

import psutil
import pytest

from dianji.agents.launching.sandbox import Sandbox
from dianji.agents.relay.requests import Completion
from dianji.tools.catalog import TOOLS
from tests.support import real_agents
from tests.support.namespace import offline
from tests.support.phone import eventually
from tests.support.scripted_model import PAUSE
from tests.support.threads import Thread

KEY = "sk-the-servers-key"
OFFERED = {
    "dianji": set(TOOLS),
    "hermes": {f"mcp__dianji__{name}" for name in TOOLS},
    "reasonix": {"ask", "todo_write", "use_capability"},
}
# What Hermes adds for any MCP server. The relay takes these out.
HARMLESS = {
    f"mcp__dianji__{name}"
    for name in ("list_resources", "read_resource", "list_prompts", "get_prompt")
}


@pytest.fixture
def database_url():
    return None


@pytest.fixture(autouse=True)
def _no_network():
    with offline():
        assert [name for _, name in socket.if_nameindex() if name.startswith(("e", "w"))] == []
        yield


@pytest.fixture(params=OFFERED)
def agent(request):
    return request.param


@pytest.fixture
def server(start_server, agent, pytestconfig):
    command = real_agents.commands_in(pytestconfig.getoption("--agents")).get(agent)
    if command and not command.exists():
        pytest.skip(f"{agent.title()} is absent: install it with .ci/agents")
    if command and not Sandbox([]).works:
        pytest.skip("Bubblewrap is absent, or cannot work here")
    return start_server(agent_path=[command.parent] if command else [], model_key=KEY)


@pytest.fixture
def unfiltered(monkeypatch):
    """The tools that the agent itself offers, which the relay's filter would hide from a test."""
    names, prompt = set(), Completion.prompt

    def noting(completion, run):
        names.update(tool.function.name for tool in completion.tools or [])
        return prompt(completion, run)

    monkeypatch.setattr(Completion, "prompt", noting)
    return names


def test_it_reads_and_edits_a_page_and_has_no_other_tool(agent, server, phone, model, unfiltered):
    page = {"title": "Shopping", "markdown": "- 年糕\n- mlik\n"}
    page = phone.http.post("/api/pages", json=page).json()
    edits = [{"search": "mlik", "replace": "milk"}]
    [health] = [a for a in phone.http.get("/api/agents").json()["items"] if a["name"] == agent]
    assert (health["problem"], health["warning"]) == (None, None)
    assert health["is_sandboxed"] == (agent != "dianji")
    model.will_say(real_agents.call(agent, "page_read", page=page["id"]))
    model.will_say(
        real_agents.call(
            agent, "page_edit", page=page["id"], revision=page["revision"], edits=edits
        )
    )
    model.will_say("改好了")
    others = set(psutil.Process().children(recursive=True))
    thread = Thread(phone.http, page["id"], agent, companions=["default"])

    run = thread.ask("Fix the typo")
    asked = eventually(lambda: run.events("permission") or run.events("ended"), 90)[0]
    assert run.answer(asked, "allow_once") < 300

    assert run.ending() == ("done", None) and run.text.strip() == "改好了"
    assert phone.http.get(f"/api/pages/{page['id']}").json()["markdown"] == "- 年糕\n- milk\n"
    assert "mlik" in model.requests[1].results[0]
    assert [set(each.tools) for each in model.requests] == [OFFERED[agent]] * 3
    assert unfiltered - HARMLESS == OFFERED[agent]
    assert agent != "reasonix" or "page_edit {page: string" in model.requests[0].text
    assert phone.http.get("/api/usage").json()["items"][-1]["calls"] == 3

    model.will_say("Let me see", PAUSE)
    stopped = thread.ask("And now?")
    stopped.until("text")
    stopped.abort()

    assert stopped.ending()[0] == "stopped" and model.requests[3].disconnected.wait(10)

    model.will_fail(402, {"error": {"message": f"No money on {KEY}"}})
    failed = thread.ask("Once more")

    assert failed.ending() == ("failed", "no_credit") and KEY not in str(failed.read())
    assert len(model.requests) == 5

    server.restart()

    assert set(psutil.Process().children(recursive=True)) <= others
    assert list(server.settings.data.glob("agents/*")) == []
