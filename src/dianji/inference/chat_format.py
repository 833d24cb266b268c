"""The chat template that both built-in models use (ChatML), built from ids rather than text."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from dianji.inference.catalog import TOKENIZER, Architecture
from dianji.inference.text import well_formed

Turn = tuple[Literal["user", "assistant"], str]

START = "<|im_start|>"
END = "<|im_end|>"
END_OF_TEXT = "<|endoftext|>"
_THINK, _END_THINK = "<think>", "</think>"

# A guard, not a budget: attention's memory grows with the square of the prompt's length.
MAX_PROMPT_TOKENS = 2048


def control_tokens(architecture: Architecture) -> list[str]:
    return [START, END, END_OF_TEXT, *([_THINK, _END_THINK] if architecture == "qwen3" else [])]


class ChatFormat:
    def __init__(self, folder: Path, architecture: Architecture) -> None:
        from tokenizers import Tokenizer

        self.tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
        self._ids = {token.content: id_ for id_, token in self.tokenizer.added_tokens.items()}
        self._opening = [self._ids[START], *self.encode("assistant\n")]
        if architecture == "qwen3":
            # A thought that is already over is how Qwen3's thinking is turned off.
            gap = self.encode("\n\n")
            self._opening += [self._ids[_THINK], *gap, self._ids[_END_THINK], *gap]

    def encode(self, text: str) -> list[int]:
        """Whatever looks like a control token in the text stays text."""
        encoding = self.tokenizer.encode(
            well_formed(text), add_special_tokens=False, encode_special_tokens=True
        )
        return list(encoding.ids)

    def prompt(self, system: str, turns: Sequence[Turn]) -> list[int]:
        """The ids up to where the answer begins. If they are too many, the oldest turns go."""
        head = self._turn("system", system, MAX_PROMPT_TOKENS // 2) if system else []
        room = MAX_PROMPT_TOKENS - len(head) - len(self._opening)
        body: list[int] = []
        for role, text in reversed(turns):
            turn = self._turn(role, text, room)
            if len(turn) + len(body) > room:
                break
            body = turn + body
        return head + body + self._opening

    def _turn(self, role: str, text: str, limit: int) -> list[int]:
        closing = [self._ids[END], *self.encode("\n")]
        opened = [self._ids[START], *self.encode(f"{role}\n{text}")]
        return opened[: limit - len(closing)] + closing
