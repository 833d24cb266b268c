"""The imports that can be undone."""

from sqlalchemy import select

from dianji.companions import companions
from dianji.core.database import Db
from dianji.transfer.schemas import PastImport
from dianji.transfer.tables import batches, parts

MOST = 200


def past(db: Db, account_id: int) -> list[PastImport]:
    """The newest first. One whose companions are in the trash is left out."""
    slugs = {each.id: each.slug for each in companions.of_account(db, account_id)}
    rows = db.execute(
        select(batches, parts.c.companion_id, parts.c.added)
        .join(parts)
        .where(batches.c.account_id == account_id, batches.c.state == "whole")
        .where(parts.c.companion_id.in_(slugs))
        .order_by(batches.c.number.desc(), parts.c.companion_id)
        .limit(MOST)
    ).all()
    found = []
    for id in dict.fromkeys(row.id for row in rows):
        own = [row for row in rows if row.id == id]
        found.append(
            PastImport(
                id=id,
                format=own[0].format,
                kind=own[0].kind,
                at=own[0].created_at,
                companions=[slugs[row.companion_id] for row in own],
                added=sum(row.added for row in own),
            )
        )
    return found
