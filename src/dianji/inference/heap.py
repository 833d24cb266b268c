"""Handing freed memory back to the system."""

import ctypes
import sys


def trim() -> None:
    """glibc keeps what C++ code frees: 30 MB after reading the encoder's tokenizer alone."""
    if sys.platform == "linux":
        release = getattr(ctypes.CDLL(None), "malloc_trim", None)  # musl has none
        if release:
            release(0)
