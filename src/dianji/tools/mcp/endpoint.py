"""The route. The SDK takes a second and 20 MB to import, so it waits for the first request."""

import asyncio
from contextlib import suppress
from importlib import import_module

from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive, Scope, Send

from dianji.core.hanging_up import unless_hung_up
from dianji.tools.executor import Executor

PATHS = ("/mcp/", "/mcp")  # some clients drop the slash, and follow no redirect


class McpEndpoint:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self._is_loaded = False

    async def load(self) -> None:
        """Off the event loop. It can be done ahead, while an agent is starting."""
        if not self._is_loaded:
            await asyncio.to_thread(import_module, "dianji.tools.mcp.serving")
            self._is_loaded = True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.load()
        from dianji.tools.mcp.serving import serve

        body: asyncio.Queue[Message] = asyncio.Queue()
        body.put_nowait(await receive())  # the limits before us hand it on in one piece
        # A client that gave up on a call believes that it failed, so it must not be allowed later.
        with suppress(ClientDisconnect):
            caller = scope["state"]["guest"]
            await unless_hung_up(receive, serve(self._executor, caller, scope, body.get, send))
