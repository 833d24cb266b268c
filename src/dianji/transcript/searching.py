"""Narrows a search of the chat through the index, where that loses nothing that was asked for."""

import re

from dianji.chat import history, messages
from dianji.chat.messages import Position
from dianji.chat.schemas import MessageFilter
from dianji.companions.companions import Companion
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.index.live import LiveIndexes

# The index has every pair of these, so it finds any run of them. Of Latin it has only whole words.
_CHINESE = re.compile("[\u4e00-\u9fff]+")


def candidates(
    db: Db, indexes: LiveIndexes, companion: Companion, wanted: MessageFilter
) -> list[int] | None:
    """The messages that may match, newest first. None if every message must be read."""
    text = wanted.q if wanted.whole_words else " ".join(_CHINESE.findall(wanted.q))
    if not text.strip() or wanted.after:
        return None
    if any(history.holding(messages.kept_out(db, companion.id), wanted.words)):
        return None  # the index does not have those
    ends = [wanted.until, Position.parse(wanted.cursor).at if wanted.cursor else None]
    since, until = wanted.since, min(filter(None, ends), default=None)
    with indexes.open(db, companion) as live:
        return live.index.holding(
            text,
            len(live.index),
            since=to_microseconds(since) if since else None,
            until=to_microseconds(until) if until else None,
        )
