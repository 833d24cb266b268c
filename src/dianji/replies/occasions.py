"""Why a companion writes first, and how that is put to the model."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from dianji.chat.messages import Message
from dianji.core.words import Language
from dianji.memory.things import Thing
from dianji.replies.wording import Cast, as_data

OccasionKind = Literal[
    "plan", "anniversary", "festival", "status", "thread", "highlight", "reminder"
]

SILENT = "[[silent]]"
QUOTED_CHARACTERS = 600
EARLIER_CHARACTERS = 200


class Reason(BaseModel):
    """What a reply keeps of its occasion: no words of the user's."""

    kind: OccasionKind
    at: datetime | None = None
    late: bool = False
    festival: str = ""
    message: int | None = None
    thing: int | None = None


@dataclass(frozen=True)
class Occasion:
    kind: OccasionKind
    text: str
    at: datetime | None = None
    late: bool = False
    message: Message | None = None
    thing: Thing | None = None
    # Stands in where no model can write first. Without it there is silence.
    plain: str = ""
    earlier: tuple[Message, ...] = ()  # recent check-ins, not to be repeated

    @property
    def reason(self) -> Reason:
        return Reason(
            kind=self.kind,
            at=self.at,
            late=self.late,
            festival=self.text if self.kind == "festival" else "",
            message=self.message.seq if self.message else None,
            thing=self.thing.seq if self.thing else None,
        )

    @property
    def messages(self) -> list[Message]:
        return [*filter(None, [self.message]), *self.earlier]


_WHY: dict[OccasionKind, dict[Language, str]] = {
    "plan": {
        "en": "They had this ahead of them for {day}, and its time has passed: {text}. A word like "
        "“tomorrow” in it counts from when they said it. If it was a plan, and has not been moved "
        "or called off, ask how it went.",
        "zh": "对方提过 {day} 的这件事，现在时间已经过了：{text}。里面的“明天”之类是从当时算的。"
        "如果是个安排，而且没有改期或取消，就问问怎么样了。",
    },
    "anniversary": {
        "en": "Today is the day of this: {text}. Mind whose day it is.",
        "zh": "今天正是这个日子：{text}。留意是谁的日子。",
    },
    "festival": {
        "en": "Today is {text}. Greet them, if it may mean something to them.",
        "zh": "今天是{text}。如果对方可能在意这个节日，就问候一声。",
    },
    "status": {
        "en": "They have set their status to {text}.",
        "zh": "对方把状态改成了{text}。",
    },
    "thread": {
        "en": "On {day} they said {text}. Take it up if it is still open. If it still lies "
        "ahead, do not ask how it went.",
        "zh": "对方在 {day} 说过{text}。如果这件事还没有下文，就接着问问。"
        "还没发生的事，不要问结果。",
    },
    "highlight": {
        "en": "On this day in {year}, this was said between you and kept as a favourite: {text}.",
        "zh": "{year} 年的今天，你们聊天时的这句话被收藏了：{text}。",
    },
    "reminder": {
        "en": "They asked to be reminded at {time} of this: {text}. Remind them, and name it.",
        "zh": "对方让你在 {time} 提醒这件事：{text}。现在提醒对方，要说清是什么事。",
    },
}
_PHRASES: dict[str, dict[Language, str]] = {
    "first": {
        "en": "They have not written. You are writing first, in one or two short messages, in the "
        "language of your chat. They cannot see this note.",
        "zh": "对方没有发消息，这次是你主动开口。写一两条短消息，用你们聊天时的语言。"
        "对方看不到这段说明。",
    },
    "late": {
        "en": "This comes late, as the server was off. Say so.",
        "zh": "服务器之前没在运行，这条提醒迟到了，请说明这一点。",
    },
    "earlier": {
        "en": "You wrote first before. Repeat neither the subject nor the wording:",
        "zh": "你之前主动发过这些，话题和说法都不要重复：",
    },
    "silence": {
        "en": "Don't remark on their silence, and don't press for an answer. If you have talked "
        f"this over already, or a message would be unwelcome, write only {SILENT}.",
        "zh": "不要提对方没回消息，也不要催。"
        f"如果这件事已经聊过了，或者现在不宜打扰，就只写 {SILENT}。",
    },
}


def note(occasion: Occasion, cast: Cast, language: Language) -> str:
    """Stands where the user's newest message would."""
    say = {name: phrase[language] for name, phrase in _PHRASES.items()}
    zone = cast.now.tzinfo
    at = (occasion.at or cast.now).astimezone(zone)
    why = _WHY[occasion.kind][language].format(
        text=as_data(occasion.text[:QUOTED_CHARACTERS]),
        day=at.date(),
        year=at.year,
        time=f"{at:%Y-%m-%d %H:%M}",
    )
    lines = [say["first"], why, *[say["late"]] * occasion.late]
    if occasion.earlier:
        lines.append(say["earlier"])
    for each in occasion.earlier:
        lines.append(f"{each.at.astimezone(zone).date()} {as_data(each.told[:EARLIER_CHARACTERS])}")
    if occasion.kind != "reminder":
        lines.append(say["silence"])
    return "\n".join(["<context>", *lines, "</context>"])
