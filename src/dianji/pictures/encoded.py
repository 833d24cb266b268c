from dataclasses import dataclass, field


@dataclass(frozen=True)
class Encoded:
    """A picture as it is kept. The thumbnail has the same type and proportions."""

    media_type: str
    width: int
    height: int
    content: bytes = field(repr=False)
    thumbnail: bytes | None = field(repr=False)
