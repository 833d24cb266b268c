"""Reading a chat in order: pages of it, searches of it, and its recent end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from sqlalchemy import BigInteger, Integer, Select, bindparam, tuple_

from dianji.chat.messages import (
    IN_PROMPTS,
    IN_VIEW,
    NEWEST_FIRST,
    OWN,
    Message,
    Position,
    first_bytes,
    in_order,
    latest_time,
    selecting,
)
from dianji.chat.schemas import MessageFilter
from dianji.chat.tables import messages
from dianji.core.columns import Moment
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.recall.terms import fold

SEARCHED_AT_ONCE = 2000

_POSITION = tuple_(messages.c.at, messages.c.seq)
_GIVEN = tuple_(bindparam("at", type_=Moment), bindparam("seq", type_=BigInteger))
_RECENT = (
    selecting(first_bytes(bindparam("bytes", type_=Integer)))
    .where(
        OWN,
        IN_PROMPTS,
        messages.c.seq.not_in(bindparam("apart")),
        _POSITION >= _GIVEN,
        messages.c.at <= bindparam("until"),
    )
    .order_by(*NEWEST_FIRST)
    .limit(bindparam("limit"))
)


def page(
    db: Db, companion_id: int, wanted: MessageFilter, among: Sequence[int] | None = None
) -> tuple[list[Message], str | None]:
    """Matching messages, newest first, and the cursor of the next page if there is one.

    `among` are the only ones that can match, newest first.
    """
    query = selecting().where(IN_VIEW)
    if wanted.role:
        query = query.where(messages.c.role == wanted.role)
    if wanted.since:
        query = query.where(messages.c.at >= wanted.since)
    if wanted.until:
        query = query.where(messages.c.at <= wanted.until)
    if wanted.after and wanted.cursor:
        raise Invalid("invalid", "Give either cursor or after.")
    start = Position.parse(cursor) if (cursor := wanted.after or wanted.cursor) else None
    words = wanted.words
    if among is None:
        at_once = SEARCHED_AT_ONCE if words else wanted.limit + 1
        found = _walk(db, companion_id, query, start, at_once, forward=bool(wanted.after))
    else:
        query = query.where(_POSITION < _GIVEN).params(start._asdict()) if start else query
        found = _pick(db, query, among, wanted.limit)
    items = list(islice(holding(found, words), wanted.limit + 1))
    following = items[-2].order if len(items) > wanted.limit else None
    return in_order(items[: wanted.limit])[::-1], following


def search_all(db: Db, companion_id: int, words: Sequence[str]) -> Iterator[Message]:
    """Also in the trash and in unchosen versions, newest first."""
    return holding(_walk(db, companion_id, selecting(), None, SEARCHED_AT_ONCE), words)


def holding(some: Iterable[Message], words: Sequence[str]) -> Iterator[Message]:
    """`words` are folded."""
    return (each for each in some if not words or all(map(fold(each.text).__contains__, words)))


def _pick(
    db: Db, query: Select[*tuple[Any, ...]], seqs: Sequence[int], at_once: int
) -> Iterator[Message]:
    done = 0
    while some := seqs[done : done + at_once + 1]:
        rows = db.execute(query.where(messages.c.seq.in_(some)))
        yield from in_order(Message(*row) for row in rows)[::-1]
        done, at_once = done + len(some), min(2 * at_once, SEARCHED_AT_ONCE)


def _walk(
    db: Db,
    companion_id: int,
    query: Select[*tuple[Any, ...]],
    start: Position | None,
    at_once: int,
    *,
    forward: bool = False,
) -> Iterator[Message]:
    """In short reads: a long one would keep erased text in SQLite's log."""
    order = (messages.c.at, messages.c.seq) if forward else NEWEST_FIRST
    query = query.where(OWN).order_by(*order).limit(at_once)
    beyond = query.where(_POSITION > _GIVEN if forward else _POSITION < _GIVEN)
    while True:
        given = {"companion": companion_id, **(start._asdict() if start else {})}
        found = [Message(*row) for row in db.execute(beyond if start else query, given)]
        yield from found
        if len(found) < at_once:
            return
        start = found[-1].position


def recent(
    db: Db,
    companion_id: int,
    start: Position,
    apart: Sequence[Message],
    *,
    limit: int,
    most_bytes: int,
) -> list[Message]:
    """The last messages from `start` on but for those `apart`, oldest first, long ones cut."""
    span = {"companion": companion_id, **start._asdict(), "until": latest_time(db, companion_id)}
    rows = db.execute(
        _RECENT, span | {"apart": [each.seq for each in apart], "limit": limit, "bytes": most_bytes}
    ).all()
    return [Message(*row) for row in reversed(rows)]
