"""Builds the parts, and wires them into the web application."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Collection, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.routing import Route

from dianji.accounts import routes as account_routes
from dianji.accounts.accounts import RESCHEDULE_JOB
from dianji.accounts.gate import PUBLIC, Callers, Gate, SideDoor
from dianji.agents import queue
from dianji.agents import routes as agent_routes
from dianji.agents import views as run_views
from dianji.agents.launching.launcher import Launcher
from dianji.agents.relay.calling import Calling
from dianji.agents.relay.relay import Relay
from dianji.agents.running.calling import ThreadCallers
from dianji.agents.running.pool import Pool
from dianji.agents.running.runner import Runner
from dianji.chat import messages
from dianji.companions import routes as companion_routes
from dianji.companions.companions import CHECK_IN_JOB
from dianji.companions.lore import routes as lore_routes
from dianji.core import health, pages, queries
from dianji.core.background import in_background
from dianji.core.body_limits import JsonLimits
from dianji.core.database import Database
from dianji.core.feed import Feed
from dianji.core.parts import provide
from dianji.core.problems import handle_errors
from dianji.core.schemas import ProblemDetails
from dianji.core.scrubbing import keep_scrubbing
from dianji.core.settings import Settings
from dianji.core.vault import Vault
from dianji.core.worker import Worker
from dianji.editing import routes as editing_routes
from dianji.editing.quick import QuickEditor
from dianji.erasure import page_routes, trash
from dianji.erasure import routes as erasure_routes
from dianji.erasure.emptying import Emptying
from dianji.index import routes as index_routes
from dianji.index.embedding import Embedding
from dianji.index.live import LiveIndexes
from dianji.inference.store import ModelStore, default_cache
from dianji.jobs import routes as job_routes
from dianji.look import routes as look_routes
from dianji.memory import indexing
from dianji.memory import routes as memory_routes
from dianji.memory.readings import Readings
from dianji.memory.recalling import Recaller
from dianji.notes import indexing as page_indexing
from dianji.notes import routes as note_routes
from dianji.notes import views as note_views
from dianji.notes.saving import INDEX_JOB
from dianji.notes.searching import Finder
from dianji.notes.words import PAGE_BYTES
from dianji.outreach.check_ins import routes as check_in_routes
from dianji.outreach.check_ins.checking import Checker
from dianji.outreach.opening import Opener
from dianji.outreach.push import deliveries
from dianji.outreach.push import routes as push_routes
from dianji.outreach.push.courier import Courier
from dianji.outreach.reminding import Reminding
from dianji.pictures import routes as picture_routes
from dianji.pictures import uploads
from dianji.providers import local_routes, server_routes
from dianji.providers import routes as model_routes
from dianji.providers.built_in import BuiltInModels
from dianji.providers.chat_models import ChatModels
from dianji.providers.choice import Choices
from dianji.providers.downloads import Downloads
from dianji.providers.guard import Guard
from dianji.providers.remote import RemoteModels
from dianji.providers.trials import Trials
from dianji.reflection import routes as reflection_routes
from dianji.reflection.reflecting import Reflector
from dianji.reminders import routes as reminder_routes
from dianji.reminders import settling
from dianji.replies import news, replies
from dianji.replies import routes as reply_routes
from dianji.replies.asking import REFLECTION_JOB, Asking
from dianji.replies.writing import Writer
from dianji.tools import admitting, audit
from dianji.tools import routes as tool_routes
from dianji.tools.executor import Executor
from dianji.tools.mcp import endpoint as mcp
from dianji.transcript import routes as transcript_routes
from dianji.transfer import routes as transfer_routes
from dianji.transfer import undoing
from dianji.transfer.cards import routes as card_routes
from dianji.transfer.door.lobby import Lobby
from dianji.transfer.export import routes as export_routes
from dianji.transfer.export.back import merging
from dianji.transfer.export.deliveries import Deliveries
from dianji.welcome import routes as welcome_routes
from dianji.welcome.lan import Lan

ROUTERS = (
    pages.router,
    health.router,
    reply_routes.router,
    transcript_routes.router,
    picture_routes.router,
    look_routes.router,
    memory_routes.router,
    erasure_routes.router,
    page_routes.router,  # before the next, or "trash" would be taken for a page's id
    note_routes.router,
    reminder_routes.router,
    tool_routes.router,
    editing_routes.router,
    reflection_routes.router,
    check_in_routes.router,
    index_routes.router,
    transfer_routes.router,
    export_routes.router,
    companion_routes.router,
    lore_routes.router,
    card_routes.router,
    account_routes.router,
    welcome_routes.router,
    model_routes.router,
    local_routes.router,
    server_routes.router,
    push_routes.router,
    job_routes.router,
    agent_routes.router,
)
STREAMED = re.compile(f"{transfer_routes.STREAMED.pattern}|{picture_routes.STREAMED.pattern}")
LARGER = dict.fromkeys([note_routes.WHOLE_PAGES, tool_routes.WHOLE_PAGES], PAGE_BYTES)


@dataclass(frozen=True)
class App:
    http: FastAPI
    owner_token: str
    load_encoder: Callable[[], object]


def build_app(
    settings: Settings,
    database: Database,
    lan: Lan,
    *,
    guard: Guard | None = None,
    only_jobs: Collection[str] | None = None,
    only_threads: Collection[str] | None = None,
) -> App:
    """A command names its kinds of jobs, and its threads. With no kind, it starts no download."""
    works = only_jobs is None or bool(only_jobs)
    guard = guard or Guard()
    vault = Vault(settings.data)
    callers = Callers(database)
    feed = Feed(database, news.DESCRIBERS | note_views.DESCRIBERS | run_views.DESCRIBERS)
    worker = Worker(database, only_jobs)

    store = ModelStore(settings.cache or default_cache())
    downloads = Downloads(store, vault, settings)
    indexes = LiveIndexes()
    embedding = Embedding(
        database,
        store,
        downloads.encoder,
        indexes,
        {
            "message": messages.texts_to_encode,
            "thing": indexing.texts_to_encode,
            "page": page_indexing.texts_to_encode,
        },
    )
    lobby = Lobby(settings, database, indexes)
    recaller = Recaller(indexes, embedding, Readings(store, downloads.reranker))

    choices = Choices(settings, vault)
    remote, built_in = RemoteModels(guard), BuiltInModels(store)
    models = ChatModels(choices, downloads, remote, built_in)
    trials = Trials(settings, database, choices, guard, remote, models)
    asking = Asking(settings, choices, feed)
    worker.handle(replies.JOB, Writer(settings, feed, models, downloads, recaller).run)
    worker.handle(REFLECTION_JOB, Reflector(settings, models, recaller).run)
    opener = Opener(settings, models, recaller)
    worker.handle(CHECK_IN_JOB, Checker(settings, opener).run)
    worker.handle(settling.JOB, Reminding(opener).run)
    worker.handle(RESCHEDULE_JOB, settling.reschedule)
    worker.handle(trash.JOB, Emptying(indexes).run)
    worker.handle(INDEX_JOB, page_indexing.run)
    worker.handle(undoing.JOB, undoing.Undoing(settings).run)
    worker.handle(merging.JOB, merging.resume)
    worker.handle(uploads.JOB, uploads.erase_unused)
    courier = Courier(settings, database, vault, guard, lambda: lan.url)
    worker.handle(replies.PUSH_JOB, deliveries.share_out)
    worker.handle(deliveries.JOB, partial(deliveries.send, courier))
    launcher = Launcher(settings, choices)
    pool = Pool(settings, database, launcher)
    worker.handle(queue.JOB, Runner(database, launcher, pool, only_threads).run)
    executor = Executor(database, recaller)
    worker.handle(audit.JOB, audit.prune)

    @asynccontextmanager
    async def lifespan(http: FastAPI) -> AsyncIterator[None]:
        # The default is six threads on two cores, which a few long imports would use up.
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(32))
        await asyncio.to_thread(launcher.sweep)
        background: list[Coroutine[Any, Any, None]] = [lobby.keep_tidy()]
        if works:
            background += [worker.run(), lan.reopen(http, database), keep_scrubbing(database)]
        if works and downloads.encoder:
            background += [downloads.keep_fetching(database), embedding.start(worker)]
        try:
            async with in_background(background):
                yield
        finally:
            await pool.aclose()
            await relay.aclose()
            await lobby.aclose()
            await lan.aclose()
            await remote.aclose()
            await asyncio.to_thread(store.close)
            await asyncio.to_thread(built_in.close)

    http = _routes(lifespan=lifespan)
    relay = pool.relay = Relay(Calling(settings, database, models), pool.live_run, http)
    admission = admitting.Admission(database, callers, ThreadCallers(database, pool).find)
    mcp_endpoint = mcp.McpEndpoint(executor)
    for path in mcp.PATHS:
        http.router.routes.append(Route(path, mcp_endpoint, methods=["POST"]))
    provide(http, launcher, relay, pool, executor)
    provide(http, settings, database, vault, callers, feed, guard, lan, courier)
    provide(http, lobby, Deliveries(), QuickEditor(settings, database, models, executor))
    provide(http, choices, downloads, trials, indexes, recaller, asking, Finder(indexes, embedding))
    # The last one added is the first that a request meets.
    http.add_middleware(JsonLimits, streamed=STREAMED, larger=LARGER)
    to_tools = SideDoor(admitting.PATHS, admission)
    http.add_middleware(Gate, callers=callers, origins=settings.allowed_origins, side_door=to_tools)
    if settings.allowed_origins:
        http.add_middleware(
            CORSMiddleware,
            allow_origins=settings.allowed_origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=["Retry-After"],
        )
    http.add_middleware(pages.SecurityHeaders)
    return App(http, callers.owner_token, embedding.load)


def openapi_schema() -> dict[str, Any]:
    return _routes().openapi()


def _routes(**options: Any) -> FastAPI:
    http = FastAPI(
        title="Dianji",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        dependencies=[Depends(queries.refuse_unknown)],
        responses={"default": {"model": ProblemDetails, "description": "Problem details"}},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        **options,
    )
    handle_errors(http)
    for router in ROUTERS:
        http.include_router(router)
    # The gate stands before the routes, so FastAPI cannot tell by itself that they are closed.
    http.openapi = cache(lambda: _with_security(FastAPI.openapi(http)))  # type: ignore[method-assign]
    return http


def _with_security(schema: dict[str, Any]) -> dict[str, Any]:
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    for path, operations in schema["paths"].items():
        for operation in operations.values():
            operation["security"] = [] if PUBLIC.fullmatch(path) else [{"token": []}]
    return schema
