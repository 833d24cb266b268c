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
async def test_a_deadline_ends_the_call(model, deadlines, parts, pieces):
    model.will_send(*parts)
    async with aclosing(RemoteModels(Guard(), deadlines)) as remote:
        outcome = await ask(remote, endpoint_at(model))

        assert (outcome.pieces, outcome.code) == (pieces, "timed_out")
        assert await hung_up(model.requests[0])


async def test_thinking_is_waited_for_with_one_note(model):
    model.will_send(*THINKING * 60, chunk("Hi", finish="stop"))
    deadlines = Deadlines(still_waiting=0.1, first_token=0.8, idle=0.8)
    async with aclosing(RemoteModels(Guard(), deadlines)) as remote:
        outcome = await ask(remote, endpoint_at(model))

    assert (outcome.pieces, outcome.code) == ([StillWaiting(), "Hi"], None)


async def test_text_is_passed_on_before_the_reply_ends(remote, model):
    model.will_say("One", PAUSE, " two")
    async with aclosing(remote.stream(endpoint_at(model), PROMPT)) as pieces:
        assert await anext(pieces) == "One"
        model.resume()
        assert await anext(pieces) == " two"


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_closing_the_stream_hangs_up(remote, model, preset):
    model.will_send(saying(preset, "Half", whole=False), PAUSE)
    async with aclosing(remote.stream(endpoint_at(model, preset), PROMPT)) as pieces:
        assert await anext(pieces) == "Half"

    assert await hung_up(model.requests[0])


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_cancelling_the_task_hangs_up(remote, model, preset):
    model.will_send(PAUSE)
    task = asyncio.create_task(ask(remote, endpoint_at(model, preset)))
    await anyio.to_thread.run_sync(model.wait_for_requests, 1, 30)

    task.cancel()

    with pytest.raises(asyncio.CancelledError):
        await task
    assert await hung_up(model.requests[0])


async def test_cancelling_a_scope_hangs_up(remote, model):
    model.will_say("Half", PAUSE)
    with anyio.CancelScope() as scope:
        async for _ in remote.stream(endpoint_at(model), PROMPT):
            scope.cancel()

    assert await hung_up(model.requests[0])


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_accounts_share_a_connection_but_no_cookie_or_key(remote, model, preset):
    model.will_fail(200, saying(preset, "Hi"), {"Set-Cookie": "session=first"})
    model.will_fail(429, "", {"Set-Cookie": "session=second"})
    for key in (KEY, KEY, "sk-another"):
        await ask(remote, endpoint_at(model, preset, key=key))

    assert len({request.client_port for request in model.requests}) == 1
    assert [request.headers["Cookie"] for request in model.requests] == [None] * 3
    assert KEY not in str(model.requests[2].headers)


async def test_an_administrators_open_connection_is_no_way_in_for_others(remote, model):
    assert (await ask(remote, endpoint_at(model))).text == "OK"

    outcome = await ask(remote, endpoint_at(model, reach=Reach(trusted=False)))

    assert (outcome.code, len(model.requests)) == ("address_refused", 1)


@pytest.mark.parametrize("preset", ONE_OF_EACH_API)
async def test_preparing_sends_nothing(remote, model, preset):
    await remote.prepare(endpoint_at(model, preset))

    assert model.requests == []


async def test_a_pasted_completions_address_works(remote, model):
    await ask(remote, endpoint_at(model, url=model.url + "/chat/completions"))

    assert model.requests[0].path == "/v1/chat/completions"


def test_an_endpoint_names_its_provider_and_hides_its_secrets(model):
    relay = endpoint_at(
        model, url="https://Relay.example:8443/v1", reach=Reach(True, proxy="http://me:pw@p:1")
    )

    assert relay.provider_name("zh") == "relay.example:8443"
    assert endpoint_at(model, "doubao").provider_name("zh") == "豆包"
    assert KEY not in repr(relay)
    assert "me:pw" not in repr(relay)
