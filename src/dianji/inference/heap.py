"""Keeping glibc from holding on to memory that has been freed."""

import ctypes
import sys

_M_ARENA_MAX = -8


def trim() -> None:
    """It keeps what C++ code frees: 30 MB after reading the encoder's tokenizer alone."""
    _call("malloc_trim", 0)


def share_among_threads() -> None:
    """By default each thread gets a heap, which holds its peak for ever: 30 to 60 MB in all."""
    _call("mallopt", _M_ARENA_MAX, 1)


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)  # musl has neither
