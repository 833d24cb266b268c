"""The process that `spool` starts: a chat file from standard input, its shares to the output."""

import os
import pickle
import sys
from contextlib import suppress

from dianji.transfer import children
from dianji.transfer.chats import formats
from dianji.transfer.files.upload import Upload
from dianji.transfer.history import scanning


def main() -> None:
    children.step_back()
    order = pickle.loads(bytes.fromhex(os.environ[scanning.ORDER]))
    name, unpacked_bytes, is_archive, terms = order
    upload = Upload(sys.stdin.buffer, name, unpacked_bytes)
    format = scanning.as_archive(upload) if is_archive else formats.recognise(upload)
    assert format
    with suppress(BrokenPipeError):
        for found in scanning.scan(format, terms):
            pickle.dump(found, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
