"""Adds an archive's messages to a chat, where they fall into place by their times."""

from dianji.companions.companions import Companion
from dianji.core.schemas import View
from dianji.transfer import batches
from dianji.transfer.files.upload import Upload
from dianji.transfer.history import scanning, storing
from dianji.transfer.history.choosing import Choosing
from dianji.transfer.history.scanning import Terms
from dianji.transfer.history.spool import Spool
from dianji.transfer.history.survey import Survey
from dianji.transfer.importer import Order


class Archived(View):
    batch: str | None
    added: int
    skipped: int


def add(order: Order, companion: Companion, upload: Upload) -> Archived:
    format = scanning.as_archive(upload)
    spool = Spool(format, order, Terms([], companion.time_zone, None))
    assert isinstance(spool.found, Survey)
    chosen = Choosing(spool.found, order.answers)
    if order.dry_run:
        id, added = None, storing.count_new(spool, order, chosen, companion)
    else:
        with batches.begin(order, format.name, "chat") as batch:
            id, added = batch.id, storing.add(spool, order, chosen, batch, companion)
    return Archived(batch=id, added=added, skipped=chosen.lines - added)
