"""The greeting that opens a chat. Writes need the account's lock."""

import secrets

from dianji.chat import history, messages
from dianji.chat.messages import Message
from dianji.chat.schemas import MessageFilter
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Conflict, Invalid
from dianji.erasure import erasing
from dianji.erasure.selecting import Picked

# Its id is `greeting.NUMBER.…`, which tells the app that there may be others to choose from.
_PREFIX = "greeting."


def replaceable(db: Db, companion: Companion) -> list[Message] | None:
    """The untouched greeting, if that is all that the chat holds. None once it has begun."""
    said, _ = history.page(db, companion.id, MessageFilter(limit=2))
    is_untouched = all(each.id.startswith(_PREFIX) and each.edition is None for each in said)
    return said if is_untouched and len(said) < 2 else None


def withdraw(db: Db, companion: Companion) -> None:
    """For a past that opens with a greeting of its own. Only an untouched one goes."""
    if old := replaceable(db, companion):
        erasing.erase_share(db, companion, Picked([each.seq for each in old]))


def check_number(number: int, count: int) -> None:
    if number > count:
        raise Invalid("invalid", f"greeting: there is no number {number}, only {count} in all")


def choose(db: Db, companion: Companion, number: int) -> None:
    """It is stored like any message: markers in it are plain text."""
    check_number(number, len(companion.greetings))
    old = replaceable(db, companion)
    if old is None:
        raise Conflict("chat_has_begun", "The chat has begun, so its greeting stays.")
    if old:
        erasing.erase_share(db, companion, Picked([each.seq for each in old]))
    if text := companion.greetings_at(db.now)[number - 1]:
        id = f"{_PREFIX}{number}.{secrets.token_hex(6)}"
        messages.append(db, companion, "companion", text, id=id)
