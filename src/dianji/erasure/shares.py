"""Work on many messages and things, one transaction at a time."""

from collections.abc import Callable
from datetime import timedelta

from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Database, Db
from dianji.erasure.schemas import Counts
from dianji.erasure.selecting import Picked
from dianji.replies import withdrawing

AT_ONCE = 200  # a live chat waits for at most one share
_LONGEST_SHARE = timedelta(seconds=10)  # after which a reply that was put off goes ahead


def of(picked: Picked) -> list[Picked]:
    kinds = picked.messages, picked.things, picked.reminders
    return [
        Picked(*(seqs[start : start + AT_ONCE] for seqs in kinds))
        for start in range(0, max(map(len, kinds)), AT_ONCE)
    ]


def each(
    database: Database,
    companion: Companion,
    picked: Picked,
    work: Callable[[Db, Picked], Counts],
    *,
    hides: bool = True,
) -> Counts:
    """With `hides`, a reply under way waits for the last share, whose words it might repeat."""
    shares, done, reply_id = of(picked), [], None
    for share in shares:
        with companions.writing(database, companion) as db:
            done.append(work(db, share))
            if hides and share is shares[0] and share is not shares[-1]:
                reply_id = withdrawing.interrupt(db, companion)
            if reply_id:
                until = db.now if share is shares[-1] else db.now + _LONGEST_SHARE
                withdrawing.put_off(db, companion, reply_id, until)
    return total(done)


def total(counts: list[Counts]) -> Counts:
    return Counts(**{name: sum(getattr(c, name) for c in counts) for name in Counts.model_fields})
