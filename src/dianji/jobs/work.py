"""What the list knows of a piece of work, and what each kind must tell it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Select

from dianji.accounts.accounts import Account
from dianji.companions import companions
from dianji.companions.companions import Companion
from dianji.core.database import Db
from dianji.core.schemas import Notice
from dianji.jobs.schemas import State
from dianji.replies.asking import Asking


@dataclass(frozen=True)
class Work:
    db: Db
    account: Account
    kind: str
    subject: int
    companion_id: int | None
    state: State
    is_queued: bool  # or else it has been given up, and only its feature remembers it
    at: datetime | None  # when it is due, or when it was given up
    attempts: int
    step: str | None

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.subject}"

    @property
    def companion(self) -> Companion:
        """Only for the kinds that have one."""
        return companions.get(self.db, self.companion_id or 0)


@dataclass(frozen=True)
class Details:
    label: str | None = None  # the key of its words, where that is not its kind
    about: str = ""
    problem: Notice | None = None
    attempts: int | None = None  # where its feature counts them itself
    can_start_again: bool = False  # after it has been given up


Act = Callable[[Work, Asking], None]


@dataclass(frozen=True)
class Kind:
    companion: ColumnElement[Any] | None = None  # of a row of `jobs`
    describe: Callable[[Work], Details] = lambda _: Details()
    cancel: Act | None = None
    # Its failures that have no job: `subject`, `companion_id` and `at`, joined to `companions`.
    given_up: Select[*tuple[Any, ...]] | None = None
    start_again: Act | None = None
