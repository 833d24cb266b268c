"""A companion's lore, made ready for scanning, and kept in memory until it changes."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from dianji.companions.companions import Companion
from dianji.companions.lore import entries, store
from dianji.companions.lore.entries import Entry, Settings
from dianji.companions.lore.keys import Allowance, Key, Maker, Pattern, Text, Word
from dianji.companions.lore.store import Stored
from dianji.companions.macros import Macros
from dianji.core.database import Db
from dianji.recall.terms import fold

KEPT_BOOKS, KEPT_ENTRIES = 100, 2 * store.MOST_ENTRIES
_START = 5  # characters
_FOR_MACROS = 500  # tokens


@dataclass(frozen=True, eq=False)
class Ready:
    seq: int
    id: int
    entry: Entry
    keys: tuple[Key, ...]
    secondary: tuple[Key, ...]
    needed: tuple[Key, ...]  # @@additional_keys
    barred: tuple[Key, ...]  # @@exclude_keys

    @property
    def is_constant(self) -> bool:
        return self.entry.constant or "activate" in self.entry.decorators

    @property
    def is_lasting(self) -> bool:
        """In every prompt, and in its unchanging start."""
        is_early = self.entry.position.endswith(("_character", "_examples"))
        return self.is_constant and is_early and self.entry.chance == 100

    @property
    def broken_keys(self) -> list[str]:
        every = (*self.keys, *self.secondary, *self.needed, *self.barred)
        return [key.written for key in every if isinstance(key, Pattern) and not key.compiled]

    def called_by(self, texts: list[Text], allowance: Allowance) -> Key | None:
        def occurs(key: Key) -> bool:
            return any(key.occurs(text, allowance) for text in texts)

        first = next(filter(occurs, self.keys), None)
        if first is None or any(map(occurs, self.barred)):
            return None
        if self.needed and not any(map(occurs, self.needed)):
            return None
        found = [occurs(key) for key in self.secondary]
        holds = all(found) if self.entry.logic in ("all", "not_all") else any(found)
        return first if not found or holds == (self.entry.logic in ("any", "all")) else None


class Book:
    def __init__(self, settings: Settings, stored: Mapping[int, Stored], macros: Macros) -> None:
        self.settings = settings
        maker = Maker()
        self.all = [ready(seq, each, macros, maker) for seq, each in stored.items()]
        live = [each for each in self.all if _may_fire(each.entry)]
        self._characters = sum(len(each.entry.content) for each in live)
        self.constants = [each for each in live if each.is_constant]
        self.depths = {settings.scan_depth, *(each.entry.scan_depth or 0 for each in live)}
        # By the first characters of each key, so that a scan tries few of thousands.
        self._by_start: dict[str, list[Ready]] = defaultdict(list)
        for each in live:
            starts = {fold(k.written)[:_START] if isinstance(k, Word) else "" for k in each.keys}
            for start in () if each.is_constant else starts:
                self._by_start[start].append(each)

    def room(self, spare: int) -> int:
        """Of the tokens that a prompt has to spare: a quarter, or up to half if it asks."""
        asked = self.settings.token_budget
        all_of_it = self._characters + 5 * len(self.all) + _FOR_MACROS
        return min(min(asked, spare // 2) if asked else spare // 4, all_of_it)

    def candidates(self, text: Text) -> set[Ready]:
        said = text.folded
        starts = {said[at : at + n] for n in range(_START + 1) for at in range(len(said) + 1 - n)}
        return {each for start in starts for each in self._by_start.get(start, ())}


def ready(seq: int, stored: Stored, macros: Macros, maker: Maker) -> Ready:
    entry = entries.read(stored.fields)
    more = (entry.decorators.get(name) for name in ("additional_keys", "exclude_keys"))
    keys = (
        tuple(maker.key(macros(key), entry) for key in written)
        for written in (entry.keys, entry.secondary_keys, *map(entries.keys_of, more))
    )
    return Ready(seq, stored.id, entry, *keys)


def _may_fire(entry: Entry) -> bool:
    is_barred = "dont_activate" in entry.decorators and "activate" not in entry.decorators
    return entry.enabled and bool(entry.content) and not is_barred


_books: OrderedDict[bytes, tuple[object, Book]] = OrderedDict()
_lock = threading.Lock()


def _kept_entries() -> int:
    return sum(len(book.all) for _, book in _books.values())


def of(db: Db, companion: Companion) -> Book:
    """Two queries after a change, and otherwise none."""
    macros = companion.macros
    edition = (companion.lore_edition, macros.char, macros.user)
    with _lock:
        kept = _books.get(companion.term_key)  # which, unlike its id, no other database has
    if kept is None or kept[0] != edition:
        settings = Settings.of(store.book(db, companion.id) or {})
        kept = edition, Book(settings, store.entries(db, companion.id), macros)
    with _lock:
        _books[companion.term_key] = kept
        _books.move_to_end(companion.term_key)
        while len(_books) > KEPT_BOOKS or _kept_entries() > KEPT_ENTRIES:
            _books.popitem(last=False)
    return kept[1]
