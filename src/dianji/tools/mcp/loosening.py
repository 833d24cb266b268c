"""Reads arguments as a model meant them, where there can be no doubt. Tools check the rest."""

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from dianji.notes import edits
from dianji.tools.catalog import TOOLS

_OTHER_NAMES = {
    "page": ("page_id", "pageId", "id"),
    "parent": ("parent_id",),
    "markdown": ("content", "text"),
    "query": ("q", "text"),
    **edits.OTHER_NAMES,
}


def loosened(name: str, arguments: Mapping[str, object]) -> object:
    return fitted(arguments, TOOLS[name].parameters) if name in TOOLS else arguments


def fitted(value: object, schema: Mapping[str, Any]) -> object:
    kind = schema.get("type")
    if kind in ("array", "object") and isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        with suppress(ValueError, RecursionError):
            value = json.loads(value, strict=False)
    if kind == "string" and type(value) is int:
        return str(value)
    if kind == "array":
        items = value if isinstance(value, list) else [value]
        return [fitted(each, schema["items"]) for each in items]
    if kind == "object" and isinstance(value, dict):
        return _fields(value, schema)
    return value


def _fields(given: dict[str, object], schema: Mapping[str, Any]) -> dict[str, object]:
    """Models fill in what they do not need with null, or with an empty string."""
    known, required = schema["properties"], schema.get("required", ())
    missing = known.keys() - given.keys()
    meant = {other: name for name in missing for other in _OTHER_NAMES.get(name, ())}
    fields = {}
    for key, value in given.items():
        name = meant[key] if key in meant and meant[key] not in fields else key
        if value is not None and (value != "" or name in required):
            fields[name] = fitted(value, known.get(name, {}))
    return fields
