"""Erasing messages and things for good, with all that rests on them."""

from dianji.chat import answering, messages, removing
from dianji.chat.schemas import MessageView
from dianji.companions.companions import Companion
from dianji.core.database import Database, Db
from dianji.core.words import Language
from dianji.erasure.schemas import Going
from dianji.erasure.selecting import Picked
from dianji.memory import presenting, settling, things
from dianji.memory import removing as removing_things
from dianji.replies import withdrawing

SHOWN = 100


def erase(database: Database, companion: Companion, picked: Picked) -> Going:
    gone = []
    for share in picked.shares():
        with database.write(companion.account_id) as db:
            gone.append(erase_share(db, companion, share))
    return Going(messages=sum(g.messages for g in gone), things=sum(g.things for g in gone))


def erase_share(db: Db, companion: Companion, share: Picked) -> Going:
    """Call under the account's lock."""
    going = _with_the_rest(db, share)
    withdrawing.start_over_if_seen(db, companion, going.messages, going.things)
    erased_things = removing_things.erase(db, companion, going.things)
    erased = removing.erase(db, companion, going.messages)
    return Going(messages=erased, things=len(erased_things))


def preview(db: Db, language: Language, picked: Picked) -> Going:
    shares = [_with_the_rest(db, share) for share in picked.shares()]
    seqs = sorted({seq for each in shares for seq in each.messages})
    thing_seqs = sorted({seq for each in shares for seq in each.things})
    said = messages.in_order(messages.by_seq(db, seqs[:SHOWN], hidden_too=True).values())
    known = list(things.by_seq(db, thing_seqs[:SHOWN]).values())
    return Going(
        messages=len(seqs),
        things=len(thing_seqs),
        first_messages=[MessageView.model_validate(each) for each in said],
        first_things=presenting.views(db, language, known),
    )


def _with_the_rest(db: Db, share: Picked) -> Picked:
    # The user cannot see a reply's discarded versions, and they may well repeat what goes.
    seqs = [*share.messages, *answering.discarded_beside(db, share.messages)]
    resting = settling.with_dependants(db, [*share.things, *things.on_messages(db, seqs)])
    return Picked(seqs, list(resting))
