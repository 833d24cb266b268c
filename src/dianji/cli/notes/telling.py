"""A run's events at the terminal. The answer goes to standard output."""

from collections.abc import Callable

from dianji.cli import terminal
from dianji.cli.memory.rows import Json
from dianji.cli.notes.access import diff_lines

_CHANGES = {  # what is asked, and what is done
    "edit": ("edit", "Edited"),
    "create": ("make the page", "Made the page"),
    "rename": ("rename", "Renamed"),
    "move": ("move", "Moved"),
    "fact": ("propose a fact to", "Proposed a fact to"),
}
_FLAGS = {
    "large_deletion": "It deletes much.",
    "placeholder": "It seems to put a placeholder where there was text.",
}
_CLOSED = {"expired": "Not answered in time.", "cancelled": "The request was withdrawn."}


class Teller:
    def __init__(self, aside: Callable[[str], None] = terminal.tell) -> None:
        self._aside = aside
        self._is_mid_line = False
        self._steps: set[int] = set()
        self._shown: Json | None = None  # the diff that was last asked about

    def tell(self, what: Json) -> None:
        if what["kind"] == "text":
            print(terminal.printable(what["text"]), end="", flush=True)
            self._is_mid_line = not what["text"].endswith("\n")
        elif said := self._described(what):
            self.end_line()
            self._aside(said)

    def end_line(self) -> None:
        if self._is_mid_line:
            print()
        self._is_mid_line = False

    def _described(self, what: Json) -> str | None:
        match what:
            case {"kind": "step", "step": step} if step not in self._steps:
                self._steps.add(step)
                return f"· {what['title']}"
            case {"kind": "edit", "diff": diff}:
                done = f"{_CHANGES[what['change']][1]} “{what['title']}”."
                return done if diff == self._shown else f"{done}\n{diff_lines(diff)}"
            case {"kind": "permission", "source": "agent"}:
                return f"The agent asks: {what['title']}\n{what['detail']}".rstrip()
            case {"kind": "permission"}:
                self._shown = what["diff"]
                wish = f"The agent wants to {_CHANGES[what['change']][0]} “{what['title']}”:"
                return "\n".join([wish, diff_lines(what["diff"]), *warnings(what["flags"])])
            case {"kind": "permission_closed", "option": option}:
                return f"Answered: {option['name']}" if option else _CLOSED[what["outcome"]]
            case {"detail": str(detail)} | {"reason": {"detail": str(detail)}}:
                return detail
        return None


def warnings(flags: list[str]) -> list[str]:
    return [_FLAGS[each] for each in flags]
