"""Lines of JSON to and from an agent. The SDK's own transport takes any amount."""

import asyncio
import json
from collections.abc import Callable
from typing import Any

from dianji.agents import limits
from dianji.agents.launching.process import Process


class Wire:
    def __init__(self, process: Process, on_end: Callable[[], None]) -> None:
        self._process = process
        self._on_end = on_end
        self._bytes = self._lines = 0
        self.has_flooded = False

    def count_anew(self) -> None:
        self._bytes = self._lines = 0

    async def send(self, message: dict[str, Any]) -> None:
        """Never waits, since an agent may have stopped reading."""
        if not self._process.stdin.is_closing():
            self._process.stdin.write(json.dumps(message).encode() + b"\n")

    async def receive(self) -> dict[str, Any] | None:
        while line := await self._line():
            await asyncio.sleep(0)  # a full pipe must not hold up the server
            try:
                message = json.loads(line)
            except (ValueError, RecursionError):
                continue
            if isinstance(message, dict):
                if "error" in message and not isinstance(message["error"], dict):
                    message["error"] = {}  # the SDK would stumble over it
                return message
        self._on_end()
        return None

    async def close(self) -> None:
        """The pipes are the launcher's."""

    async def _line(self) -> bytearray | None:
        line, reader = bytearray(), self._process.stdout
        self._lines += 1
        while not line.endswith(b"\n"):
            try:
                line += await reader.readuntil(b"\n")
            except asyncio.LimitOverrunError as overrun:
                line += await reader.readexactly(overrun.consumed)
            except asyncio.IncompleteReadError:
                return None
            if (
                len(line) > limits.LINE_BYTES
                or self._bytes + len(line) > limits.OUTPUT_BYTES
                or self._lines > limits.OUTPUT_LINES
            ):
                self.has_flooded = True
                return None
        self._bytes += len(line)
        return line
