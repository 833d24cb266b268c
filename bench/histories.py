"""Chats with probes, for fitting and for judging recall, and an index built from each.

The judging sets are `.jsonl.gz` files with one history on a line: `name`, `user`, `companion`,
`messages` (`id`, `role`, `at`, `text`) and `probes` (`text`, `at`, `evidence`). The chats for
fitting are text files, whose format `chats/README.md` describes.
"""

import gzip
import json
import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dianji.inference.catalog import ENCODER
from dianji.inference.encoder import Encoder
from dianji.inference.store import ModelStore, Source, default_cache
from dianji.recall.index import Index
from dianji.recall.query import Query
from dianji.recall.terms import digest

CHATS = Path(__file__).parent / "chats"
_VECTORS = Path(tempfile.gettempdir()) / "dianji-bench-vectors"
_KEY = b"bench"
_TAG = re.compile(r" #([a-z0-9_]+)")
_MICROSECOND = timedelta(microseconds=1)
_BETWEEN_MESSAGES = timedelta(seconds=30) // _MICROSECOND
_BEFORE_PROBES = timedelta(days=3) // _MICROSECOND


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
    ids = range(len(messages))
    index = Index(_KEY)
    index.add(
        ids,
        [message.at for message in messages],
        [message.by_user for message in messages],
        [digest(message.text, _KEY) for message in messages],
    )
    vectors: list[NDArray[np.int8] | None] = [None] * len(probes)
    if with_vectors:
        index.set_vectors(ids, encode([message.text for message in messages]))
        vectors = list(encode([probe.text for probe in probes]))
    return index, [
        Query(
            probe.text,
            vector,
            user_name=history.user,
            companion_name=history.companion,
            at=probe.at,
        )
        for probe, vector in zip(probes, vectors, strict=True)
    ]


def encode(texts: Sequence[str]) -> NDArray[np.int8]:
    """Encoding takes far longer than all else, so its results are kept in the temporary folder."""
    name = sha256(json.dumps([ENCODER.name, *texts]).encode()).hexdigest()
    path = _VECTORS / f"{name}.npy"
    if not path.exists():
        _VECTORS.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=_VECTORS, delete=False) as partial:
            np.save(partial, _encoder().encode(texts))
        Path(partial.name).replace(path)
    return np.asarray(np.load(path), np.int8)


@cache
def _encoder() -> Encoder:
    store = ModelStore(default_cache())
    store.start([ENCODER], Source())
    folder = store.wait([ENCODER], timeout=None)
    if folder is None:
        raise SystemExit(f"Could not fetch {ENCODER.name}: {store.progress(ENCODER).problem}")
    return Encoder(folder)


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
    return (datetime.fromisoformat(moment) - datetime(1970, 1, 1, tzinfo=UTC)) // _MICROSECOND
