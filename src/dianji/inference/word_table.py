"""A model whose word table stays on disk, and is loaded with only the rows that are needed.

CTranslate2 takes ids, never vectors. So `model.bin` has a small table of blank slots, and
each load fills them, in memory, with rows from a file of their own.
"""

import io
import json
import os
import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

import numpy as np

SLOTS = 4096
_MODEL, _WORDS, _LAYOUT = "model.bin", "words.bin", "words.json"
_SMALL_FILES = ("config.json", "vocabulary.json")


def _row_type(width: int) -> np.dtype[np.void]:
    return np.dtype([("weight", np.int8, (width,)), ("scale", np.float32)])


def save_apart(spec: Any, target: Path) -> None:
    """Save an encoder's spec, not yet validated, with its word table beside it."""
    table = spec.encoder.embeddings[0]
    count, width = table.weight.shape
    rows = np.empty(count, _row_type(width))
    rows["weight"], rows["scale"] = table.weight, table.weight_scale
    with (target / _WORDS).open("wb") as file:
        file.write(rows.data)
    # Noise can be found again in the saved file, with no knowledge of its format.
    random = np.random.default_rng(0)
    weight = table.weight = random.integers(-127, 128, (SLOTS, width), np.int8)
    scale = table.weight_scale = random.random(SLOTS, np.float32) + 1
    spec.register_vocabulary([""] * SLOTS)
    spec.validate()
    spec.save(str(target))
    saved = (target / _MODEL).read_bytes()
    places = {"weight": saved.index(weight.tobytes()), "scale": saved.index(scale.tobytes())}
    layout = {"count": count, "width": width, "places": places}
    (target / _LAYOUT).write_text(json.dumps(layout), encoding="utf-8")


class WordTable:
    def __init__(self, folder: Path) -> None:
        layout = json.loads((folder / _LAYOUT).read_bytes())
        self._folder = folder
        self._row = _row_type(layout["width"])
        self._places: dict[str, int] = layout["places"]
        if (folder / _WORDS).stat().st_size != layout["count"] * self._row.itemsize:
            raise ValueError("the word table is cut short")

    def model_for(self, words: Sequence[int]) -> Any:
        """A CTranslate2 encoder in which id n stands for `words[n]`. At most `SLOTS` words."""
        rows = np.empty(len(words), self._row)
        # Read, not mapped: each touched row would make its neighbouring pages resident too.
        with (self._folder / _WORDS).open("rb", buffering=0) as file:
            for slot, word in enumerate(words):
                file.seek(word * self._row.itemsize)
                rows[slot] = np.frombuffer(file.read(self._row.itemsize), self._row)[0]
        patches = {place: rows[part].tobytes() for part, place in self._places.items()}
        if sys.platform == "linux":
            with suppress(OSError):  # no /proc, or no temporary folder
                return self._load_by_path(patches)
        # This way CTranslate2 holds three copies while it loads, and two afterwards.
        content = io.BytesIO()
        self._write_model(content, patches)
        files = {name: (self._folder / name).read_bytes() for name in _SMALL_FILES}
        return _load(str(self._folder), files | {_MODEL: _ReadOnce(content)})

    if sys.platform == "linux":

        def _load_by_path(self, patches: dict[int, bytes]) -> Any:
            """The file is only in memory, and is gone once loaded. The disk sees three links."""
            with os.fdopen(os.memfd_create(_MODEL), "wb") as content, TemporaryDirectory() as links:
                self._write_model(content, patches)
                content.flush()
                in_memory = Path(f"/proc/self/fd/{content.fileno()}")
                in_memory.stat()
                Path(links, _MODEL).symlink_to(in_memory)
                for name in _SMALL_FILES:
                    Path(links, name).symlink_to(self._folder.absolute() / name)
                return _load(links, None)

    def _write_model(self, target: BinaryIO, patches: dict[int, bytes]) -> None:
        with (self._folder / _MODEL).open("rb") as blank:
            shutil.copyfileobj(blank, target)
        for place, patch in patches.items():
            target.seek(place)
            target.write(patch)


class _ReadOnce:
    """Lets go of its content as CTranslate2 takes it, which spares one more copy."""

    def __init__(self, content: io.BytesIO) -> None:
        self._content = content

    def read(self) -> bytes:
        with self._content:
            return self._content.getvalue()


def _load(path: str, files: object) -> Any:
    import ctranslate2

    return ctranslate2.Encoder(path, files=files, compute_type="int8", intra_threads=1)
