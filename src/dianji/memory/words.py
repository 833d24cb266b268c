"""The closed sets of words that describe a remembered thing."""

from typing import Literal

Kind = Literal["fact", "experience", "highlight", "relation", "diary"]
# `replaced` is a candidate that has since been said with certainty.
Status = Literal["active", "candidate", "rejected", "replaced"]
Author = Literal["user", "companion", "reflection", "tool"]
# Why a candidate waits.
Doubt = Literal["conflict", "unsure", "companion_said"]
Decision = Literal["add", "update", "delete", "none"]
Action = Literal["add", "update", "delete", "propose", "edit", "accept", "reject"]

PATHS: dict[Kind, str] = {
    "fact": "facts",
    "experience": "experiences",
    "highlight": "highlights",
    "relation": "relations",
    "diary": "diary",
}
