"""The shapes of a rule. Patterns are kept as text until a scan needs them.

Every repeat in a pattern is bounded, which keeps a scan linear.
"""

import re
from collections.abc import Callable, Iterable

from dianji.recall.dates.days import Days, Now

Match = re.Match[str]
# None, or `ValueError`, means that the matched words name no date after all.
Reader = Callable[[Match, Now], Days | None]
Rule = tuple[str, Reader]
# Words that change the date after them: "the end of", "the Friday before".
Changer = Callable[[Match, Days], Days | None]
Prefix = tuple[str, Changer]


def any_of(names: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(names, key=len, reverse=True))})"


def preceded(found: Match, pattern: str) -> bool:
    before = found.string[max(found.start() - 40, 0) : found.start()]
    return re.search(rf"(?:{pattern})\Z", before, re.ASCII) is not None


def followed(found: Match, pattern: str) -> bool:
    return re.match(pattern, found.string[found.end() : found.end() + 20], re.ASCII) is not None
