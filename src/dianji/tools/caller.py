"""Who calls a tool, and how the executor reaches back to them."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from dianji.accounts.accounts import Account
from dianji.core.database import Db
from dianji.notes.pages import Page
from dianji.notes.words import Author
from dianji.tools.schemas import Proposal, Via
from dianji.tools.scopes import Scopes

# Below the five minutes after which agents give up on a call, so that they hear the outcome.
ASK_SECONDS = 240.0


@dataclass(frozen=True)
class Shown:
    """By seq: what a result holds words of, if only a title."""

    pages: Collection[int] = ()
    messages: Collection[int] = ()
    things: Collection[int] = ()


@dataclass(frozen=True, kw_only=True)
class Caller:
    account: Account
    via: Via
    scopes: Scopes
    # The id of its thread or its token, for the audit. Never words of the user's.
    actor: str = ""
    is_shared_reader: bool = False
    asks_first: bool = False
    # Shows the user a write, and answers whether they allow it. It is cancelled at the deadline.
    # With it, a flagged write is asked even without `asks_first`. It may raise a `Problem`.
    ask: Callable[[Proposal], Awaitable[bool]] | None = None
    ask_seconds: float = ASK_SECONDS
    # These two run in a thread, inside the transaction that ends a call, under the account's lock.
    # `is_live` also runs when a call starts.
    is_live: Callable[[Db], bool] = lambda db: True
    on_shown: Callable[[Db, Shown], None] = lambda db, shown: None
    # In that transaction too, after a write that changed something, with the page as it left it.
    on_written: Callable[[Db, Proposal, Page | None], None] | None = None
    on_listed: Callable[[], None] = lambda: None

    @property
    def works_beside_user(self) -> bool:
        """Its edits are merged with what was typed meanwhile. A token's must be up to date."""
        return self.via in ("agent", "quick_edit")

    @property
    def author(self) -> Author:
        return self.via if self.via in ("agent", "quick_edit") else "tool"
