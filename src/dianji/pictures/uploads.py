"""Pictures that wait for a message or the look to take them, and the job that erases the rest."""

from datetime import timedelta

from sqlalchemy import ColumnElement, func, select

from dianji.core import jobs
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.core.jobs import Job
from dianji.pictures import pictures
from dianji.pictures.encoded import Encoded
from dianji.pictures.pictures import Picture, Purpose
from dianji.pictures.tables import pictures as rows

JOB = "erase_uploads"
KEPT = timedelta(days=1)
MOST = 100


def check_room(db: Db, account_id: int) -> None:
    if db.execute(select(func.count()).where(_waiting(account_id))).scalar_one() >= MOST:
        detail = f"At most {MOST} uploaded pictures may wait unused. Each is erased after a day."
        raise Invalid("too_many_uploads", detail)


def add(db: Db, account_id: int, encoded: Encoded) -> Picture:
    """Call under the account's lock."""
    check_room(db, account_id)
    _, picture = pictures.add(db, account_id, encoded, Purpose.UPLOAD)
    jobs.enqueue(db, JOB, account_id, account_id, db.now + KEPT)
    return picture


async def erase_unused(job: Job) -> None:
    while await job.step(_erase_a_share, job):
        pass


def _erase_a_share(db: Db, job: Job) -> bool:
    waiting = _waiting(job.account_id)
    if pictures.erase_some(db, waiting, rows.c.created_at <= db.now - KEPT):
        return True
    if oldest := db.scalar(select(func.min(rows.c.created_at)).where(waiting)):
        job.postpone(db, oldest + KEPT)
    else:
        job.finish(db)
    return False


def _waiting(account_id: int) -> ColumnElement[bool]:
    return (rows.c.account_id == account_id) & (rows.c.purpose == Purpose.UPLOAD)
