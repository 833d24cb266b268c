"""Messages with all that their bubbles show, in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import bindparam, select

from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.chat.tables import messages as rows
from dianji.core.database import Db
from dianji.memory import highlights
from dianji.pictures import pictures, stickers
from dianji.recall.marking import places
from dianji.reminders import cards
from dianji.transcript.schemas import BubbleView, PictureView, QuoteView

QUOTED_CHARACTERS = 140

_DETAILS = select(*rows.c["seq", "sticker", "edited", "version"]).where(
    rows.c.seq.in_(bindparam("seqs"))
)
_VERSIONS = (
    select(rows.c.reply_id, rows.c.version)
    .where(rows.c.reply_id.in_(bindparam("replies")), rows.c.role == "companion")
    .where(rows.c.trashed_at.is_(None))
    .distinct()
    .order_by(rows.c.version)
)


def views(db: Db, some: Sequence[Message], words: Sequence[str] = ()) -> list[BubbleView]:
    """`words` are folded, and are marked. A message erased meanwhile is left out."""
    seqs = [each.seq for each in some]
    details = {row.seq: row for row in db.execute(_DETAILS, {"seqs": seqs})}
    versions = defaultdict(list)
    if replies := list({each.reply_id for each in some if each.reply_id}):
        for reply_id, version in db.execute(_VERSIONS, {"replies": replies}):
            versions[reply_id].append(version)
    shown = _pictures(db, some, {seq: row.sticker for seq, row in details.items() if row.sticker})
    quoted = messages.by_seq(db, {each.quotes for each in some if each.quotes})
    kept = highlights.of_messages(db, seqs)
    reminders = cards.of_messages(db, [each.seq for each in some if each.role == "companion"])
    return [
        BubbleView(
            **{name: getattr(each, name) for name in ("id", "role", "kind", "at", "order")},
            reply_id=each.reply_id,
            text=each.typed,
            picture=shown.get(each.seq),
            quote=_quote(quoted[each.quotes]) if each.quotes in quoted else None,
            edited=details[each.seq].edited,
            kept_out=each.kept_out,
            highlight=kept.get(each.seq),
            version=details[each.seq].version,
            versions=versions[each.reply_id],
            reminder=reminders.get(each.seq),
            marks=places(each.typed, words),
        )
        for each in some
        if each.seq in details
    ]


def view(db: Db, message: Message) -> BubbleView:
    found = views(db, [message])
    if not found:
        raise messages.not_found(message.id)
    return found[0]


def _pictures(db: Db, some: Sequence[Message], sent: dict[int, int]) -> dict[int, PictureView]:
    """`sent` has the number of each message's sticker."""
    described = {each.seq: each.description for each in some if each.kind == "picture"}
    found = pictures.of_messages(db, list(described)) if described else {}
    known = stickers.by_number(db, set(sent.values())) if sent else {}
    return {
        seq: PictureView(id=p.id, width=p.width, height=p.height, description=described[seq])
        for seq, p in found.items()
    } | {seq: PictureView.model_validate(known[n]) for seq, n in sent.items() if n in known}


def _quote(message: Message) -> QuoteView:
    text = message.typed[:QUOTED_CHARACTERS]
    return QuoteView(id=message.id, role=message.role, kind=message.kind, text=text)
