"""Tells the gate whose request this is, on the paths that lead to the tools."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

from fastapi import Request

from dianji.accounts import access, accounts, credentials
from dianji.accounts.credentials import Kind
from dianji.accounts.gate import Callers, secret_of, token_of
from dianji.core.database import Database, Db
from dianji.core.errors import NotFound
from dianji.notes import sharing
from dianji.tools import tokens
from dianji.tools.caller import Caller
from dianji.tools.schemas import Via
from dianji.tools.scopes import EVERY_SCOPE, Reach

PATHS = re.compile(r"/mcp/?|/api/tools(/[^/]+)?")

# From a bearer token to the caller of its thread, or to None.
FindThread = Callable[[str], Awaitable[Caller | None]]


@dataclass(frozen=True)
class Admission:
    database: Database
    callers: Callers
    find_thread: FindThread

    async def __call__(self, request: Request) -> Caller | None:
        """`/mcp/` takes no cookie, and only it takes a thread's token."""
        if not request.scope["path"].startswith("/mcp"):
            return await self.database.reading(self._identify, request, "http")
        if not (token := token_of(request)):
            return None
        thread = await self.find_thread(token)
        return thread or await self.database.reading(self._identify, request, "mcp")

    def _identify(self, db: Db, request: Request, via: Via) -> Caller | None:
        token = token_of(request)
        caller = partial(
            Caller,
            via=via,
            actor=access.id_of(secret_of(request)) if token else "",
            is_live=lambda db: self._identify(db, request, via) is not None,
        )
        if account := self.callers.holder(db, request):
            return caller(account=account, scopes=EVERY_SCOPE)
        if not token:
            return None
        if account := credentials.holder(db, token, Kind.SCOPED_TOKEN):
            return caller(account=account, scopes=tokens.scopes_of(db, token))
        try:
            page = sharing.page_for(db, token)
        except NotFound:
            return None
        return caller(
            account=accounts.get(db, page.account_id),
            scopes={"page.read": Reach(frozenset({page.seq}))},
            actor="share",
            is_shared_reader=True,
        )
