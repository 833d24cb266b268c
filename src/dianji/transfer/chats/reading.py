"""One pass over a chat file: what the user has told, and what was left out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, tzinfo
from enum import Enum

from dianji.core.errors import Invalid
from dianji.core.schemas import Notice
from dianji.transfer.files.upload import File

PLACES_NAMED = 5


class DayOrMonth(Invalid):
    """The one question that a reader asks. `Reading.day_first` answers it."""

    def __init__(self, written: str, if_day_first: date, if_month_first: date) -> None:
        super().__init__(
            "day_or_month",
            f"The order of day and month cannot be told from the file: {written} may be "
            f"{if_day_first.day} {if_day_first:%B %Y} or "
            f"{if_month_first.day} {if_month_first:%B %Y}.",
        )
        self.written = written
        self.if_day_first = if_day_first
        self.if_month_first = if_month_first


class Skip(Enum):
    """What no one said in the chat, and so is left out on purpose."""

    NOTICE = "Notices and app messages"
    DELETED = "Marks of deleted messages"
    BRANCH = "Abandoned edits and retries"
    HIDDEN = "Tool calls, thinking and instructions"
    FORWARDED = "Forwarded messages"


class Loss(Enum):
    """What may have been said, but cannot be read. The user is warned."""

    INCOMPLETE = "is incomplete"
    UNREADABLE = "cannot be read"
    NO_TIME = "has no time that can be read"
    NO_WORDS = "is a reply whose words the tool did not export"
    UNKNOWN_KIND = "is of an unknown kind"
    OTHER_FORMAT = "is in another format and needs an import of its own"


@dataclass
class Reading:
    zone: tzinfo = UTC  # of the times that a file gives without one
    day_first: bool | None = None
    skipped: Counter[Skip] = field(default_factory=Counter)
    lost: Counter[Loss] = field(default_factory=Counter)
    members: Mapping[str, File] = field(default_factory=dict)
    member: str = ""  # of the zip, while it is being read
    _places: dict[Loss, list[str]] = field(default_factory=dict)

    def skip(self, what: Skip, count: int = 1) -> None:
        if count:
            self.skipped[what] += count

    def lose(self, why: Loss, place: str) -> None:
        self.lost[why] += 1
        if self.lost[why] <= PLACES_NAMED:
            where = f"{place} of {self.member[-80:]}" if self.member else place
            self._places.setdefault(why, []).append(where)

    @property
    def warnings(self) -> list[Notice]:
        """One for each kind of loss, such as "Line 4 is incomplete, and was left out"."""
        return [self._warning(why, *places) for why, places in self._places.items()]

    @property
    def left_out(self) -> list[Notice]:
        return [
            Notice(code=what.name.lower(), detail=f"{what.value} left out: {count:,}.")
            for what, count in self.skipped.items()
        ]

    def _warning(self, why: Loss, first: str, *others: str) -> Notice:
        detail = f"{first[0].upper()}{first[1:]} {why.value}, and was left out."
        if others:
            more = self.lost[why] - PLACES_NAMED
            detail += f" Likewise {', '.join(others)}{f' and {more:,} more' if more > 0 else ''}."
        return Notice(code=why.name.lower(), detail=detail)
