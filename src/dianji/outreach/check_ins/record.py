"""What has been said and tried lately, read as where a companion stands."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, insert, select

from dianji.accounts import hush
from dianji.accounts.accounts import Account
from dianji.chat.messages import IN_VIEW, NEWEST_FIRST, OWN
from dianji.chat.tables import messages
from dianji.companions.companions import Companion
from dianji.core.clock import day_around
from dianji.core.database import Db
from dianji.core.settings import Settings
from dianji.outreach.check_ins import preferences
from dianji.outreach.check_ins.pacing import DAY, Standing
from dianji.outreach.check_ins.schemas import Frequency
from dianji.outreach.check_ins.tables import check_ins

Outcome = Literal["sent", "silent", "failed"]

MESSAGES_READ = 1000
TRIES_READ = 300
MOST_FAILURES = 2  # for one occasion
BETWEEN_COMPANIONS = timedelta(minutes=45)


class Said(NamedTuple):
    seq: int
    at: datetime
    role: str
    batch: str | None


class Try(NamedTuple):
    at: datetime
    occasion: str
    outcome: Outcome
    message_seq: int | None


_SAID = (
    select(*messages.c[Said._fields])
    .where(OWN, IN_VIEW, messages.c.at <= bindparam("now"))
    .order_by(*NEWEST_FIRST)
    .limit(MESSAGES_READ)
)
_TRIES = select(*check_ins.c[Try._fields]).order_by(check_ins.c.at.desc()).limit(TRIES_READ)


@dataclass(frozen=True)
class Record:
    """Each list has the newest first."""

    said: Sequence[Said]
    tries: Sequence[Try]

    @property
    def by_user(self) -> list[Said]:
        return [each for each in self.said if each.role == "user"]

    @property
    def typed(self) -> list[Said]:
        """What the user wrote here, and did not import."""
        return [each for each in self.by_user if not each.batch]

    @property
    def sent(self) -> list[Try]:
        return [each for each in self.tries if each.outcome == "sent"]

    @property
    def unanswered(self) -> list[datetime]:
        """Oldest first."""
        answered_at = next((each.at for each in self.typed), None)
        return [t.at for t in reversed(self.sent) if answered_at is None or t.at > answered_at]

    @property
    def spent(self) -> set[str]:
        """The keys of the occasions that have had their turn."""
        failures = Counter(each.occasion for each in self.tries if each.outcome == "failed")
        given_up = {key for key, count in failures.items() if count >= MOST_FAILURES}
        return given_up | {each.occasion for each in self.tries if each.outcome != "failed"}


def read(db: Db, companion_id: int) -> Record:
    said = db.execute(_SAID, {"companion": companion_id, "now": db.now})
    tries = _TRIES.where(check_ins.c.companion_id == companion_id)
    return Record([Said(*row) for row in said], [Try(*row) for row in db.execute(tries)])


def add(db: Db, companion: Companion, key: str, outcome: Outcome, seq: int | None = None) -> None:
    """Call under the account's lock."""
    whose = {"account_id": companion.account_id, "companion_id": companion.id}
    db.execute(insert(check_ins), whose | Try(db.now, key, outcome, seq)._asdict())


def standing(
    db: Db,
    settings: Settings,
    account: Account,
    companion: Companion,
    frequency: Frequency,
    record: Record,
) -> Standing:
    zone = account.zone
    last_chat = max([companion.created_at, *(each.at for each in record.said[:1])])
    lately = select(check_ins.c.at).where(
        check_ins.c.account_id == account.id,
        check_ins.c.outcome == "sent",
        check_ins.c.at > db.now - 2 * DAY,
    )
    by_all = db.scalars(lately.order_by(check_ins.c.at.desc())).all()
    waits = [
        hush.until(db, account.id),
        last_chat + hush.AFTER_ACTIVITY,
        *(each + BETWEEN_COMPANIONS for each in by_all[:1]),
        *_quota_free([each.at for each in record.sent], settings.check_ins_per_companion, zone),
        *_quota_free(by_all, settings.check_ins_per_account, zone),
    ]
    hours = {(at.date(), at.hour) for each in record.by_user if (at := each.at.astimezone(zone))}
    return Standing(
        zone=zone,
        quiet=preferences.quiet(db, account.id),
        frequency=frequency,
        not_before=max(waits),
        # Not the companion's last word, which may be a daily reminder's.
        last_chat=max([companion.created_at, *(each.at for each in record.by_user[:1])]),
        last_try=next((each.at for each in record.tries), None),
        unanswered=record.unanswered,
        habits=Counter(hour for _, hour in hours),
    )


def _quota_free(sent: Sequence[datetime], most: int, zone: tzinfo) -> list[datetime]:
    """A check-in counts until its day ends and 24 hours have passed, so no zone has a spare day."""
    return [max(at + DAY, day_around(at, zone)[1]) for at in sent[most - 1 : most]]
