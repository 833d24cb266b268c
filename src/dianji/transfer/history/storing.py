"""Walks a spool: to count what is new in it, and to hand that to a batch."""

from collections.abc import Iterator

from dianji.chat import hiding
from dianji.companions.companions import Companion
from dianji.transfer.batches import Batch
from dianji.transfer.history.choosing import Choosing
from dianji.transfer.history.spool import Spool
from dianji.transfer.history.survey import Spooled
from dianji.transfer.importer import Order
from dianji.transfer.incoming import Incoming
from dianji.transfer.pacing import Pace


def shares(spool: Spool, chosen: Choosing) -> Iterator[list[Spooled]]:
    for share in spool.shares():
        yield [each for each in share if each.conversation in chosen.places]


def count_new(spool: Spool, order: Order, chosen: Choosing, companion: Companion | None) -> int:
    total = chosen.said.total()
    if companion is None:
        return total
    new, done, pace = 0, 0, Pace(order.database)
    for share in shares(spool, chosen):
        order.progress("comparing", done / max(total, 1))
        done += len(share)
        new += len(_unknown(order, pace, companion, share))
    return new


def add(spool: Spool, order: Order, chosen: Choosing, batch: Batch, companion: Companion) -> int:
    return batch.add(companion, _incoming(spool, order, chosen, companion), chosen.said.total())


def _incoming(
    spool: Spool, order: Order, chosen: Choosing, companion: Companion
) -> Iterator[Incoming]:
    roles = list(map(chosen.role_of, range(len(chosen.survey.speakers))))
    more = [{"conversation": each.id} for each in chosen.survey.threads]
    pace = Pace(order.database)
    for share in shares(spool, chosen):
        # The batch looks for each message's own id, but knows of no other.
        has_aliases = any(len(each.ids) > 1 for each in share[:1])
        for thread, speaker, at, text, ids in (
            _unknown(order, pace, companion, share) if has_aliases else share
        ):
            yield Incoming(ids[0], roles[speaker], at, text, more[thread])


def _unknown(order: Order, pace: Pace, companion: Companion, share: list[Spooled]) -> list[Spooled]:
    ids = [id for each in share for id in each.ids]
    with order.database.read() as db:
        pace.give_way(db)
        known = hiding.known_ids(db, companion.id, ids, hidden_too=False)
    return [each for each in share if known.isdisjoint(each.ids)]
