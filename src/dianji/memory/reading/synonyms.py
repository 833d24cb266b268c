"""The commonest values in both languages, read from synonyms.txt."""

from functools import cache
from importlib.resources import files


def find(value: str) -> str | None:
    """The word that stands for a tidied value, if it is listed."""
    return _table().get(value)


def groups() -> list[list[str]]:
    lines = files(__package__).joinpath("synonyms.txt").read_text("utf-8").splitlines()
    listed = (line for line in lines if line and not line.startswith("#"))
    return [group.split(", ") for line in listed for group in line.split("; ")]


@cache
def _table() -> dict[str, str]:
    return {word: group[0] for group in groups() for word in group}
