"""A network that has only loopback, for programs that might call home."""

import ctypes
import os
import socket
import struct
import sys
from contextlib import contextmanager

import pytest

CLONE_NEWNET, SIOCSIFFLAGS, IFF_UP = 0x40000000, 0x8914, 1


@contextmanager
def offline():
    """It holds for this thread, and for the threads and processes that are started from it."""
    if sys.platform != "linux":
        pytest.skip("Network namespaces are absent: they need Linux")
    import fcntl

    libc = ctypes.CDLL(None)
    outside = os.open("/proc/thread-self/ns/net", os.O_RDONLY)
    try:
        # The first call changes nothing, and shows that there is a way back.
        if libc.setns(outside, CLONE_NEWNET) or libc.unshare(CLONE_NEWNET):
            pytest.skip("Network namespaces are absent: they need root, or `unshare -rn`")
        try:
            with socket.socket() as control:
                fcntl.ioctl(control, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
            yield
        finally:
            assert libc.setns(outside, CLONE_NEWNET) == 0
    finally:
        os.close(outside)
