"""What a device is told of each event in a chat."""

from dianji.chat import messages
from dianji.chat.schemas import MessageView
from dianji.companions import companions
from dianji.core.database import Db
from dianji.core.events import Event
from dianji.core.feed import Describe
from dianji.replies import replies
from dianji.replies.schemas import (
    CompanionEvent,
    MessageEvent,
    ReplyEvent,
    ReplyView,
    WithdrawnEvent,
)


def _slug(db: Db, event: Event) -> str:
    return companions.get(db, event.companion_id).slug


def _companion(db: Db, event: Event) -> CompanionEvent:
    return CompanionEvent(companion=_slug(db, event))


def _message(db: Db, event: Event) -> MessageEvent | None:
    message = messages.by_seq(db, [event.subject]).get(event.subject)
    if message is None:
        return None
    return MessageEvent(companion=_slug(db, event), message=MessageView.model_validate(message))


def _reply(db: Db, event: Event) -> ReplyEvent:
    reply = ReplyView.model_validate(replies.get(db, event.subject))
    return ReplyEvent(companion=_slug(db, event), reply=reply)


def _withdrawn(db: Db, event: Event) -> WithdrawnEvent:
    return WithdrawnEvent(companion=_slug(db, event), reply_id=event.subject)


DESCRIBERS: dict[str, Describe] = {
    "companion": _companion,
    "history": _companion,
    "message": _message,
    "reply": _reply,
    "withdrawn": _withdrawn,
}
