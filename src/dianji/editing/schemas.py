from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from dianji.core.schemas import Body, NoNul, Number, View
from dianji.notes.hunks import Diff
from dianji.notes.schemas import PageView
from dianji.tools.schemas import Flag

Preview = Literal["never", "if_flagged", "always"]


class Instruction(Body):
    instruction: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=32_000), NoNul
    ]


class PageSelection(Body):
    """In UTF-16 code units, as JavaScript counts."""

    start: Number
    end: Number


class QuickEdit(Instruction):
    revision: Number | None = Field(None, description="What the user sees. Or else the latest.")
    selection: PageSelection | None = Field(None, description="Nothing outside it is changed.")
    preview: Preview = Field("never", description="When the edit is held, and only shown.")


class EditPair(Body):
    search: str
    replace: str


class EditRange(Body):
    """In characters."""

    start: Number
    end: Number


class HeldEdit(Body):
    """The arguments of `page_edit`. Send them back unchanged to apply what was shown."""

    revision: Number
    edits: list[EditPair]
    within: EditRange | None = None


class EditOutcome(View):
    state: Literal["applied", "held", "unchanged"]
    revision: int | None = Field(description="The one that it made, which can be undone.")
    diff: Diff
    flags: list[Flag]
    held: HeldEdit | None
    partial: bool = Field(description="The model saw only the part with the quoted words.")


class QuickEdited(PageView):
    edit: EditOutcome


class WordedInstruction(Instruction):
    has_selection: bool = False


class EditWording(View):
    is_edit: bool
