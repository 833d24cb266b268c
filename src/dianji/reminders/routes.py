from typing import Annotated

from fastapi import APIRouter, Query

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.core.database import Db
from dianji.core.parts import TheDatabase
from dianji.core.schemas import Page
from dianji.reminders import editing, reminders
from dianji.reminders.reminders import Reminder
from dianji.reminders.schemas import (
    NewReminder,
    ReminderChange,
    ReminderFilter,
    ReminderId,
    ReminderView,
    Snooze,
)

R = "/companions/{slug}/reminders"

router = APIRouter(prefix="/api", tags=["reminders"])

TheFilter = Annotated[ReminderFilter, Query()]


@router.get("/reminders")
def list_all_reminders(
    wanted: TheFilter, account: Caller, database: TheDatabase
) -> Page[ReminderView]:
    """Of every companion."""
    with database.read() as db:
        own = companions.of_account(db, account.id)
        return reminders.page(db, [each.id for each in own], wanted)


@router.get(R)
def list_reminders(
    slug: str, wanted: TheFilter, account: Caller, database: TheDatabase
) -> Page[ReminderView]:
    """The soonest first, or of those that are done the latest."""
    with database.read() as db:
        return reminders.page(db, [companions.by_slug(db, account.id, slug).id], wanted)


@router.post(R, status_code=201)
def add_reminder(
    slug: str, body: NewReminder, account: Caller, database: TheDatabase
) -> ReminderView:
    with database.write(account.id) as db:
        return editing.add(db, companions.by_slug(db, account.id, slug), body).view()


@router.get(f"{R}/{{id}}")
def read_reminder(
    slug: str, id: ReminderId, account: Caller, database: TheDatabase
) -> ReminderView:
    with database.read() as db:
        return _named(db, account.id, slug, id).view()


@router.patch(f"{R}/{{id}}")
def change_reminder(
    slug: str, id: ReminderId, body: ReminderChange, account: Caller, database: TheDatabase
) -> ReminderView:
    with database.write(account.id) as db:
        return editing.change(db, _named(db, account.id, slug, id), body).view()


@router.post(f"{R}/{{id}}/snooze")
def snooze_reminder(
    slug: str, id: ReminderId, body: Snooze, account: Caller, database: TheDatabase
) -> ReminderView:
    with database.write(account.id) as db:
        return editing.snooze(db, _named(db, account.id, slug, id), body).view()


@router.delete(f"{R}/{{id}}", status_code=204)
def cancel_reminder(slug: str, id: ReminderId, account: Caller, database: TheDatabase) -> None:
    """Its words are erased at once."""
    with database.write(account.id) as db:
        editing.cancel(db, _named(db, account.id, slug, id))


def _named(db: Db, account_id: int, slug: str, id: str) -> Reminder:
    return reminders.named(db, companions.by_slug(db, account_id, slug).id, id)
