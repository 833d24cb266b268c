"""What the door asks of each kind of file. `importers.py` lists those that it knows."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import IO, Protocol

from dianji.accounts.accounts import Account
from dianji.core.database import Database
from dianji.core.errors import Invalid
from dianji.core.settings import Settings
from dianji.index.live import LiveIndexes
from dianji.transfer.files.upload import Upload
from dianji.transfer.schemas import Answers, Imported, Preview, Question, Stage

# Takes the fraction of the stage that is done. It raises once the import has been cancelled.
Progress = Callable[[Stage, float], None]


@dataclass(frozen=True)
class Order:
    settings: Settings
    database: Database
    indexes: LiveIndexes
    account: Account
    answers: Answers = field(default_factory=Answers)
    dry_run: bool = False
    progress: Progress = lambda stage, fraction: None
    # Has a temporary file closed together with the upload.
    keep: Callable[[IO[bytes]], IO[bytes]] = lambda file: file


class Importer(Protocol):
    """One upload's importer. Its methods are called in a thread, one at a time and maybe often,
    so it may keep what it has read. They raise a `Problem` for a bad file."""

    def preview(self, order: Order) -> Preview:
        """Changes nothing. What is missing becomes a required question, not an error."""

    def run(self, order: Order) -> Imported:
        """All or nothing. Raises `Unanswered` where the preview has a required question."""


# None for a file of another kind.
Recogniser = Callable[[Upload], Importer | None]


class Unanswered(Invalid):
    def __init__(self, question: Question) -> None:
        option = question.name.replace("_", "-")
        how = f"Answer with the option --{option}, or over HTTP with the field `{question.name}`."
        super().__init__(f"needs_{question.name}", f"{question.detail} {how}")
