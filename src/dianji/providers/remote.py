"""Chat models that are reached over HTTP: one attempt at a time, within deadlines."""

import asyncio
import logging
import threading
from collections import OrderedDict
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import anyio
import anyio.to_thread
import httpx2

from dianji.providers.addresses import parse_base_url
from dianji.providers.endpoints import Endpoint
from dianji.providers.exchange import Exchange
from dianji.providers.failures import ProviderFailure
from dianji.providers.guard import Guard, Reach, plain_client
from dianji.providers.listing import ListedModel, fetch_models
from dianji.providers.prompts import Piece, Prompt, StillWaiting

if TYPE_CHECKING:
    from dianji.providers.sdks.caller import Caller

__all__ = ["Deadlines", "Endpoint", "ListedModel", "RemoteModels"]

MAX_PREPARED = 64

log = logging.getLogger(__name__)

# What a call has produced so far; None once it has ended.
Heard = asyncio.Queue[Piece | None]


@dataclass(frozen=True)
class Deadlines:
    """In seconds. Reasoning counts as a token, and a keep-alive comment does not."""

    still_waiting: float = 15
    first_token: float = 180  # A local server may have to load the model first.
    idle: float = 60
    total: float = 600
    listing: float = 20


class RemoteModels:
    def __init__(self, guard: Guard, deadlines: Deadlines = Deadlines()) -> None:
        self._guard = guard
        self._deadlines = deadlines
        self._callers: OrderedDict[Endpoint, Caller] = OrderedDict()
        self._pools: dict[Reach, httpx2.AsyncBaseTransport] = {}
        self._pools_lock = threading.Lock()

    async def prepare(self, endpoint: Endpoint) -> None:
        """Do the slow part of a first call now. Nothing is sent."""
        await self._caller(endpoint)

    async def stream(self, endpoint: Endpoint, prompt: Prompt) -> AsyncGenerator[Piece]:
        """The reply's visible text, its usage, then its calls. A ProviderFailure may cut in."""
        caller = await self._caller(endpoint)
        heard: Heard = asyncio.Queue()
        # In a task of its own, a deadline can pass without interrupting the read, and the SDK's
        # errors, which quote the provider, never become the context of ours.
        call = asyncio.create_task(caller.call(prompt, heard.put_nowait))
        call.add_done_callback(lambda _: heard.put_nowait(None))
        watch = _Watch(heard, self._deadlines)
        spoke = False
        try:
            while (piece := await watch.next_piece()) is not None:
                spoke = spoke or isinstance(piece, str)
                yield piece
        finally:
            call.cancel()
            with anyio.CancelScope(shield=True):
                (outcome,) = await asyncio.gather(call, return_exceptions=True)
        if outcome is not None:
            failure = caller.failure_behind(outcome, prompt)
            if failure is None:
                log.warning("A model's answer could not be read (%s)", type(outcome).__name__)
            if failure is None or (spoke and failure.code == "busy"):
                failure = ProviderFailure("broke_off")
            raise failure

    async def list_models(self, endpoint: Endpoint) -> list[ListedModel]:
        """Empty for a provider that has no listing."""
        if not endpoint.preset.lists_models:
            return []
        parse_base_url(endpoint.url)
        pool = await anyio.to_thread.run_sync(self._pool, endpoint.reach)
        failure = ProviderFailure("timed_out")
        with anyio.move_on_after(self._deadlines.listing):
            try:
                return await fetch_models(plain_client(Exchange(endpoint, pool)), endpoint)
            except ProviderFailure as error:
                # Made anew, without the errors that led to it. Only the page can be missing here.
                code = "not_an_api" if error.code == "unknown_model" else error.code
                failure = ProviderFailure(code, error.retry_after)
        raise failure

    async def aclose(self) -> None:
        self._callers.clear()
        while self._pools:
            await self._pools.popitem()[1].aclose()

    async def _caller(self, endpoint: Endpoint) -> "Caller":
        if endpoint not in self._callers:
            parse_base_url(endpoint.url)
            self._callers[endpoint] = await anyio.to_thread.run_sync(self._build, endpoint)
        self._callers.move_to_end(endpoint)
        if len(self._callers) > MAX_PREPARED:
            self._callers.popitem(last=False)
        return self._callers[endpoint]

    def _build(self, endpoint: Endpoint) -> "Caller":
        from dianji.providers.sdks.loading import build_caller

        return build_caller(endpoint, self._pool(endpoint.reach))

    def _pool(self, reach: Reach) -> httpx2.AsyncBaseTransport:
        # One for each reach: a connection is judged only when it is opened.
        with self._pools_lock:
            if reach not in self._pools:
                self._pools[reach] = self._guard.transport(reach)
            return self._pools[reach]


class _Watch:
    """Takes what a call produces, and holds it to its deadlines."""

    def __init__(self, heard: Heard, deadlines: Deadlines) -> None:
        now = asyncio.get_running_loop().time()
        self._heard = heard
        self._idle = deadlines.idle
        self._note_at: float | None = now + deadlines.still_waiting
        self._token_by = now + deadlines.first_token
        self._end_by = now + deadlines.total

    async def next_piece(self) -> Piece | None:
        clock = asyncio.get_running_loop().time
        while True:
            give_up_at = min(self._token_by, self._end_by)
            with suppress(TimeoutError):
                async with asyncio.timeout_at(min(self._note_at or give_up_at, give_up_at)):
                    piece = await self._heard.get()
                self._token_by = clock() + self._idle
                if piece == "":
                    continue
                self._note_at = None
                return piece
            if self._note_at is None or self._note_at >= give_up_at:
                raise ProviderFailure("timed_out")
            self._note_at = None
            return StillWaiting()
