"""Takes reasoning and markers out of a model's text as it streams, however it is chunked."""

import re
from dataclasses import dataclass
from typing import NamedTuple

MARKERS = ("fav", "sticker", "remember", "remind", "picture")

_OPEN_THOUGHT = ("<think>", "<thinking>", "<thought>")
_CLOSE_THOUGHT = ("</think>", "</thinking>", "</thought>")
# Written as code, a tag is only being talked about.
_MENTIONS = tuple(f"`{tag}`" for tag in (*_OPEN_THOUGHT, *_CLOSE_THOUGHT))
_OPEN_MARKER = {
    f"{brackets}{name}{colon}": name
    for name in MARKERS
    for brackets in ("[[", "[[ ", "【【")
    for colon in (":", "：", " :", "|", " |")
} | {"[[remember ": "remember", "[[记住:": "remember", "[[记住：": "remember"}
_EMPTY_MARKER = {f"[[{name}]]": name for name in MARKERS}
_OPEN_LOOSE_MARKER = {
    f"[{name}{colon}": name for name in ("fav", "remember", "sticker") for colon in ":："
}
# A marker that the model forgot to close must not swallow the rest of the reply.
_CLOSE_MARKER = ("]]]", "]]", "】】", "\n\n")
_LONGEST_MARKER = 8000


class _Stops:
    """The strings that end one kind of text."""

    def __init__(self, *stops: str) -> None:
        beginnings = {stop[:length] for stop in stops for length in range(1, len(stop))}
        self.whole = re.compile(
            "|".join(map(re.escape, sorted(stops, key=len, reverse=True))), re.IGNORECASE | re.ASCII
        )
        self.begun = re.compile(
            f"(?:{'|'.join(map(re.escape, beginnings))})?\\Z", re.IGNORECASE | re.ASCII
        )
        self.longest = max(map(len, stops))


_SPEECH = _Stops(
    *_OPEN_THOUGHT, *_CLOSE_THOUGHT, *_OPEN_MARKER, *_EMPTY_MARKER, *_OPEN_LOOSE_MARKER, *_MENTIONS
)
_THOUGHT = _Stops(*_CLOSE_THOUGHT)
_MARKER = _Stops(*_CLOSE_MARKER)
_LOOSE_MARKER = _Stops("]]", "]", "\n\n")


class Marker(NamedTuple):
    name: str
    body: str


@dataclass
class Cleaned:
    text: str = ""
    # All that was given out before turned out to be reasoning.
    take_back: bool = False


class Cleaner:
    """Some models close a thought that they never opened. `hold` says that this one is known to."""

    def __init__(self, *, hold: bool = False) -> None:
        self.bare_reasoning = False
        self._held: list[str] | None = [] if hold else None
        self._has_thought = False
        self._inside = _SPEECH
        self._unread = ""
        self._open = Marker("", "")
        self._markers: list[Marker] = []

    @property
    def has_sticker(self) -> bool:
        """Whether one waits to be taken, and is surely not part of a thought."""
        return self._held is None and any(each.name == "sticker" for each in self._markers)

    def take_markers(self) -> list[Marker]:
        """Those that have been closed since the last call."""
        taken, self._markers = self._markers, []
        return taken

    def feed(self, chunk: str) -> Cleaned:
        cleaned = Cleaned()
        text, start = self._unread + chunk, 0
        while True:
            # A stop that has begun at the end may hold a shorter one, and must be waited for.
            begun = self._inside.begun.search(text, max(start, len(text) - self._inside.longest))
            end = begun.start() if begun else len(text)
            stop = self._inside.whole.search(text, start)
            if stop is None or end <= stop.start():
                break
            self._pass(text[start : stop.start()], cleaned)
            self._cross(stop[0], cleaned)
            start = stop.end()
        self._pass(text[start:end], cleaned)
        self._unread = text[end:]
        return cleaned

    def finish(self) -> str:
        """What is left, once the model has ended its reply by itself."""
        if self._inside is not _SPEECH and (stop := self._inside.whole.match(self._unread)):
            self._cross(stop[0], Cleaned())  # it was waited for, in case it grew longer
            self._unread = self._unread[stop.end() :]
        rest = self._unread if self._inside is _SPEECH else ""
        held, self._held = self._held or [], None
        return "".join(held) + rest

    def _pass(self, text: str, cleaned: Cleaned) -> None:
        if self._inside is not _SPEECH:
            self._open = self._open._replace(body=(self._open.body + text)[:_LONGEST_MARKER])
        elif self._held is None:
            cleaned.text += text
        else:
            self._held.append(text)

    def _cross(self, written: str, cleaned: Cleaned) -> None:
        stop = written.lower()
        if self._inside is not _SPEECH:
            is_whole = not stop.isspace() and len(self._open.body) < _LONGEST_MARKER
            if self._inside is not _THOUGHT and is_whole:
                self._markers.append(self._open)
            self._inside = _SPEECH
            self._pass(stop if stop.isspace() else "", cleaned)
        elif stop in _MENTIONS:
            self._pass(written, cleaned)
        elif stop in _OPEN_MARKER:
            self._inside, self._open = _MARKER, Marker(_OPEN_MARKER[stop], "")
        elif stop in _OPEN_LOOSE_MARKER:
            self._inside, self._open = _LOOSE_MARKER, Marker(_OPEN_LOOSE_MARKER[stop], "")
        elif stop in _EMPTY_MARKER:
            self._markers.append(Marker(_EMPTY_MARKER[stop], ""))
        elif stop in _OPEN_THOUGHT:
            self._inside, self._has_thought = _THOUGHT, True
        elif not self._has_thought:
            self.bare_reasoning = self._has_thought = cleaned.take_back = True
            cleaned.text, self._held, self._markers = "", None, []
