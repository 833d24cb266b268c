"""Importing the whole app without the garbage collector, which would add a fifth to the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_good() -> Iterator[None]:
    """The collector never looks at what exists when this ends."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
