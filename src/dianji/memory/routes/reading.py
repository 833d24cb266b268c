from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.accounts import Account
from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.database import Database
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Page
from dianji.memory import core_memory, listing, presenting, stories, things
from dianji.memory.schemas import FactFilter, Paging, ThePaging, ThingId
from dianji.memory.views import (
    CoreView,
    DiaryView,
    ExperienceView,
    FactView,
    HighlightView,
    Overview,
    RelationView,
    Story,
)
from dianji.memory.words import PATHS, Kind

router = APIRouter()


@router.get("/memory")
def read_overview(slug: str, account: Caller, database: TheDatabase) -> Overview:
    with database.read() as db:
        return listing.overview(db, companions.by_slug(db, account.id, slug).id)


@router.get("/core")
def read_core_memory(slug: str, account: Caller, database: TheDatabase) -> CoreView:
    with database.read() as db:
        facts = core_memory.best(db, companions.by_slug(db, account.id, slug).id)
        items = presenting.views(db, account.language, facts)
    return CoreView(items=items, tokens=core_memory.tokens(facts), cap=core_memory.CAP)


@router.get("/facts")
def list_facts(
    slug: str, wanted: Annotated[FactFilter, Query()], account: Caller, database: TheDatabase
) -> Page[FactView]:
    """Those that are active and true at `as_of`, the latest first."""
    with database.read() as db:
        found, following = listing.facts(db, companions.by_slug(db, account.id, slug), wanted)
        return Page[FactView](items=presenting.views(db, account.language, found), next=following)


@router.get("/experiences", response_model=Page[ExperienceView])
def list_experiences(slug: str, paging: ThePaging, account: Caller, base: TheDatabase) -> object:
    return _page(base, account, slug, paging, "experience")


@router.get("/diary", response_model=Page[DiaryView])
def list_diary(slug: str, paging: ThePaging, account: Caller, base: TheDatabase) -> object:
    return _page(base, account, slug, paging, "diary")


@router.get("/timeline", response_model=Page[ExperienceView | DiaryView])
def list_time_line(slug: str, paging: ThePaging, account: Caller, base: TheDatabase) -> object:
    return _page(base, account, slug, paging, "experience", "diary")


@router.get("/highlights", response_model=Page[HighlightView])
def list_highlights(slug: str, paging: ThePaging, account: Caller, base: TheDatabase) -> object:
    return _page(base, account, slug, paging, "highlight")


@router.get("/relations", response_model=Page[RelationView])
def list_relations(slug: str, paging: ThePaging, account: Caller, base: TheDatabase) -> object:
    return _page(base, account, slug, paging, "relation")


def _page(database: Database, account: Account, slug: str, paging: Paging, *kinds: Kind) -> object:
    with database.read() as db:
        companion = companions.by_slug(db, account.id, slug)
        found, following = listing.of_kinds(db, companion.id, kinds, paging)
        return {"items": presenting.views(db, account.language, found), "next": following}


def _add_story_route(kind: Kind) -> None:
    @router.get(f"/{PATHS[kind]}/{{id}}", name=f"read_{kind}")
    def read_story(slug: str, id: ThingId, account: Caller, database: TheDatabase) -> Story:
        """With its sources, history, changes and relations."""
        with database.read() as db:
            companion = companions.by_slug(db, account.id, slug)
            thing = things.named(db, companion.id, kind, id)
            return stories.story(db, account.language, companion, thing)


for each in PATHS:
    _add_story_route(each)
