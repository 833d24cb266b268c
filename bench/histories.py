"""Chats with probes, for fitting and for judging recall, and an index built from each.

The judging sets are `.jsonl.gz` files with one history on a line: `name`, `user`, `companion`,
`messages` (`id`, `role`, `at`, `text`) and `probes` (`text`, `at`, `evidence`). The chats for
fitting are text files, whose format `chats/README.md` describes.
"""

import gzip
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bench.models import encode, encode_passages, rerank
from dianji.core.clock import MICROSECOND, from_microseconds, to_microseconds
from dianji.recall.index import Index
from dianji.recall.query import Hit, Query
from dianji.recall.second_stage import Said, to_read
from dianji.recall.terms import digest

CHATS = Path(__file__).parent / "chats"
KEY = b"bench"
_TAG = re.compile(r" #([a-z0-9_]+)")
_BETWEEN_MESSAGES = timedelta(seconds=30) // MICROSECOND
_BEFORE_PROBES = timedelta(days=3) // MICROSECOND


@dataclass(frozen=True)
class Message:
    at: int
    by_user: bool
    text: str


@dataclass(frozen=True)
class Probe:
    text: str
    at: int
    evidence: frozenset[int]
    """Messages are numbered from 0, and their numbers are their ids in the index."""

    def recall(self, found: Iterable[int]) -> float:
        return len(self.evidence.intersection(found)) / len(self.evidence)


@dataclass
class History:
    name: str
    user: str = ""
    companion: str = ""
    messages: list[Message] = field(default_factory=list)
    probes: list[Probe] = field(default_factory=list)


def read_set(path: Path) -> Iterator[History]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        for raw in map(json.loads, lines):
            numbers = {message["id"]: number for number, message in enumerate(raw["messages"])}
            messages = [
                Message(_microseconds(each["at"]), each["role"] == "user", each["text"])
                for each in raw["messages"]
            ]
            probes = [
                Probe(
                    each["text"],
                    _microseconds(each["at"]),
                    frozenset(numbers[id] for id in each["evidence"]),
                )
                for each in raw["probes"]
            ]
            yield History(raw["name"], raw["user"] or "", raw["companion"] or "", messages, probes)


def read_chats() -> list[History]:
    return [_read_chat(path) for path in sorted(CHATS.glob("*.txt"))]


def prepare(history: History, *, with_vectors: bool) -> tuple[Index, list[Query]]:
    """The history's index, and a query for each of its probes."""
    messages, probes = history.messages, history.probes
    index = index_of(messages)
    vectors: list[NDArray[np.int8] | None] = [None] * len(probes)
    if with_vectors:
        index.set_vectors(range(len(messages)), *encode_passages([m.text for m in messages]))
        vectors = list(encode([probe.text for probe in probes]))
    names = {"user_name": history.user, "companion_name": history.companion}
    return index, [
        Query(probe.text, vector, at=probe.at, **names)
        for probe, vector in zip(probes, vectors, strict=True)
    ]


def digests_of(messages: Sequence[Message]) -> list[bytes]:
    return [digest(each.text, KEY, from_microseconds(each.at).date()) for each in messages]


def index_of(messages: Sequence[Message]) -> Index:
    index = Index(KEY)
    times, speakers = [each.at for each in messages], [each.by_user for each in messages]
    index.add(range(len(messages)), times, speakers, digests_of(messages))
    return index


def readings(history: History, index: Index, query: Query, hits: Sequence[Hit]) -> dict[int, float]:
    """The reranker's opinion of the hits that the second stage reads."""
    read = reading_of(history, index, query, hits)
    return dict(zip(read, rerank(query.text, list(read.values())), strict=True))


def reading_of(history: History, index: Index, query: Query, hits: Sequence[Hit]) -> dict[int, str]:
    messages = history.messages
    said = {
        id: Said(
            messages[id].text, messages[id].by_user, "" if before is None else messages[before].text
        )
        for id, (before, _) in index.neighbours([hit.id for hit in hits]).items()
    }
    return to_read(query, hits, said)


def _read_chat(path: Path) -> History:
    history = History(path.stem)
    tagged: dict[str, set[int]] = {}
    at = 0
    for line in path.read_text(encoding="utf-8").splitlines():
        mark, _, rest = line.partition(" ")
        text, tags = _TAG.sub("", rest), _TAG.findall(rest)
        if mark == "=":
            history.user, history.companion = text.split()
        elif mark == "@":
            at = _microseconds(f"{text}Z")
        elif mark in ("U", "C"):
            for tag in tags:
                tagged.setdefault(tag, set()).add(len(history.messages))
            at += _BETWEEN_MESSAGES
            history.messages.append(Message(at, mark == "U", text))
        elif mark == "?" and tags:
            evidence = frozenset(number for tag in tags for number in tagged[tag])
            history.probes.append(Probe(text, at + _BEFORE_PROBES, evidence))
        elif mark not in ("#", ""):
            raise ValueError(f"{path.name}: cannot read {line!r}")
    return history


def _microseconds(moment: str) -> int:
    return to_microseconds(datetime.fromisoformat(moment))
