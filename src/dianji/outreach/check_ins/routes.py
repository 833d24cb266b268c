from fastapi import APIRouter

from dianji.accounts.gate import Caller
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.parts import TheDatabase, TheSettings
from dianji.outreach.check_ins import preferences, record
from dianji.outreach.check_ins.pacing import MOST_UNANSWERED
from dianji.outreach.check_ins.schemas import CheckIns, PaceChange, PaceView, QuietHours

router = APIRouter(prefix="/api", tags=["check-ins"])


@router.get("/check-ins")
def read_check_ins(account: Caller, settings: TheSettings, database: TheDatabase) -> CheckIns:
    with database.read() as db:
        return CheckIns(
            quiet_hours=preferences.quiet(db, account.id),
            per_companion=settings.check_ins_per_companion,
            per_account=settings.check_ins_per_account,
            companions=[_view(db, each) for each in companions.of_account(db, account.id)],
        )


@router.put("/check-ins/quiet-hours")
def set_quiet_hours(body: QuietHours, account: Caller, database: TheDatabase) -> QuietHours:
    with database.write(account.id) as db:
        preferences.set_quiet(db, account.id, body)
    return body


@router.get("/companions/{slug}/check-ins")
def read_pace(slug: str, account: Caller, database: TheDatabase) -> PaceView:
    with database.read() as db:
        return _view(db, companions.by_slug(db, account.id, slug))


@router.put("/companions/{slug}/check-ins")
def set_pace(slug: str, body: PaceChange, account: Caller, database: TheDatabase) -> PaceView:
    with database.write(account.id) as db:
        companion = companions.by_slug(db, account.id, slug)
        preferences.set_frequency(db, companion, body.frequency)
        return _view(db, companion)


def _view(db: Db, companion: Companion) -> PaceView:
    unanswered = len(record.read(db, companion.id).unanswered)
    return PaceView(
        companion=companion.slug,
        frequency=preferences.pace(db, companion).frequency,
        unanswered=unanswered,
        stopped=unanswered >= MOST_UNANSWERED,
    )
