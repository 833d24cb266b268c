"""An agent's process, from its start to the end of its last descendant."""

import asyncio
import subprocess
from asyncio.subprocess import SubprocessStreamProtocol
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from dianji.agents.launching import descendants

# On Windows: no console of its own, and no share in the server's Ctrl+C.
_FLAGS = getattr(subprocess, "CREATE_NO_WINDOW", 0)


@dataclass(frozen=True)
class Process:
    stdin: asyncio.StreamWriter
    stdout: asyncio.StreamReader  # it ends when the agent does, whoever else held it open
    cwd: str  # for `session/new`, as the agent sees it
    pid: int


class _Pipes(SubprocessStreamProtocol):
    def __init__(self) -> None:
        super().__init__(2**16, asyncio.get_running_loop())
        self.exited = asyncio.Event()

    def process_exited(self) -> None:
        super().process_exited()
        self.exited.set()


@asynccontextmanager
async def running(
    command: Sequence[str],
    environment: Mapping[str, str],
    *,
    mark: str,
    start_in: Path,
    cwd: Path,
    inherits: Sequence[int] = (),
) -> AsyncIterator[Process]:
    transport, pipes = await asyncio.get_running_loop().subprocess_exec(
        _Pipes,
        *command,
        stderr=subprocess.DEVNULL,  # agents write prompts there
        env={**environment, descendants.MARK: mark},
        cwd=start_in,
        pass_fds=inherits,
        start_new_session=True,
        creationflags=_FLAGS,
    )
    leader = None
    with suppress(psutil.Error):
        leader = psutil.Process(transport.get_pid())

    async def end_the_rest() -> None:
        await pipes.exited.wait()
        await asyncio.to_thread(descendants.end, mark, leader)

    watch = asyncio.create_task(end_the_rest())
    try:
        assert pipes.stdin and pipes.stdout
        yield Process(pipes.stdin, pipes.stdout, str(cwd), transport.get_pid())
    finally:
        try:
            if not watch.done():
                watch.cancel()
                await asyncio.to_thread(descendants.end, mark, leader)
            await asyncio.wait_for(pipes.exited.wait(), descendants.PATIENCE_SECONDS)
        finally:
            transport.close()
