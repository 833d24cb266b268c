"""Drops the Markdown that held nothing but markers, which would be left as `****`."""

import re

_OPENING = re.compile(r"[*_`]{1,6}|```[a-z]{0,10}\n?")


class Unwrapper:
    """Holds marks back only until the next character shows that they wrap no marker."""

    def __init__(self) -> None:
        self._marks = ""
        self._after: str | None = None  # what has followed a marker that followed the marks

    def feed(self, text: str) -> str:
        return "".join(map(self._take, text))

    def marker(self) -> str:
        """A marker was taken out here."""
        if self._after and not self._after.isspace():
            return self.finish()
        self._after = "" if self._marks else None
        return ""

    def finish(self) -> str:
        held, self._marks, self._after = self._marks + (self._after or ""), "", None
        return held

    def _take(self, character: str) -> str:
        if self._after is None:
            if _OPENING.fullmatch(self._marks + character):
                self._marks += character
                return ""
            return self.finish() + self._take(character) if self._marks else character
        self._after += character
        closing = re.sub("[a-z]", "", self._marks)[::-1]
        if self._after == closing:
            self.finish()
        elif not closing.startswith(self._after) and self._after not in (" ", "\n"):
            marks, after = self._marks, self._after
            self.finish()
            return marks + self.feed(after)
        return ""
