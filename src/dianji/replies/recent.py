"""The latest messages as the turns of a prompt."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dianji.chat import messages
from dianji.chat.messages import Message, Position
from dianji.core.database import Db
from dianji.core.tokens import tokens
from dianji.core.words import SITTING_GAP
from dianji.memory.things import Thing
from dianji.providers.prompts import Turn
from dianji.reminders import telling
from dianji.replies import marking, window
from dianji.replies.shapes import Shape
from dianji.replies.wording import Cast, as_data

QUOTED_CHARACTERS = 200


@dataclass(frozen=True)
class Recent:
    messages: list[Message]
    turns: list[Turn]
    moved_to: Position | None
    marked: list[Thing]  # shown as markers
    quoted: list[Message]
    reminders: list[int]  # shown as markers too


def quoted_by(db: Db, some: Sequence[Message]) -> dict[int, Message]:
    found = messages.by_seq(db, {each.quotes for each in some if each.quotes})
    return {seq: each for seq, each in found.items() if not each.kept_out}


def told(message: Message, quoted: Mapping[int, Message]) -> str:
    """A user's message, after what it quotes."""
    if message.quotes is None or message.quotes not in quoted:
        return message.told
    return f"[↩ {as_data(quoted[message.quotes].told[:QUOTED_CHARACTERS])}]\n{message.told}"


def read(
    db: Db, companion_id: int, awaiting: Sequence[Message], shape: Shape, cast: Cast, room: int
) -> Recent:
    wording, most = shape.wording, shape.recent_messages
    latest = window.read(db, companion_id, awaiting, most, longest=shape.budget // 4)
    bubbles = [each.seq for each in latest if each.reply_id and wording.asks_for_markers]
    marked, quoted = marking.surviving(db, bubbles), quoted_by(db, latest)
    reminding = telling.surviving(db, bubbles)

    def turn(before: Message | None, message: Message) -> Turn:
        if message.role == "companion":
            text = marking.written(message, marked.get(message.seq, ()), cast)
            return Turn(
                "assistant", " ".join([text, *(each.text for each in reminding[message.seq])])
            )
        is_first = before is None or message.at - before.at > SITTING_GAP
        stamp = wording.stamp(cast, message.at) if is_first else ""
        return Turn("user", stamp + told(message, quoted))

    turns = list(map(turn, [None, *latest], latest))
    end = awaiting[0].position if awaiting else Position(db.now, 0)
    fitted = window.fit(latest, [tokens(t.text) for t in turns], room, most, end)
    kept = fitted.messages
    if fitted.moved_to:
        turns = list(map(turn, [None, *kept], kept))
    return Recent(
        kept,
        [each for each, message in zip(turns, kept, strict=True) if message.told.strip()],
        fitted.moved_to,
        [thing for each in kept for thing in marked.get(each.seq, ())],
        [quoted[each.quotes] for each in kept if each.quotes in quoted],
        [told.seq for each in kept for told in reminding[each.seq]],
    )
