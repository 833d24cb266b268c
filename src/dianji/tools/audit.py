"""A row for each call of a tool. Writes need the account's lock.

A caller can put into its arguments whatever it has ever read, here or elsewhere, so nothing tells
whose words they hold. Any erasure in an account therefore takes the text of all its calls along.
The text is stored when a call starts, so that one which ends after an erasure brings nothing back.
"""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, insert, select, update

from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import NotFound
from dianji.core.jobs import Job
from dianji.notes import pages
from dianji.notes.pages import Page
from dianji.tools.caller import Caller
from dianji.tools.catalog import TOOLS
from dianji.tools.schemas import Flag
from dianji.tools.tables import argument_texts, arguments, calls

JOB = "prune_audit"
DONE = "done"
KEPT = timedelta(days=30)
MOST_OF_AN_ACTOR = 1000  # so that a flood pushes out only its own rows
TEXT_CHARACTERS = 500

_BATCH = timedelta(days=1)


@dataclass
class Entry:
    """A call's row, and what has been learnt since it was made."""

    id: int
    asked: bool = False
    flags: list[Flag] = field(default_factory=list)
    companion_id: int | None = None


def begin(db: Db, caller: Caller, name: str, given: object) -> Entry:
    account_id = caller.account.id
    given = dict(given) if isinstance(given, dict) else {}
    page_id, page = given.pop("page", None), None
    with suppress(NotFound):
        page = pages.get(db, account_id, page_id) if isinstance(page_id, str) else None
    row = {"account_id": account_id, "at": db.now, "via": caller.via, "actor": caller.actor}
    row |= {"tool": name if name in TOOLS else "", "page_seq": page and page.seq}
    id = db.execute(insert(calls).returning(calls.c.id), row).scalar_one()
    # A quick edit's text is in its revision. A stranger must not be able to fill the disk.
    is_wanted = caller.via != "quick_edit" and not caller.is_shared_reader
    # An ended run, or a page that has gone, may mean that these very words were just erased.
    if given and is_wanted and (page or page_id is None) and caller.is_live(db):
        owner = {"call_id": id, "account_id": account_id}
        number = db.execute(insert(arguments).returning(arguments.c.number), owner).scalar_one()
        db.execute(insert(argument_texts), {"id": number, "content": _start_of(given)})
    own = calls.c.account_id == account_id, calls.c.actor == caller.actor
    last = select(calls.c.id).where(*own).order_by(calls.c.id.desc()).offset(MOST_OF_AN_ACTOR)
    db.execute(delete(calls).where(*own, calls.c.id <= last.limit(1).scalar_subquery()))
    jobs.enqueue(db, JOB, account_id, account_id, db.now + KEPT)
    return Entry(id)


def end(db: Db, entry: Entry, outcome: str, made: Page | None = None) -> None:
    values = {"outcome": outcome, "asked": entry.asked, "flags": entry.flags}
    values |= {"companion_id": entry.companion_id}
    values |= {"page_seq": made.seq, "revision": made.revision} if made else {}
    # A call that was cancelled while it committed is done, whichever of the two comes first.
    is_open = [] if outcome == DONE else [calls.c.outcome.is_(None)]
    db.execute(update(calls).where(calls.c.id == entry.id, *is_open).values(values))


def erase_texts(db: Db, account_id: int, actor: str | None = None) -> None:
    """Of all the account's calls, or of one thread's. The rows stay."""
    which: list[ColumnElement[bool]] = [arguments.c.account_id == account_id]
    if actor is not None:
        own = select(calls.c.id).where(calls.c.account_id == account_id, calls.c.actor == actor)
        which.append(arguments.c.call_id.in_(own))
    if db.execute(delete(arguments).where(*which)).rowcount:
        scrub_afterwards(db)


async def prune(job: Job) -> None:
    await job.step(_prune, job)


def _prune(db: Db, job: Job) -> None:
    own = calls.c.account_id == job.account_id
    db.execute(delete(calls).where(own, calls.c.at <= db.now - KEPT))
    scrub_afterwards(db)
    if oldest := db.scalar(select(calls.c.at).where(own).order_by(calls.c.id).limit(1)):
        job.postpone(db, max(oldest + KEPT, db.now + _BATCH))
    else:
        job.finish(db)


def _start_of(given: object) -> str:
    text = json.dumps(given, ensure_ascii=False)
    start = text[:TEXT_CHARACTERS] + "…" * (len(text) > TEXT_CHARACTERS)
    return start.encode(errors="replace").decode()
