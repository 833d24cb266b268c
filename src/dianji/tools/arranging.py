"""The tools that make, rename and move pages."""

from pydantic import Field

from dianji.core.database import Db
from dianji.core.errors import Conflict
from dianji.core.schemas import Body
from dianji.notes import naming, pages, renaming, saving, tree
from dianji.notes.pages import Page
from dianji.notes.schemas import PageId, Title
from dianji.tools.caller import Shown
from dianji.tools.reading import ThePage
from dianji.tools.schemas import Written
from dianji.tools.tool import Answer, Call, Plan


class Creating(Body):
    title: Title
    markdown: str = ""
    parent: PageId | None = Field(None, description="The id of the page to put it within.")


class Renaming(Body):
    page: ThePage
    title: Title


class Moving(Body):
    page: ThePage
    parent: PageId | None = Field(None, description="A page's id. Without it: to the top.")


def create_page(call: Call, wanted: Creating, parent: Page | None) -> Plan:
    account_id, author = call.caller.account.id, call.caller.author
    naming.check_title(wanted.title)
    saving.encoded(wanted.markdown)
    tree.check_room(call.db, parent)

    def commit(db: Db) -> Answer:
        page = saving.create(db, account_id, wanted.title, wanted.markdown, parent, author)
        return Answer(_written(page, changed=True), Shown(pages=_seqs(page, parent)), page)

    return Plan("create", _path(parent, wanted.title), "", wanted.markdown, commit)


def rename_page(call: Call, wanted: Renaming, page: Page) -> Plan:
    naming.check_title(wanted.title)
    is_idle = wanted.title == page.title

    def commit(db: Db) -> Answer:
        if pages.again(db, page).title != page.title:
            raise Conflict("changed_meanwhile", "The page has just been renamed by the user.")
        left = renaming.rename(db, page, wanted.title, call.caller.author)
        return Answer(_written(left, changed=not is_idle), Shown(pages=[page.seq]))

    return Plan("rename", page.title, page.title, wanted.title, commit, is_idle=is_idle)


def move_page(call: Call, wanted: Moving, page: Page, parent: Page | None) -> Plan:
    was_in = pages.by_seq(call.db, [page.parent_seq or 0]).get(page.parent_seq or 0)
    is_idle = page.parent == wanted.parent

    def commit(db: Db) -> Answer:
        if pages.again(db, page).parent != page.parent:
            raise Conflict("changed_meanwhile", "The page has just been moved by the user.")
        left = tree.move(db, page, parent)
        return Answer(_written(left, changed=not is_idle), Shown(pages=_seqs(page, parent)))

    paths = _path(was_in, page.title), _path(parent, page.title)
    return Plan("move", page.title, *paths, commit, is_idle=is_idle)


def _written(page: Page, *, changed: bool) -> Written:
    return Written(page=page.id, revision=page.revision, changed=changed)


def _path(parent: Page | None, title: str) -> str:
    return f"{parent.title} / {title}" if parent else title


def _seqs(*some: Page | None) -> list[int]:
    return [page.seq for page in some if page]
