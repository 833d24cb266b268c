"""Reading a chat in order: pages of it, searches of it, and its recent end."""

from collections.abc import Iterator, Sequence
from itertools import islice

from sqlalchemy import BigInteger, Integer, bindparam, tuple_

from dianji.chat.messages import (
    IN_VIEW,
    NEWEST_FIRST,
    OWN,
    Message,
    Position,
    first_bytes,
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
        IN_VIEW,
        messages.c.seq.not_in(bindparam("apart")),
        _POSITION >= _GIVEN,
        messages.c.at <= bindparam("until"),
    )
    .order_by(*NEWEST_FIRST)
    .limit(bindparam("limit"))
)


def page(db: Db, companion_id: int, wanted: MessageFilter) -> tuple[list[Message], str | None]:
    """The newest matching messages, and the cursor of the next page if there is one."""
    words = fold(wanted.q).split()
    at_once = SEARCHED_AT_ONCE if words else wanted.limit + 1
    found = _newest_first(db, companion_id, wanted, at_once)
    if words:
        found = (each for each in found if all(map(fold(each.text).__contains__, words)))
    items = list(islice(found, wanted.limit + 1))
    return items[: wanted.limit], items[-2].order if len(items) > wanted.limit else None


def _newest_first(
    db: Db, companion_id: int, wanted: MessageFilter, at_once: int
) -> Iterator[Message]:
    query = selecting().where(OWN, IN_VIEW).order_by(*NEWEST_FIRST).limit(at_once)
    if wanted.role:
        query = query.where(messages.c.role == wanted.role)
    if wanted.since:
        query = query.where(messages.c.at >= wanted.since)
    if wanted.until:
        query = query.where(messages.c.at <= wanted.until)
    try:
        before = Position.parse(wanted.cursor) if wanted.cursor else None
    except OverflowError:
        raise Invalid("invalid", "cursor: must be the `next` of an earlier page") from None
    while True:
        step = query.where(_POSITION < _GIVEN).params(before._asdict()) if before else query
        found = [Message(*row) for row in db.execute(step, {"companion": companion_id})]
        yield from found
        if len(found) < at_once:
            return
        before = found[-1].position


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
