"""Lorebooks in their two shapes. They are kept in a card's, under SillyTavern's own names."""

import re
from dataclasses import dataclass, field

from dianji.companions.cards import Json
from dianji.companions.lore import entries, store
from dianji.companions.lore.editing import BLANK
from dianji.transfer.files.errors import BadFile

_FIELDS = {
    "uid": "id",
    "key": "keys",
    "keysecondary": "secondary_keys",
    "order": "insertion_order",
}
_EXTENSIONS = {
    "scanDepth": "scan_depth",
    "caseSensitive": "case_sensitive",
    "matchWholeWords": "match_whole_words",
    "excludeRecursion": "exclude_recursion",
    "preventRecursion": "prevent_recursion",
    "delayUntilRecursion": "delay_until_recursion",
    "displayIndex": "display_index",
    "groupOverride": "group_override",
    "groupWeight": "group_weight",
    "useGroupScoring": "use_group_scoring",
    "automationId": "automation_id",
}
_SAME = "position depth role selectiveLogic probability useProbability"
_EXTENSIONS |= {name: name for name in f"{_SAME} group sticky cooldown delay vectorized".split()}
# SillyTavern's copy of the whole book. It would keep what has been erased, and win over edits.
_NOT_THE_BOOKS = ("entries", "originalData")


@dataclass(frozen=True)
class Lorebook:
    fields: Json = field(default_factory=dict)
    entries: list[Json] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list, compare=False)  # their places in the file


def read(book: object) -> Lorebook:
    listed = book.get("entries") if isinstance(book, dict) else None
    if not isinstance(book, dict) or not isinstance(listed, list | dict | None):
        raise BadFile("The lorebook's `entries` must be a list or an object.")
    places = listed if isinstance(listed, dict) else dict(enumerate(listed or (), 1))
    store.check_room(len(places))
    found = Lorebook({name: book[name] for name in book if name not in _NOT_THE_BOOKS})
    for place, entry in places.items():
        if not _is_entry(entry):
            found.unreadable.append(str(place)[:20])
        elif "key" in entry and (isinstance(listed, dict) or "keys" not in entry):
            uid = {"uid": int(place)} if re.fullmatch("[0-9]{1,9}", str(place)) else {}
            found.entries.append(_from_sillytavern(uid | entry))
        else:
            found.entries.append(entry)
    return found


def as_card(book: Lorebook) -> Json:
    complete = [
        entry | {n: v for n, v in BLANK.items() if n not in entry} for entry in book.entries
    ]
    return {"extensions": {}} | book.fields | {"entries": complete}


def as_sillytavern(fields: Json, by_id: dict[int, Json]) -> Json:
    return fields | {"entries": {str(id): _to_sillytavern(id, by_id[id]) for id in by_id}}


def _is_entry(entry: object) -> bool:
    if not isinstance(entry, dict) or not isinstance(
        entry.get("content"), str | int | float | None
    ):
        return False
    return not {"content", "keys", "key"}.isdisjoint(entry)


def _from_sillytavern(entry: Json) -> Json:
    fields = {n: v for n, v in entry.items() if n not in {*_FIELDS, *_EXTENSIONS, "disable"}}
    fields |= {ours: entry[theirs] for theirs, ours in _FIELDS.items() if theirs in entry}
    more = {ours: entry[theirs] for theirs, ours in _EXTENSIONS.items() if theirs in entry}
    fields["extensions"] = entries.extensions(entry) | more
    if "disable" in entry:
        fields["enabled"] = not entries.flag_of(entry["disable"])
    if "position" in entry:
        is_before = entries.read(fields).position == "before_character"
        fields["position"] = "before_char" if is_before else "after_char"
    return fields


def _to_sillytavern(id: int, fields: Json) -> Json:
    meant, more = entries.read(fields), entries.extensions(fields)
    ours = {*_FIELDS.values(), "enabled", "position", "extensions"}
    entry = {name: value for name, value in fields.items() if name not in ours}
    entry |= {theirs: more[ours] for theirs, ours in _EXTENSIONS.items() if ours in more}
    if others := {name: more[name] for name in more if name not in _EXTENSIONS.values()}:
        entry["extensions"] = others
    if "position" not in more:
        entry["position"] = entries.POSITIONS.index(meant.position)
    if meant.case_sensitive:
        entry["caseSensitive"] = True
    return entry | {
        "uid": id,
        "key": list(meant.keys),
        "keysecondary": list(entries.keys_of(fields.get("secondary_keys"))),
        "comment": meant.label,
        "order": fields.get("insertion_order", entries.ORDER),
        "disable": not meant.enabled,
    }
