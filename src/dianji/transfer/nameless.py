"""Temporary files in the data folder. They have no name, so not even a crash leaves one behind."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from dianji.core.errors import Unavailable
from dianji.core.settings import Settings


def file(settings: Settings) -> IO[bytes]:
    with disk_errors():
        return tempfile.TemporaryFile(dir=settings.data)


@contextmanager
def disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Unavailable("disk", f"The upload cannot be stored: {error.strerror}.") from None
