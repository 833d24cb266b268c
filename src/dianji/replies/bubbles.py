"""Cuts a streaming reply into bubbles. The cuts do not depend on how it was chunked."""

import re

MOST_BUBBLES = 12  # the last takes all the rest
LONG_BYTES = 200  # a paragraph longer than this may be cut between sentences

# A sentence counts as ended only when a word follows, so an emoji or kaomoji stays with it.
_BREAK = re.compile(
    r"(?P<blank>\n[ \t\r]*\n)"
    r"|(?<=[。！？])\n?(?=[一-鿿]{2})"
    r"|(?<=[a-z]{2}[.!?])(?<!Mrs\.|rof\.| vs\.)[ \n](?=[A-Z][a-z' ])"
)
_FENCE = re.compile(r"^[ \t]*(`{3,}|~{3,})(.*)$", re.MULTILINE)
_ITEM = r"[ \t]*(?:[-*+•] |\d{1,3}(?:[.)] |[、．）]|\.[一-鿿]))|[ \t]{2}|\t|\|"
_PART_OF_A_LIST = re.compile(_ITEM)
_GOES_WITH_WHAT_IS_ABOVE = re.compile(rf"{_ITEM}|```|~~~")
_NOT_PROSE = re.compile(rf"^(?:{_ITEM})|`|~~~", re.MULTILINE)
_LEADING_BLANK_LINES = re.compile(r"\A\s*\n")
_PAIRS = ("()", "（）", "[]", "【】", "“”", "「」", "『』", "《》")
_ENOUGH_OF_A_LINE = 6


class Splitter:
    def __init__(self, most: int = MOST_BUBBLES) -> None:
        self._most = most
        self._text = ""
        self._decided = 0
        self._count = 0

    @property
    def draft(self) -> str:
        """The bubble in progress."""
        return _tidy(self._text)

    def feed(self, text: str) -> list[str]:
        """The bubbles that this text finishes."""
        self._text += text
        return self._cut(ended=False)

    def finish(self) -> list[str]:
        finished = [*self._cut(ended=True), self.draft]
        self._text = ""
        return [bubble for bubble in finished if bubble]

    def _cut(self, *, ended: bool) -> list[str]:
        finished = []
        while self._count < self._most - 1 and (found := _BREAK.search(self._text, self._decided)):
            above, below = self._text[: found.start()], self._text[found.end() :]
            cuts = _ends_paragraph(above, below, ended) if found["blank"] else _ends_sentence(above)
            if cuts is None:
                break
            if not cuts:
                self._decided = max(found.end(), found.start() + 1)
                continue
            self._text, self._decided = below, 0
            if bubble := _tidy(above):
                finished.append(bubble)
                self._count += 1
        return finished


def _ends_paragraph(above: str, below: str, ended: bool) -> bool | None:
    """None while that depends on text still to come."""
    last_line = above.rstrip().rpartition("\n")[2]
    if _in_code(above) or re.match(r"#{1,6} ", last_line):
        return False
    if not (last_line.rstrip("*").endswith((":", "：")) or _PART_OF_A_LIST.match(last_line)):
        return True
    next_line, newline, _ = _LEADING_BLANK_LINES.sub("", below).partition("\n")
    if not (ended or newline or len(next_line.lstrip()) >= _ENOUGH_OF_A_LINE):
        return None
    return not _GOES_WITH_WHAT_IS_ABOVE.match(next_line)


def _ends_sentence(above: str) -> bool:
    return (
        len(above.encode()) >= LONG_BYTES
        and not _NOT_PROSE.search(above)
        and all(above.count(pair[0]) <= above.count(pair[1]) for pair in _PAIRS)
        and above.count('"') % 2 == above.replace("**", "*").count("*") % 2 == 0
    )


def _in_code(text: str) -> bool:
    opened = ""
    for fence, rest in _FENCE.findall(text):
        if not opened and fence[0] not in rest:
            opened = fence
        elif opened and fence.startswith(opened) and not rest.strip():
            opened = ""
    return bool(opened)


def _tidy(text: str) -> str:
    text = _LEADING_BLANK_LINES.sub("", text).rstrip()
    return text if "\n" in text else text.strip()  # the indent of art and code matters
