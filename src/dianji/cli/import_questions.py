"""What `dianji import` shows and asks at a terminal."""

import re
from typing import Any

from dianji.cli.terminal import ask_freely, tell
from dianji.core.errors import Problem

Found = dict[str, Any]

_RANGE = re.compile(r"(\d{1,9})(?:-(\d{1,9}))?")


def describe(preview: Found) -> None:
    held = ", ".join(
        f"{n:,} {name.replace('_', ' ')}" for name, n in preview["counts"].items() if n
    )
    tell(f"\nFound {preview['format']}: {held}")
    if preview["first_at"]:
        tell(f"From {preview['first_at'][:10]} to {preview['last_at'][:10]}")
    for line in preview["first_lines"]:
        tell(f"  {line['speaker']}: {_short(line['text'])}")
    for notice in preview["warnings"]:
        tell(notice["detail"])
    if preview["companion"]:
        new = ", a new companion" if preview["is_new"] else ""
        tell(f"{preview['added']:,} new, for {preview['name']} ({preview['companion']}{new})")


def go_ahead() -> None:
    if ask_freely("Import it? [Y/n]").lower() not in ("", "y", "yes", "是"):
        raise Problem("unconfirmed", "Nothing was done.")


def ask_one(preview: Found, asked: set[str]) -> Found | None:
    """The answer to the next question that is open. None when there is no other."""
    for question in preview["questions"]:
        name = question["name"]
        if question["required"] or (name not in asked and len(question["choices"]) > 1):
            asked.add(name)
            if (answer := _ask(question)) is not None:
                return {name: answer}
    return None


def _ask(question: Found) -> object:
    """None leaves things as they stand."""
    name, choices = question["name"], question["choices"]
    tell(f"\n{question['detail']}")
    if not choices:
        return ask_freely(f"{name.capitalize()}:") or _ask(question)
    for number, choice in enumerate(choices, 1):
        mark = "*" if choice["value"] in question["chosen"] else " "
        count = choice["count"] and f"({choice['count']:,})"
        about = (choice["label"], choice["is_new"] and "(new)", count, _short(choice["sample"]))
        tell(f"{mark}{number:>3}  {'  '.join(map(_short, filter(None, about)))}")
    takes_many = name in ("conversations", "me")
    prompt = "Numbers, like 1,3-5" if name == "conversations" else "Number"
    while True:
        typed = ask_freely(f"{prompt}{'' if question['required'] else ' (Enter keeps *)'}:")
        if not (typed or question["required"]):
            return None
        numbers = numbers_in(typed, len(choices))
        if numbers and (takes_many or len(numbers) == 1):
            values = [choices[number - 1]["value"] for number in numbers]
            return values if takes_many else values[0]


def numbers_in(typed: str, most: int) -> list[int] | None:
    """None unless it is a list like 1,3-5 that stays within `most`."""
    numbers: list[int] = []
    for piece in re.split(r"[,，\s]+", typed.strip()):
        if not (found := _RANGE.fullmatch(piece)):
            return None
        first, last = int(found[1]), int(found[2] or found[1])
        if not 1 <= first <= last <= most:
            return None
        numbers += range(first, last + 1)
    return numbers


def _short(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= 60 else f"{line[:60]}…"
