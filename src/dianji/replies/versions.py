"""The versions of a reply, of which one is chosen. Writes need the account's lock."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from dianji.chat import answering, descriptions
from dianji.companions.companions import Companion
from dianji.core import events
from dianji.core.database import Db
from dianji.core.errors import Conflict, NotFound
from dianji.memory import settling, things
from dianji.reminders import settling as settling_reminders
from dianji.replies import replies, withdrawing
from dianji.replies.replies import Reply
from dianji.replies.tables import replies as rows

_RECORD = ("held", "input_tokens", "cached_tokens", "output_tokens")


def set_aside(db: Db, companion: Companion, reply: Reply) -> None:
    """Before another is written. What its prompt held is kept, in case it is chosen again."""
    row = db.execute(select(rows).where(rows.c.id == reply.id)).one()
    record = {name: getattr(row, name) for name in _RECORD}
    earlier = (row.earlier or {}) | {str(reply.version): record}
    replies.record(db, reply, earlier=earlier, **dict.fromkeys(_RECORD))
    withdrawing.hide(db, companion, reply)
    descriptions.follow_chosen(db, companion, reply.id)


def record_of_chosen(db: Db, companion_id: int, reply_id: int) -> dict[str, Any]:
    """What the prompt of the version that is shown held, and its tokens."""
    this = rows.c.id == reply_id, rows.c.companion_id == companion_id
    row = db.execute(select(rows).where(*this)).first()
    if row is None:
        raise NotFound("reply_not_found", f"There is no reply with the id {reply_id}.")
    latest = {name: getattr(row, name) for name in _RECORD}
    record: dict[str, Any] = (row.earlier or {}).get(str(answering.chosen(db, reply_id)), latest)
    return record


def choose(db: Db, companion: Companion, reply_id: int, version: int) -> Sequence[int]:
    """The bubbles that are shown afterwards."""
    record_of_chosen(db, companion.id, reply_id)
    if replies.get(db, reply_id).is_open:
        raise Conflict("still_writing", "Wait for this reply to end, or stop it.")
    if version == answering.chosen(db, reply_id):
        return answering.bubbles(db, reply_id)
    hidden = answering.hide(db, companion, reply_id)
    shown = answering.bring_back(db, companion, reply_id, version)
    if not shown:
        raise NotFound("version_not_found", f"This reply has no version {version}.")
    settling.after_messages(db, companion, [*hidden, *shown])
    settling_reminders.after_messages(db, [*hidden, *shown])
    descriptions.follow_chosen(db, companion, reply_id)
    withdrawing.start_over_if_seen(db, companion, hidden, things.on_messages(db, hidden))
    events.publish(db, companion.account_id, "history", companion.id)
    return shown
