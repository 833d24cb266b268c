"""Cutting text to a count of tokens."""

from collections.abc import Sequence

from dianji.core.tokens import BYTES_PER_TOKEN, FRAMING_TOKENS, tokens


def ratio(reported: int, estimated: int) -> float:
    """The tokens that a model counts for each that we estimate. It only ever tightens a budget."""
    return round(min(max(reported / estimated, 1.0), 3.0), 1)


def shorten(text: str, most_tokens: int, mark: str) -> str:
    """The text, or its two ends with `mark` between them."""
    if tokens(text) <= most_tokens:
        return text
    room = (most_tokens - FRAMING_TOKENS) * BYTES_PER_TOKEN - len(mark.encode())
    if room < 2:
        return ""
    raw = text.encode()
    head, tail = raw[: room // 2], raw[-(room // 2) :]
    return head.decode(errors="ignore") + mark + tail.decode(errors="ignore")


def share(texts: Sequence[str], most_tokens: int, mark: str) -> list[str]:
    """Fit the texts into one count. The short ones stay whole, and the long share the rest."""
    fitted = list(texts)
    by_size = sorted(range(len(texts)), key=lambda number: tokens(texts[number]))
    for done, number in enumerate(by_size):
        fitted[number] = shorten(texts[number], most_tokens // (len(texts) - done), mark)
        most_tokens -= tokens(fitted[number]) if fitted[number] else 0
    return fitted
