"""How an encoder reads a text: its tokenizer, its length, and which states make the vector."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path

from dianji.inference.catalog import POOLING, SENTENCEPIECE, TOKENIZER
from dianji.inference.pieces import END, START, load_pieces
from dianji.inference.text import well_formed

READING = "reading.json"
_MAX_TOKENS = 128  # what the default model was trained on; memory grows with its square
_MAX_CHARACTERS = _MAX_TOKENS * 16


@dataclass(frozen=True)
class Reading:
    first_token: bool = False
    tokens: int = _MAX_TOKENS

    @classmethod
    def of_originals(cls, folder: Path, positions: int) -> "Reading":
        modes = _pooling_modes(folder / POOLING)
        if modes not in (["mean"], ["cls"]):
            raise ValueError("another kind of pooling")
        return cls(first_token=modes == ["cls"], tokens=min(positions, _MAX_TOKENS))

    @classmethod
    def of_converted(cls, folder: Path) -> "Reading":
        path = folder / READING  # the default model has none
        return cls(**json.loads(path.read_bytes())) if path.exists() else cls()

    def to_json(self) -> bytes:
        return json.dumps(asdict(self)).encode()


def _pooling_modes(path: Path) -> list[str]:
    if not path.exists():
        return ["mean"]
    config = dict(json.loads(path.read_bytes()))
    # Sentence Transformers has two spellings: the modes by name, or a flag for each.
    if named := config.get("pooling_mode"):
        return [named] if isinstance(named, str) else list(named)
    short = {"pooling_mode_mean_tokens": "mean", "pooling_mode_cls_token": "cls"}
    return [short.get(key, key) for key in config if key.startswith("pooling_") and config[key]]


def load_tokenizer(folder: Path, tokens: int) -> Callable[[str], list[int]]:
    """From any text to at most `tokens` ids, the opening and closing ones included."""
    if (folder / SENTENCEPIECE).exists():
        pieces = load_pieces(folder)
        return lambda text: [START, *pieces.first(text, tokens - 2), END]

    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(folder / TOKENIZER).compile()
    start, end = tokenizer.encode("").ids

    def ids(text: str) -> list[int]:
        text = well_formed(text.strip()[:_MAX_CHARACTERS])
        found = tokenizer.encode(text, add_special_tokens=False, encode_special_tokens=True)
        return [start, *found.ids[: tokens - 2], end]

    return ids
