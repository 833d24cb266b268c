"""Which companions may recall a page. Writes need the account's lock."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, insert, select, update

from dianji.companions.tables import companions
from dianji.core.database import Db
from dianji.notes.pages import IN_USE, Page
from dianji.notes.tables import openings, pages

_FEW = 1000  # a statement takes only so many parameters
_OPENED = (
    select(openings.c.page_seq)
    .join(pages)
    .where(openings.c.companion_id == bindparam("companion"), IN_USE)
)


def opened_to(db: Db, companion_id: int) -> list[int]:
    """The seqs of its pages that are not in the trash."""
    return list(db.scalars(_OPENED, {"companion": companion_id}))


def slugs(db: Db, page: Page) -> list[str]:
    own = select(companions.c.slug).join(openings).where(openings.c.page_seq == page.seq)
    return list(db.scalars(own.where(companions.c.trashed_at.is_(None)).order_by(companions.c.id)))


def readers(db: Db, account_id: int, seqs: Collection[int]) -> list[int]:
    """The ids of the companions that any of these pages is opened to."""
    own = select(openings).join(companions).where(companions.c.account_id == account_id)
    if len(seqs) <= _FEW:
        own = own.where(openings.c.page_seq.in_(seqs))
    wanted = set(seqs)
    return sorted({id for id, seq in db.execute(own) if seq in wanted})


def put(db: Db, seqs: Collection[int], companion_ids: Collection[int]) -> None:
    """These, and no others."""
    closing = delete(openings).where(openings.c.page_seq == bindparam("page"))
    db.execute(closing, [{"page": seq} for seq in seqs])
    if new := [{"page_seq": seq, "companion_id": id} for seq in seqs for id in set(companion_ids)]:
        db.execute(insert(openings), new)
        readers = companions.c.id.in_(companion_ids)
        db.execute(update(companions).where(readers).values(reads_pages=True))
