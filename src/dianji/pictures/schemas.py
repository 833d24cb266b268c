from pydantic import Field

from dianji.core.schemas import Body, View
from dianji.pictures import sticker_names, stickers


class UploadedPicture(View):
    id: str
    width: int
    height: int


class StickerView(View):
    id: str
    name: str
    width: int
    height: int


class StickerChange(Body):
    name: str = Field(max_length=sticker_names.LONGEST)


class StickerOrder(Body):
    ids: list[str] = Field(max_length=stickers.MOST)
