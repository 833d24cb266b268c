"""Takes reasoning and markers out of a model's text as it streams, however it is chunked."""

import re
from dataclasses import dataclass

MARKERS = ("fav", "sticker", "remember", "remind")

_OPEN_THOUGHT = ("<think>", "<thinking>", "<thought>")
_CLOSE_THOUGHT = ("</think>", "</thinking>", "</thought>")
# Written as code, a tag is only being talked about.
_MENTIONS = tuple(f"`{tag}`" for tag in (*_OPEN_THOUGHT, *_CLOSE_THOUGHT))
_OPEN_MARKER = tuple(f"[[{name}{colon}" for name in MARKERS for colon in ":：")
# A marker that the model forgot to close must not swallow the rest of the reply.
_CLOSE_MARKER = ("]]", "\n\n")


class _Stops:
    """The strings that end one kind of text."""

    def __init__(self, *stops: str) -> None:
        beginnings = {stop[:length] for stop in stops for length in range(1, len(stop))}
        self.whole = re.compile("|".join(map(re.escape, stops)), re.IGNORECASE | re.ASCII)
        self.begun = re.compile(
            f"(?:{'|'.join(map(re.escape, beginnings))})?\\Z", re.IGNORECASE | re.ASCII
        )
        self.longest = max(map(len, stops))


_SPEECH = _Stops(*_OPEN_THOUGHT, *_CLOSE_THOUGHT, *_OPEN_MARKER, *_MENTIONS)
_THOUGHT = _Stops(*_CLOSE_THOUGHT)
_MARKER = _Stops(*_CLOSE_MARKER)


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
        rest = self._unread if self._inside is _SPEECH else ""
        return "".join(self._held or ()) + rest

    def _pass(self, text: str, cleaned: Cleaned) -> None:
        if self._inside is not _SPEECH:
            return
        if self._held is None:
            cleaned.text += text
        else:
            self._held.append(text)

    def _cross(self, written: str, cleaned: Cleaned) -> None:
        stop = written.lower()
        if self._inside is not _SPEECH:
            self._inside = _SPEECH
            self._pass(stop if stop.isspace() else "", cleaned)
        elif stop in _MENTIONS:
            self._pass(written, cleaned)
        elif stop in _OPEN_MARKER:
            self._inside = _MARKER
        elif stop in _OPEN_THOUGHT:
            self._inside, self._has_thought = _THOUGHT, True
        elif not self._has_thought:
            self.bare_reasoning = self._has_thought = cleaned.take_back = True
            cleaned.text, self._held = "", None
