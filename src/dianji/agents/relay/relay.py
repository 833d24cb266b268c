"""The one address that agents are given: a loopback port with the model and our MCP server.

It is not the server's own port, which may be on another address or behind a reverse proxy.
"""

import asyncio

from starlette.types import ASGIApp, Receive, Scope, Send

from dianji.agents.relay.calling import Calling
from dianji.agents.relay.endpoint import ModelEndpoint
from dianji.agents.relay.runs import FindRun
from dianji.core.listening import HttpServer, bind, url_of


class Relay:
    def __init__(self, calling: Calling, find_run: FindRun, app: ASGIApp) -> None:
        self._model = ModelEndpoint(calling, find_run)
        self._app = app
        self._open: tuple[str, HttpServer, asyncio.Task[None]] | None = None

    def url(self) -> str:
        """Beneath it are `/v1` and `/mcp/`. Call it on the event loop: the first use opens it."""
        if self._open is None:
            listening, server = bind("127.0.0.1", 0), HttpServer(self, lifespan="off")
            url = url_of(*listening.getsockname())
            self._open = url, server, asyncio.create_task(server.serve([listening]))
        return self._open[0]

    async def aclose(self) -> None:
        if self._open:
            (_, server, serving), self._open = self._open, None
            server.should_exit = True
            await serving

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._app if scope["path"] == "/mcp/" else self._model)(scope, receive, send)
