from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StringConstraints

from dianji.core.schemas import Body, NoNul, View

Scheme = Literal["system", "light", "dark"]
# Only the app knows these names. The empty one is its default.
Preset = Annotated[str, StringConstraints(pattern=r"^[A-Za-z0-9_-]{0,32}$")]

_OneLine = BeforeValidator(lambda text: " ".join(text.split()) if isinstance(text, str) else text)
Status = Annotated[str, StringConstraints(max_length=100), NoNul, _OneLine]
Kaomoji = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100), NoNul
]


class Crop(Body):
    """A square, in the pixels of the uploaded picture as it was answered."""

    x: int = Field(ge=0)
    y: int = Field(ge=0)
    size: int = Field(ge=1)


class Chosen(Body):
    picture: str
    crop: Crop | None = None


class LookChange(Body):
    """Only what is sent changes. Null removes a picture, and brings the starting kaomoji back."""

    scheme: Scheme | None = None
    theme: Preset | None = None
    wallpaper: Preset | None = None
    wallpaper_picture: Chosen | None = None
    text_size: int | None = Field(None, ge=1, le=5)
    avatar: Chosen | None = None
    status: Status | None = None
    kaomoji: list[Kaomoji] | None = Field(None, max_length=300)


class ChatLookChange(Body):
    """Only what is sent changes. Null removes a picture."""

    avatar: Chosen | None = None
    background: Preset | None = None
    background_picture: Chosen | None = None


class ChatLook(View):
    avatar: str | None
    background: str
    background_picture: str | None


class Look(View):
    scheme: Scheme
    theme: str
    wallpaper: str
    wallpaper_picture: str | None
    text_size: int
    avatar: str | None
    status: str
    kaomoji: list[str]
    chats: dict[str, ChatLook]
