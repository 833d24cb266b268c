"""The audit, as the user reads it."""

from sqlalchemy import select

from dianji.companions import companions
from dianji.core.database import Db
from dianji.core.schemas import Page
from dianji.notes import pages
from dianji.tools import tokens
from dianji.tools.schemas import ToolCallView
from dianji.tools.tables import argument_texts, arguments, calls

_WITH_TEXT = (
    select(calls, argument_texts.c.content)
    .outerjoin_from(calls, arguments, arguments.c.call_id == calls.c.id)
    .outerjoin(argument_texts, argument_texts.c.id == arguments.c.number)
    .order_by(calls.c.id.desc())
)


def listed(
    db: Db, account_id: int, limit: int, before: int | None, actor: str | None
) -> Page[ToolCallView]:
    """The newest first."""
    query = _WITH_TEXT.where(calls.c.account_id == account_id).limit(limit + 1)
    query = query if before is None else query.where(calls.c.id < before)
    rows = db.execute(query if actor is None else query.where(calls.c.actor == actor)).all()
    found = pages.by_seq(db, {row.page_seq for row in rows if row.page_seq})
    slugs = {each.id: each.slug for each in companions.of_account(db, account_id)}
    names = {each.id: each.name for each in tokens.listed(db, account_id)}
    items = [
        ToolCallView(
            **{name: getattr(row, name) for name in ToolCallView.model_fields if name in calls.c},
            token=names.get(row.actor),
            page=page.id if (page := found.get(row.page_seq)) else None,
            title=page.title if page else None,
            companion=slugs.get(row.companion_id),
            text=row.content if page or not row.page_seq else None,  # not out of the trash
        )
        for row in rows[:limit]
    ]
    return Page(items=items, next=str(items[-1].id) if len(rows) > limit else None)
