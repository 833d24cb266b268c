"""A card's JSON, in any version: what is used is taken out of it, and later put back."""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Literal

from dianji.companions.cards import Json
from dianji.companions.lore import entries
from dianji.companions.schemas import LONGEST_TEXT, Manner, Script
from dianji.transfer.cards import books
from dianji.transfer.cards.books import Lorebook
from dianji.transfer.files.errors import BadFile

Version = Literal["v1", "v2", "v3", "pygmalion"]

MOST_GREETINGS = 500
_SPECS: dict[object, Version] = {"chara_card_v2": "v2", "chara_card_v3": "v3"}
_PYGMALION = {
    "char_name": "name",
    "char_persona": "description",
    "char_greeting": "first_mes",
    "world_scenario": "scenario",
    "example_dialogue": "mes_example",
}
# SillyTavern repeats these beside `data`, for readers of V1.
_V1 = ("name", "description", "personality", "scenario", "first_mes", "mes_example")
_SCRIPT = {"mes_example": "examples", "nickname": "nickname"}
_SCRIPT |= {n: n for n in ("personality", "scenario", "system_prompt", "post_history_instructions")}
_TAKEN = {*_V1, *_SCRIPT, "alternate_greetings", "character_book"}
_REQUIRED: Json = {"creator_notes": "", "tags": [], "creator": "", "character_version": ""}
_STORY_BYTES = 400


@dataclass(frozen=True)
class Card:
    name: str
    description: str = ""
    greetings: list[str] = field(default_factory=list)
    script: Script = field(default_factory=Script)
    manner: Manner = "texting"
    book: Lorebook | None = None
    rest: Json = field(default_factory=lambda: {"data": {}})  # with None where the above were

    @property
    def fingerprint(self) -> str:
        """Of all that a model can be sent, whatever file it came in."""
        lore = [repr(entries.read(each)) for each in self.book.entries] if self.book else []
        used = [self.name, self.description, self.greetings, self.script.model_dump(), lore]
        return hashlib.sha256(json.dumps(used).encode()).hexdigest()


def version_of(document: Json) -> Version:
    if isinstance(document.get("data"), dict):
        spec = entries.text_of(document.get("spec"))
        return _SPECS.get(spec, "v3" if spec.startswith("chara_card_v") else "v2")
    return "pygmalion" if "char_name" in document else "v1"


def read(document: object) -> Card:
    if not isinstance(document, dict):
        raise BadFile("The card's data is not a JSON object.")
    outer, data = _split(document)
    if {*_V1}.isdisjoint(data):
        raise BadFile("The card has no name, description or greeting, nor a place for them.")
    more = dict(entries.extensions(data))
    note = more.get("depth_prompt")
    note = note if isinstance(note, dict) else {"prompt": note}
    depth = entries.depth_of(note.get("depth"))
    script = Script(
        **{ours: _text(data.get(name), name) for name, ours in _SCRIPT.items()},
        depth_prompt=_text(note.get("prompt"), "depth_prompt"),
        depth=entries.DEPTH if depth is None else depth,
    )
    if more.get("depth_prompt") is not None:
        more["depth_prompt"] = note | {"prompt": ""}
    greetings = _greetings(data)
    manner = more.pop("dianji/manner", None)
    book = data.get("character_book")
    kept = {name: None if name in _TAKEN else value for name, value in data.items()}
    return Card(
        " ".join(_text(data.get("name"), "name").split()),
        _text(data.get("description"), "description"),
        greetings,
        script,
        manner if manner in ("texting", "story") else _manner(greetings),
        books.read(book) if book else None,
        outer | {"data": kept | {"extensions": more}},
    )


def write(card: Card, version: Literal["v2", "v3"] | None = None) -> Json:
    """By default in the version that it came in, and at least V2."""
    own = version_of(card.rest)
    data = card.rest["data"] | {"name": card.name, "description": card.description}
    for name, ours in _SCRIPT.items():
        if name != "nickname" or name in data or card.script.nickname:
            data[name] = getattr(card.script, ours)
    data["first_mes"], *data["alternate_greetings"] = card.greetings or [""]
    data |= {name: value for name, value in _REQUIRED.items() if data.get(name) is None}
    if isinstance(data["tags"], str):
        data["tags"] = list(entries.keys_of(data["tags"]))
    data["extensions"] = _extensions(card)
    if card.book:
        data["character_book"] = books.as_card(card.book)
    if (version or own) == "v3":
        data.setdefault("group_only_greetings", [])
    spec = {"spec": f"chara_card_{version or own}", "spec_version": f"{(version or own)[1]}.0"}
    outer = spec | card.rest | (spec if version not in (None, own) else {})
    return outer | {name: data[name] for name in _V1 if name in outer} | {"data": data}


def creator_notes(rest: Json, language: str) -> str:
    data = rest["data"]
    translated = data.get("creator_notes_multilingual")
    own = translated.get(language) if isinstance(translated, dict) else None
    english = translated.get("en") if isinstance(translated, dict) else None
    found = (own, data.get("creator_notes"), rest.get("creatorcomment"), english)
    return next(filter(None, map(entries.text_of, found)), "")


def _split(document: Json) -> tuple[Json, Json]:
    """What lies around the card's fields, and those."""
    # `json_data` is a copy of the whole card, which would keep what an edit has replaced.
    document = {name: value for name, value in document.items() if name != "json_data"}
    if version_of(document) in ("v2", "v3"):
        repeated = {name: document[name] for name in _V1 if name in document}
        return document | dict.fromkeys(repeated), repeated | document["data"]
    data = {n: v for n, v in document.items() if n not in (*_PYGMALION, "spec", "spec_version")}
    for theirs, ours in (_PYGMALION | {"creatorcomment": "creator_notes"}).items():
        if theirs in document and not data.get(ours):
            data[ours] = document[theirs]
    return {}, data


def _text(value: object, name: str) -> str:
    if isinstance(value, list) and all(isinstance(each, str) for each in value):
        value = "\n".join(value)
    if isinstance(value, list | dict):
        raise BadFile(f"The card's `{name}` must be text.")
    text = entries.text_of(value).replace("\0", "")
    if len(text) > LONGEST_TEXT:
        raise BadFile(f"The card's `{name}` is longer than {LONGEST_TEXT:,} characters.")
    return text


def _greetings(data: Json) -> list[str]:
    others = data.get("alternate_greetings")
    others = others if isinstance(others, list) else [others]
    if len(others) >= MOST_GREETINGS:
        raise BadFile(f"A card may have at most {MOST_GREETINGS} greetings.")
    first = _text(data.get("first_mes"), "first_mes")
    texts = [first, *(_text(each, "alternate_greetings") for each in others)]
    return [each for each in texts if each.strip()]


def _manner(greetings: list[str]) -> Manner:
    """A card that opens with a scene is meant for telling a story."""
    first = greetings[0] if greetings else ""
    return "story" if len(first.encode()) > _STORY_BYTES or first.count("*") > 1 else "texting"


def _extensions(card: Card) -> Json:
    more, script = dict(entries.extensions(card.rest["data"])), card.script
    note = more.get("depth_prompt")
    if note or script.depth_prompt or script.depth != entries.DEPTH:
        note = (note or {"role": "system", "depth": script.depth}) | {"prompt": script.depth_prompt}
        has_depth = "depth" in note or script.depth != entries.DEPTH
        more["depth_prompt"] = note | {"depth": script.depth} if has_depth else note
    if card.manner != _manner(card.greetings):
        more["dianji/manner"] = card.manner
    return more
