"""Long chats made of filler text: a file, gzipped or not, with one message a line."""

import gzip
from datetime import UTC, datetime, timedelta
from pathlib import Path

import numpy as np

from bench.histories import Message
from bench.models import encode_passages
from dianji.core.clock import to_microseconds

_QUERIES = 200
_SITTING = 40  # messages
_START = datetime(2000, 1, 1, tzinfo=UTC)


class Filler:
    def __init__(self, path: Path) -> None:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8") as file:
            lines = [line.strip() for line in file if line.strip()]
        # From all over the file, and in no chat.
        stride = len(lines) // _QUERIES
        self.queries = lines[stride - 1 :: stride][:_QUERIES]
        self._lines = [line for number, line in enumerate(lines, 1) if number % stride]

    def messages(self, size: int) -> list[Message]:
        """Past the file's end its lines come again, numbered, since exact repeats are cheaper."""
        made = []
        for number in range(size):
            turn, line = divmod(number, len(self._lines))
            at = _START + timedelta(seconds=30 * number, hours=6 * (number // _SITTING))
            text = self._lines[line] + (f" {turn}" if turn else "")
            made.append(Message(to_microseconds(at), number % 2 == 0, text))
        return made

    def vectors(self, size: int) -> list[np.ndarray]:
        """For each message, the vectors of its passages. A line that comes again reuses its own."""
        rows, counts = encode_passages(self._lines[:size])
        once = np.split(rows, np.cumsum(counts)[:-1])
        return [once[number % len(once)] for number in range(size)]
