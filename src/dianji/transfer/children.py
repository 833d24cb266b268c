"""Processes that work for an import, since a busy thread would hold up every live chat."""

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO

from dianji.core.errors import Unavailable
from dianji.core.priority import lower_priority

Stream = IO[bytes] | int


@contextmanager
def child(
    module: str, stdin: Stream, stdout: Stream, variables: Mapping[str, str] | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """If this process dies, the child ends when it next uses a pipe."""
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=stdin,
        stdout=stdout,
        env={**os.environ, "OPENBLAS_NUM_THREADS": "1", **(variables or {})},
    )
    with suppress(BrokenPipeError), process:
        try:
            yield process
        finally:
            process.kill()


def step_back() -> None:
    """A child calls it first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    lower_priority()
    gc.set_threshold(100_000)  # it makes millions of small objects, and next to no cycles


def died() -> Unavailable:
    detail = "A process of the import ended early, and nothing was imported. Is memory short?"
    return Unavailable("import_died", detail)
