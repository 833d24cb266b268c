"""The recent messages in a prompt. Their start moves rarely and far, so caches keep hitting."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import accumulate

from sqlalchemy import bindparam, select

from dianji.chat import history
from dianji.chat.messages import Message, Position
from dianji.core.database import Db
from dianji.replies.budget import BYTES_PER_TOKEN
from dianji.replies.tables import windows

BEGINNING = Position(datetime(1, 1, 1, tzinfo=UTC), 0)

_START = select(windows.c.at, windows.c.seq).where(windows.c.companion_id == bindparam("companion"))


@dataclass(frozen=True)
class Window:
    messages: list[Message]
    moved_to: Position | None


def read(
    db: Db,
    companion_id: int,
    *,
    before: Sequence[Message],
    room: int,
    most_messages: int,
    longest: int,
    cost: Callable[[Message | None, Message], int],
) -> Window:
    """What fits in `room` tokens, ahead of the messages that are being answered."""
    start = Position(*db.execute(_START, {"companion": companion_id}).first() or BEGINNING)
    most_bytes = longest * BYTES_PER_TOKEN
    recent = history.recent(
        db, companion_id, start, before, limit=most_messages + 1, most_bytes=most_bytes
    )
    recent = [
        _marked(each) if len(each.text.encode()) > most_bytes - 4 else each for each in recent
    ]
    costs = list(map(cost, [None, *recent], recent))
    if len(recent) <= most_messages and sum(costs) <= room:
        return Window(recent, None)
    end = before[0].position
    fitting = sum(total <= room // 2 for total in accumulate(reversed(costs)))
    kept = recent[len(recent) - min(fitting, most_messages // 2) :]
    return Window(kept, min(kept[0].position, end) if kept else end)


def move(db: Db, companion_id: int, start: Position) -> None:
    db.execute(
        db.upsert(windows)
        .values(companion_id=companion_id, **start._asdict())
        .on_conflict_do_update(index_elements=["companion_id"], set_=start._asdict())
    )


def _marked(cut: Message) -> Message:
    return cut._replace(text=cut.text + "…")
