"""Pages as a folder of Markdown files, each with the bytes that it came with."""

from collections.abc import Collection, Iterator

from dianji.accounts.accounts import Account
from dianji.core.database import Database
from dianji.notes import pages
from dianji.notes.pages import Page
from dianji.transfer.export.out.packing import Packer
from dianji.transfer.export.paging import in_shares, snapshot
from dianji.transfer.notes import files


def zipped(database: Database, account: Account, some: Collection[Page]) -> Iterator[bytes]:
    packer = Packer(database.clock.now().astimezone(account.zone))
    yield from pack(database, packer, some, "")
    yield packer.end()


def pack(
    database: Database, packer: Packer, some: Collection[Page], folder: str
) -> Iterator[bytes]:
    """Leaves out what is trashed or erased meanwhile."""
    paths = files.paths(some)
    for share in in_shares(filter(files.has_file, paths), 100, lambda page: page.size):
        with snapshot(database) as db:
            there = pages.by_seq(db, [page.seq for page in share])
            texts = pages.texts(db, [page for page in share if page.seq in there])
        for page, text in texts.items():
            name = folder + files.file_name(page, paths[page])
            yield from packer.file(name, files.encoded(text, page.encoding))
