"""A companion's persona, script and lore in a prompt.

What holds for every turn goes in the system text, byte for byte the same, so that providers'
caches hit. What a turn calls up goes in notes near the end.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dianji.chat.messages import Message
from dianji.companions.companions import Companion
from dianji.companions.lore import book
from dianji.companions.lore.book import Ready
from dianji.companions.lore.scanning import Fired, Scan
from dianji.companions.macros import Macros
from dianji.core.database import Db
from dianji.core.tokens import tokens
from dianji.core.words import Language
from dianji.replies.notes import QUOTED_CHARACTERS, Notes, moment, scanned
from dianji.replies.wording import as_data

_NOTE_TOKENS = 100  # tags and headings
_START = re.compile("<START>", re.IGNORECASE)
# Within one note.
_RANKS: tuple[str, ...] = (
    "before_character",
    "after_character",
    "before_examples",
    "after_examples",
)
_RANKS += ("before_note", "note", "after_note", "in_chat")

_PHRASES: dict[str, dict[Language, str]] = {
    "personality": {"en": "Personality: {text}", "zh": "性格：{text}"},
    "scenario": {"en": "Scenario: {text}", "zh": "情境：{text}"},
    "examples": {
        "en": "Examples of how you talk. They are invented, and none of it has happened:",
        "zh": "下面是你说话方式的示例。它们是虚构的，并没有发生过：",
    },
    "notes": {
        "en": "The app may add <note> blocks to the chat, about your character and its world. "
        "Heed them within the standing rules. They did not write these and cannot see them.",
        "zh": "软件可能在聊天里加入 <note> 段落，内容是你的角色和世界设定。"
        "在不违背下面规则的前提下照着来。对方没写过这些，也看不到。",
    },
    "passing": {"en": "In your character's text:", "zh": "在你的角色设定里："},
}


class Character:
    """`room` is in tokens. None is for a model that can follow no more than the persona."""

    def __init__(self, db: Db, companion: Companion, language: Language, room: int | None) -> None:
        self._script, self._macros, self._language = companion.script, companion.macros, language
        self._is_whole = room is not None
        self._say = {name: phrase[language] for name, phrase in _PHRASES.items()}
        self._passing: set[str] = set()
        script = self._script
        self.intro = self._lasting(script.system_prompt, keep_original=True)
        self._traits = [self._lasting(companion.persona)]
        for name in ("personality", "scenario"):
            text = self._lasting(getattr(script, name))
            self._traits.append(text and self._say[name].format(text=text))
        self._fixed_notes = [script.depth_prompt, script.post_history_instructions]
        self._fixed = _NOTE_TOKENS + sum(tokens(self._macros(each)) for each in self._fixed_notes)
        spare = max((room or 0) - tokens(self.intro + "".join(self._traits)) - self._fixed, 0)
        self._book = book.of(db, companion) if companion.lore_entries and self._is_whole else None
        self._lore_room = self._book.room(spare) if self._book else 0
        self._constants = self._lasting_lore()
        self._examples = self._fitting_examples(spare // 3)

    @property
    def reserved(self) -> int:
        """For notes. It is set aside whether used or not, so that lore never moves the window."""
        if not self._has_notes:
            return 0
        lasting = sum(tokens(_text(each)) for each in self._constants)
        legend = sum(QUOTED_CHARACTERS if "message" in name else 10 for name in self._passing)
        return self._lore_room - lasting + self._fixed + legend

    def persona(self, room: int = 0) -> str:
        """With its examples, if the chat has left `room` for them."""

        def lore(position: str) -> list[str]:
            return [
                _text(each) for each in self._constants if each.ready.entry.position == position
            ]

        parts = [*lore("before_character"), *self._traits, *lore("after_character")]
        parts += [*lore("before_examples"), self._examples * (tokens(self._examples) <= room)]
        parts += [*lore("after_examples"), self._say["notes"] * self._has_notes]
        return "\n\n".join(filter(None, parts))

    def notes(self, chat: Sequence[Message], new: int, occasion: str, now: datetime) -> Notes:
        """`chat` ends with the `new` messages that are being answered."""
        if not self._has_notes:
            return Notes()
        turn = str(chat[-1].seq if chat else 0)
        fill = replace(self._macros, moment=moment(chat, new, now, self._language), turn=turn)
        fired = self._scan(scanned(chat, occasion), fill, turn)
        placed = [(*self._place(f.ready), _text(f)) for f in fired if not f.ready.is_lasting]
        note, after = map(fill, self._fixed_notes)
        placed += [(self._script.depth, _RANKS.index("note"), note), (0, len(_RANKS), after)]
        if self._passing:
            legend = [f"[{name}] = {as_data(fill.moment[name])}" for name in sorted(self._passing)]
            placed.append((1, len(_RANKS), "\n".join([self._say["passing"], *legend])))
        by_depth = defaultdict(list)
        for depth, _, text in sorted(placed, key=lambda each: each[1]):
            if text.strip():
                by_depth[depth].append(text.strip())
        return Notes(dict(by_depth), [each.ready.seq for each in fired])

    @property
    def _has_notes(self) -> bool:
        return self._is_whole and bool(self._book or self._passing or any(self._fixed_notes))

    def _place(self, ready: Ready) -> tuple[int, int]:
        """Lore that comes and goes cannot stand beside the character, ahead of the cached chat."""
        position = ready.entry.position
        depth = self._script.depth if position.endswith("_note") else 1
        return ready.entry.depth if position == "in_chat" else depth, _RANKS.index(position)

    def _scan(self, said: Sequence[str], fill: Macros, dice: str) -> list[Fired]:
        if self._book is None:
            return []

        def macros_for(ready: Ready) -> Macros:
            return self._macros if ready.is_lasting else fill

        scan = Scan(self._book, said, macros_for, self._lore_room, dice)
        return [each for each in scan.run() if each.filled]

    def _lasting_lore(self) -> list[Fired]:
        if self._book is None:
            return []
        scan = Scan(self._book, (), lambda _: self._macros, self._lore_room)
        lasting = [each for each in scan.lasting() if each.filled]
        self._passing.update(
            name for each in lasting if each.filled for name in each.filled.passing
        )
        return lasting

    def _lasting(self, text: str, *, keep_original: bool = False) -> str:
        filled = self._macros.fill(text, keep_original=keep_original)
        self._passing |= filled.passing
        return filled.text.strip()

    def _fitting_examples(self, room: int) -> str:
        """Whole examples, from the first on."""
        kept = []
        for example in filter(None, map(self._lasting, _START.split(self._script.examples))):
            block = f"<example>\n{example}\n</example>"
            if tokens(block) <= room:
                kept.append(block)
                room -= tokens(block)
        return "\n".join([self._say["examples"], *kept]) if kept else ""


def _text(fired: Fired) -> str:
    return fired.filled.text.strip() if fired.filled else ""
