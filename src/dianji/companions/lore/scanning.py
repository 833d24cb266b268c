"""Which entries a chat calls up, and which of them fit the budget."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random

from dianji.companions.lore.book import Book, Ready
from dianji.companions.lore.keys import Allowance, Text
from dianji.companions.macros import Filled, Macros
from dianji.core.tokens import tokens

MOST_ROUNDS = 8  # of entries calling up entries
SCANNED_CHARACTERS = 64_000  # the last of the messages together


@dataclass(frozen=True)
class Fired:
    ready: Ready
    key: str  # empty for a constant
    by_lore: bool
    filled: Filled | None  # None if the budget left it out

    @property
    def place(self) -> tuple[float, int]:
        return self.ready.entry.order, self.ready.seq


class Scan:
    """`said` is oldest first. Without `dice`, every entry that has a chance takes it."""

    def __init__(
        self,
        book: Book,
        said: Sequence[str],
        fill: Callable[[Ready], Macros],
        budget: int,
        dice: str | None = None,
    ) -> None:
        self._book, self._fill, self._room, self._dice = book, fill, budget, dice
        self._last = cache(
            lambda depth: Text("\n".join(said[-depth:] if depth else ())[-SCANNED_CHARACTERS:])
        )
        self._decided: set[Ready] = set()
        self.allowance = Allowance()
        self.fired: list[Fired] = []

    def lasting(self) -> list[Fired]:
        """Those of `run` that need no chat."""
        self._admit_constants(lasting=True)
        return sorted(self.fired, key=lambda each: each.place)

    def run(self, *, recursive: bool = True) -> list[Fired]:
        """In the order of the prompt."""
        book = self._book
        # The lasting ones take their room first, so that the same fit in every turn.
        calls = self._admit_constants(lasting=True) + self._admit_constants(lasting=False)
        candidates = book.candidates(self._last(max(book.depths)))
        calls += self._admit(self._called(candidates, None), by_lore=False)
        lore = ""
        for _ in range(MOST_ROUNDS if recursive and book.settings.recursive else 0):
            if not calls:
                break
            candidates |= book.candidates(Text("\n".join(calls)))
            lore = "\n".join([lore, *calls])[:SCANNED_CHARACTERS]
            calls = self._admit(self._called(candidates, Text(lore)), by_lore=True)
        return sorted(self.fired, key=lambda each: each.place)

    def _admit_constants(self, *, lasting: bool) -> list[str]:
        constants = [(each, "") for each in self._book.constants if each.is_lasting == lasting]
        return self._admit(constants, by_lore=False)

    def _called(self, candidates: set[Ready], lore: Text | None) -> Iterable[tuple[Ready, str]]:
        for each in sorted(candidates - self._decided, key=lambda each: each.seq):
            entry = each.entry
            if entry.only_by_chat if lore else entry.only_by_lore:
                continue
            depth = self._book.settings.scan_depth if entry.scan_depth is None else entry.scan_depth
            if key := each.called_by([self._last(depth), *filter(None, [lore])], self.allowance):
                yield each, key.written

    def _admit(self, called: Iterable[tuple[Ready, str]], *, by_lore: bool) -> list[str]:
        """Answers the texts that may call up further entries."""
        calls = []
        for each, key in sorted(called, key=lambda pair: -pair[0].entry.priority):
            self._decided.add(each)
            entry = each.entry
            if not self._is_lucky(each):
                continue
            filled = self._fill(each).fill(entry.content)
            cost = tokens(filled.text)
            fits = cost <= self._room
            self.fired.append(Fired(each, key, by_lore, filled if fits else None))
            if fits:
                self._room -= cost
                calls += [] if entry.calls_no_lore else [filled.text, *filled.hidden_keys]
        return calls

    def _is_lucky(self, each: Ready) -> bool:
        chance = each.entry.chance
        if chance == 100 or self._dice is None:
            return chance > 0
        return Random(f"{self._dice} {each.seq}").random() * 100 < chance
