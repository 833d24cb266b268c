"""What a card or a lorebook holds that Dianji does not use. Keys are codes in `remarks.py`."""

from collections.abc import Iterable, Iterator

from dianji.companions.cards import Json
from dianji.companions.lore import book, entries
from dianji.companions.lore.keys import Maker
from dianji.companions.lore.store import Stored
from dianji.companions.macros import Macros
from dianji.core.tokens import tokens
from dianji.transfer.cards import opening
from dianji.transfer.cards.books import Lorebook
from dianji.transfer.cards.card import Card
from dianji.transfer.cards.remarks import listed

LARGE_TOKENS = 6000  # half of the usual budget

_SCRIPTS = ("regex_scripts", "TavernHelper_scripts", "tavern_helper")
_RISU_SCRIPTS = ("customScripts", "triggerscript", "virtualscript")
# Used, named by themselves, or nothing but another app's bookkeeping.
_UNREMARKABLE = {"depth_prompt", "world", "fav", "talkativeness", *_SCRIPTS}
_LORE_FEATURES = ("sticky", "cooldown", "delay", "group", "vectorized", "automation_id")
_LORE_FEATURES_SINCE = ("triggers", "ignore_budget", "ignoreBudget", "characterFilter")
_NUMBERS = ("insertion_order", "priority", "depth", "scan_depth", "probability", "selectiveLogic")
_ANYONE = Macros("char", "user")


def of_card(card: Card, further_assets: int = 0) -> dict[str, object]:
    data = card.rest["data"]
    more, script = entries.extensions(data), card.script
    risu = more.get("risuai")
    note = more.get("depth_prompt") or {}
    texts = [card.description, *card.greetings, *map(str, script.model_dump().values())]
    size = tokens(card.description + "".join(map(str, dict(script, examples="").values())))
    assets, greetings = opening.assets(data), data.get("group_only_greetings")
    found = of_book(card.book or Lorebook(), texts)
    return found | {
        "scripts": any(_is_set(more.get(name)) for name in _SCRIPTS)
        or (isinstance(risu, dict) and any(map(risu.get, _RISU_SCRIPTS))),
        "assets": max(len(assets) - bool(opening.icon(data)), further_assets),
        "group_greetings": len(greetings) if isinstance(greetings, list) else 0,
        "extensions": listed(n for n in more if n not in _UNREMARKABLE and _is_set(more[n])),
        "linked_book": "" if card.book else entries.text_of(more.get("world"))[:80],
        "note_role": found["note_role"]
        or (script.depth_prompt and note.get("role") in ("user", "assistant")),
        "large_card": f"{round(size, -2):,}" * (size > LARGE_TOKENS),
    }


def of_book(lorebook: Lorebook, other_texts: Iterable[str] = ()) -> dict[str, object]:
    maker = Maker()
    every = [(each, book.ready(0, Stored(0, each), _ANYONE, maker)) for each in lorebook.entries]
    texts = [*other_texts, *(ready.entry.content for _, ready in every)]
    unknown = sorted({name for text in texts for name in _ANYONE.fill(text).unknown})
    return {
        "macros": listed("{{" + name[:30] + "}}" for name in unknown),
        "lore_features": listed(n for fields, r in every for n in _features(fields, r.entry)),
        "broken_keys": listed(key for _, ready in every for key in ready.broken_keys),
        "odd_numbers": listed(name for each in lorebook.entries for name in _odd_numbers(each)),
        "unreadable_entries": listed(lorebook.unreadable),
        "note_role": any(
            ready.entry.position == "in_chat" and entries.extensions(fields).get("role") in (1, 2)
            for fields, ready in every
        ),
    }


def _features(fields: Json, entry: entries.Entry) -> Iterator[str]:
    both = fields | entries.extensions(fields)
    for name, value in both.items():
        scans_more = name.startswith("match") and "whole" not in name.lower()
        if (scans_more or name in (*_LORE_FEATURES, *_LORE_FEATURES_SINCE)) and _is_set(value):
            yield name
    if both.get("position") == len(entries.POSITIONS):
        yield "outlet"
    yield from (f"@@{name}" for name in entry.decorators if name not in entries.DECORATORS)


def _odd_numbers(fields: Json) -> list[str]:
    both = fields | entries.extensions(fields)
    given = [name for name in _NUMBERS if both.get(name) not in (None, "")]
    return [name for name in given if entries.number_of(both[name]) is None]


def _is_set(value: object) -> bool:
    return any(map(_is_set, value.values())) if isinstance(value, dict) else bool(value)
