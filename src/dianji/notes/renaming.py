"""A new title, and the links that used the old one. Call under the account's lock."""

from dianji.core.database import Db
from dianji.notes import linking, links, naming, pages, saving, tree
from dianji.notes.changes import Change, applied
from dianji.notes.naming import Resolver
from dianji.notes.pages import Page
from dianji.notes.words import PAGE_BYTES, Author

_MOST_REWRITTEN = 200  # pages. Others wait for the lock meanwhile.


def rename(db: Db, page: Page, title: str, author: Author = "user") -> Page:
    """The user's renaming rewrites the links to the page.

    An AI's does not, as it may have no leave to write in those pages. Wherever a link is not
    rewritten, the page goes on answering to its former title.
    """
    naming.check_title(title)
    page = pages.again(db, page)
    if title == page.title:
        return page
    aliases = set(map(links.folded, naming.of(db, page, "alias")))
    called = naming.of(db, page, "title", "former")
    sources = [
        each._replace(links=by_title)
        for each in linking.incoming(db, page)
        if (by_title := [link for link in each.links if links.folded(link.target) not in aliases])
    ]
    naming.replace(db, page.seq, "title", [title])
    target = _target(db, pages.again(db, page))
    left = set[int]()
    for number, (source, text, found) in enumerate(sources):
        new = applied(text, [Change(link.start, link.end, link.to(target)) for link in found])
        may = author == "user" and links.can_name(title) and links.can_name(target)
        if may and number < _MOST_REWRITTEN and len(new.encode()) <= PAGE_BYTES:
            saving.commit(db, source, text, new, author, apart=True)
        else:
            left |= {links.bucket(link.target) for link in found}
    former = [name for name in dict.fromkeys(called) if links.bucket(name) in left]
    naming.replace(db, page.seq, "former", former)
    saving.index_later(db, page)
    pages.announce(db, page)
    pages.announce_tree(db, page.account_id)
    return pages.again(db, page)


def _target(db: Db, page: Page) -> str:
    """Its title, or its path if another page answers to that too."""
    if Resolver(db, page.account_id, [page.title]).candidates(page.title) <= {page.seq}:
        return page.title
    return "/".join(each.title for each in tree.paths(db, [page])[page.seq])
