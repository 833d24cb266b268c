"""Asking an agent, following its run, and stopping it."""

import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from dianji.cli import terminal
from dianji.cli.memory.access import given
from dianji.cli.memory.rows import Json
from dianji.cli.notes.access import Notes, ThreadId, app, opened, thread_path
from dianji.cli.notes.telling import Teller
from dianji.cli.work import Work
from dianji.core.errors import Problem

Allow = Annotated[
    bool, typer.Option("--allow", help="Allow its changes, but for those that delete much.")
]


@app.command()
def ask(
    about: Annotated[
        str, typer.Argument(metavar="PAGE", help="A page for a new thread, or a thread's id.")
    ],
    text: str,
    agent: Annotated[str | None, typer.Option(metavar="NAME", help="For a new thread.")] = None,
    model: Annotated[str | None, typer.Option(metavar="ID", help="One that it reports.")] = None,
    companion: Annotated[
        list[str] | None, typer.Option(metavar="SLUG", help="Let it use this one's memory.")
    ] = None,
    only_page: Annotated[bool, typer.Option("--only-page", help="Show it no other.")] = False,
    allow: Allow = False,
) -> None:
    """Ask an agent about a page, and follow its run. Ctrl+C stops it."""
    if not text.strip():
        raise typer.BadParameter("must not be blank", param_hint="TEXT")
    work = Work(("running_agents",))
    with opened(work) as notes:
        wanted = given(model=model, companions=companion, reach="page" if only_page else None)
        thread = _thread(notes, about, agent, wanted)
        work.threads.add(thread["id"])
        terminal.tell(f"Thread {thread['id']}")
        run = notes.api.post(f"{thread_path(thread['id'])}/runs", text=text)
        follower = Follower(notes, f"/api/runs/{run['id']}", allows=allow, declines=True)
        try:
            went_well = follower.follow()
        except KeyboardInterrupt:
            notes.api.post(f"{follower.path}/abort")
            follower.follow()
            raise
    raise typer.Exit(0 if went_well else 1)


@app.command()
def follow(thread: ThreadId, allow: Allow = False) -> None:
    """Follow a thread's runs that have not ended, or else show its last."""
    with opened(Work(("running_agents",), {thread})) as notes:
        runs = notes.api.get(f"{thread_path(thread)}/runs", limit=50)["items"]
        waiting = [run for run in runs if run["state"] in ("queued", "running", "stopping")]
        results = []
        for run in reversed(waiting or runs[:1]):
            terminal.tell(f"> {run['text']}")
            results.append(Follower(notes, f"/api/runs/{run['id']}", allows=allow).follow())
    if not runs:
        terminal.tell("The thread has no runs.")
    raise typer.Exit(0 if all(results) else 1)


@app.command()
def abort(thread: ThreadId) -> None:
    """Stop a thread's run, and all that wait."""
    with opened() as notes:
        was_idle = notes.api.get(thread_path(thread))["state"] == "idle"
        notes.api.post(f"{thread_path(thread)}/abort")
    terminal.tell("Nothing was running." if was_idle else "Stopped.")


def _thread(notes: Notes, about: str, agent: str | None, wanted: dict[str, object]) -> Any:
    try:
        thread = notes.api.get(thread_path(about))
    except Problem:
        return notes.api.post("/api/threads", page=notes.page(about)["id"], agent=agent, **wanted)
    if agent not in (None, thread["agent"]):
        raise Problem("invalid", f"This thread's agent is {thread['agent']}, and stays so.")
    return notes.api.patch(thread_path(about), **wanted) if wanted else thread


@dataclass
class Follower:
    notes: Notes
    path: str
    allows: bool
    declines: bool = False  # without a terminal; otherwise a request is left to other devices
    _seen: int = 0
    _has_declined: bool = False

    def follow(self) -> bool:
        """Whether it went well. A second call goes on where the first was cut off."""
        teller = Teller()
        with self.notes.api.http.sse(f"{self.path}/events", params={"after": self._seen}) as source:
            for event in (each for each in source if each.data):
                if event.event == "erased":
                    raise Problem("erased", "The thread has been erased.")
                data: Any = event.json()
                self._seen, what = data["number"], data["what"]
                teller.tell(what)
                if what["kind"] == "permission" and self._is_open(self._seen):
                    self._answer(self._seen, what)
                elif what["kind"] == "ended":
                    teller.end_line()
                    return what["state"] == "done" and not self._has_declined
        raise Problem("unreachable", "The server stopped.")

    def _is_open(self, number: int) -> bool:
        later = self.notes.api.get(self.path, after=number)["events"]
        return all(each["what"].get("permission") != number for each in later)

    def _answer(self, number: int, request: Json) -> None:
        by_kind = {each["kind"]: each for each in request["options"]}
        refusal = by_kind.get("reject_once") or by_kind.get("reject_always")
        is_plain = request["source"] == "dianji" and not request["flags"]
        if self.allows and is_plain:
            option = by_kind["allow_once"]
        elif sys.stdin.isatty():
            option = _chosen(request["options"], refusal)
        elif self.declines:
            hint = " Add --allow." if is_plain else ""
            terminal.tell(f"There is no terminal to ask at, so this is declined.{hint}")
            option, self._has_declined = refusal, True
        else:
            return
        if option is None:  # the agent offers no way to say no
            self.notes.api.post(f"{self.path}/abort")
            return
        with suppress(Problem):  # it was closed meanwhile, as the next event tells
            self.notes.api.post(f"{self.path}/permissions/{number}", option=option["id"])


def _chosen(options: list[Json], refusal: Json | None) -> Json | None:
    numbered = {str(number): each for number, each in enumerate(options, 1)}
    listed = "  ".join(f"[{number}] {each['name']}" for number, each in numbered.items())
    with suppress(EOFError):
        while typed := terminal.ask(f"{listed}  Which? (Enter declines)"):
            if typed in numbered:
                return numbered[typed]
    return refusal
