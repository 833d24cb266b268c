"""Brings a lorebook together with a companion's lore. Nothing that the user wrote is touched."""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from dianji.companions.cards import Json
from dianji.companions.companions import Companion
from dianji.companions.lore import entries, store
from dianji.companions.lore.entries import Entry, Settings
from dianji.companions.lore.store import Origin, Stored
from dianji.core.database import Db
from dianji.transfer.cards.books import Lorebook

_HIGHEST_ID = 10**15  # so that a browser can count on from it


@dataclass
class Merger:
    fields: Json
    added: list[Stored] = field(default_factory=list)
    replaced: dict[int, Stored] = field(default_factory=dict)
    removed: list[int] = field(default_factory=list)
    edited: int = 0  # newer in the file, but the user's version stays
    renumbered: int = 0
    keeps_budget: bool = False

    @property
    def warnings(self) -> dict[str, object]:
        return {"replaces_lore": len(self.replaced) + len(self.removed)}

    @property
    def notes(self) -> dict[str, object]:
        told = {"keeps_edits": self.edited, "renumbered": self.renumbered}
        return {**told, "keeps_budget": self.keeps_budget}

    def write(self, db: Db, companion: Companion) -> None:
        if self.added or self.replaced or self.removed or self.fields:
            store.write(
                db,
                companion,
                fields=self.fields,
                removed=self.removed,
                replaced=self.replaced,
                added=self.added,
            )


@dataclass(frozen=True)
class _Coming:
    fields: Json
    entry: Entry
    fingerprint: str
    id: int | None


class Planner:
    """Keeps its last plan while that holds, so it can be made before the write lock is taken."""

    def __init__(self, book: Lorebook, origin: Origin) -> None:
        self._book, self._origin = book, origin
        self._last: tuple[object, Merger] | None = None

    def plan(self, db: Db, companion: Companion | None) -> Merger:
        edition = companion and companion.lore_edition
        if self._last is None or self._last[0] != edition:
            self._last = edition, _plan(db, companion, self._book, self._origin)
        return self._last[1]


def _plan(db: Db, companion: Companion | None, book: Lorebook, origin: Origin) -> Merger:
    """A card also takes away the entries of the card before it, unless they have been edited."""
    old = store.entries(db, companion.id) if companion else {}
    coming = dict(enumerate(map(_coming, book.entries)))
    unmatched = {seq: _coming(each.fields) for seq, each in old.items()}
    _match(coming, unmatched, lambda each: each.fingerprint, lambda seq: old[seq].fingerprint)
    _match(coming, unmatched, lambda each: each.fingerprint)
    imported = {seq: each for seq, each in unmatched.items() if old[seq].fingerprint}
    newer = _match(coming, imported, _identity)
    removed = [seq for seq in imported if origin == old[seq].origin == "card"]

    merger = Merger(book.fields, removed=removed)
    if companion and any(origin != "card" or each.origin != "card" for each in old.values()):
        merger.fields = store.book(db, companion.id) or {}
    ours, theirs = Settings.of(merger.fields), Settings.of(book.fields)
    merger.keeps_budget = bool(coming) and theirs.token_budget not in (None, ours.token_budget)
    for seq, each in newer.items():
        if old[seq].origin == "user":
            merger.edited += 1
        else:
            fields = _pinned(each, theirs, ours) | _id_field(each, old[seq].id)
            merger.replaced[seq] = Stored(old[seq].id, fields, origin, each.fingerprint)
    taken = {old[seq].id for seq in old.keys() - set(removed)}
    for each, id in _numbered(list(coming.values()), taken):
        merger.renumbered += each.id not in (None, id)
        fields = _pinned(each, theirs, ours) | _id_field(each, id)
        merger.added.append(Stored(id, fields, origin, each.fingerprint))
    store.check_room(len(taken) + len(merger.added))
    return merger


def _coming(fields: Json) -> _Coming:
    entry, id = entries.read(fields), entries.number_of(fields.get("id"))
    fingerprint = hashlib.blake2b(repr(entry).encode(), digest_size=12).hexdigest()
    whole = int(id) if id is not None and id.is_integer() and 0 <= id < _HIGHEST_ID else None
    return _Coming(fields, entry, fingerprint, whole)


def _identity(each: _Coming) -> Hashable:
    """What stays when an author revises an entry."""
    return each.id, each.entry.keys or each.entry.label or each.entry.content


def _match(
    coming: dict[int, _Coming],
    old: dict[int, _Coming],
    key: Callable[[_Coming], Hashable],
    old_key: Callable[[int], Hashable] | None = None,
) -> Mapping[int, _Coming]:
    """Takes pairs out of both, and answers the coming entry of each by the old one's seq."""
    waiting = defaultdict(list)
    for seq in reversed(old):
        waiting[old_key(seq) if old_key else key(old[seq])].append(seq)
    pairs = {}
    for place, each in list(coming.items()):
        if seqs := waiting.get(key(each)):
            del old[seqs[-1]]
            pairs[seqs.pop()] = coming.pop(place)
    return pairs


def _numbered(coming: list[_Coming], taken: set[int]) -> Iterator[tuple[_Coming, int]]:
    used = set(taken)
    free = count(max([-1, *taken, *(each.id for each in coming if each.id is not None)]) + 1)
    for each in coming:
        id = next(free) if each.id is None or each.id in used else each.id
        used.add(id)
        yield each, id


def _id_field(each: _Coming, id: int) -> Json:
    return {} if each.id in (None, id) else {"id": id}


def _pinned(each: _Coming, theirs: Settings, ours: Settings) -> Json:
    """In a book with other settings, an entry carries those of its own."""
    more: Json = {}
    if theirs.scan_depth != ours.scan_depth and each.entry.scan_depth is None:
        more["scan_depth"] = theirs.scan_depth
    if ours.recursive and not theirs.recursive:
        more |= {"exclude_recursion": True, "prevent_recursion": True}
    if not more:
        return each.fields
    return each.fields | {"extensions": entries.extensions(each.fields) | more}
