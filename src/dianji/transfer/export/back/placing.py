"""Where each companion of an export goes in this account."""

from typing import Literal

from sqlalchemy import Table, select

from dianji.chat.tables import messages
from dianji.companions import default
from dianji.companions.companions import Companion
from dianji.companions.schemas import Script
from dianji.companions.tables import cards, lorebooks
from dianji.core.columns import metadata
from dianji.core.database import Db
from dianji.outreach.check_ins.tables import paces

# It `replaces` the default companion that nobody has touched, and `waits` for one in the trash.
Way = Literal["new", "replaces", "joins", "waits"]

_LONGEST_GREETING = 2  # in bubbles
# A companion has rows in these without anyone having done anything to it.
_SAY_NOTHING = {
    "companion_editions",
    "messages",
    "indexes",
    "read_marks",
    "hidden_batches",
    "check_in_paces",
}


def way_for(db: Db, here: Companion | None, is_trashed_there: bool, is_same: bool) -> Way:
    if here is None:
        return "new"
    if not is_same and is_untouched(db, here):
        return "replaces"
    return "waits" if here.trashed_at or (is_trashed_there and not is_same) else "joins"


def has_stock_character(db: Db, companion: Companion) -> bool:
    stock = {(each.name, each.persona) for each in default.CHARACTERS.values()}
    own = companion.user_name or companion.about_me or companion.script != Script()
    return (
        companion.slug == default.SLUG
        and (companion.name, companion.persona) in stock
        and companion.manner == "texting"
        and not own
        and not any(has_rows(db, table, companion) for table in (cards, lorebooks))
    )


def is_untouched(db: Db, companion: Companion) -> bool:
    if (
        companion.trashed_at
        or has_chosen_pace(db, companion)
        or not has_stock_character(db, companion)
    ):
        return False
    said = db.execute(
        select(*messages.c["role", "reply_id", "batch", "edited", "kept_out", "trashed_at"])
        .where(messages.c.companion_id == companion.id)
        .limit(_LONGEST_GREETING + 1)
    ).all()
    if len(said) > _LONGEST_GREETING or any(row.role == "user" or any(row[1:]) for row in said):
        return False
    # Any table at all, so that nothing that a later feature keeps is lost.
    tables = (t for t in metadata.tables.values() if t.name not in _SAY_NOTHING)
    theirs = (t for t in tables if "companion_id" in t.c and t.c.companion_id.foreign_keys)
    return not any(has_rows(db, table, companion) for table in theirs)


def has_chosen_pace(db: Db, companion: Companion) -> bool:
    return bool(db.scalar(select(paces.c.frequency).filter_by(companion_id=companion.id)))


def has_rows(db: Db, table: Table, companion: Companion) -> bool:
    owner = table.c.companion_id
    return db.scalar(select(owner).where(owner == companion.id).limit(1)) is not None
