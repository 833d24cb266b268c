"""Says what a file that no importer knows seems to be, and what to do about it."""

from dianji.transfer.files.errors import BadFile
from dianji.transfer.files.upload import Upload


def refusal(upload: Upload) -> BadFile:
    detail = (
        "This is not a character card, a lorebook, Markdown or a chat export that Dianji knows."
    )
    return BadFile(detail if upload.size else "The file is empty.", "unknown_format")
