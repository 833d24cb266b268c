"""What a prompt held: seqs, never text."""

from collections.abc import Collection

from pydantic import BaseModel

from dianji.replies.occasions import Reason


class Held(BaseModel):
    recent: list[int]  # ending with the messages being answered
    recalled: list[int]  # in the order of their handles
    core: list[int] = []
    things: list[int] = []
    marked: list[int] = []  # shown as markers in recent replies
    lore: list[int] = []
    pages: list[int] = []
    reminders: list[int] = []
    tokens: int | None = None
    reason: Reason | None = None  # if the companion wrote first

    def has_any(
        self,
        messages: Collection[int],
        things: Collection[int],
        reminders: Collection[int] = (),
        pages: Collection[int] = (),
    ) -> bool:
        return bool(
            {*self.recent, *self.recalled} & {*messages}
            or {*self.core, *self.things, *self.marked} & {*things}
            or {*self.pages} & {*pages}
            or {*self.reminders} & {*reminders}
        )
