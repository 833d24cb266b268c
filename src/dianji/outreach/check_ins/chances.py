"""Gathers every occasion that a companion has, or soon will have, to check in."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import select

from dianji.accounts import accounts
from dianji.accounts.accounts import Account
from dianji.chat import messages
from dianji.chat.messages import Message
from dianji.core.database import Db
from dianji.look import words
from dianji.memory import learning, things
from dianji.outreach.check_ins import plans, threads, yearly
from dianji.outreach.check_ins.pacing import DAY, Chance
from dianji.outreach.check_ins.record import Record
from dianji.outreach.check_ins.tables import check_ins
from dianji.replies.occasions import Occasion

MESSAGES_READ = 400
EARLIER_SHOWN = 4


def gather(db: Db, account: Account, companion_id: int, record: Record) -> list[Chance]:
    """Of two of a kind, the better comes first."""
    if not record.by_user:  # they have not met
        return []
    zone, language = account.zone, account.language
    lately = [each.seq for each in record.typed if db.now - each.at < plans.LOOKED_AHEAD]
    said = [each for each in _in_prompts(db, lately[:MESSAGES_READ]) if each.kind != "sticker"]
    left = _left_to_memory(db, lately[:MESSAGES_READ])
    typed = [each for each in said if each.seq not in left]
    moved_at = accounts.zone_changed_at(db, account.id)
    told = plans.chances(db, companion_id, typed, zone, language)
    planned = plans.as_changed([plans.after_a_journey(each, moved_at) for each in told], said, zone)
    # As a thread, a plan could be asked about before its time.
    taken = {each.occasion.message.seq for each in planned if each.occasion.message}
    found = [
        *yearly.anniversaries(db, companion_id, zone, language),
        *planned,
        *yearly.feasts(db.now.astimezone(zone), language),
        *yearly.highlights(db, companion_id, zone),
        *_status(db, account.id),
        *threads.chances([each for each in typed if each.seq not in taken]),
    ]
    spent = record.spent
    return [
        each
        for each in found
        if each.key not in spent and each.end > db.now and each.start < db.now + plans.LOOKED_AHEAD
    ]


def with_earlier(db: Db, occasion: Occasion, record: Record) -> Occasion:
    seqs = [each.message_seq for each in record.sent[:EARLIER_SHOWN] if each.message_seq]
    return replace(occasion, earlier=tuple(reversed(_in_prompts(db, seqs))))


def _left_to_memory(db: Db, seqs: Collection[int]) -> set[int]:
    """The messages that a remembered plan came from, or something that the user has taken away."""
    learnt = things.by_seq(db, things.on_messages(db, seqs)).values()
    settled = [t.seq for t in learnt if t.trashed_at or t.status == "rejected" or t.at > t.said_at]
    sources = things.sources_of(db, settled).values()
    return {*learning.spent_among(db, seqs), *(seq for each in sources for seq in each)}


def _in_prompts(db: Db, seqs: Collection[int]) -> list[Message]:
    """Newest first."""
    found = messages.in_order(messages.by_seq(db, seqs).values())
    return [each for each in reversed(found) if not each.kept_out]


def _status(db: Db, account_id: int) -> list[Chance]:
    """Only one companion asks about each."""
    edition = words.edition(db, account_id, "status")
    if edition is None:
        return []
    key = f"status:{edition.number}"
    asked = select(check_ins.c.id).filter_by(account_id=account_id, occasion=key, outcome="sent")
    if db.scalar(asked.limit(1)):
        return []
    return [Chance(key, db.now - DAY, db.now + 4 * DAY, Occasion("status", edition.text))]
