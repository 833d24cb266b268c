"""The process that `digesting` starts: texts from standard input, digests to standard output."""

import pickle
import sys
from contextlib import suppress
from typing import NamedTuple
from zoneinfo import ZoneInfo

from dianji.core.clock import from_microseconds
from dianji.recall.digester import Digester
from dianji.transfer import children


class Texts(NamedTuple):
    key: bytes
    time_zone: str
    said: list[tuple[int, str]]  # each with its time in microseconds


def digest_all(texts: Texts, digester: Digester) -> list[bytes]:
    zone = ZoneInfo(texts.time_zone)
    days = [from_microseconds(at).astimezone(zone).date() for at, _ in texts.said]
    return digester.digests([text for _, text in texts.said], days)


def main() -> None:
    children.step_back()
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        texts = pickle.load(sys.stdin.buffer)
        digester = Digester(texts.key)  # a process works for one companion
        while True:
            pickle.dump(digest_all(texts, digester), sys.stdout.buffer)
            sys.stdout.buffer.flush()
            texts = pickle.load(sys.stdin.buffer)


if __name__ == "__main__":
    main()
