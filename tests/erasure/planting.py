"""Unique words, and the search for them in a data folder."""

import re
import sqlite3
from contextlib import closing

import numpy as np

from tests.support.phone import LONG_AGO, lines

_DIGITS = str.maketrans("0123456789", "甲乙丙丁戊己庚辛壬癸")


class Words:
    """Latin and Chinese in turn. No other text has a word of their form."""

    def __init__(self, latin, chinese):
        self.latin, self.chinese = latin, chinese
        self._count = 0
        self._pattern = re.compile(rf"{latin}\d{{5}}x|{chinese}[甲乙丙丁戊己庚辛壬癸]{{5}}")
        self._bytes = re.compile(
            rf"{latin}\d{{5}}x|{chinese}(?:甲|乙|丙|丁|戊|己|庚|辛|壬|癸){{5}}".encode()
        )

    def new(self, count):
        numbers, self._count = range(self._count, self._count + count), self._count + count
        return [
            self.chinese + f"{n:05}".translate(_DIGITS) if n % 2 else f"{self.latin}{n:05}x"
            for n in numbers
        ]

    def text(self, count):
        return " ".join(self.new(count))

    def in_text(self, text):
        return self._pattern.findall(text)

    def in_bytes(self, stored):
        """Also as JSON and URLs escape them."""
        escaped = (f"\\u{ord(self.chinese):x}", "%" + self.chinese.encode().hex("%").upper())
        found = {each.decode() for each in self._bytes.findall(stored)}
        return found | {each for each in escaped if each.encode() in stored}


def stored_bytes(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


def digests(folder, words):
    """How the index's entries for texts with these words begin: with a hash of the whole."""
    query = """
        SELECT substr(d.content, 1, 8), coalesce(m.content, t.content)
        FROM index_entries e
        JOIN indexes i ON i.id = e.index_id
        JOIN index_digests d ON d.id = e.number
        LEFT JOIN message_texts m ON i.kind = 'message' AND m.id = e.id
        LEFT JOIN things ON i.kind = 'thing' AND things.seq = e.id
        LEFT JOIN thing_contents t ON t.id = things.version
    """
    with closing(sqlite3.connect(folder / "dianji.db")) as db:
        return {start for start, text in db.execute(query) if words.in_text(text.decode())}


def digests_in(stored, wanted):
    # Few places begin with the same three bytes as one of them.
    data, begins = np.frombuffer(stored, np.uint8).astype(np.uint32), np.zeros(1 << 24, np.bool_)
    begins[[int.from_bytes(each[:3]) for each in wanted]] = True
    places = np.flatnonzero(begins[data[:-2] << 16 | data[1:-1] << 8 | data[2:]] & (data[:-2] > 0))
    found = {stored[place : place + 8] for place in places.tolist()}
    return (found & wanted) | {each for each in wanted if not each[0] and each in stored}


def archive(phone, texts, prefix, start=LONG_AGO):
    """Answers the ids."""
    rows = lines(texts, prefix=prefix, start=start)
    assert phone.archive(rows)["added"] == len(rows)
    return [row["id"] for row in rows]


def is_reflection(request):
    return "[[diary" in request.text


def repeating(words):
    """A reply that says these words again, and asks for them to be remembered."""
    said = " ".join(words)
    return (
        f"You said {said} [[remember: user | likes | {words[0]} | 5 | {words[-1]}]]"
        f" [[remember: event | 2024-05-01 | {said}]] [[fav: {said}]]\n\n"
    )
