"""Erasing messages and things for good, with all that rests on them."""

from dianji.agents import sights
from dianji.chat import messages, removing
from dianji.chat.schemas import MessageView
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Database, Db
from dianji.core.words import Language
from dianji.erasure import selecting, shares
from dianji.erasure.schemas import Counts, Going
from dianji.erasure.selecting import Picked
from dianji.memory import presenting, settling, things
from dianji.memory import removing as removing_things
from dianji.reminders import reminders
from dianji.reminders import removing as removing_reminders
from dianji.replies import withdrawing
from dianji.tools import audit

SHOWN = 100


def erase(database: Database, companion: Companion, picked: Picked) -> Counts:
    return shares.each(database, companion, picked, lambda db, s: erase_share(db, companion, s))


def empty_trash(database: Database, companion: Companion) -> Counts:
    """Each share is picked under the lock, so that what is restored meanwhile stays."""
    gone: list[Counts] = []
    while True:
        with companions.writing(database, companion) as db:
            share = selecting.in_trash(db, companion.id, limit=shares.AT_ONCE)
            if not share:
                return shares.total(gone)
            gone.append(erase_share(db, companion, share))


def erase_share(db: Db, companion: Companion, share: Picked) -> Counts:
    """Call under the account's lock."""
    going = _with_the_rest(db, companion, share)
    # Counted first: a reply that starts over takes its own bubbles with it.
    counts = Counts(
        messages=len(going.messages), things=len(going.things), reminders=len(going.reminders)
    )
    withdrawing.start_over_if_seen(db, companion, going.messages, going.things, going.reminders)
    sights.erase_with(db, companion.account_id, messages=going.messages, things=going.things)
    removing_things.erase(db, companion, going.things)
    removing_reminders.erase(db, going.reminders)
    removing_reminders.with_messages(db, going.messages)
    removing.erase(db, companion, going.messages)
    audit.erase_texts(db, companion.account_id)
    return counts


def preview(db: Db, language: Language, companion: Companion, picked: Picked) -> Going:
    going = [_with_the_rest(db, companion, share) for share in shares.of(picked)]
    seqs = sorted({seq for each in going for seq in each.messages})
    thing_seqs = sorted({seq for each in going for seq in each.things})
    said = messages.in_order(messages.by_seq(db, seqs[:SHOWN], hidden_too=True).values())
    known = list(things.by_seq(db, thing_seqs[:SHOWN]).values())
    due = sorted({seq for each in going for seq in each.reminders})
    return Going(
        reminders=len(due),
        first_reminders=[r.view(hidden_too=True) for r in reminders.by_seq(db, due[:SHOWN])],
        messages=len(seqs),
        things=len(thing_seqs),
        first_messages=[MessageView.model_validate(each) for each in said],
        first_things=presenting.views(db, language, known),
    )


def _with_the_rest(db: Db, companion: Companion, share: Picked) -> Picked:
    share = selecting.still_there(db, share)
    # The user cannot see a reply's discarded versions, and they may well repeat what goes.
    seqs = {*share.messages, *removing.discarded_with(db, companion.id, share.messages)}
    resting = settling.with_dependants(db, [*share.things, *things.on_messages(db, seqs)])
    due = {*share.reminders, *removing_reminders.going_with(db, seqs)}
    return Picked(list(seqs), list(resting), list(due))
