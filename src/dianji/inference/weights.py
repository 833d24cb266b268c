"""Reading a safetensors file into int8, a slice at a time, so that memory stays low."""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_SLICE_ROWS = 4096


class Weights:
    """Every read names the shape it expects, and raises ValueError on any other."""

    def __init__(self, path: Path, prefix: str = "") -> None:
        self._path, self._prefix = path, prefix

    def body(self) -> "Weights":
        """An encoder's own weights, which have a prefix if it was saved with a head."""
        with safe_open(self._path, framework="numpy") as file:
            roots = {name.partition(".")[0] for name in file.keys()}  # noqa: SIM118  (no dict)
        return Weights(self._path, next((f"{r}." for r in ("bert", "roberta") if r in roots), ""))

    def floats(self, name: str, *shape: int) -> NDArray[np.float32]:
        return self._read(name, shape, slice(None))

    def fill(self, layer: Any, names: list[str], rows: list[int], columns: int) -> None:
        """Give a CTranslate2 layer the named matrices, stacked, with one scale for each row."""
        layer.weight = np.empty((sum(rows), columns), np.int8)
        layer.weight_scale = np.empty(sum(rows), np.float32)
        at = 0
        for name, count in zip(names, rows, strict=True):
            for start in range(0, count, _SLICE_ROWS):
                wanted = slice(start, min(start + _SLICE_ROWS, count))
                block = self._read(f"{name}.weight", (count, columns), wanted)
                scale = 127 / np.maximum(np.abs(block).max(axis=1), 1e-12)
                layer.weight[at : at + len(block)] = np.rint(block * scale[:, None])
                layer.weight_scale[at : at + len(block)] = scale
                at += len(block)

    def _read(self, name: str, shape: tuple[int, ...], rows: slice) -> NDArray[np.float32]:
        # Opened anew each time: mapped pages count as the process's memory until it is closed.
        with safe_open(self._path, framework="numpy") as file:
            tensor = file.get_slice(self._prefix + name)
            if tuple(tensor.get_shape()) != shape:
                raise ValueError(f"{name} should have the shape {shape}")
            values = np.array(tensor[rows], dtype=np.float32)
        if not np.isfinite(values).all():
            raise ValueError(f"{name} is damaged")
        return values
