"""XLM-RoBERTa's sentencepiece tokenizer, which the encoder and the reranker share."""

import hashlib
import threading
from pathlib import Path
from weakref import WeakValueDictionary

from dianji.inference.catalog import SENTENCEPIECE
from dianji.inference.text import well_formed

START, END, _UNKNOWN = 0, 2, 3
_LONGEST_PIECE = 16


class Pieces:
    def __init__(self, content: bytes) -> None:
        from sentencepiece import SentencePieceProcessor

        self._processor = SentencePieceProcessor(model_proto=content)

    def first(self, text: str, count: int) -> list[int]:
        return self._ids(text.strip()[: (count + 2) * _LONGEST_PIECE])[:count]

    def last(self, text: str, count: int) -> list[int]:
        # Two pieces to spare, so that the word which the cut breaks is not among those kept.
        return self._ids(text.strip()[-(count + 2) * _LONGEST_PIECE :])[-count:]

    def _ids(self, text: str) -> list[int]:
        # The models number pieces one higher than sentencepiece, where 0 is the unknown piece.
        pieces = self._processor.encode(well_formed(text))
        return [piece + 1 if piece else _UNKNOWN for piece in pieces]


_loaded: WeakValueDictionary[bytes, Pieces] = WeakValueDictionary()
_loading = threading.Lock()


def load_pieces(folder: Path) -> Pieces:
    """One copy for all models with the same file: 250,000 pieces take tens of megabytes."""
    content = (folder / SENTENCEPIECE).read_bytes()
    key = hashlib.sha256(content).digest()
    with _loading:
        pieces = _loaded[key] = _loaded.get(key) or Pieces(content)
    return pieces
