"""How messages, remembered things and changes read in a table."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Any

from dianji.cli.terminal import Row

Json = dict[str, Any]

_MINUTE, _DAY = "%Y-%m-%d %H:%M", "%Y-%m-%d"
_AS_CERTAIN = {
    "exact": _MINUTE,
    "day": _DAY,
    "week": f"~{_DAY}",
    "month": "%Y-%m",
    "year": "%Y",
    "unknown": "undated",
}
_DOUBTS = {
    "conflict": "a conflict",
    "unsure": "unsure",
    "companion_said": "only the companion said so",
}
_ACTIONS = {
    "add": "added",
    "update": "updated",
    "delete": "ended",
    "none": "known already",
    "propose": "proposed",
    "edit": "edited",
    "accept": "accepted",
    "reject": "rejected",
}
_END_CHARACTERS = 60


@dataclass(frozen=True)
class Rows:
    zone: tzinfo
    names: dict[str, str]  # of "user" and "companion"

    def time(self, at: str, form: str = _DAY) -> str:
        return datetime.fromisoformat(at).astimezone(self.zone).strftime(form)

    def name(self, who: str) -> str:
        return self.names.get(who, who)

    def subject(self, typed: str) -> str:
        """The reverse of `name`, so that what is shown can be typed."""
        speakers = {name.casefold(): who for who, name in self.names.items()}
        return speakers.get(typed.casefold(), typed)

    def message(self, message: Json) -> Row:
        return message["id"], self.time(message["at"], _MINUTE), self._said(message)

    def thing(self, thing: Json) -> Row:
        """For a list of one kind."""
        form = _AS_CERTAIN[thing.get("certainty", "day")]
        return thing["id"], self.time(thing["at"], form), self.words(thing)

    def any(self, item: Json) -> Row:
        """A message, a thing or a reminder, for a list of several kinds."""
        if "repeat" in item:
            return item["id"], self.time(item["at"]), "reminder", item["text"]
        if "order" in item:
            return item["id"], self.time(item["at"]), "message", self._said(item)
        id, when, words = self.thing(item)
        return id, when, item["kind"], words

    def change(self, change: Json) -> Row:
        done = _ACTIONS[change["action"]] + ", undone" * change["undone"]
        words = f"{self._plain(change['thing'])} (by {self.name(change['author'])})"
        return str(change["id"]), self.time(change["at"]), done, words

    def decided(self, decision: str, thing: Json) -> Row:
        return _ACTIONS[decision].capitalize(), thing["id"], self.words(thing)

    def words(self, thing: Json) -> str:
        return self._plain(thing) + self.notes(thing)

    def notes(self, thing: Json) -> str:
        """What keeps it from being taken for a plain truth."""
        notes = ["pinned"] if thing.get("pinned") else []
        if thing.get("tense") == "future":
            notes.append("planned")
        if thing["kind"] in ("fact", "relation") and thing["invalid_at"]:
            ends = "ended" if thing.get("tense") == "past" else "until"
            notes.append(f"{ends} {self.time(thing['invalid_at'])}")
        if thing.get("confidence", 1) < 1:
            notes.append(f"{thing['confidence']:.0%} sure")
        if thing["status"] != "active":
            waits = thing["status"] == "candidate"
            notes.append(f"candidate: {_DOUBTS[thing['doubt']]}" if waits else thing["status"])
        if thing["trashed"]:
            notes.append("in the trash")
        return f" [{', '.join(notes)}]" if notes else ""

    def _plain(self, thing: Json) -> str:
        match thing["kind"]:
            case "fact":
                value = "no longer " * thing["ends"] + thing["value"]
                return f"{self.name(thing['subject'])} · {thing['label']}: {value}"
            case "highlight":
                return self._said(thing["message"]) + _aside(thing["note"])
            case "relation":
                start, end = (_cut(each["text"]) for each in thing["ends"])
                return f"{start} → {thing['type']} → {end}{_aside(thing['reason'])}"
        return str(thing["text"])

    def _said(self, message: Json) -> str:
        return f"{self.name(message['role'])}: {message['text']}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def counts(answer: Json) -> str:
    nouns = {"messages": "message", "things": "remembered thing", "reminders": "reminder"}
    nouns |= {"pages": "page", "threads": "thread"}
    parts = [counted(answer[key], noun) for key, noun in nouns.items() if answer.get(key)]
    return " and ".join(parts) or "nothing"


def _aside(text: str) -> str:
    return f" ({text})" if text else ""


def _cut(text: str) -> str:
    return text if len(text) <= _END_CHARACTERS else text[: _END_CHARACTERS - 1].rstrip() + "…"
