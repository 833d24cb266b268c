"""A model whose word table stays on disk, and is loaded with only the rows that are needed.

CTranslate2 takes ids, never vectors. So `model.bin` has a small table of blank slots, and
each load fills them, in memory, with rows from a file of their own.
"""

import json
import mmap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

SLOTS = 4096
_MODEL, _WORDS, _LAYOUT = "model.bin", "words.bin", "words.json"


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
        import ctranslate2

        rows = np.empty(len(words), self._row)
        # Read, not mapped: each touched row would make its neighbouring pages resident too.
        with (self._folder / _WORDS).open("rb", buffering=0) as file:
            for slot, word in enumerate(words):
                file.seek(word * self._row.itemsize)
                rows[slot] = np.frombuffer(file.read(self._row.itemsize), self._row)[0]
        patches = {place: rows[part].tobytes() for part, place in self._places.items()}
        files = {
            _MODEL: _Patched(self._folder / _MODEL, patches),
            "config.json": (self._folder / "config.json").read_bytes(),
            "vocabulary.json": (self._folder / "vocabulary.json").read_bytes(),
        }
        return ctranslate2.Encoder(
            str(self._folder), files=files, compute_type="int8", intra_threads=1
        )


class _Patched:
    """CTranslate2 copies what it reads. Given bytes instead, we would hold a third copy."""

    def __init__(self, path: Path, patches: dict[int, bytes]) -> None:
        self._path, self._patches = path, patches

    def read(self) -> bytes:
        with (
            self._path.open("rb") as file,
            # A private copy: what is written to it never reaches the disk.
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY) as content,
        ):
            for place, patch in self._patches.items():
                content.seek(place)
                content.write(patch)
            return content[:]
