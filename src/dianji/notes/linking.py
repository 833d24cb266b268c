"""Links between pages. Writes need the account's lock."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import delete, select

from dianji.core.database import Db
from dianji.notes import links, markup, naming, pages
from dianji.notes.changes import Change
from dianji.notes.links import Link
from dianji.notes.naming import Resolver
from dianji.notes.pages import Page
from dianji.notes.tables import mentions
from dianji.notes.tables import pages as rows

_AT_ONCE = 50


class Backlinks(NamedTuple):
    source: Page
    text: str
    links: list[Link]


def note(db: Db, page_seq: int, old: str, new: str, changes: Sequence[Change]) -> None:
    """After a save. Only the surroundings of its changes are read."""
    around, shift = [], 0
    for start, end, text in changes[: len(new) // links.LONGEST + 1]:
        first = max(start + shift - links.LONGEST, 0)
        around.append(new[first : start + shift + len(text) + links.LONGEST])
        shift += len(text) - (end - start)
    _mention(db, page_seq, buckets("\n".join(around) if len(around) == len(changes) else new))
    if old[: markup.body_start(old)] != new[: markup.body_start(new)]:
        aliases = links.aliases(new)
        if aliases != links.aliases(old):
            naming.replace(db, page_seq, "alias", aliases)


def buckets(text: str) -> set[int]:
    return set(map(links.bucket, {link.target for link in links.candidates(text)}))


def keep_only(db: Db, page_seq: int, wanted: set[int]) -> None:
    """Saves only add, so what is no longer mentioned is dropped now and then."""
    own = mentions.c.page_seq == page_seq
    known = set(db.scalars(select(mentions.c.bucket).where(own)))
    if known - wanted:
        db.execute(delete(mentions).where(own))
        _mention(db, page_seq, wanted)


def _mention(db: Db, page_seq: int, wanted: set[int]) -> None:
    if wanted:
        new = [{"page_seq": page_seq, "bucket": each} for each in wanted]
        db.execute(db.upsert(mentions).on_conflict_do_nothing(), new)


def outgoing(db: Db, page: Page) -> dict[str, Page | None]:
    """Each target in the page, and the page that it means, if there is one."""
    targets = dict.fromkeys(link.target for link in links.found_in(pages.text(db, page)))
    resolver = Resolver(db, page.account_id, targets)
    return {target: resolver.page(target, page) for target in targets}


def incoming(db: Db, page: Page) -> Iterator[Backlinks]:
    """The pages that link to this one, itself too, the last changed first."""
    called = naming.of(db, page)
    wanted = set(map(links.bucket, called))
    mentioning = select(mentions.c.page_seq).where(mentions.c.bucket.in_(wanted))
    found = pages.where(db, rows.c.seq.in_(mentioning))
    sources = [each for each in found if each.account_id == page.account_id and not each.trashed_at]
    sources.sort(key=lambda each: each.updated_at, reverse=True)
    resolver = Resolver(db, page.account_id, called)
    for start in range(0, len(sources), _AT_ONCE):
        for source, text in pages.texts(db, sources[start : start + _AT_ONCE]).items():
            found_links = list(links.found_in(text))
            meant = {t: resolver.page(t, source) for t in {link.target for link in found_links}}
            here = [
                link for link in found_links if (to := meant[link.target]) and to.seq == page.seq
            ]
            if here:
                yield Backlinks(source, text, here)
