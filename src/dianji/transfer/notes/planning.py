"""What is to become of each file of a vault. It reads them all, and changes nothing."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import blake2s

from dianji.accounts import salt
from dianji.notes import log, markup, pages, removing, tree
from dianji.notes.pages import Page
from dianji.notes.words import DEPTH, PAGE_BYTES
from dianji.transfer.files.upload import File
from dianji.transfer.importer import Order
from dianji.transfer.notes import files


@dataclass(frozen=True)
class Note:
    path: str  # without its suffix
    file: File
    page: Page | None  # if it is here, and reads differently

    @property
    def suffix(self) -> str:
        return "." + self.file.name.rpartition(".")[2]

    def read(self) -> tuple[str, str] | None:
        with self.file.named_in_errors():
            return files.decoded(self.file.read())


def id_for(secret: bytes, name: str) -> str:
    """By which a file's page is known again, wherever it has been moved to."""
    return blake2s(name.encode(errors="replace"), key=secret, digest_size=10).hexdigest()


class Plan:
    def __init__(self, order: Order, members: Mapping[str, File]) -> None:
        self._database = order.database
        with order.database.read() as db:
            self._salts = salt.all_of(db, order.account.id)
            self._erased = removing.erased(db, order.account.id)
            self._by_id = {page.id: page for page in pages.of_account(db, order.account.id)}
            in_use = [page for page in self._by_id.values() if not page.trashed_at]
            self._depths = {seq: len(path) for seq, path in tree.paths(db, in_use).items()}
        paths = files.paths(in_use)
        # As an export would name them, so that one can be edited elsewhere and brought back.
        self._by_name = {files.file_name(p, path): p for p, path in paths.items()}
        self.folders = {path: page for page, path in paths.items()}
        self.new: list[Note] = []  # those nearest the top first
        self.changed: list[Note] = []
        self.known = 0
        self.named: defaultdict[str, list[str]] = defaultdict(list)  # by what is said of them

        self.top = self._extra_top([name for name in members if files.SUFFIX.search(name)])
        for number, name in enumerate(sorted(members, key=lambda name: (name.count("/"), name))):
            if number % 50 == 0:
                order.progress("comparing", number / len(members))
            if remark := self._place(name.removeprefix(self.top), members[name]):
                self.named[remark].append(name)

    def _extra_top(self, names: list[str]) -> str:
        """A folder that unpacking has put around files that are here already."""
        top = names[0].partition("/")[0] + "/"
        if not all(name.startswith(top) for name in names) or any(map(self._page, names)):
            return ""
        known = sum(bool(self._page(name.removeprefix(top))) for name in names)
        return top if 2 * known > len(names) else ""

    def _page(self, name: str) -> Page | None:
        by_id = (self._by_id.get(id_for(each, name)) for each in self._salts)
        return next(filter(None, by_id), None) or self._by_name.get(name)

    def _place(self, name: str, file: File) -> str | None:
        if any(part.startswith(".") for part in name.split("/")):
            return "hidden"
        if not files.SUFFIX.search(name):
            return "not_markdown"
        note = Note(files.SUFFIX.sub("", name), file, self._page(name))
        if file.size > PAGE_BYTES:
            return "too_large"
        if not (read := note.read()):
            return "not_text"
        if len(data := read[0].encode()) > PAGE_BYTES:
            return "too_large"
        if note.page:
            return self._compare(note, note.page, data)
        if any(id_for(each, name) in self._erased for each in self._salts):
            self.known += 1
            return "erased"
        if self._depth(note.path) > DEPTH:
            return "too_deep"
        self.new.append(note)
        return "bad_front_matter" if markup.properties(read[0]) is None else None

    def _compare(self, note: Note, page: Page, data: bytes) -> str | None:
        if page.trashed_at:
            self.known += 1
            return "in_trash"
        self.folders[note.path] = page
        with self._database.read() as db:
            if log.has_held(db, page.seq, data):
                self.known += 1
                return None
        self.changed.append(note)
        return "updated"

    def _depth(self, path: str) -> int:
        parts = path.split("/", DEPTH)
        for count in range(len(parts) - 1, 0, -1):
            if above := self.folders.get("/".join(parts[:count])):
                return self._depths[above.seq] + len(parts) - count
        return len(parts)
