"""The gate that every request passes: a known origin first, then a known caller."""

import asyncio
import re
import secrets
from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy.exc import IntegrityError, NoResultFound, OperationalError
from starlette.types import ASGIApp, Receive, Scope, Send

from dianji.accounts import accounts, credentials
from dianji.accounts.accounts import Account
from dianji.accounts.credentials import Kind
from dianji.core.database import Database, Db
from dianji.core.errors import Forbidden, Problem, Unauthorized
from dianji.core.parts import part
from dianji.core.problems import as_problem, respond

PUBLIC = re.compile(r"/|/assets/[^/]+|/health|/api/setup(/check)?|/api/sign-in(/link)?")


class Callers:
    """Tells whose request this is."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # For the command line, which may read the data folder anyway. It ends with the process.
        self.owner_token = secrets.token_urlsafe(24)

    def identify(self, request: Request) -> Account | None:
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        with self._database.read() as db:
            if scheme.lower() != "bearer":  # a reverse proxy may add a Basic one of its own
                return credentials.holder(db, cookie_of(request), Kind.COOKIE)
            if secrets.compare_digest(token.encode(), self.owner_token.encode()):
                owner = accounts.find(db, accounts.OWNER)
                return None if owner is None or owner.is_trashed else owner
            return credentials.holder(db, token.strip(), Kind.TOKEN)


class Gate:
    """Stands before routing, so that a route is closed unless it is listed as public."""

    def __init__(self, app: ASGIApp, callers: Callers, origins: frozenset[str]) -> None:
        self._app = app
        self._callers = callers
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            try:
                await self._admit(Request(scope))
            except (Problem, OperationalError) as error:
                return await respond(as_problem(error))(scope, receive, send)
        try:
            return await self._app(scope, receive, send)
        except (IntegrityError, NoResultFound):
            # Its account may have been erased since it was let in.
            try:
                await self._admit(Request(scope))
            except Unauthorized as problem:
                return await respond(problem)(scope, receive, send)
            raise

    async def _admit(self, request: Request) -> None:
        origin = request.headers.get("origin", "").lower()
        host = request.headers.get("host", "").lower()
        if origin and origin not in {f"http://{host}", f"https://{host}", *self._origins}:
            detail = "Requests from another site are refused. See DIANJI_ALLOWED_ORIGINS."
            raise Forbidden("foreign_origin", detail)
        if PUBLIC.fullmatch(request.scope["path"]):
            return
        request.state.account = await asyncio.to_thread(self._callers.identify, request)
        if request.state.account is None:
            problem = Unauthorized("not_signed_in", "Sign in, or send a valid API token.")
            problem.headers["WWW-Authenticate"] = "Bearer"
            raise problem


def _cookie_name(request: Request) -> str:
    # Browsers share cookies among a host's ports; two servers must not sign each other out.
    port = request.headers.get("host", "").rpartition(":")[2]
    return f"dianji_{port}" if port.isdecimal() else "dianji"


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""


def cookie_of(request: Request) -> str:
    return request.cookies.get(_cookie_name(request), "")


def sign_in(db: Db, account: Account, request: Request, response: Response) -> None:
    response.set_cookie(
        _cookie_name(request),
        credentials.issue(db, account.id, Kind.COOKIE),
        max_age=int(credentials.LIFETIMES[Kind.COOKIE].total_seconds()),
        secure=request.headers.get("origin", request.scope["scheme"]).startswith("https"),
        httponly=True,
        samesite="strict",
    )


def sign_out(db: Db, request: Request, response: Response) -> None:
    credentials.revoke(db, cookie_of(request))
    response.delete_cookie(_cookie_name(request))


async def _caller(request: Request) -> Account:
    account: Account = request.state.account
    return account


Caller = Annotated[Account, Depends(_caller)]
TheCallers = Annotated[Callers, part(Callers)]


def require_admin(account: Account, to: str) -> None:
    if not account.is_admin:
        raise Forbidden("admin_only", f"Only the administrator may {to}.")
