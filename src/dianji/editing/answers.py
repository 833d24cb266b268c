"""Reads the edits in a model's answer: forgiving about their form, and never about their text."""

import json
import re
from contextlib import suppress

from dianji.editing.schemas import EditPair
from dianji.notes.edits import in_line_ends_of

_START = re.compile(r"^[ \t>`*]*<{3,} ?(?:SEARCH|ORIGINAL|查找|搜索)\W*$", re.IGNORECASE)
_DIVIDER = re.compile(r"[ \t]*(={3,})[ \t]*")
_END = re.compile(r"^[ \t`*]*(?:>{3,} ?(?:REPLACE|UPDATED|替换)\W*|>{7})$", re.IGNORECASE)
_THINKING = re.compile(r"\s*<(?:think|thinking|thought)>", re.IGNORECASE)
_THOUGHT = re.compile(r"</(?:think|thinking|thought)>", re.IGNORECASE)
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)
_JSON_START = re.compile(r'\[\s*\{|\{\s*"')
_NO_CHANGES = re.compile(r"^\W*NO[ _]CHANGES?\b|^\W*(?:无需|不需要|没有)(?:修改|改动)", re.I | re.M)
_NAMES = ("search", "replace"), ("old", "new"), ("old_string", "new_string"), ("find", "replace")
_MOST_DIVIDERS = 20

Pair = tuple[str, str]


def read(answer: str, text: str) -> list[EditPair] | None:
    """Edits for `text`: none if it needs no change. None if the answer is cut, or holds no edit."""
    # No database stores half of a surrogate pair.
    answer = _past_reasoning(re.sub("[\ud800-\udfff]", "", answer).replace("\r\n", "\n"))
    lines, plain = answer.split("\n"), text.replace("\r\n", "\n")
    pairs = _blocks(lines, plain) if any(map(_START.match, lines)) else _json(answer)
    if pairs is None:
        return None
    return [
        EditPair(search=in_line_ends_of(text, search), replace=replace)
        for search, replace in dict.fromkeys(pairs)
        if search != replace
    ]


def _past_reasoning(answer: str) -> str:
    """Some models close a thought that they never opened. Inside a block, the tag is the page's."""
    if _THINKING.match(answer):
        closing = _THOUGHT.search(answer)
        return answer[closing.end() :] if closing else ""
    if _JSON_START.match(answer.lstrip("`json \n")):
        return answer
    is_in_block, place = False, 0
    for line in answer.split("\n"):
        if not is_in_block and (closing := _THOUGHT.search(line)):
            return answer[place + closing.end() :]
        is_in_block = bool(_START.match(line)) or (is_in_block and not _END.match(line))
        place += len(line) + 1
    return answer


def _blocks(lines: list[str], text: str) -> list[Pair] | None:
    pairs: list[Pair] = []
    body: list[str] | None = None
    for line in lines:
        if _START.match(line):
            if body is not None:
                return None
            body = []
        elif _END.match(line):
            if not (body and (pair := _divided(body, text))):
                return None
            pairs.append(pair)
            body = None
        elif body is not None:
            body.append(line)
    return pairs if body is None else None


def _divided(body: list[str], text: str) -> Pair | None:
    """A row of = also underlines a heading: the search goes on for as long as the page has it."""
    rows = {at: row[1] for at, line in enumerate(body) if (row := _DIVIDER.fullmatch(line))}
    dividers = [at for at, row in rows.items() if len(row) == 7] or list(rows)
    if not dividers:
        return None
    fitting = [at for at in dividers[:_MOST_DIVIDERS] if "\n".join(body[:at]) in text]
    at = max(fitting, default=dividers[0])
    search, replace = "\n".join(body[:at]), "\n".join(body[at + 1 :])
    if search not in text and (fenced := _FENCED.fullmatch(search)):
        return fenced[1], inner[1] if (inner := _FENCED.fullmatch(replace)) else replace
    return (search, replace) if replace else (_with_its_line_end(search, text), "")


def _with_its_line_end(search: str, text: str) -> str:
    """The form cannot say that a deleted line takes its line end along, or a paragraph its gap."""
    if text.count(search) == 1 and not search.endswith("\n"):
        for gap in ("\n\n", "\n"):
            if gap + search + gap in "\n\n" + text:
                return search + gap
    return search


def _json(answer: str) -> list[Pair] | None:
    decoder = json.JSONDecoder(strict=False)
    if start := _JSON_START.search(answer):
        with suppress(ValueError, RecursionError):
            value, end = decoder.raw_decode(answer, start.start())
            edits = value.get("edits", [value]) if isinstance(value, dict) else value
            if isinstance(edits, list) and not _JSON_START.search(answer, end):
                pairs = list(filter(None, map(_pair, edits)))
                return pairs if len(pairs) == len(edits) else None
        return None
    return [] if _NO_CHANGES.search(answer) or answer.strip("`json \n") == "[]" else None


def _pair(edit: object) -> Pair | None:
    fields = edit if isinstance(edit, dict) else {}
    for search, replace in (map(fields.get, names) for names in _NAMES):
        if isinstance(search, str) and isinstance(replace, str):
            return search, replace
    return None
