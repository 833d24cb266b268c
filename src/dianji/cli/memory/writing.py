"""The commands that add, correct and review."""

from typing import Annotated

import typer

from dianji.cli.memory import dates
from dianji.cli.memory.access import Memory, given, in_path
from dianji.cli.memory.commands import Id, Ids, MessageId, command, date_option
from dianji.cli.memory.ids import change_id, message_id, thing_id
from dianji.cli.memory.rows import Json
from dianji.cli.terminal import table, tell

Since = Annotated[str | None, date_option("True from.")]
Until = Annotated[str | None, date_option("No longer true from.")]
Importance = Annotated[int | None, typer.Option(min=1, max=5, help="How much it matters.")]
Cues = Annotated[
    list[str] | None, typer.Option("--cue", metavar="WORD", help="When it will matter; repeatable.")
]
Confidence = Annotated[float | None, typer.Option(min=0, max=1, help="How sure a relation is.")]
Every = Annotated[bool, typer.Option("--all", help="Every candidate in the inbox.")]
Number = Annotated[str, typer.Argument(help="As `changes` lists it.")]

_MAIN_FIELD = {"fact": "value", "highlight": "note", "relation": "reason"}
_REVIEWED_AT_ONCE = 1000


@command()
def add(
    memory: Memory,
    subject: Annotated[str, typer.Argument(help="`user`, `companion` or a name.")],
    attribute: str,
    value: str,
    since: Since = None,
    until: Until = None,
    importance: Importance = None,
    cues: Cues = None,
) -> None:
    """Add a fact, such as: add user "lives in" Leeds"""
    said = {"subject": memory.rows.subject(subject), "attribute": attribute, "value": value}
    times = _span(memory, since, until)
    decided = memory.post("/facts", **said, **times, importance=importance, cues=cues)
    table([memory.rows.decided(decided["decision"], decided["fact"])])


@command()
def event(
    memory: Memory,
    text: str,
    on: Annotated[str | None, date_option("A day, a month, a year or a moment.")] = None,
    importance: Importance = None,
    cues: Cues = None,
) -> None:
    """Add an experience."""
    body = {"text": text, "importance": importance, "cues": cues, **_period(memory, on)}
    _report(memory, "Kept", memory.post("/experiences", **body))


@command()
def highlight(memory: Memory, id: MessageId, note: Annotated[str, typer.Argument()] = "") -> None:
    """Keep a message as a favourite."""
    _report(memory, "Kept", memory.post("/highlights", message=message_id(id), note=note))


@command()
def relate(
    memory: Memory,
    start: Annotated[str, typer.Argument(metavar="FROM_ID")],
    type: str,
    end: Annotated[str, typer.Argument(metavar="TO_ID")],
    reason: Annotated[str, typer.Option(help="Why they are linked.")] = "",
    confidence: Confidence = None,
) -> None:
    """Link two things, such as: relate ID "led to" ID"""
    ends = {"from": thing_id(start), "to": thing_id(end)}
    body = {**ends, "type": type, "reason": reason, "confidence": confidence}
    _report(memory, "Kept", memory.post("/relations", **body))


@command()
def remember(memory: Memory, id: MessageId) -> None:
    """Remember what a message says."""
    outcomes = memory.post(f"/messages/{in_path(message_id(id))}/remember")["items"]
    table([memory.rows.decided(each["decision"], each["thing"]) for each in outcomes])


@command()
def edit(
    memory: Memory,
    id: Id,
    text: Annotated[str | None, typer.Argument(help="The new value, text, note or reason.")] = None,
    subject: Annotated[str | None, typer.Option(help="Of a fact.")] = None,
    attribute: Annotated[str | None, typer.Option(help="Of a fact.")] = None,
    type: Annotated[str | None, typer.Option(help="Of a relation.")] = None,
    since: Annotated[str | None, date_option("True from; `none` clears it.")] = None,
    until: Annotated[str | None, date_option("No longer true from; `none` clears it.")] = None,
    on: Annotated[str | None, date_option("When an experience happened, or `none`.")] = None,
    importance: Importance = None,
    cues: Cues = None,
    confidence: Confidence = None,
) -> None:
    """Correct a thing. Editing a candidate accepts it."""
    thing = memory.story(id)["thing"]
    fields = given(
        **{_MAIN_FIELD.get(thing["kind"], "text"): text},
        subject=subject and memory.rows.subject(subject),
        attribute=attribute,
        type=type,
        importance=importance,
        cues=cues,
        confidence=confidence,
    )
    fields |= _span(memory, since, until) | _period(memory, on)
    if not fields:
        raise typer.BadParameter("Give the new TEXT, or an option to change.")
    _report(memory, "Edited", memory.change(thing, **fields))


@command()
def pin(memory: Memory, id: Id) -> None:
    """Keep a fact in every prompt."""
    _report(memory, "Pinned", memory.change(memory.story(id)["thing"], pinned=True))


@command()
def unpin(memory: Memory, id: Id) -> None:
    """Let a fact leave core memory when others matter more."""
    _report(memory, "Unpinned", memory.change(memory.story(id)["thing"], pinned=False))


@command()
def accept(memory: Memory, ids: Ids = None, every: Every = False) -> None:
    """Accept candidates."""
    _review(memory, "accept", ids, every)


@command()
def reject(memory: Memory, ids: Ids = None, every: Every = False) -> None:
    """Reject candidates."""
    _review(memory, "reject", ids, every)


@command()
def undo(memory: Memory, number: Number) -> None:
    """Undo a change."""
    table([memory.rows.change(memory.post(f"/changes/{change_id(number)}/undo"))])


@command()
def redo(memory: Memory, number: Number) -> None:
    """Make an undone change again."""
    table([memory.rows.change(memory.post(f"/changes/{change_id(number)}/redo"))])


def _review(memory: Memory, verdict: str, ids: list[str] | None, every: bool) -> None:
    if bool(ids) == every:
        raise typer.BadParameter("Give either ids or --all.")
    waiting = {each["thing"]["id"]: each["thing"] for each in memory.items("/inbox")}
    # The API passes over what is not a candidate, and that would look like success.
    if strangers := [id for id in ids or () if id not in waiting]:
        raise typer.BadParameter(f"Not in the inbox: {', '.join(strangers)}")
    chosen = list(dict.fromkeys(ids or reversed(waiting)))
    for start in range(0, len(chosen), _REVIEWED_AT_ONCE):
        memory.post("/inbox", **{verdict: chosen[start : start + _REVIEWED_AT_ONCE]})
    table([memory.rows.decided(verdict, waiting[id] | {"status": "active"}) for id in chosen])
    if not chosen:
        tell("The inbox is empty.")


def _report(memory: Memory, done: str, thing: Json) -> None:
    table([(done, *memory.rows.thing(thing))])


def _span(memory: Memory, since: str | None, until: str | None) -> dict[str, object]:
    typed = {"valid_at": since, "invalid_at": until}
    return {name: _read(memory, date).start for name, date in typed.items() if date is not None}


def _period(memory: Memory, on: str | None) -> dict[str, object]:
    if on is None:
        return {}
    start, end, _, certainty = _read(memory, on)
    return {"valid_at": start, "invalid_at": end, "certainty": certainty or "unknown"}


def _read(memory: Memory, date: str) -> dates.Period:
    return dates.read(None if date == "none" else date, memory.rows.zone)
