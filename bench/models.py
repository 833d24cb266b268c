"""The local models, with their results kept in the temporary folder: they take the most time."""

import json
import sqlite3
import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cache
from hashlib import sha256
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dianji.inference.catalog import ENCODER, RERANKER, LocalModel
from dianji.inference.encoder import Encoder
from dianji.inference.reranker import Reranker
from dianji.inference.store import ModelStore, Source, default_cache
from dianji.recall.passages import passages

KEPT = Path(tempfile.gettempdir()) / "dianji-bench-results.db"
_AT_ONCE = 2000


def encode(texts: Sequence[str]) -> NDArray[np.int8]:
    rows = _kept(ENCODER, "", texts, lambda new: [row.tobytes() for row in encoder().encode(new)])
    return np.frombuffer(b"".join(rows), np.int8).reshape(len(texts), -1)


def encode_passages(texts: Sequence[str]) -> tuple[NDArray[np.int8], list[int]]:
    """The vectors of each text's passages in turn, and how many each text has."""
    cut = [passages(text) for text in texts]
    return encode([passage for each in cut for passage in each]), [len(each) for each in cut]


def rerank(query: str, texts: Sequence[str]) -> list[float]:
    return _kept(RERANKER, query, texts, lambda new: reranker().score(query, new).tolist())


def _kept(model: LocalModel, query: str, texts: Sequence[str], run: Callable) -> list:
    results = {}
    distinct = list(dict.fromkeys(texts))
    with closing(sqlite3.connect(KEPT, timeout=600)) as db:
        db.execute("CREATE TABLE IF NOT EXISTS results (name PRIMARY KEY, result)")
        for start in range(0, len(distinct), _AT_ONCE):
            some = {_name(model, query, text): text for text in distinct[start : start + _AT_ONCE]}
            asked = f"SELECT * FROM results WHERE name IN ({','.join('?' * len(some))})"
            known = dict(db.execute(asked, list(some)))
            if new := {name: text for name, text in some.items() if name not in known}:
                found = dict(zip(new, run(list(new.values())), strict=True))
                with db:
                    db.executemany("INSERT OR IGNORE INTO results VALUES (?, ?)", found.items())
                known |= found
            results |= {text: known[name] for name, text in some.items()}
    return [results[text] for text in texts]


@cache
def encoder() -> Encoder:
    return Encoder(_fetched(ENCODER))


@cache
def reranker() -> Reranker:
    return Reranker(_fetched(RERANKER))


def _fetched(model: LocalModel) -> Path:
    with closing(ModelStore(default_cache())) as store:
        store.start([model], Source())
        folder = store.wait([model], timeout=None)
        if folder is None:
            raise SystemExit(f"Could not fetch {model.name}: {store.progress(model).problem}")
    return folder


def _name(model: LocalModel, *texts: str) -> bytes:
    return sha256(json.dumps([model.name, *texts]).encode()).digest()[:16]
