"""Where a model's files lie, and how to tell which model a folder holds."""

import json
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path

from dianji.inference.catalog import CONFIG, SENTENCEPIECE, TOKENIZER, WEIGHTS, LocalModel

# Raise it when conversion changes, so that models converted the old way are fetched again.
_FORMAT = 1
_LABEL = "dianji.json"
HEAD = "head.npy"


class Shelf:
    """One model's places in the cache. `ready` only ever appears whole, by a rename."""

    def __init__(self, cache: Path, model: LocalModel) -> None:
        self.root = cache / "models" / model.name.replace("/", "--")
        self.lock = self.root / "lock"
        self.originals = self.root / "download"
        self.unfinished = self.root / "converting"
        self.ready = self.root / f"int8-v{_FORMAT}"
        self._files = model.files

    def is_ready(self) -> bool:
        try:
            return (self.ready / _LABEL).is_file() and (self.ready / "model.bin").is_file()
        except OSError:
            return False

    def downloaded_bytes(self) -> int:
        total = 0
        for name in self._files:
            with suppress(OSError):
                total += (self.originals / name).stat().st_size
        return total


def write_label(converted: Path, model: LocalModel) -> None:
    (converted / _LABEL).write_text(json.dumps(asdict(model)), encoding="utf-8")


def read_label(converted: Path) -> LocalModel:
    return LocalModel(**json.loads((converted / _LABEL).read_bytes()))


def holds(folder: Path, model: LocalModel) -> bool:
    """Whether a folder has this model's files as the hub serves them."""
    try:
        present = {name for name in model.files if (folder / name).is_file()}
        config = json.loads((folder / CONFIG).read_bytes()) if CONFIG in present else None
    except (OSError, ValueError):
        return False
    if not isinstance(config, dict) or not model.accepts(config.get("model_type")):
        return False
    if model.architecture == "chosen":
        return WEIGHTS in present and bool(present & {SENTENCEPIECE, TOKENIZER})
    shape = [config.get(key) for key in ("num_hidden_layers", "hidden_size", "vocab_size")]
    return present == set(model.files) and shape == [model.layers, model.width, model.vocabulary]
