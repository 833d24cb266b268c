"""For child processes, which leave the cores to the server."""

import sys
from contextlib import suppress

import psutil


def lower_priority() -> None:
    with suppress(psutil.AccessDenied):  # it is lower still already
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            psutil.Process().nice(10)
