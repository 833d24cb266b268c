"""Making, finding and changing threads. Writes need the account's lock."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, insert, select, update

from dianji.agents.schemas import NewThread, Reach, ThreadChange, Writes
from dianji.agents.tables import memories, threads, title_texts, titles
from dianji.companions import companions
from dianji.companions.tables import companions as companion_rows
from dianji.core import events
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import NotFound
from dianji.notes import pages
from dianji.notes.tables import pages as page_rows


@dataclass(frozen=True)
class Thread:
    seq: int
    account_id: int
    page_seq: int
    id: str
    agent: str
    model: str | None
    writes: Writes
    reach: Reach
    created_at: datetime
    updated_at: datetime
    page: str
    title: str | None


_THREADS: Select[*tuple[Any, ...]] = (
    select(*(threads.c[each.name] for each in fields(Thread)[:-2]))
    .add_columns(page_rows.c.id, title_texts.c.content)
    .join_from(threads, page_rows)
    .outerjoin(titles, titles.c.thread_seq == threads.c.seq)
    .outerjoin(title_texts, title_texts.c.id == titles.c.number)
    .order_by(threads.c.updated_at.desc(), threads.c.seq.desc())
)


def where(
    db: Db, *conditions: ColumnElement[bool], limit: int | None = None, hidden_too: bool = False
) -> list[Thread]:
    """The last used first. A thread is hidden while its page is in the trash."""
    query = _THREADS.where(*conditions, *([] if hidden_too else [pages.IN_USE])).limit(limit)
    return [Thread(*row) for row in db.execute(query)]


def find(db: Db, seq: int) -> Thread | None:
    return next(iter(where(db, threads.c.seq == seq)), None)


def get(db: Db, account_id: int, id: str, *, hidden_too: bool = False) -> Thread:
    own = threads.c.account_id == account_id, threads.c.id == id
    if is_id(id) and (found := where(db, *own, hidden_too=hidden_too)):
        return found[0]
    raise NotFound("thread_not_found", "There is no such thread, or it has been erased.")


def is_id(id: str) -> bool:
    return id.isascii() and id.isprintable()  # PostgreSQL refuses to look for a NUL


def new_id() -> str:
    return secrets.token_hex(6)


def create(db: Db, account_id: int, agent: str, wanted: NewThread) -> Thread:
    row = wanted.model_dump(include={"model", "writes", "reach"})
    row |= {"account_id": account_id, "page_seq": pages.get(db, account_id, wanted.page).seq}
    row |= {"id": new_id(), "agent": agent, "created_at": db.now, "updated_at": db.now}
    db.execute(insert(threads), row)
    rest = ThreadChange(title=wanted.title or None, companions=wanted.companions)
    return change(db, get(db, account_id, row["id"]), rest)


def change(db: Db, thread: Thread, wanted: ThreadChange) -> Thread:
    values = wanted.model_dump(include={"writes", "reach"}, exclude_none=True)
    if "model" in wanted.model_fields_set:
        values["model"] = wanted.model
    if values:
        put(db, thread, **values)
    if wanted.title is not None:
        _name(db, thread, wanted.title)
    if wanted.companions is not None:
        ids = {companions.by_slug(db, thread.account_id, slug).id for slug in wanted.companions}
        db.execute(delete(memories).where(memories.c.thread_seq == thread.seq))
        for id in ids:
            db.execute(insert(memories), {"thread_seq": thread.seq, "companion_id": id})
    announce(db, thread.account_id)
    return get(db, thread.account_id, thread.id)


def put(db: Db, thread: Thread, **values: object) -> None:
    db.execute(update(threads).where(threads.c.seq == thread.seq).values(values))


def companions_of(db: Db, seqs: Collection[int]) -> dict[int, dict[int, str]]:
    """For each thread, the slugs of those whose memory it may use, by their ids."""
    found: dict[int, dict[int, str]] = {seq: {} for seq in seqs}
    own = select(memories.c.thread_seq, *companion_rows.c["id", "slug"]).join(companion_rows)
    own = own.where(memories.c.thread_seq.in_(seqs), companion_rows.c.trashed_at.is_(None))
    for seq, id, slug in db.execute(own.order_by(companion_rows.c.id)):
        found[seq][id] = slug
    return found


def announce(db: Db, account_id: int) -> None:
    events.publish_again(db, account_id, "threads", account_id)


def _name(db: Db, thread: Thread, title: str) -> None:
    if db.execute(delete(titles).where(titles.c.thread_seq == thread.seq)).rowcount:
        scrub_afterwards(db)
    added = insert(titles).values(thread_seq=thread.seq).returning(titles.c.number)
    db.execute(insert(title_texts), {"id": db.execute(added).scalar_one(), "content": title})
