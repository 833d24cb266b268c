"""Reads pages and their history from an export. Those that are here stay as they are."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from sqlalchemy import insert

from dianji.companions import companions
from dianji.core.database import Db
from dianji.notes import linking, log, naming, opening, pages, removing, tree
from dianji.notes.changes import Change
from dianji.notes.log_writing import LogWriter
from dianji.notes.records import Record
from dianji.notes.tables import tombstones
from dianji.notes.words import DEPTH, PAGE_BYTES
from dianji.transfer.export.back.source import Source, fault
from dianji.transfer.export.paging import in_shares
from dianji.transfer.importer import Order
from dianji.transfer.notes import records
from dianji.transfer.notes.arriving import Arrivals

_MOST = 1_000_000


@dataclass(frozen=True)
class _Step:
    page: records.Page
    record: Record

    @property
    def size(self) -> int:
        return sum(len(text) for *_, text in self.record.splices)


class Returning:
    """Making one checks every line, and changes nothing."""

    def __init__(self, order: Order, source: Source) -> None:
        self._order, self._source = order, source
        self._listed = {p.id: p for p in source.distinct(records.PAGES, records.Page, _MOST)}
        self._erased = {each.id for each in source.records(records.TOMBSTONES, records.Tombstone)}
        with order.database.read() as db:
            here = pages.of_account(db, order.account.id)
            depths = {path[-1].id: len(path) for path in tree.paths(db, here).values()}
            gone = removing.erased(db, order.account.id) | self._erased
        self._seqs = {page.id: page.seq for page in here}
        self.held = len(self._listed)
        self.differing = sum(
            page.id in self._listed and self._listed[page.id].updated_at != page.updated_at
            for page in here
        )
        self.new: dict[str, str | None] = {}  # the parent that each is to have
        places: dict[str | None, str | None] = {None: None}  # where a page's children go
        for line, page in enumerate(self._listed.values(), 1):
            if page.parent not in places or (page.imported or 0) > page.revision:
                raise fault(records.PAGES, "its parent or its imported revision is missing", line)
            parent = places[page.parent]
            parent = parent if parent and depths[parent] < DEPTH else None
            if page.id not in self._seqs and page.id not in gone:
                self.new[page.id], depths[page.id] = parent, depths.get(parent or "", 0) + 1
            places[page.id] = page.id if page.id in depths else parent
        self._check_revisions()

    def _steps(self) -> Iterator[tuple[int, _Step]]:
        """With their lines. A page that is not listed was erased during the export."""
        id, number = None, 0
        for line, each in enumerate(self._source.records(records.REVISIONS, records.Revision), 1):
            id, number = each.page, number + 1 if each.page == id else 1
            if page := self._listed.get(id):
                splices = [(start, end, text.encode()) for start, end, text in each.changes]
                yield (
                    line,
                    _Step(page, Record(number, each.at, each.author, each.apart, b"", splices)),
                )

    def _check_revisions(self) -> None:
        text, counts = bytearray(), dict[str, int]()
        for line, step in self._steps():
            id, record = step.page.id, step.record
            if record.revision == 1:
                text.clear()
            places = [0, *(place for splice in record.splices for place in splice[:2]), len(text)]
            splits = any(place < len(text) and text[place] & 0xC0 == 0x80 for place in places)
            if places != sorted(places) or splits or counts.get(id, 0) + 1 != record.revision:
                raise fault(records.REVISIONS, "it does not fit the revision before", line)
            log.replay(text, record)
            if len(text) > PAGE_BYTES:
                raise fault(records.REVISIONS, "a page may be at most 8 MiB", line)
            counts[id] = record.revision
        if list(counts.items()) != [(id, page.revision) for id, page in self._listed.items()]:
            raise fault(records.REVISIONS, f"it does not match {records.PAGES}")

    def write(self, arrivals: Arrivals) -> None:
        steps = (step for _, step in self._steps() if step.page.id in self.new)
        text = bytearray()
        for share in in_shares(steps, 200, lambda step: step.size):
            self._order.progress("writing", len(arrivals.shown_as) / len(self.new))
            with arrivals.writing() as db:
                writers: dict[int, LogWriter] = {}
                for step in share:
                    if step.record.revision == 1:
                        text.clear()
                        self._begin(db, arrivals, step.page)
                    seq = self._seqs[step.page.id]
                    writers[seq] = writers.get(seq) or LogWriter(db, seq)
                    log.replay(text, step.record)
                    writers[seq].add(step.record, text)
                    if step.record.revision == step.page.revision:
                        _end(db, seq, step.page, text)
                for writer in writers.values():
                    writer.flush()
        arrivals.index()

    def _begin(self, db: Db, arrivals: Arrivals, record: records.Page) -> None:
        own = {"created_at", "updated_at", "is_folder", "encoding", "suffix", "imported"}
        parent_seq = self._seqs.get(self.new[record.id] or "")
        trashed_at = record.trashed_at and min(record.trashed_at, db.now)
        columns = record.model_dump(include=own)
        page = arrivals.add(db, record.id, record.title, parent_seq, trashed_at, **columns)
        self._seqs[record.id] = page.seq
        naming.replace(db, page.seq, "former", record.former_titles)

    def show(self, db: Db, arrivals: Arrivals, slugs: Collection[str]) -> None:
        """`slugs` are those of the export's companions that have come along."""
        arrivals.show(db)
        account_id = self._order.account.id
        own = companions.of_account(db, account_id, trashed_too=True)
        ids = {each.slug: each.id for each in own if each.slug in slugs}
        opened: dict[frozenset[int], list[int]] = {}
        for id in self.new:
            readers = frozenset(ids[slug] for slug in self._listed[id].companions if slug in ids)
            opened.setdefault(readers, []).append(self._seqs[id])
        for readers, seqs in opened.items():
            opening.put(db, seqs, readers)
        # What lives here stays, though it has been erased elsewhere.
        if new := self._erased - self._seqs.keys() - removing.erased(db, account_id):
            db.execute(insert(tombstones), [{"account_id": account_id, "id": id} for id in new])


def _end(db: Db, seq: int, record: records.Page, data: bytearray) -> None:
    text = data.decode()
    linking.note(db, seq, "", text, [Change(0, 0, text)])
    for page in pages.by_seq(db, [seq], trashed_too=True).values():
        pages.put(db, page, revision=record.revision, size=len(data))
