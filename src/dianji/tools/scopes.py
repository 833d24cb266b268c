"""What a caller may do, and to which pages or companions."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, get_args

Scope = Literal["page.read", "block.write", "page.write", "memory.read", "memory.write"]

SCOPES: tuple[Scope, ...] = get_args(Scope)
READING: tuple[Scope, ...] = ("page.read", "memory.read")
OF_MEMORY: tuple[Scope, ...] = ("memory.read", "memory.write")


@dataclass(frozen=True)
class Reach:
    """Pages by their seqs, or companions by their ids. None is all of the account's."""

    only: frozenset[int] | None = None
    within: bool = False  # also the pages within those, at the time of the call


Scopes = Mapping[Scope, Reach]

EVERY_SCOPE: Scopes = dict.fromkeys(SCOPES, Reach())
