import asyncio
from contextlib import aclosing

import anyio
import anyio.to_thread
import pytest

from dianji.providers.guard import Guard, Reach
from dianji.providers.prompts import StillWaiting
from dianji.providers.remote import Deadlines, RemoteModels
from tests.providers.wire import KEY, ONE_OF_EACH_API, PROMPT, ask, chunk, data, endpoint_at, saying
from tests.support.scripted_model import PAUSE

pytestmark = pytest.mark.anyio

KEEP_ALIVE = [b": keep-alive\n\n", 0.02] * 500
THINKING = [data({"choices": [{"delta": {"reasoning_content": "hmm"}}]}), 0.02]


async def hung_up(request) -> bool:
    return await anyio.to_thread.run_sync(request.disconnected.wait, 5)


@pytest.mark.parametrize(
    ("deadlines", "parts", "pieces"),
    [
        (Deadlines(still_waiting=0.1, first_token=0.5), KEEP_ALIVE, [StillWaiting()]),
        (Deadlines(first_token=0.3), [PAUSE], []),
        (Deadlines(idle=0.2), [chunk("Half"), *KEEP_ALIVE], ["Half"]),
        (Deadlines(total=0.5), THINKING * 500, []),
    ],
    ids=["keep-alive only", "silence", "idle", "total"],
)
async def test_a_deadline_ends_the_call(server, deadlines, parts, pieces):
    server.will_send(*parts)
    async with aclosing(RemoteModels(Guard(), deadlines)) as remote:
        outcome = await ask(remote, endpoint_at(server))

        assert (outcome.pieces, outcome.code) == (pieces, "timed_out")
        assert await hung_up(server.requests[0])


async def test_thinking_is_waited_for_with_one_note(server):
    server.will_send(*THINKING * 60, chunk("Hi", finish="stop"))
    deadlines = Deadlines(still_waiting=0.1, first_token=0.8, idle=0.8)
    async with aclosing(RemoteModels(Guard(), deadlines)) as remote:
        outcome = await ask(remote, endpoint_at(server))

    assert (outcome.pieces, outcome.code) == ([StillWaiting(), "Hi"], None)


async def test_text_is_passed_on_before_the_reply_ends(remote, server):
    server.will_say("One", PAUSE, " two")
    async with aclosing(remote.stream(endpoint_at(server), PROMPT)) as pieces:
        assert await anext(pieces) == "One"
        server.resume()
        assert await anext(pieces) == " two"


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_closing_the_stream_hangs_up(remote, server, preset):
    server.will_send(saying(preset, "Half", whole=False), PAUSE)
    async with aclosing(remote.stream(endpoint_at(server, preset), PROMPT)) as pieces:
        assert await anext(pieces) == "Half"

    assert await hung_up(server.requests[0])


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_cancelling_the_task_hangs_up(remote, server, preset):
    server.will_send(PAUSE)
    task = asyncio.create_task(ask(remote, endpoint_at(server, preset)))
    await anyio.to_thread.run_sync(server.wait_for_requests, 1, 30)

    task.cancel()

    with pytest.raises(asyncio.CancelledError):
        await task
    assert await hung_up(server.requests[0])


async def test_cancelling_a_scope_hangs_up(remote, server):
    server.will_say("Half", PAUSE)
    with anyio.CancelScope() as scope:
        async for _ in remote.stream(endpoint_at(server), PROMPT):
            scope.cancel()

    assert await hung_up(server.requests[0])


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_accounts_share_a_connection_but_no_cookie_or_key(remote, server, preset):
    server.will_fail(200, saying(preset, "Hi"), {"Set-Cookie": "session=first"})
    server.will_fail(429, "", {"Set-Cookie": "session=second"})
    for key in (KEY, KEY, "sk-another"):
        await ask(remote, endpoint_at(server, preset, key=key))

    assert len({request.client_port for request in server.requests}) == 1
    assert [request.headers["Cookie"] for request in server.requests] == [None] * 3
    assert KEY not in str(server.requests[2].headers)


async def test_an_administrators_open_connection_is_no_way_in_for_others(remote, server):
    assert (await ask(remote, endpoint_at(server))).text == "OK"

    outcome = await ask(remote, endpoint_at(server, reach=Reach(trusted=False)))

    assert (outcome.code, len(server.requests)) == ("address_refused", 1)


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_preparing_sends_nothing(remote, server, preset):
    await remote.prepare(endpoint_at(server, preset))

    assert server.requests == []


async def test_a_pasted_completions_address_works(remote, server):
    await ask(remote, endpoint_at(server, url=server.url + "/chat/completions"))

    assert server.requests[0].path == "/v1/chat/completions"


def test_an_endpoint_names_its_provider_and_hides_its_secrets(server):
    relay = endpoint_at(
        server, url="https://Relay.example:8443/v1", reach=Reach(True, proxy="http://me:pw@p:1")
    )

    assert relay.provider_name("zh") == "relay.example:8443"
    assert endpoint_at(server, "doubao").provider_name("zh") == "豆包"
    assert KEY not in repr(relay)
    assert "me:pw" not in repr(relay)
