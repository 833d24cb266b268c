"""What a push says. It is read from the chat each time, and never stored."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import select

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.words import Language
from dianji.outreach.push.words import say
from dianji.replies.tables import replies
from dianji.transcript import unread

# At four bytes each, these fit every service with room for the link.
TITLE_CHARACTERS = 32
BODY_CHARACTERS = 500
# So long, a reminder is pushed though it is marked read: the screen may be in an empty room.
INSISTING = timedelta(minutes=1)

_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")


@dataclass(frozen=True)
class Note:
    title: str
    body: str
    language: Language
    path: str = "/"  # in the web app
    hidden_path: str = "/"  # leads to the same place, and names nobody
    tag: str = "test"


def news(db: Db, companion_id: int) -> list[Message]:
    """The bubbles of ended replies that the user has yet to see."""
    is_read = dict(unread.unanswered(db, companion_id))
    bubbles = messages.in_order(messages.by_seq(db, is_read).values())
    ended = select(replies.c.id, replies.c.held["reason"]["kind"].as_string()).where(
        replies.c.id.in_({each.reply_id for each in bubbles}),
        replies.c.state.in_(("done", "incomplete")),
    )
    occasions = {row[0]: row[1] for row in db.execute(ended)}

    def insists(bubble: Message) -> bool:
        return occasions[bubble.reply_id] == "reminder" and db.now - bubble.at < INSISTING

    return [m for m in bubbles if m.reply_id in occasions and (not is_read[m.seq] or insists(m))]


def about(
    companion: Companion, bubbles: Sequence[Message], language: Language, *, previews: bool
) -> Note:
    title, body = say("app", language), say("new_message", language)
    if previews:
        # The latest reply first: what is cut off must be the old.
        ordered = sorted(bubbles, key=lambda each: -(each.reply_id or 0))
        texts = (say("sticker", language) if m.kind == "sticker" else m.text for m in ordered)
        title = clip(" ".join(companion.name.split()), TITLE_CHARACTERS) or title
        body = clip("\n".join(texts), BODY_CHARACTERS) or body
    paths = f"/chat/{companion.slug}", f"/open/{companion.id}"
    return Note(title, body, language, *paths, tag=str(bubbles[-1].seq))


def trial(language: Language) -> Note:
    return Note(say("app", language), say("test", language), language)


def clip(text: str, characters: int) -> str:
    text = _CONTROLS.sub("", text).strip()
    return text if len(text) <= characters else text[: characters - 1] + "…"
