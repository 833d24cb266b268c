"""What pages are called, and which page a link means. Writes need the account's lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, get_args

from sqlalchemy import delete, insert, select

from dianji.core.database import Db
from dianji.core.erasable import scrub_afterwards
from dianji.core.errors import Invalid
from dianji.notes import links, pages, tree
from dianji.notes.pages import Page
from dianji.notes.tables import name_texts, names
from dianji.notes.tables import pages as rows
from dianji.notes.words import TITLE_CHARACTERS

# The strongest claim to a name first. A former title is kept while links still use it.
Kind = Literal["title", "alias", "former"]

_AT_ONCE = 10_000


def check_title(title: str) -> None:
    if len(title) > TITLE_CHARACTERS:
        raise Invalid("invalid", f"title: may be at most {TITLE_CHARACTERS} characters long")
    if any(each in "\0\r\n" or "\ud800" <= each <= "\udfff" for each in title):
        raise Invalid("invalid", "title: must be one line of text")


def add(db: Db, page_seq: int, kind: Kind, name: str) -> None:
    row = {"page_seq": page_seq, "kind": kind, "bucket": links.bucket(name)}
    number = db.execute(insert(names).returning(names.c.number), row).scalar_one()
    db.execute(insert(name_texts), {"id": number, "content": name})


def replace(db: Db, page_seq: int, kind: Kind, new: Iterable[str]) -> None:
    if db.execute(delete(names).where(names.c.page_seq == page_seq, names.c.kind == kind)).rowcount:
        scrub_afterwards(db)
    for name in new:
        add(db, page_seq, kind, name)


def of(db: Db, page: Page, *kinds: Kind) -> list[str]:
    """By default, of every kind."""
    own = select(name_texts.c.content).join(names, names.c.number == name_texts.c.id)
    own = own.where(names.c.page_seq == page.seq, names.c.kind.in_(kinds or get_args(Kind)))
    return list(db.scalars(own.order_by(names.c.number)))


class Resolver:
    """Knows the pages that some targets could mean."""

    def __init__(self, db: Db, account_id: int, targets: Collection[str]) -> None:
        buckets = list({links.bucket(each) for each in targets})
        claims = [
            row
            for start in range(0, len(buckets), _AT_ONCE)
            for row in db.execute(
                select(names.c.page_seq, names.c.kind, name_texts.c.content, rows.c.account_id)
                .join_from(names, name_texts, names.c.number == name_texts.c.id)
                .join(rows, rows.c.seq == names.c.page_seq)
                .where(names.c.bucket.in_(buckets[start : start + _AT_ONCE]))
            )
            if row.account_id == account_id  # in the query, SQLite would start from the account
        ]
        named = pages.by_seq(db, {row.page_seq for row in claims})
        paths = tree.paths(db, named.values())
        self._claims: defaultdict[str, list[tuple[int, str, list[Page]]]] = defaultdict(list)
        for seq, kind, name, _ in claims:
            if path := paths.get(seq):
                whole = links.folded("/".join(["", *(each.title for each in path[:-1]), name]))
                claim = get_args(Kind).index(kind), whole, path
                self._claims[whole.rpartition("/")[2].strip()].append(claim)

    def candidates(self, target: str) -> set[int]:
        return {path[-1].seq for *_, path in self._claims[links.folded(target.split("/")[-1])]}

    def page(self, target: str, source: Page) -> Page | None:
        """Of several: the one on that path, then a sibling, then the nearest to the top.

        The path only chooses, so a link still holds when its page has been moved.
        """
        parts = [part for part in links.folded(target).split("/") if part not in ("", ".", "..")]
        ending = "/".join(["", *parts])

        def rank(claim: tuple[int, str, list[Page]]) -> tuple[int, ...]:
            kind, whole, (*above, page) = claim
            is_bare = page.is_folder and not page.size
            is_far = page.parent_seq != source.parent_seq or target.startswith("../")
            return not whole.endswith(ending), is_bare, kind, is_far, len(above), page.seq

        claims = self._claims[parts[-1].strip()] if parts else []
        return min(claims, key=rank)[2][-1] if claims else None
