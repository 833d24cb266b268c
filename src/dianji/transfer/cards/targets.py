"""What importing a card and importing a lorebook share."""

from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Conflict, NotFound
from dianji.transfer.cards.remarks import remark
from dianji.transfer.history import target
from dianji.transfer.history.target import Target
from dianji.transfer.importer import Order
from dianji.transfer.schemas import Imported, Preview, Question


def named(db: Db, account_id: int, slug: str) -> Companion | None:
    """None if the slug is free."""
    try:
        companion = companions.by_slug(db, account_id, slug, trashed_too=True)
    except NotFound:
        return None
    if companion.trashed_at:
        raise Conflict("slug_taken", f"The companion with the slug {slug} is in the trash.")
    return companion


def question(db: Db, order: Order, chosen: Target, new_name: str) -> Question:
    detail = remark("companion", order.account.language).detail
    return target.question(db, order, chosen, new_name).model_copy(update={"detail": detail})


def result(preview: Preview) -> Imported:
    return Imported(**{name: getattr(preview, name) for name in Imported.model_fields})
