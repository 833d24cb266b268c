"""A Markdown file, or a zipped folder of them, at the door."""

import re
from collections.abc import Mapping

from dianji.accounts import salt
from dianji.core.database import Db
from dianji.notes import pages, saving
from dianji.notes.merging import merge
from dianji.notes.words import PAGE_BYTES, TITLE_CHARACTERS
from dianji.transfer.export.paging import in_shares
from dianji.transfer.files.errors import BadFile
from dianji.transfer.files.text import NOT_TEXT
from dianji.transfer.files.upload import File, Upload
from dianji.transfer.importer import Importer, Order
from dianji.transfer.notes import files
from dianji.transfer.notes.arriving import Arrivals, arriving
from dianji.transfer.notes.planning import Note, Plan, id_for
from dianji.transfer.notes.remarks import NOTES, WARNINGS, remarks
from dianji.transfer.schemas import Imported, Preview

_AT_ONCE = 50
_SETTINGS = re.compile(r"(?:^|/)\.obsidian/")
_MAY_BE_A_CHAT = re.compile(r"\.(?:jsonl?|ndjson|txt|csv|tsv)\Z", re.IGNORECASE)


def recognise_surely(upload: Upload) -> Importer | None:
    """Asked before other kinds: a vault may hold a chat or a card, and a chat a Markdown file."""
    names = upload.members or [upload.name]
    lead = sum(bool(files.SUFFIX.search(n)) - bool(_MAY_BE_A_CHAT.search(n)) for n in names)
    return recognise(upload) if lead > 0 or any(map(_SETTINGS.search, names)) else None


def recognise(upload: Upload) -> Importer | None:
    members = upload.members or {re.split(r"[/\\]", upload.name)[-1].lstrip("."): upload}
    return VaultImporter(members) if any(map(files.SUFFIX.search, members)) else None


class VaultImporter:
    def __init__(self, members: Mapping[str, File]) -> None:
        self._members = members

    def preview(self, order: Order) -> Preview:
        return Preview(**dict(self._outcome(order, Plan(order, self._members))))

    def run(self, order: Order) -> Imported:
        plan = Plan(order, self._members)
        outcome = self._outcome(order, plan)
        if order.dry_run:
            return outcome
        with arriving(order) as arrivals:
            _add_all(order, plan, arrivals)
            arrivals.index()
            with arrivals.writing() as db:
                arrivals.show(db)
        for share in in_shares(plan.changed, _AT_ONCE, lambda note: note.file.size):
            with arrivals.writing() as db:
                for note in share:
                    _update(db, note)
        return outcome

    def _outcome(self, order: Order, plan: Plan) -> Imported:
        added, language = len(plan.new) + len(plan.changed), order.account.language
        warnings = remarks(WARNINGS, plan.named, language)
        if len(self._members) == 1 and warnings and not added + plan.known:
            raise BadFile(warnings[0].detail, warnings[0].code)
        return Imported(
            format="obsidian" if any(map(_SETTINGS.search, self._members)) else "markdown",
            kind="notes",
            companion=None,
            added=added,
            skipped=plan.known,
            counts={"pages": added + plan.known},
            warnings=warnings,
            notes=remarks(NOTES, plan.named, language),
        )


def _add_all(order: Order, plan: Plan, arrivals: Arrivals) -> None:
    folders = {path: page.seq for path, page in plan.folders.items()}

    def add(db: Db, id: str | None, path: str, text: str, **columns: object) -> int:
        above, _, name = path.rpartition("/")
        if above and above not in folders:
            add(db, None, above, "", is_folder=True)
        title = re.sub(r"[\0\r\n\ud800-\udfff]", " ", name)[:TITLE_CHARACTERS]
        page = arrivals.add(db, id, title, folders.get(above), None, **columns)
        saving.commit(db, page, "", text, "user")
        return folders.setdefault(path, page.seq)

    done = 0
    for share in in_shares(plan.new, _AT_ONCE, lambda note: note.file.size):
        order.progress("writing", done / len(plan.new))
        done += len(share)
        texts = list(map(_read, share))
        with arrivals.writing() as db:
            secret = salt.of(db, order.account.id)
            for note, (text, encoding) in zip(share, texts, strict=True):
                id = id_for(secret, note.path + note.suffix)
                add(db, id, note.path, text, encoding=encoding, suffix=note.suffix, imported=1)


def _update(db: Db, note: Note) -> None:
    """The file becomes a revision. What was written here since its last import is kept."""
    text, encoding = _read(note)
    for page in pages.by_seq(db, [note.page.seq] if note.page else []).values():
        current = pages.text(db, page)
        merged = merge(pages.text(db, page, page.imported), text, current, may_resend=True).text
        saved = saving.commit(db, page, current, text, "user", apart=True).page
        pages.put(db, page, imported=saved.revision, encoding=encoding, is_folder=False)
        if len(merged.encode()) <= PAGE_BYTES:
            saving.commit(db, saved, text, merged, "user", apart=True)


def _read(note: Note) -> tuple[str, str]:
    if not (read := note.read()):
        raise BadFile(NOT_TEXT)
    return read
