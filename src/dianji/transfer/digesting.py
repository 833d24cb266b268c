"""Digests an import's texts: a few in this thread, and the rest in other processes."""

import os
import pickle
from collections import deque
from collections.abc import Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import TypeVar

from dianji.recall.digester import Digester
from dianji.transfer import children
from dianji.transfer.digester import Texts, digest_all

T = TypeVar("T")

# Up to here, counting 100 for each message, starting a process takes longer than the work.
CHARACTERS_IN_THREAD = 300_000
MOST_CHILDREN = 3
_AHEAD = 4  # shares for each child


def digested(shares: Iterable[tuple[T, Texts]]) -> Generator[tuple[T, list[bytes]]]:
    """In their order. Close it, to end the processes."""
    rest, first, size = iter(shares), [], 0
    for share in rest:
        first.append(share)
        size += sum(100 + len(text) for _, text in share[1].said)
        if size > CHARACTERS_IN_THREAD:
            yield from _in_children(chain(first, rest))
            return
    yield from ((item, digest_all(texts, Digester(texts.key))) for item, texts in first)


def _in_children(shares: Iterable[tuple[T, Texts]]) -> Generator[tuple[T, list[bytes]]]:
    count = min(os.cpu_count() or 1, MOST_CHILDREN)
    idle = SimpleQueue[Popen[bytes]]()
    under_way = deque[tuple[T, Future[list[bytes]]]]()
    with ThreadPoolExecutor(count, "digesting") as threads, ExitStack() as stack:
        for _ in range(count):
            idle.put(stack.enter_context(children.child("dianji.transfer.digester", PIPE, PIPE)))
        for item, texts in shares:
            under_way.append((item, threads.submit(_ask, idle, texts)))
            if len(under_way) > _AHEAD * count:
                oldest, answer = under_way.popleft()
                yield oldest, answer.result()
        yield from ((item, answer.result()) for item, answer in under_way)


def _ask(idle: SimpleQueue[Popen[bytes]], texts: Texts) -> list[bytes]:
    process = idle.get()
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(texts))
        process.stdin.flush()
        digests: list[bytes] = pickle.load(process.stdout)
    except (OSError, EOFError, ValueError, pickle.UnpicklingError):
        raise children.died() from None
    finally:
        idle.put(process)
    return digests
