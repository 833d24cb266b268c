"""Ids as they are typed. One that nothing could have is not found, like any other."""

import re

from dianji.core.errors import NotFound

_ID = r"[A-Za-z0-9_.:-]{1,64}"


def thing_id(typed: str) -> str:
    if not re.fullmatch(_ID, typed):
        raise no_thing(typed)
    return typed


def message_id(typed: str) -> str:
    if not re.fullmatch(_ID, typed):
        raise NotFound("message_not_found", f"There is no message with the id {_shown(typed)}.")
    return typed


def change_id(typed: str) -> str:
    if not re.fullmatch("[0-9]{1,18}", typed):
        raise NotFound("change_not_found", f"There is no change with the id {_shown(typed)}.")
    return typed


def no_thing(typed: str) -> NotFound:
    return NotFound("thing_not_found", f"Nothing is remembered with the id {_shown(typed)}.")


def _shown(typed: str) -> str:
    return typed if typed.strip() and typed.isprintable() else ascii(typed)
