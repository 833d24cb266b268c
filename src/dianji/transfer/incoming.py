"""Messages on their way in, and the quick way to store them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from dianji.chat.tables import messages, texts
from dianji.core import bulk
from dianji.core.clock import to_microseconds
from dianji.core.database import Db
from dianji.core.words import Role

# One transaction's share. A live chat waits for at most one of these.
MESSAGES_AT_ONCE = 400
CHARACTERS_AT_ONCE = 200_000

_USUAL = {"kind": "text", "awaits_reply": False, "chosen": True, "kept_out": False, "edited": False}


class Incoming(NamedTuple):
    id: str
    role: Role
    at: int  # in microseconds since 1970
    text: str
    more: Mapping[str, object] | None = None  # other columns of its row, `batch` among them

    @property
    def is_recalled(self) -> bool:
        if not (more := self.more):
            return True
        apart = more.get("trashed_at") or more.get("kept_out") or more.get("kind") == "notice"
        return not apart and bool(more.get("chosen", True))


def in_shares(some: Iterable[Incoming]) -> Iterator[list[Incoming]]:
    share, characters = [], 0
    for each in some:
        share.append(each)
        characters += len(each.text)
        if len(share) == MESSAGES_AT_ONCE or characters >= CHARACTERS_AT_ONCE:
            yield share
            share, characters = [], 0
    if share:
        yield share


def insert(db: Db, companion_id: int, batch: str, new: Sequence[Incoming]) -> Sequence[int]:
    """Answers their seqs, which rise in their order."""
    seqs = bulk.new_keys(db, messages.c.seq, len(new))
    usual = _USUAL | {"companion_id": companion_id, "batch": batch}
    names = list(dict.fromkeys([*usual, *(name for each in new for name in each.more or ())]))

    def others(more: Mapping[str, object] | None) -> list[object]:
        values = map({**usual, **(more or {})}.get, names)
        return [to_microseconds(v) if isinstance(v, datetime) else v for v in values]

    numbered = list(zip(seqs, new, strict=True))
    # A conversation's messages share one mapping.
    rest = {key: others(more) for key, more in {id(m.more): m.more for m in new}.items()}
    rows = [(seq, *each[:3], *rest[id(each.more)]) for seq, each in numbered]
    bulk.insert(db, messages, ("seq", "id", "role", "at", *names), rows)
    bulk.insert(db, texts, ("id", "content"), [(seq, each.text.encode()) for seq, each in numbered])
    return seqs
