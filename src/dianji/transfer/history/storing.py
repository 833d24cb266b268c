"""Walks a spool: to count what is new in it, and to hand that to a batch."""

from collections.abc import Iterator

from dianji.chat import hiding
from dianji.companions.companions import Companion
from dianji.transfer.batches import Batch
from dianji.transfer.history.choosing import Choosing
from dianji.transfer.history.coincidences import Coincidences, known_ids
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
    sieve, new, done = _Sieve(spool, order, chosen, companion), 0, 0
    for share in shares(spool, chosen):
        order.progress("comparing", done / max(total, 1))
        done += len(share)
        new += len(sieve.unknown(share))
    return new


def add(spool: Spool, order: Order, chosen: Choosing, batch: Batch, companion: Companion) -> int:
    return batch.add(companion, _incoming(spool, order, chosen, companion), chosen.said.total())


def _incoming(
    spool: Spool, order: Order, chosen: Choosing, companion: Companion
) -> Iterator[Incoming]:
    sieve, survey = _Sieve(spool, order, chosen, companion), chosen.survey
    roles = list(map(chosen.role_of, range(len(survey.speakers))))
    more = [{"conversation": sieve.alike.conversation(n)} for n in range(len(survey.threads))]
    for share in shares(spool, chosen):
        # The batch looks for each message's own id, but knows of no other.
        has_aliases = sieve.may_coincide or any(len(each.ids) > 1 for each in share)
        for thread, speaker, at, text, ids in sieve.unknown(share) if has_aliases else share:
            yield Incoming(ids[0], roles[speaker], at, text, more[thread])


class _Sieve:
    def __init__(self, spool: Spool, order: Order, chosen: Choosing, companion: Companion) -> None:
        self._database, self._companion = order.database, companion
        self._pace = Pace(order.database)
        self.alike = Coincidences(chosen.survey, spool.terms.salts)
        self.alike.study(order, companion, shares(spool, chosen))
        self.may_coincide = self.alike.are_possible
        with order.database.read() as db:
            self._few = hiding.every_id(db, companion.id)

    def unknown(self, share: list[Spooled]) -> list[Spooled]:
        few = None if self.may_coincide else self._few
        if few is not None and few.isdisjoint(id for each in share for id in each.ids):
            return share
        with self._database.read() as db:
            self._pace.give_way(db)
            if self.may_coincide:
                share = self.alike.told_apart(db, self._companion, share)
            known = known_ids(db, self._companion, share)
        return [each for each in share if known.isdisjoint(each.ids)]
