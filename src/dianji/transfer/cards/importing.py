"""A card or a lorebook at the door."""

from dianji.companions import companions, default
from dianji.companions.companions import Companion
from dianji.companions.lore.entries import text_of
from dianji.companions.schemas import NewCompanion
from dianji.core.database import Db
from dianji.transfer.cards import opening, targets, unsupported
from dianji.transfer.cards.adopting import CardImporter
from dianji.transfer.cards.merging import Merger, Planner
from dianji.transfer.cards.opening import BookFile, CardFile
from dianji.transfer.cards.remarks import remarks
from dianji.transfer.files.upload import Upload
from dianji.transfer.history.target import Target
from dianji.transfer.importer import Importer, Order
from dianji.transfer.schemas import Imported, Preview


def recognise(upload: Upload) -> Importer | None:
    opened = opening.open_file(upload)
    if isinstance(opened, CardFile):
        return CardImporter(opened)
    return BookImporter(opened) if opened else None


class BookImporter:
    """Adds to the lore of the companion that is named, or else of the default one."""

    def __init__(self, file: BookFile) -> None:
        self._file = file
        self._planner = Planner(file.book, "book")
        self._unsupported = unsupported.of_book(file.book)

    def preview(self, order: Order) -> Preview:
        with order.database.read() as db:
            return self._plan(db, order)[0]

    def run(self, order: Order) -> Imported:
        preview = self.preview(order)
        if order.dry_run:
            return targets.result(preview)
        with order.database.write(order.account.id) as db:
            preview, companion, merger = self._plan(db, order)
            new = NewCompanion(slug=preview.companion or "", name=preview.name)
            merger.write(db, companion or companions.create(db, order.account.id, new))
        return targets.result(preview)

    def _plan(self, db: Db, order: Order) -> tuple[Preview, Companion | None, Merger]:
        book, language = self._file.book, order.account.language
        slug = order.answers.companion or _usual_slug(db, order.account.id)
        companion = targets.named(db, order.account.id, slug)
        merger = self._planner.plan(db, companion)
        added = len(merger.added) + len(merger.replaced)
        new_name = " ".join(text_of(book.fields.get("name")).replace("\0", "").split())[:64]
        name = companion.name if companion else order.answers.name or new_name.strip() or slug
        preview = Preview(
            format=self._file.format,
            kind="lorebook",
            companion=slug,
            added=added,
            skipped=len(book.entries) - added,
            counts={"lore_entries": len(book.entries)},
            warnings=remarks(merger.warnings | self._unsupported, language),
            notes=remarks(merger.notes, language),
            name=name,
            is_new=companion is None,
            questions=[targets.question(db, order, Target(slug, name, companion), new_name)],
        )
        return preview, companion, merger


def _usual_slug(db: Db, account_id: int) -> str:
    slugs = [each.slug for each in companions.of_account(db, account_id)]
    return slugs[0] if slugs and default.SLUG not in slugs else default.SLUG
