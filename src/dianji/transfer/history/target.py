"""Which companion a chat goes to."""

from collections.abc import Callable
from typing import NamedTuple

from dianji.companions import companions, default
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.errors import Conflict
from dianji.recall.terms import fold
from dianji.transfer.importer import Order
from dianji.transfer.schemas import Choice, Question
from dianji.transfer.slugs import free_slug


class Target(NamedTuple):
    slug: str
    name: str
    companion: Companion | None = None  # None if it is yet to be made


def choose(db: Db, order: Order, name: str | None, holds: Callable[[Companion], int]) -> Target:
    """`name` is the other speaker's, and `holds` counts some of the messages. Unless the user has
    said where, a chat goes where it went before, else to its namesake, else to a new companion."""
    account_id, slug = order.account.id, order.answers.companion
    everyone = companions.of_account(db, account_id, trashed_too=True)
    own = [each for each in everyone if not each.trashed_at]
    name = " ".join((order.answers.name or name or "").replace("\0", "").split())[:64]
    if slug:
        found = next((each for each in everyone if each.slug == slug), None)
        if found and found.trashed_at:
            detail = f"The companion {slug} is in the trash. Restore it, or choose another."
            raise Conflict("slug_taken", detail)
    elif order.answers.name:
        found = None
    elif not name:
        found = next((each for each in own if each.slug == default.SLUG), None)
    else:
        held = {c.id: holds(c) for c in own}
        fitting = [each for each in own if held[each.id] or fold(each.name) == fold(name)]
        found = max(fitting, key=lambda each: held[each.id], default=None)
    if found:
        return Target(found.slug, found.name, found)
    slug = slug or free_slug(db, account_id, name)
    return Target(slug, name or slug)


def question(db: Db, order: Order, target: Target, name: str | None) -> Question:
    """The last choice is a new companion."""
    own = companions.of_account(db, order.account.id)
    new_name = (order.answers.name or name or "")[:64]
    new = (
        Target(free_slug(db, order.account.id, new_name), new_name) if target.companion else target
    )
    return Question(
        name="companion",
        detail="Which companion should have this chat?",
        required=False,
        choices=[
            *(Choice(value=each.slug, label=each.name) for each in own),
            Choice(value=new.slug, label=new.name or new.slug, is_new=True),
        ],
        chosen=[target.slug],
    )
