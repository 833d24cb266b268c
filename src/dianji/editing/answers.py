"""Reads the edits in a model's answer: forgiving about their form, and never about their text."""

import json
import re

from dianji.editing.schemas import EditPair
from dianji.notes.edits import OTHER_NAMES, in_line_ends_of

_START = re.compile(r"^(?:[ \t>`*]*|[^<]*[:：] ?)<{3,} ?(?:SEARCH|ORIGINAL|查找|搜索)\W*$", re.I)
_DIVIDER = re.compile(r"[ \t]*(={3,})[ \t]*")
_END = re.compile(r"^[ \t`*]*(?:>{3,} ?(?:REPLACE|UPDATED|替换)\W*|>{7})$", re.IGNORECASE)
_THINKING = re.compile(r"\s*<(?:think|thinking|thought)>", re.IGNORECASE)
_THOUGHT = re.compile(r"</(?:think|thinking|thought)>", re.IGNORECASE)
_WRAPPED = re.compile(r"(?:```\w*|<text>)\n(.*)\n(?:```|</text>)", re.DOTALL)
_TAGGED = re.compile(r"\n?(.*?)\n?</search>\s*<replace>\n?(.*?)\n?</replace>", re.DOTALL)
_JSON_START = re.compile(r'\[\s*\{|\{\s*"')
_NO_CHANGES = re.compile(r"^\W*NO[ _]CHANGES?\b|^\W*(?:无需|不需要|没有)(?:修改|改动)", re.I | re.M)
_MOST_REMARKS = 3  # lines
_MOST_DIVIDERS = 20

Pair = tuple[str, str]


def read(answer: str, text: str) -> list[EditPair] | None:
    """Edits for `text`: none if it needs no change. None if the answer is cut, or holds no edit."""
    # No database stores half of a surrogate pair.
    answer = _past_reasoning(re.sub("[\ud800-\udfff]", "", answer).replace("\r\n", "\n"))
    lines, plain = answer.split("\n"), text.replace("\r\n", "\n")
    if any(map(_START.match, lines)):
        pairs = _blocks(lines, plain)
    elif "</replace>" in answer and "</replace>" not in plain:
        pairs = _tagged(answer)
    else:
        pairs = _json(answer)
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
    indent = ""
    for line in lines:
        if _START.match(line):
            if body is not None:
                return None
            body, indent = [], line[: len(line) - len(line.lstrip())]  # as in a list's item
        elif _END.match(line):
            if not (body and (pair := _divided(body, text))):
                return None
            pairs.append(pair)
            body = None
        elif body is not None:
            body.append(line.removeprefix(indent))
    return pairs if body is None else None


def _divided(body: list[str], text: str) -> Pair | None:
    """A row of = also underlines a heading: the search goes on for as long as the page has it."""
    rows = {at: row[1] for at, line in enumerate(body) if (row := _DIVIDER.fullmatch(line))}
    dividers = [at for at, row in rows.items() if len(row) == 7] or list(rows)
    if not dividers:
        return None
    fitting = [
        at
        for at in dividers[:_MOST_DIVIDERS]
        if _unwrapped("\n".join(body[:at]), "", text)[0] in text
    ]
    at = max(fitting, default=dividers[0])
    # A row that the search does not have is the form's, and must not get into the page.
    later, end = dividers[dividers.index(at) + 1 :], len(body)
    if later and at == dividers[0]:
        if later != [end - 1]:
            return None
        end -= 1
    search, replace = _unwrapped("\n".join(body[:at]), "\n".join(body[at + 1 : end]), text)
    return (search, replace) if replace else (_with_its_line_end(search, text), "")


def _unwrapped(search: str, replace: str, text: str) -> Pair:
    """Without the fence, the tags or the blank lines that were put around both."""
    if search in text:
        return search, replace
    if wrapped := _WRAPPED.fullmatch(search):
        return wrapped[1], inner[1] if (inner := _WRAPPED.fullmatch(replace)) else replace
    bare = search.strip("\n")
    return (bare, replace.strip("\n")) if search != bare and bare in text else (search, replace)


def _tagged(answer: str) -> list[Pair] | None:
    parts = answer.split("<search>")[1:]
    found = [_TAGGED.match(part) for part in parts]
    return [(each[1], each[2]) for each in found if each] if found and all(found) else None


def _with_its_line_end(search: str, text: str) -> str:
    """The form cannot say that a deleted line takes its line end along, or a paragraph its gap."""
    if text.count(search) == 1 and not search.endswith("\n"):
        for gap in ("\n\n", "\n"):
            if gap + search + gap in "\n\n" + text:
                return search + gap
    return search


def _json(answer: str) -> list[Pair] | None:
    """One value that holds them all, or one for each line."""
    decoder, edits, end = json.JSONDecoder(strict=False), list[object](), 0
    while start := _JSON_START.search(answer, end):
        if end and answer[end : start.start()].strip(", \n"):
            return None  # a draft and its correction, perhaps
        try:
            value, end = decoder.raw_decode(answer, start.start())
        except (ValueError, RecursionError):
            return None
        edits += _listed(value)
    if end:
        pairs = list(filter(None, map(_pair, edits)))
        return pairs if len(pairs) == len(edits) else None
    # "No changes to the heading", followed by the page anew, is no such answer.
    is_brief = len(re.findall(r"\S.*", answer)) <= _MOST_REMARKS
    is_none = (is_brief and _NO_CHANGES.search(answer)) or answer.strip("`json \n") == "[]"
    return [] if is_none else None


def _listed(value: list[object] | dict[str, object]) -> list[object]:
    if isinstance(value, list):
        return value
    lists = [each for each in value.values() if isinstance(each, list)]
    if isinstance(edits := value.get("edits"), list):
        return edits
    return lists[0] if len(lists) == 1 and lists[0] and not _pair(value) else [value]


def _pair(edit: object) -> Pair | None:
    fields = {k.lower(): v for k, v in edit.items()} if isinstance(edit, dict) else {}
    search, replace = (
        next((fields[each] for each in map(str.lower, (name, *others)) if each in fields), None)
        for name, others in OTHER_NAMES.items()
    )
    return (search, replace) if isinstance(search, str) and isinstance(replace, str) else None
