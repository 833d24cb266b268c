"""How well each of a few passages answers a query, from a model that reads the two together."""

import threading
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from dianji.inference import heap
from dianji.inference.batches import batches
from dianji.inference.folders import HEAD
from dianji.inference.pieces import END, START, load_pieces
from dianji.inference.word_table import SLOTS, WordTable

QUERY_TOKENS, PASSAGE_TOKENS = 48, 110
# So many fit the slots even if no token comes twice.
_PASSAGES_A_LOAD = (SLOTS - QUERY_TOKENS - len((START, END))) // PASSAGE_TOKENS


class Reranker:
    """The model is loaded for each call, so that between calls it takes almost no memory."""

    def __init__(self, folder: Path) -> None:
        self._pieces = load_pieces(folder)
        self._table = WordTable(folder)
        # Two layers, each a matrix with its bias as the last column; the last row is the second.
        with (folder / HEAD).open("rb") as file:
            self._head: NDArray[np.float32] = np.lib.format.read_array(file)
        self._turn = threading.Lock()
        self.score("", [""])  # a damaged model fails now, while the store can replace it

    def score(self, query: str, passages: Sequence[str]) -> NDArray[np.float32]:
        """A logit for each passage. It reads the query's start and each passage's end."""
        opening = [START, *self._pieces.first(query, QUERY_TOKENS), END, END]
        pairs = [[*opening, *self._pieces.last(each, PASSAGE_TOKENS), END] for each in passages]
        scores = np.empty(len(pairs), np.float32)
        with self._turn:
            for start in range(0, len(pairs), _PASSAGES_A_LOAD):
                part = slice(start, start + _PASSAGES_A_LOAD)
                try:
                    scores[part] = self._logits(pairs[part])
                finally:
                    heap.trim()
        return scores

    def _logits(self, pairs: list[list[int]]) -> NDArray[np.float32]:
        words = sorted({word for pair in pairs for word in pair})
        slots = {word: slot for slot, word in enumerate(words)}
        model = self._table.model_for(words)
        heap.trim()  # what loading freed would otherwise add to the peak
        weights, biases = self._head[:, :-1], self._head[:, -1]
        firsts = np.empty((len(pairs), weights.shape[1]), np.float32)
        for rows in batches([len(pair) for pair in pairs]):
            output = model.forward_batch([[slots[word] for word in pairs[row]] for row in rows])
            firsts[rows] = np.asarray(output.last_hidden_state)[:, 0]
        # Unlike `@`, einsum starts none of BLAS's threads and buffers.
        hidden = np.tanh(np.einsum("pi,oi->po", firsts, weights[:-1]) + biases[:-1])
        logits: NDArray[np.float32] = (hidden * weights[-1]).sum(axis=1) + biases[-1]
        return logits
