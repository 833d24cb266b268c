"""Reading and changing lore as its editor does. Writes need the account's lock."""

from collections.abc import Sequence
from dataclasses import replace

from dianji.companions.cards import Json
from dianji.companions.companions import Companion
from dianji.companions.lore import book, entries, store
from dianji.companions.lore.entries import LOGICS, POSITIONS, Entry, Settings
from dianji.companions.lore.keys import Maker
from dianji.companions.lore.scanning import Scan
from dianji.companions.lore.schemas import (
    BookChange,
    BookView,
    FiredLore,
    LoreChange,
    LoreLine,
    LorePage,
    LoreView,
    Trial,
    Tried,
)
from dianji.companions.lore.store import Stored
from dianji.core.database import Db
from dianji.core.errors import Invalid
from dianji.recall.terms import fold

EXCERPT_CHARACTERS = 160

# What the card formats require of an entry.
BLANK: Json = {"keys": [], "content": "", "extensions": {}, "enabled": True}
BLANK |= {"insertion_order": entries.ORDER, "use_regex": False}

_FIELDS = {"label": "comment", "order": "insertion_order"}
_FIELDS |= {each: each for each in ("content", "keys", "secondary_keys", "enabled", "constant")}
_EXTENSIONS = {"whole_words": "match_whole_words", "chance": "probability"}
_EXTENSIONS |= {each: each for each in ("depth", "scan_depth", "case_sensitive")}


def page(db: Db, companion: Companion, search: str, start: int, limit: int) -> LorePage:
    lore, words = book.of(db, companion), fold(search).split()
    found = [each for each in lore.all if not words or _holds(each.entry, words)]
    return LorePage(
        items=[line(each.id, each.entry) for each in found[start : start + limit]],
        next=str(start + limit) if start + limit < len(found) else None,
        total=len(found),
        book=BookView.model_validate(lore.settings),
    )


def line(id: int, entry: Entry) -> LoreLine:
    return LoreLine(id=id, excerpt=entry.content[:EXCERPT_CHARACTERS], **vars(entry))


def lines(db: Db, companion_id: int, seqs: Sequence[int]) -> list[LoreLine]:
    """Of those that are still there."""
    found = store.by_seq(db, companion_id, seqs)
    return [line(found[seq].id, entries.read(found[seq].fields)) for seq in seqs if seq in found]


def view(companion: Companion, stored: Stored) -> LoreView:
    ready = book.ready(0, stored, companion.macros, Maker())
    content = entries.text_of(stored.fields.get("content"))
    shown = vars(ready.entry) | line(stored.id, ready.entry).model_dump() | {"content": content}
    return LoreView(**shown, broken_keys=ready.broken_keys)


def add(db: Db, companion: Companion, wanted: LoreChange) -> Stored:
    if not (wanted.content or "").strip():
        raise Invalid("invalid", "content: must not be blank")
    id = store.next_id(db, companion.id)
    stored = Stored(id, _changed({"id": id, **BLANK}, wanted))
    store.write(db, companion, added=[stored])
    return stored


def change(db: Db, companion: Companion, id: int, wanted: LoreChange) -> Stored:
    seq, old = store.named(db, companion.id, id)
    stored = replace(old, fields=_changed(old.fields, wanted), origin="user")
    store.write(db, companion, replaced={seq: stored})
    return stored


def change_book(db: Db, companion: Companion, wanted: BookChange) -> BookView:
    fields = (store.book(db, companion.id) or {}) | wanted.model_dump(exclude_none=True)
    if wanted.recursive is not None:
        fields["recursive_scanning"] = fields.pop("recursive")
    if wanted.token_budget == 0:
        del fields["token_budget"]
    store.write(db, companion, fields=fields)
    return BookView.model_validate(Settings.of(fields))


def try_out(db: Db, companion: Companion, trial: Trial) -> Tried:
    lore, macros = book.of(db, companion), companion.macros
    budget = lore.settings.token_budget or 2**31  # the rest of it depends on the model
    scan = Scan(lore, [trial.text], lambda _: macros, budget)
    items = [
        FiredLore(
            **line(each.ready.id, each.ready.entry).model_dump(),
            key=each.key,
            by_lore=each.by_lore,
            chance=each.ready.entry.chance,
            fits=each.filled is not None,
        )
        for each in scan.run(recursive=trial.recursive)
    ]
    return Tried(items=items, slow_keys=sorted(scan.allowance.ran_out))


def _holds(entry: Entry, words: list[str]) -> bool:
    text = fold("\n".join([entry.label, *entry.keys, *entry.secondary_keys, entry.content]))
    return all(word in text for word in words)


def _changed(fields: Json, wanted: LoreChange) -> Json:
    given = wanted.model_dump(exclude_none=True)
    if "scan_depth" in wanted.model_fields_set:
        given["scan_depth"] = wanted.scan_depth
    fields = fields | {_FIELDS[name]: given[name] for name in _FIELDS if name in given}
    more = {_EXTENSIONS[name]: given[name] for name in _EXTENSIONS if name in given}
    if wanted.label is not None and "name" in fields:  # or the old label would stay in the file
        fields["name"] = wanted.label
    if wanted.secondary_keys is not None:
        fields["selective"] = bool(wanted.secondary_keys)
    if wanted.case_sensitive is not None:
        fields["case_sensitive"] = wanted.case_sensitive
    if wanted.logic:
        more["selectiveLogic"] = LOGICS.index(wanted.logic)
    if wanted.position:
        more["position"] = POSITIONS.index(wanted.position)
        fields["position"] = "after_char" if more["position"] else "before_char"
    if wanted.chance is not None:
        more["useProbability"] = True
    return fields | {"extensions": entries.extensions(fields) | more} if more else fields
