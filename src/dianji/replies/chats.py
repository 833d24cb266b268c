"""The list of an account's chats."""

from dianji.chat import history
from dianji.chat.schemas import MessageFilter
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.companions.schemas import CompanionView
from dianji.core.database import Db
from dianji.replies import replies
from dianji.transcript import bubbles, unread
from dianji.transcript.schemas import ChatView

PREVIEW_CHARACTERS = 200


def of_account(db: Db, account_id: int) -> list[ChatView]:
    """The latest first, and then those in which nothing has been said."""
    chats = [_chat(db, each) for each in companions.of_account(db, account_id)]
    return sorted(chats, key=lambda each: each.last.order if each.last else "", reverse=True)


def _chat(db: Db, companion: Companion) -> ChatView:
    last, _ = history.page(db, companion.id, MessageFilter(limit=1))
    shown = bubbles.views(db, [m._replace(text=m.text[:PREVIEW_CHARACTERS]) for m in last])
    return ChatView(
        companion=CompanionView.model_validate(companion),
        last=next(iter(shown), None),
        unread=unread.count(db, companion.id),
        writing=any(each.is_open for each in replies.current(db, companion.id)),
    )
