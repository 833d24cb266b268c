"""Importing an export, as the door asks for it."""

from collections.abc import Iterator, Mapping
from functools import partial

from dianji.companions import default
from dianji.core.database import Db
from dianji.core.schemas import Notice
from dianji.transfer import batches
from dianji.transfer.export.back import merging, placing
from dianji.transfer.export.back.showing import show
from dianji.transfer.export.back.source import Source, files_in
from dianji.transfer.export.back.staging import Staging
from dianji.transfer.export.back.survey import Survey, survey
from dianji.transfer.files.upload import File, Upload
from dianji.transfer.importer import Order
from dianji.transfer.notes.arriving import arriving
from dianji.transfer.schemas import Imported, Preview

FORMAT = "dianji_export"


def recognise(upload: Upload) -> "ExportImporter | None":
    files = files_in(upload)
    return ExportImporter(files) if files else None


class ExportImporter:
    def __init__(self, files: Mapping[str, File]) -> None:
        self._source = Source(files)

    def preview(self, order: Order) -> Preview:
        found = survey(order, self._source)
        times = [at for each in found.arrivals for at in (each.first_at, each.last_at) if at]
        return Preview(
            **dict(_outcome(order, found)),
            name=", ".join(each.record.name for each in found.arrivals),
            is_new=all(each.way != "joins" for each in found.arrivals),
            first_at=min(times, default=None),
            last_at=max(times, default=None),
        )

    def run(self, order: Order) -> Imported:
        if order.dry_run:
            return _outcome(order, survey(order, self._source))
        with arriving(order) as pages, batches.begin(order, FORMAT, "export") as batch:
            merging.finish(order.database, order.account.id)  # of an import that was cut short
            found = survey(order, self._source)
            outcome = _outcome(order, found)
            staging = Staging(order, self._source, found, batch)
            staging.write()
            found.pages.write(pages)
            batch.at_last = partial(show, staging=staging, pages=pages)
        merging.finish(order.database, order.account.id)
        warnings = [*outcome.warnings, *staging.pictures.warnings]
        return outcome.model_copy(update={"warnings": warnings})


def _outcome(order: Order, found: Survey) -> Imported:
    shown = [each.slug for each in found.coming if not each.record.trashed_at]
    with order.database.read() as db:
        notes = [Notice(code=code, detail=detail) for code, detail in _notes(db, found)]
    return Imported(
        format=FORMAT,
        kind="export",
        companion=default.SLUG if default.SLUG in shown else next(iter(shown), None),
        added=found.added,
        skipped=found.skipped,
        counts=found.held,
        warnings=[Notice(code=code, detail=detail) for code, detail in _warnings(found)],
        notes=notes,
    )


def _warnings(found: Survey) -> Iterator[tuple[str, str]]:
    if waiting := ", ".join(each.slug for each in found.arrivals if each.way == "waits"):
        cause = "the slug belongs to a companion in the trash, here or in the export"
        yield "slug_in_trash", f"Left out: {waiting}, since {cause}. Restore or erase it first."
    if found.crowded_out:
        yield "too_many_stickers", f"Stickers that there is no room for: {found.crowded_out}."


def _notes(db: Db, found: Survey) -> Iterator[tuple[str, str]]:
    joining = [(a, a.here) for a in found.arrivals if a.way == "joins" and a.here]
    if kept := [
        here.name
        for each, here in joining
        if (each.record.name, each.record.persona) != (here.name, here.persona)
        and (each.has_met or not placing.has_stock_character(db, here))
    ]:
        yield "persona_kept", f"The name and persona that are here stay: {', '.join(kept)}."
    if differing := sum(each.differing for each, _ in joining):
        yield "texts_kept", f"Messages that read differently here, and stay so: {differing:,}."
    if found.pages.differing:
        count = found.pages.differing
        yield "pages_kept", f"Pages that have been edited differently here, and stay so: {count:,}."
    if missed := sum(each.missed_reminders for each in found.coming):
        yield "reminders_missed", f"Reminders whose time has passed, and are not sent: {missed:,}."
    models = [found.account.model, *(each.record.model for each in found.coming)]
    if found.is_first and any(each and not each.use_built_in for each in models):
        detail = "An export holds no keys. To use its model, open Settings → Model and save it."
        yield "model_waits", detail
