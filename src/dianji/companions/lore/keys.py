"""Whether a key occurs in a text."""

import re
import string
import time
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from dianji.companions.lore import patterns
from dianji.companions.lore.entries import Entry
from dianji.recall.terms import fold

if TYPE_CHECKING:
    import regex

SCAN_SECONDS = 0.25  # for all the patterns of one scan together
KEY_SECONDS = 0.025  # so that one slow pattern leaves time for the others
BOOK_WEIGHT = 100_000

_ASCII_WORD = frozenset(string.ascii_letters + string.digits)


class Text:
    """Width never matters. Where case does not, neither does traditional or simplified."""

    def __init__(self, written: str) -> None:
        self.written = written

    @cached_property
    def cased(self) -> str:
        return unicodedata.normalize("NFKC", self.written)

    @cached_property
    def folded(self) -> str:
        return fold(self.written)


@dataclass
class Allowance:
    seconds: float = SCAN_SECONDS
    ran_out: set[str] = field(default_factory=set)  # the keys that did


@dataclass(frozen=True)
class Word:
    written: str
    wanted: str
    is_cased: bool
    is_whole: bool

    def occurs(self, text: Text, _: Allowance) -> bool:
        """Chinese has no spaces, so only an end that is an ASCII letter or digit needs a gap."""
        said, wanted = text.cased if self.is_cased else text.folded, self.wanted
        if not wanted or wanted not in said:
            return False
        left = r"(?<!\w)" * (self.is_whole and wanted[0] in _ASCII_WORD)
        right = r"(?!\w)" * (self.is_whole and wanted[-1] in _ASCII_WORD)
        return not left + right or bool(re.search(left + re.escape(wanted) + right, said, re.ASCII))


@dataclass(frozen=True)
class Pattern:
    written: str
    compiled: "regex.Pattern[str] | None"  # None never matches

    def occurs(self, text: Text, allowance: Allowance) -> bool:
        if self.compiled is None or not text.written or self.written in allowance.ran_out:
            return False
        if allowance.seconds > 0:
            started, most = time.thread_time(), min(KEY_SECONDS, allowance.seconds)
            try:
                return self.compiled.search(text.written, timeout=most) is not None
            except TimeoutError:
                pass
            finally:
                allowance.seconds -= time.thread_time() - started
        allowance.ran_out.add(self.written)
        return False


Key = Word | Pattern


class Maker:
    """Makes the keys of one book, whose patterns share a bound on their weight."""

    def __init__(self) -> None:
        self._weight = 0

    def key(self, written: str, entry: Entry) -> Key:
        if not patterns.is_pattern(written):
            text, is_cased = Text(written), entry.case_sensitive
            wanted = text.cased if is_cased else text.folded
            return Word(written, wanted, is_cased, entry.whole_words)
        translated = patterns.translate(written) if self._weight < BOOK_WEIGHT else None
        self._weight += translated.weight if translated else 0
        return Pattern(written, translated.compile() if translated else None)
