"""Setting and changing reminders because the user says so, with no model."""

from contextlib import suppress
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import bindparam, select

from dianji.chat.messages import IN_VIEW, NEWEST_FIRST, OWN, Message
from dianji.chat.tables import messages
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.core.words import SITTING_GAP
from dianji.reminders import keeping, reminders
from dianji.reminders.keeping import Origin
from dianji.reminders.reading import corrections
from dianji.reminders.reading.requests import Request, requests
from dianji.reminders.reminders import Reminder
from dianji.reminders.tables import reminders as rows

_SAID_BEFORE = (
    select(messages.c.at)
    .where(OWN, IN_VIEW, messages.c.role == "user", messages.c.seq != bindparam("seq"))
    .where(messages.c.at > bindparam("since"))
    .order_by(*NEWEST_FIRST)
    .limit(1)
)
_SAME_TIME = timedelta(minutes=1)


def heed(db: Db, companion: Companion, message: Message) -> None:
    """Act on what the user has just sent. Call under the account's lock."""
    if message.kind == "sticker" or message.kept_out:
        return
    origin = Origin([message.seq])
    # The message is kept whatever becomes of its reminder. The reply tells of a refusal.
    with suppress(Invalid):
        if corrections.may_correct(message.typed) and (last := _spoken_of(db, companion, message)):
            wanted = corrections.correction(
                message.typed, last.timing, _said_at(companion, message)
            )
            if wanted == "cancel" and last.state != "waiting":
                return
            if wanted:
                keeping.replan(db, last, None if wanted == "cancel" else wanted, origin)
                return
        for request in asked_for(companion, message):
            _set(db, companion, message, request)


def asked_for(companion: Companion, message: Message) -> list[Request]:
    return requests(message.typed, _said_at(companion, message), companion.name)


def _set(db: Db, companion: Companion, message: Message, request: Request) -> None:
    timing, origin = request.timing, Origin([message.seq])
    last = _spoken_of(db, companion, message) if request.is_bare else None
    if last and last.changed_at == last.delivered_at and timing.schedule.repeat == "once":
        keeping.replan(db, last, corrections.snoozed(last.timing, timing.at), origin)
        return
    waiting = rows.c.companion_id == companion.id, rows.c.state == "waiting"
    near = rows.c.at.between(timing.at - _SAME_TIME, timing.at + _SAME_TIME)
    wanted = (request.text, timing.schedule.repeat)
    if wanted not in [
        (each.text, each.timing.schedule.repeat) for each in reminders.where(db, *waiting, near)
    ]:
        keeping.create(db, companion, request.text, timing, origin)


def _spoken_of(db: Db, companion: Companion, message: Message) -> Reminder | None:
    """The one reminder that was set, changed or delivered since the user's last message.

    "That reminder" may also be the only one of this sitting.
    """
    if message.edition:
        return None  # it may lie anywhere in the chat
    since = message.at - SITTING_GAP
    touched = rows.c.companion_id == companion.id, rows.c.changed_at >= since
    found = reminders.where(db, *touched, rows.c.state.in_(("waiting", "done")))
    if found and not (len(found) == 1 and corrections.names_a_reminder(message.typed)):
        given = {"companion": companion.id, "seq": message.seq, "since": since}
        since = db.scalar(_SAID_BEFORE, given) or since
        found = [each for each in found if each.changed_at >= since]
    return found[0] if len(found) == 1 else None


def _said_at(companion: Companion, message: Message) -> datetime:
    return message.at.astimezone(ZoneInfo(companion.time_zone))
