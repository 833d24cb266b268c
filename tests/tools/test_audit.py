import asyncio

import httpx2
import pytest

from dianji.tools import audit
from tests.support.phone import eventually, lines
from tests.support.tools import Tools


def test_the_user_can_list_each_call_and_nobody_else_can(server, phone, notes, tools, bearer):
    page = notes.new("Plan", "one")
    client = Tools(bearer(tools.token("Editor", scopes=["block.write"])))
    client.call("block_insert", page=page, revision=1, markdown="长" * 5000)
    client.call("page_read", page=page)
    client.call("no such zxqtool")

    unknown, refused, done = tools.audit()

    assert (done["token"], done["title"], done["revision"]) == ("Editor", "Plan", 2)
    assert done["text"].endswith("长…") and len(done["text"]) == audit.TEXT_CHARACTERS + 1
    assert (refused["outcome"], refused["page"], unknown["tool"]) == ("missing_scope", page, "")
    first = phone.http.get("/api/tool-calls", params={"limit": 2, "actor": done["actor"]}).json()
    assert tools.audit(cursor=first["next"]) == [done]
    assert Tools(server.phone("ann").http).audit() == []
    notes.delete(page)
    assert (tools.audit()[2]["title"], tools.audit()[2]["text"]) == (None, None)


def test_old_rows_are_pruned_and_a_flood_pushes_out_only_its_own(
    server, tools, agent, clock, monkeypatch
):
    monkeypatch.setattr(audit, "MOST_OF_AN_ACTOR", 3)
    tools.call("page_search", query="zxqold")
    clock.advance(days=20)
    for _ in range(5):
        agent().call("page_list")
    assert [each["via"] for each in tools.audit()] == ["agent"] * 3 + ["http"]

    clock.advance(days=11)
    server.restart()

    eventually(lambda: len(tools.audit()) == 3)
    eventually(lambda: b"zxqold" not in server.stored_bytes())


class TestOnSqlite:
    @pytest.fixture
    def database_url(self):
        return None

    def test_the_text_leaves_the_disk_with_whatever_it_may_hold(self, server, phone, notes, tools):
        ann = phone.new_companion("ann")
        ann.archive(lines(["zxqcompanion"]))
        phone.archive(lines(["zxqmessage", "zxqedited"]))
        page, fact = notes.new("Plan", "zxqpage"), phone.fact("likes", "zxqfact")["fact"]["id"]
        erasures = {
            "zxqpage": lambda: notes.delete(page, erase=True),
            "zxqmessage": lambda: phone.delete("/messages/m0", erase=True),
            "zxqedited": lambda: phone.patch("/messages/m1", text="something else"),
            "zxqfact": lambda: phone.delete(f"/facts/{fact}", erase=True),
            "zxqcompanion": lambda: ann.delete("", erase=True),
        }

        for marker, erase in erasures.items():
            for number in range(12):  # enough to fill and split the table's pages
                tools.call("page_create", title="x", markdown=f"{number} {marker} " * 50, nope=1)
            assert marker in tools.audit()[0]["text"]
            erase()
            eventually(lambda marker=marker: marker.encode() not in server.stored_bytes())

        assert {each["text"] for each in tools.audit(limit=200)} == {None}
        assert len(tools.audit(limit=200)) == 60

    def test_a_call_that_ends_after_an_erasure_brings_nothing_back(self, server, notes, agent):
        page = notes.new("Plan", "zxqpage")
        edit = {"page": page, "revision": 1, "edits": [{"search": "zxqpage", "replace": "x"}]}

        async def erase_and_allow(_):
            return await asyncio.to_thread(notes.delete, page, erase=True)

        client = agent(asks_first=True, ask=erase_and_allow)
        assert client.call("page_edit", **edit)["refused"] == "page_not_found"
        client.call("page_edit", **edit)
        agent(is_live=lambda db: False).call("page_search", query="zxqpage")

        eventually(lambda: b"zxqpage" not in server.stored_bytes())

    @pytest.mark.parametrize("version", ["2025-11-25", "2026-07-28"])
    def test_hanging_up_closes_the_question(self, notes, tools, agent, version):
        page, closed = notes.new("Plan"), []

        async def wait(_):
            try:
                await asyncio.Future()
            finally:
                closed.append(True)

        meta = {"protocolVersion": version, "clientCapabilities": {}}
        params = {"name": "page_rename", "arguments": {"page": page, "title": "x"}}
        if version > "2026":
            params["_meta"] = {f"io.modelcontextprotocol/{k}": v for k, v in meta.items()}
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        headers = {"MCP-Protocol-Version": version, "Mcp-Method": "tools/call"}
        client = agent(asks_first=True, ask=wait)
        client.call("page_list")
        with pytest.raises(httpx2.ReadTimeout):
            client.http.post(
                "/mcp/", json=body, headers=headers | {"Mcp-Name": "page_rename"}, timeout=1
            )

        eventually(lambda: closed and tools.audit()[0]["outcome"] == "interrupted")
