"""The job that erases whatever has had its time in an account's trash."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Table, delete, func, select

from dianji.accounts.accounts import ERASED
from dianji.accounts.tables import accounts
from dianji.chat.tables import messages
from dianji.companions import companions
from dianji.companions.tables import companions as companion_rows
from dianji.companions.tables import lore_entries
from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.jobs import Job
from dianji.erasure import erasing, leaving, pages, selecting, shares
from dianji.erasure.trash import KEPT
from dianji.index.live import LiveIndexes
from dianji.index.store import ACCOUNTS
from dianji.index.tables import entries, indexes
from dianji.memory.tables import things
from dianji.pictures import pictures
from dianji.pictures.tables import pictures as picture_rows
from dianji.reminders.tables import reminders
from dianji.replies.tables import replies

ROWS_AT_ONCE = 1000


@dataclass(frozen=True)
class Emptying:
    indexes: LiveIndexes

    async def run(self, job: Job) -> None:
        while await job.step(self._erase_a_share, job):
            pass

    def _erase_a_share(self, db: Db, job: Job) -> bool:
        """False when nothing more is due."""
        expired = db.now - KEPT
        this_account = accounts.c.id == job.account_id
        left_at = db.scalar(select(accounts.c.trashed_at).where(this_account))
        # What has had its time is first taken out of reach, so that no half of it can be restored.
        if left_at and ERASED < left_at <= expired:
            leaving.erase_account(db, job.account_id)
            return True
        own = companions.of_account(db, job.account_id, trashed_too=True)
        for companion in own:
            if ERASED in (left_at, companion.trashed_at):
                self._wear_down(db, job.account_id, companion.id)
                return True
            if companion.trashed_at and companion.trashed_at <= expired:
                leaving.remove_companion(db, companion, erase=True)
                return True
            if due := selecting.in_trash(db, companion.id, expired, shares.AT_ONCE):
                erasing.erase_share(db, companion, due)
                return True
        if pages.erase_expired(db, job.account_id, expired):
            return True
        times = [left_at, *(at for c in own for at in (c.trashed_at, *_oldest(db, c.id)))]
        times.append(pages.oldest(db, job.account_id))
        if left_at == ERASED:
            if pages.erase_some(db, job.account_id):
                return True
            if pictures.erase_some(db, picture_rows.c.account_id == job.account_id):
                return True
            db.execute(delete(accounts).where(this_account))
            self.indexes.drop(job.account_id, ACCOUNTS)
            scrub_afterwards(db)
        elif any(times):
            job.postpone(db, min(filter(None, times)) + KEPT)
        else:
            job.finish(db)
        return False

    def _wear_down(self, db: Db, account_id: int, companion_id: int) -> None:
        """The long tables a share at a time, content first; the rest goes with its row."""
        scrub_afterwards(db)
        if _erase_some_pictures(db, account_id, companion_id):
            return
        for table in (things, reminders, messages, replies, lore_entries):
            if _delete_some(db, table, table.c.companion_id == companion_id):
                return
        own_indexes = select(indexes.c.id).where(indexes.c.companion_id == companion_id)
        if not _delete_some(db, entries, entries.c.index_id.in_(own_indexes)):
            db.execute(delete(companion_rows).where(companion_rows.c.id == companion_id))
            self.indexes.drop(companion_id)


def _erase_some_pictures(db: Db, account_id: int, companion_id: int) -> bool:
    """Before their messages, since a thousand of those could take gigabytes with them."""
    whose = select(messages.c.companion_id).where(messages.c.seq == picture_rows.c.message_seq)
    return pictures.erase_some(
        db, picture_rows.c.account_id == account_id, whose.scalar_subquery() == companion_id
    )


def _delete_some(db: Db, table: Table, own: ColumnElement[bool]) -> bool:
    [key] = table.primary_key
    some = select(key).where(own).limit(ROWS_AT_ONCE)
    return bool(db.execute(delete(table).where(key.in_(some))).rowcount)


def _oldest(db: Db, companion_id: int) -> list[datetime | None]:
    return [
        db.scalar(
            select(func.min(table.c.trashed_at)).where(
                table.c.companion_id == companion_id, table.c.trashed_at.is_not(None)
            )
        )
        for table in (messages, things)
    ]
