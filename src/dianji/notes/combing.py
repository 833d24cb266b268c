"""Finds words in all that a page has ever held, for "Forget this"."""

from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import select

from dianji.core.database import Db
from dianji.notes import log, views
from dianji.notes.records import Record
from dianji.notes.tables import name_texts, names, pages
from dianji.recall.terms import fold, may_hold

_PAGES_AT_ONCE = 50
_WIDEST = 12  # bytes, of what folds to one character


def holding(db: Db, account_id: int, words: Sequence[str]) -> Iterator[int]:
    """The seqs of the pages, trashed or not, that have had each of the folded words."""
    own = select(pages.c.seq).where(pages.c.account_id == account_id)
    seqs = db.scalars(own.order_by(pages.c.updated_at.desc())).all()
    margin = _WIDEST * max(map(len, words))
    for start in range(0, len(seqs), _PAGES_AT_ONCE):
        some = seqs[start : start + _PAGES_AT_ONCE]
        called = dict.fromkeys(some, "")
        named = select(names.c.page_seq, name_texts.c.content).where(names.c.page_seq.in_(some))
        for seq, name in db.execute(named.join(name_texts, name_texts.c.id == names.c.number)):
            called[seq] += name + "\n"
        for seq, records in log.whole(db, some):
            if holds(called[seq] + _ever_written(records, margin), words):
                yield seq


def holds(text: str, words: Sequence[str]) -> bool:
    return may_hold(text, words) and all(map(fold(text).__contains__, words))


def first_place(text: str, words: Sequence[str]) -> str:
    """The line where one of the words stands; nothing if none does."""
    lines = (line for line in text.splitlines() if any(holds(line, [word]) for word in words))
    line = next(lines, "")
    start = max(max(map(fold(line).find, words)), 0)  # folding nearly always keeps the length
    return views.line_around(line, start, start)


def _ever_written(records: Iterable[Record], margin: int) -> str:
    """Each change with its surroundings, since a word may have been typed over several saves."""
    text, parts = bytearray(), []
    for record in records:
        log.replay(text, record)
        shift = done = 0
        for start, end, new in record.splices:
            first, last = max(start + shift - margin, 0), start + shift + len(new) + margin
            parts += [b"\n" * (first >= done), bytes(text[max(first, done) : last])]
            shift, done = shift + len(new) - (end - start), last
    return b"".join(parts).decode(errors="ignore")
