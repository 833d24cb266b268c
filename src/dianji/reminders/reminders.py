"""Reading reminders."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Row, Select, bindparam, func, select, tuple_

from dianji.accounts.tables import accounts
from dianji.chat.messages import Position
from dianji.companions.tables import companions
from dianji.core.database import Db
from dianji.core.errors import NotFound
from dianji.core.schemas import Page
from dianji.reminders.schedules import Timing, wall
from dianji.reminders.schemas import ReminderFilter, ReminderView, State
from dianji.reminders.tables import editions, plans, reminders, sources, texts

OPEN = reminders.c.state.in_(("waiting", "paused"))


@dataclass(frozen=True)
class Reminder:
    seq: int
    id: str
    companion_id: int
    state: State
    plan: int
    at: datetime
    changed_at: datetime
    delivered_at: datetime | None
    account_id: int
    slug: str
    time_zone: str
    text: str
    timing: Timing

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def stands(self) -> bool:
        return self.state in ("waiting", "done")

    def view(self, *, hidden_too: bool = False) -> ReminderView:
        timing, schedule = self.timing, self.timing.schedule
        is_weekly = schedule.repeat == "weekly"
        return ReminderView(
            id=self.id,
            companion=self.slug,
            state=self.state,
            text=self.text if hidden_too or self.state not in ("paused", "undone") else "",
            at=self.at,
            local=wall(self.at, self.zone),
            start=wall(timing.at, self.zone) if timing.is_moment else schedule.start,
            repeat=schedule.repeat,
            every=schedule.every,
            days=list(schedule.days or [schedule.start.weekday()] * is_weekly),
            snoozed=timing.snoozed_until is not None,
            delivered_at=self.delivered_at,
        )


SELECT: Select[*tuple[Any, ...]] = (
    select(
        *reminders.c["seq", "id", "companion_id", "state", "plan", "at", "changed_at"],
        reminders.c.delivered_at,
        *companions.c["account_id", "slug"],
        accounts.c.time_zone,
        texts.c.content,
        plans.c.timing,
    )
    .join_from(reminders, companions)
    .join(accounts)
    .join(plans, plans.c.number == reminders.c.plan)
    .outerjoin(editions, editions.c.reminder_seq == reminders.c.seq)
    .outerjoin(texts, texts.c.id == editions.c.number)
)
_ON_MESSAGES = SELECT.where(
    reminders.c.seq.in_(
        select(plans.c.reminder_seq)
        .join(sources)
        .where(sources.c.message_seq.in_(bindparam("seqs")))
        .correlate(None)
    )
).order_by(reminders.c.seq)


def of_row(row: Row[*tuple[Any, ...]]) -> Reminder:
    """From a row that begins with the columns of `SELECT`."""
    *columns, text, timing = row[: len(SELECT.selected_columns)]
    return Reminder(*columns, text=text or "", timing=Timing.model_validate(timing))  # type: ignore[misc]


def where(db: Db, *conditions: ColumnElement[bool], limit: int | None = None) -> list[Reminder]:
    """The soonest first."""
    query = SELECT.where(*conditions).order_by(reminders.c.at, reminders.c.seq).limit(limit)
    return [of_row(row) for row in db.execute(query)]


def by_seq(db: Db, seqs: Collection[int]) -> list[Reminder]:
    return where(db, reminders.c.seq.in_(seqs)) if seqs else []


def by_id(db: Db, companion_id: int, ids: Collection[str]) -> dict[str, Reminder]:
    own = reminders.c.companion_id == companion_id, reminders.c.id.in_(ids)
    return {each.id: each for each in where(db, *own)} if ids else {}


def find(db: Db, seq: int) -> Reminder | None:
    return next(iter(by_seq(db, [seq])), None)


def named(db: Db, companion_id: int, id: str) -> Reminder:
    reminder = by_id(db, companion_id, [id]).get(id)
    if reminder is None or reminder.state == "undone":
        raise NotFound("reminder_not_found", f"There is no reminder with the id {id}.")
    return reminder


def on_messages(db: Db, seqs: Collection[int]) -> list[Reminder]:
    """Those that were set or changed by one of these messages."""
    return [of_row(row) for row in db.execute(_ON_MESSAGES, {"seqs": list(seqs)})] if seqs else []


def count_open(db: Db, account_id: int) -> int:
    own = select(companions.c.id).where(companions.c.account_id == account_id)
    return db.execute(
        select(func.count()).where(reminders.c.companion_id.in_(own), OPEN)
    ).scalar_one()


def page(db: Db, companion_ids: Sequence[int], wanted: ReminderFilter) -> Page[ReminderView]:
    """The soonest first, or of those that are done the latest."""
    back = wanted.state == "done"
    order = [each.desc() if back else each for each in reminders.c["at", "seq"]]
    own = reminders.c.companion_id.in_(companion_ids), reminders.c.state == wanted.state
    query = SELECT.where(*own).order_by(*order).limit(wanted.limit + 1)
    if wanted.cursor:
        place, last = tuple_(*reminders.c["at", "seq"]), tuple(Position.parse(wanted.cursor))
        query = query.where(place < last if back else place > last)
    found = [of_row(row) for row in db.execute(query)]
    following = Position(found[-2].at, found[-2].seq) if len(found) > wanted.limit else None
    items = [each.view() for each in found[: wanted.limit]]
    return Page(items=items, next=str(following) if following else None)
