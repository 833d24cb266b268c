"""Says what a file that no importer knows seems to be, and what to do about it."""

import re
from collections.abc import Iterable

from dianji.transfer.files.errors import BadFile
from dianji.transfer.files.text import NOT_TEXT
from dianji.transfer.files.upload import Upload

_EXPORT = "Import the file that the chat app itself exported."
_CONVERT = "Another app's chat can be converted to Dianji's JSON Lines, as docs/formats.md shows."
_SHEET = "a spreadsheet or an Office document. Save a WeChat table as CSV, and import that."
_TELEGRAM = "Telegram's HTML export. Export the chat again, with the format set to JSON."

_BY_FIRST_BYTES = {
    rb"%PDF": f"a PDF. {_EXPORT}",
    rb"\xd0\xcf\x11\xe0": _SHEET,
    rb"\{\\rtf": "a rich text document. Save it as plain text, and import that.",
    rb"SQLite format 3": f"a database, which Dianji does not open. {_EXPORT}",
    rb"Rar!|7z\xbc\xaf|\x1f\x8b|BZh\d|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar": (
        "an archive, but not a zip. Unpack it, and import the contents."
    ),
    rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp(?:hei|avif|mif)": (
        "a picture with no character data. A card loses that when an app re-encodes it: "
        "get the original PNG, JSON or CHARX file."
    ),
    rb"....ftyp|ID3|OggS|RIFF|#!AMR|.?#!SILK": f"a recording or a video. {_EXPORT}",
}
# By the names in a zip.
_BY_MEMBER = {
    r"^\[Content_Types\]\.xml$|^mimetype$": _SHEET,
    r"(?:^|/)messages\d*\.html$": _TELEGRAM,
    r"\.(?:zip|charx)$": "a zip of zips. Unpack it, and import each of them on its own.",
    r"\.html?$": "a zip of web pages. Export the chat as JSON, CSV or text.",
}
_BY_TEXT = {
    r"<.*class=\"(?:page_wrap|history)\"": _TELEGRAM,
    r"<.*var jsonData": "ChatGPT's chat.html. Import the whole zip, or its conversations.json.",
    r"(?:From: <|MIME-Version:).*multipart/related": "a saved web page (.mht). Export it as .txt.",
    r"<(?:!doctype|html|\?xml|head|meta)": "a web page or XML. Export it as JSON, CSV or text.",
    r"---\n|#{1,3} ": "Markdown. To import it as a page, give it a name that ends in .md.",
}
_JSON_LINES = re.compile(r"\s*\{.*\}\s*\n\{")


def refusal(upload: Upload) -> BadFile:
    try:
        return BadFile(_cause(upload), "unknown_format")
    except BadFile as damage:
        return damage


def _cause(upload: Upload) -> str:
    if upload.members is not None:
        seems = _by_member(upload.members)
        return seems or f"The zip holds no chat, character or notes that Dianji knows. {_CONVERT}"
    if not upload.opening.strip():
        return "The file is empty. Export or download it again."
    for pattern, what in _BY_FIRST_BYTES.items():
        if re.match(pattern, upload.head, re.DOTALL):
            return f"This seems to be {what}"
    if upload.encoding is None or "\0" in upload.opening:
        return NOT_TEXT
    for words, what in _BY_TEXT.items():
        if re.match(words, upload.opening.lstrip(), re.DOTALL | re.IGNORECASE):
            return f"This seems to be {what}"
    if upload.json_paths:
        if not _JSON_LINES.match(upload.opening):
            next(upload.json_items("\0nothing"), None)  # JSON that is cut off says so
        if upload.json_paths == {""}:
            return "The file is JSON with nothing in it."
    kind = "JSON" if upload.json_paths else "text"
    return f"This {kind} is no card, lorebook or chat export that Dianji knows. {_CONVERT}"


def _by_member(names: Iterable[str]) -> str | None:
    for pattern, what in _BY_MEMBER.items():
        if any(re.search(pattern, name, re.IGNORECASE) for name in names):
            return f"This seems to be {what}"
    return None
