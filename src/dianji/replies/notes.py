"""Notes: what a card and its lore put among a prompt's latest turns, and what they read there."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from itertools import groupby

from dianji.chat.messages import Message
from dianji.companions import macros
from dianji.core.words import Language
from dianji.providers.prompts import Turn
from dianji.replies.wording import Full

QUOTED_CHARACTERS = 300  # for {{lastMessage}} and its kin


@dataclass(frozen=True)
class Notes:
    by_depth: dict[int, list[str]] = field(default_factory=dict)  # 0 follows the newest message
    lore: list[int] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(text for texts in self.by_depth.values() for text in texts)

    def among(self, turns: Sequence[Turn]) -> list[Turn]:
        placed = list(turns)
        for depth, texts in sorted(self.by_depth.items()):
            body = "\n".join(texts).replace("</note", "<\\/note")
            placed.insert(max(len(turns) - depth, 0), Turn("user", f"<note>\n{body}\n</note>"))
        return placed


def scanned(chat: Sequence[Message], occasion: str) -> list[str]:
    """Bubbles in a row count as one message, as they would be in the apps that lore is made for."""
    runs = groupby(chat, key=lambda each: each.role)
    said = ["\n".join(each.told for each in run) for _, run in runs]
    return [*said, occasion] if occasion else said


def moment(chat: Sequence[Message], new: int, now: datetime, language: Language) -> dict[str, str]:
    def last(*roles: str) -> str:
        return next((m.told for m in reversed(chat) if m.role in roles), "")[:QUOTED_CHARACTERS]

    before = [each.at for each in chat[: len(chat) - new] if each.role == "user"]
    return macros.clock(now) | {
        "idle_duration": Full(language).span(now - before[-1] if before else timedelta()),
        "lastmessage": last("user", "companion"),
        "lastusermessage": last("user"),
        "lastcharmessage": last("companion"),
    }
