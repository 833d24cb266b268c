"""The messages that have not been reflected on, in sittings that fit a prompt."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import bindparam, exists, select

from dianji.chat.messages import (
    GIVEN,
    IN_PROMPTS,
    IS_SAID,
    OWN,
    POSITION,
    Message,
    Position,
    first_bytes,
    in_order,
    selecting,
)
from dianji.chat.tables import messages
from dianji.core.database import Db
from dianji.core.tokens import tokens
from dianji.core.words import SITTING_GAP
from dianji.memory.learning import spent_among
from dianji.recall import cues, lexicon
from dianji.recall.terms import fold
from dianji.reflection.tables import reflected
from dianji.reflection.wording import CUT, Cast
from dianji.replies.budget import shorten

BEGINNING = datetime(1, 1, 2, tzinfo=UTC)
MOST_MESSAGES = 200  # in one call

_PAGE = 100
_READ_BYTES = 24_000
_PLEASANTRY_CHARACTERS = 80

IS_MARKED = exists().where(reflected.c.message_seq == messages.c.seq)
UNMARKED = (
    select(messages.c.at, messages.c.seq)
    .where(
        OWN,
        POSITION > GIVEN,
        messages.c.at <= bindparam("until"),
        IS_SAID,
        ~IS_MARKED,
    )
    .order_by(messages.c.at, messages.c.seq)
)
_NEXT = UNMARKED.limit(_PAGE)
_TEXTS = selecting(first_bytes(_READ_BYTES)).where(
    messages.c.seq.in_(bindparam("seqs")), IN_PROMPTS
)
_LIVE_TEXTS = _TEXTS.where(messages.c.batch.is_(None))


@dataclass
class Sitting:
    """Or as much of a long one as fits."""

    shown: list[Message] = field(default_factory=list)
    spent: list[Message] = field(default_factory=list)  # sources of something erased, and answers
    tokens: int = 0

    @property
    def messages(self) -> list[Message]:
        return in_order([*self.shown, *self.spent])

    @cached_property
    def is_slight(self) -> bool:
        return all(_is_pleasantry(each.text) for each in self.shown if each.role == "user")


def unreflected(
    db: Db, companion_id: int, after: Position, until: datetime, *, imports_too: bool = True
) -> Iterator[tuple[Message, bool]]:
    """Oldest first, each with whether it is spent. In short reads, and only as far as needed."""
    while True:
        span = {"companion": companion_id, "until": until, **after._asdict()}
        page = [Position(*row) for row in db.execute(_NEXT, span)]
        if not page:
            return
        seqs = [each.seq for each in page]
        rows = db.execute(_TEXTS if imports_too else _LIVE_TEXTS, {"seqs": seqs})
        found = in_order(Message(*row) for row in rows)
        used_up = spent_among(db, seqs)
        yield from ((each, each.seq in used_up) for each in found)
        if len(page) < _PAGE:
            return
        after = page[-1]


def cut(said: Iterable[tuple[Message, bool]], cast: Cast, room: int) -> Iterator[Sitting]:
    sitting, before, is_spent = Sitting(), None, False
    for whole, is_source in said:
        # The answer to a spent message is likely to repeat it.
        is_spent = is_source or (is_spent and whole.role == "companion")
        # Quoting may double a text, as when it is all line breaks.
        message = whole._replace(text=shorten(whole.told, room // 2, CUT))
        cost = 0 if is_spent else tokens(cast.said(message))
        is_full = len(sitting.shown) + len(sitting.spent) >= MOST_MESSAGES
        is_full |= sitting.tokens + cost > room
        if before and (is_full or message.at - before.at > SITTING_GAP):
            yield sitting
            sitting = Sitting()
        (sitting.spent if is_spent else sitting.shown).append(message)
        sitting.tokens += cost
        before = message
    if before:
        yield sitting


def mark(db: Db, companion_id: int, seqs: Collection[int]) -> None:
    """Those that still exist. Call under the account's lock."""
    there = select(messages.c.seq, messages.c.companion_id).where(OWN, messages.c.seq.in_(seqs))
    marking = db.upsert(reflected).from_select(["message_seq", "companion_id"], there)
    db.execute(marking.on_conflict_do_nothing(), {"companion": companion_id})


def _is_pleasantry(text: str) -> bool:
    if len(text) > _PLEASANTRY_CHARACTERS:
        return False
    rest = cues.weighted_terms(lexicon.PLEASANTRY.sub(" ", fold(text)))
    return not any(term.isalnum() and weight >= cues.TELLING for term, weight in rest.items())
