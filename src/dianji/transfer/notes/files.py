"""A page as a Markdown file: its bytes, and a name that is safe on every system."""

import codecs
import re
from collections import defaultdict
from collections.abc import Collection

from dianji.notes.links import folded
from dianji.notes.pages import Page
from dianji.transfer.files.text import encoding_of

SUFFIX = re.compile(r"(?<=[^/])\.(?:md|markdown)\Z", re.IGNORECASE)
ENCODING = r"^(bom\+)?(utf_8|utf_16_le|utf_16_be|gb18030)$"

_MARK = "bom+"
_UNSAFE = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|]|\A\.|\A(?=__MACOSX)')
_DEVICE = re.compile(r"(?:con|prn|aux|nul|com\d|lpt\d)(?= *(?:\.|\Z))", re.IGNORECASE)
_NAME_BYTES = 255


def decoded(data: bytes) -> tuple[str, str] | None:
    """The text, line ends as they are, and its encoding. None unless that gives the same bytes."""
    if not (codec := encoding_of(data)):
        return None
    try:
        text = codecs.decode(data, codec)
    except UnicodeError:
        return None
    found = text.removeprefix("\ufeff"), _MARK * text.startswith("\ufeff") + codec
    return found if encoded(*found) == data else None


def encoded(text: str, encoding: str | None) -> bytes:
    mark, _, codec = (encoding or "utf_8").rpartition("+")
    return ("\ufeff" * bool(mark) + text).encode(codec)


def has_file(page: Page) -> bool:
    return bool(page.size) or not page.is_folder


def file_name(page: Page, path: str) -> str:
    return path + (page.suffix or ".md")


def paths(some: Collection[Page]) -> dict[Page, str]:
    """Without suffixes: a page's file lies beside the folder of the pages within it."""
    seqs = {page.seq for page in some}
    within: defaultdict[int | None, list[Page]] = defaultdict(list)
    for page in sorted(some, key=lambda page: (_safe(page.title) != page.title, page.seq)):
        within[page.parent_seq if page.parent_seq in seqs else None].append(page)
    found: dict[Page, str] = {}
    folders: list[tuple[int | None, str]] = [(None, "")]
    for seq, folder in folders:
        taken, turns = set[str](), defaultdict[str, int](int)
        for page in within[seq]:
            endings = [file_name(page, "")] * has_file(page) + [""] * (page.seq in within)
            found[page] = folder + _free(_safe(page.title), endings, taken, turns)
            folders += [(page.seq, found[page] + "/")] * (page.seq in within)
    return found


def _safe(title: str) -> str:
    name = _UNSAFE.sub("_", title) if title.strip() else "Untitled"
    return f"_{name}" if _DEVICE.match(name) else name


def _free(wanted: str, endings: list[str], taken: set[str], turns: defaultdict[str, int]) -> str:
    """Windows and macOS take names that differ only in case for the same."""
    while True:
        turns[folded(wanted)] += 1
        number = f" {turn}" if (turn := turns[folded(wanted)]) > 1 else ""
        room = _NAME_BYTES - len(number) - max(map(len, endings), default=0)
        name = wanted.encode()[:room].decode(errors="ignore") + number
        if "" in endings:  # Windows drops these from a folder's name
            name = re.sub(r"[. ]\Z", "_", name)
        if taken.isdisjoint(names := [folded(name + ending) for ending in endings]):
            taken.update(names)
            return name
