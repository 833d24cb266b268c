"""Takes reasoning and markers out of a model's text as it streams, however it is chunked."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from dianji.replies.unwrapping import Unwrapper

MARKERS = ("fav", "sticker", "remember", "remind", "picture")

_OPEN_THOUGHT = ("<think>", "<thinking>", "<thought>")
_CLOSE_THOUGHT = ("</think>", "</thinking>", "</thought>")
# Written as code, a tag is only being talked about.
_MENTIONS = tuple(f"`{tag}`" for tag in (*_OPEN_THOUGHT, *_CLOSE_THOUGHT))
_CHINESE = dict.fromkeys(("记住", "記住"), "remember")
_OPEN_MARKER = {
    f"{brackets}{written}{colon}": name
    for written, name in ({name: name for name in MARKERS} | _CHINESE | {"提醒": "remind"}).items()
    for brackets in ("[[", "[[ ", "【【")
    for colon in (":", "：", " :", "|", " |", "｜")
} | {"[[remember ": "remember"}
_EMPTY_MARKER = {f"[[{name}]]": name for name in MARKERS}
_OPEN_LOOSE_MARKER = {
    f"{bracket}{name}{colon}": name
    for name in ("fav", "remember", "remind", "sticker")
    for bracket in "[【"
    for colon in ":："
}
# 【记住：多喝水】 is advice, so these open a marker only before a short field and a bar.
_OPEN_IF_FIELD = tuple(f"{b}{name}{colon}" for b in "[【" for name in _CHINESE for colon in ":：")
_LONGEST_FIELD = 30
_FIELD = rf"[^][【】|｜<`\n，。！？]{{0,{_LONGEST_FIELD}}}"
# A marker that the model forgot to close must not swallow the rest of the reply.
_CLOSE_MARKER = (*(each * count for each in "]】" for count in (1, 2, 3)), "\n\n")
_LONGEST_MARKER = 8000


class _Stops:
    """The strings that end one kind of text."""

    def __init__(self, *stops: str, if_field: tuple[str, ...] = ()) -> None:
        beginnings = {stop[:at] for stop in (*stops, *if_field) for at in range(1, len(stop))}
        whole = [*map(re.escape, sorted(stops, key=len, reverse=True))]
        whole += [f"{re.escape(stop)}(?={_FIELD}[|｜])" for stop in if_field]
        begun = [*map(re.escape, beginnings), *(re.escape(stop) + _FIELD for stop in if_field)]
        self.whole = re.compile("|".join(whole), re.IGNORECASE | re.ASCII)
        self.begun = re.compile(f"(?:{'|'.join(begun)})?\\Z", re.IGNORECASE | re.ASCII)
        self.longest = max(map(len, stops)) + _LONGEST_FIELD * bool(if_field)


_SPEECH = _Stops(
    *(*_OPEN_THOUGHT, *_CLOSE_THOUGHT, *_MENTIONS),
    *(*_OPEN_MARKER, *_EMPTY_MARKER, *_OPEN_LOOSE_MARKER),
    if_field=_OPEN_IF_FIELD,
)
_THOUGHT = _Stops(*_CLOSE_THOUGHT)
# Before a bar, one bracket of the two that are due is part of a field.
_MARKER = _Stops(*_CLOSE_MARKER, "[", "【", "] ]", "]|", "] |")
_LOOSE_MARKER = _Stops(*_CLOSE_MARKER, "[", "【")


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
        self._depth = 0  # of the brackets inside a marker
        self._unwrapper = Unwrapper()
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
        cleaned = Cleaned()
        if self._inside is not _SPEECH and (stop := self._inside.whole.match(self._unread)):
            self._cross(stop[0], cleaned)  # it was waited for, in case it grew longer
            self._unread = self._unread[stop.end() :]
        self._pass(self._unread, cleaned)
        held, self._held = self._held or [], None
        return "".join(held) + cleaned.text + self._unwrapper.finish()

    def _pass(self, text: str, cleaned: Cleaned) -> None:
        if self._inside is not _SPEECH:
            self._open = self._open._replace(body=(self._open.body + text)[:_LONGEST_MARKER])
        else:
            self._say(self._unwrapper.feed(text), cleaned)

    def _say(self, text: str, cleaned: Cleaned) -> None:
        if self._held is None:
            cleaned.text += text
        else:
            self._held.append(text)

    def _cross_in_marker(self, stop: str, cleaned: Cleaned) -> None:
        closing = stop.count("]") + stop.count("】")
        if stop in ("[", "【") or stop.endswith("|") or (closing == 1 and self._depth):
            self._depth = max(0, self._depth + (-1 if closing else 1))
            self._pass(stop, cleaned)
            return
        if closing:
            self._pass(stop[0] * min(self._depth, closing - 1), cleaned)
            if len(self._open.body) < _LONGEST_MARKER:
                self._markers.append(self._open)
        self._inside, self._depth = _SPEECH, 0
        self._say(self._unwrapper.marker(), cleaned)
        self._pass("" if closing else stop, cleaned)

    def _cross(self, written: str, cleaned: Cleaned) -> None:
        stop = written.lower()
        if self._inside is _THOUGHT:
            self._inside = _SPEECH
        elif self._inside is not _SPEECH:
            self._cross_in_marker(stop, cleaned)
        elif stop in _MENTIONS:
            self._pass(written, cleaned)
        elif stop in _OPEN_MARKER:
            self._inside, self._open = _MARKER, Marker(_OPEN_MARKER[stop], "")
        elif stop in _OPEN_LOOSE_MARKER:
            self._inside, self._open = _LOOSE_MARKER, Marker(_OPEN_LOOSE_MARKER[stop], "")
        elif stop in _OPEN_IF_FIELD:
            self._inside, self._open = _LOOSE_MARKER, Marker("remember", "")
        elif stop in _EMPTY_MARKER:
            self._say(self._unwrapper.marker(), cleaned)
            self._markers.append(Marker(_EMPTY_MARKER[stop], ""))
        elif stop in _OPEN_THOUGHT:
            self._inside, self._has_thought = _THOUGHT, True
        elif not self._has_thought:
            self.bare_reasoning = self._has_thought = cleaned.take_back = True
            cleaned.text, self._held, self._markers = "", None, []
            self._unwrapper = Unwrapper()
