"""Has each picture decoded in a process of its own.

The decoders are native code, and one wrong byte in a HEIC file can crash them. This way that costs
one upload and not the server, which also never loads Pillow or holds the pixels.
"""

import asyncio
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import IO

from dianji.core.errors import Invalid
from dianji.pictures.encoded import Encoded

MOST_SECONDS = 60

# Few, since the largest picture allowed can take over a gigabyte while it is decoded.
_turns = ThreadPoolExecutor(2, thread_name_prefix="pictures")
_COMMAND = (sys.executable, "-P", "-m", "dianji.pictures.child")


async def picture(file: IO[bytes]) -> Encoded:
    return await _in_turn(lambda: _fit("picture", file.read()))


async def sticker(file: IO[bytes]) -> Encoded:
    return await _in_turn(lambda: _fit("sticker", file.read()))


async def square(content: bytes, crop: tuple[int, int, int] | None, side: int) -> Encoded:
    return await _in_turn(lambda: _fit("square", content, crop, side))


async def png(content: bytes | None) -> Encoded:
    return await _in_turn(lambda: _fit("png", content))


def portrait(content: bytes, side: int) -> Encoded:
    """For an import, which has a thread of its own to wait in."""
    return _turns.submit(_fit, "portrait", content, side).result()


def again(content: bytes, *, is_sticker: bool) -> Encoded:
    """Of a file that has been kept before. Call it in a thread."""
    return _turns.submit(_fit, "again", content, is_sticker).result()


async def _in_turn(work: Callable[[], Encoded]) -> Encoded:
    return await asyncio.wrap_future(_turns.submit(work))


def _fit(function: str, *arguments: object) -> Encoded:
    task = pickle.dumps((function, arguments))
    try:
        child = subprocess.run(_COMMAND, input=task, capture_output=True, timeout=MOST_SECONDS)
    except subprocess.TimeoutExpired:
        detail = f"The picture could not be read within {MOST_SECONDS} seconds."
        raise Invalid("picture_too_slow", detail) from None
    if child.returncode == 1:  # an exception, and so no fault of the file
        raise RuntimeError(child.stderr.decode(errors="replace"))
    if child.returncode:
        detail = "The picture's file is damaged, or too much for this machine's memory."
        raise Invalid("damaged_picture", detail)
    answer = pickle.loads(child.stdout)
    if not isinstance(answer, Encoded):
        raise Invalid(*answer)
    return answer
