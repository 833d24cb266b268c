"""The text file that WeChatMsg (留痕) writes for a WeChat chat."""

import re
from collections.abc import Iterator

from dianji.transfer.chats.blocks import blocks
from dianji.transfer.chats.headed_text import HEADS, first_names
from dianji.transfer.chats.model import Conversation, Layout, Line, the_only_one
from dianji.transfer.chats.reading import Loss, Reading, Skip
from dianji.transfer.chats.stamps import Stamps
from dianji.transfer.chats.values import words
from dianji.transfer.chats.wechat_rows import without_quote
from dianji.transfer.files.upload import File

# Any other word in brackets, such as [捂脸], is an emoji.
_MEDIA = re.compile(r"\[(?:图片|语音|视频|表情包|动画表情|文件|音乐分享|链接|位置|名片)\]")


def _lines(file: File, reading: Reading) -> Iterator[Line]:
    stamps = Stamps(reading)
    for number, head, body in blocks(file.lines(), HEADS):
        if not (text := words("\n".join(body))):
            reading.skip(Skip.NOTICE)
        elif at := stamps.matched(head):
            name, text = words(head["name"]), without_quote(text)
            yield Line(name, name, None, at, "" if _MEDIA.fullmatch(text) else text)
        else:
            reading.lose(Loss.NO_TIME, f"line {number:,}")


def _read(file: File, reading: Reading) -> Iterator[Conversation]:
    return the_only_one(file, _lines(file, reading))


LAYOUT = Layout("wechat-txt", "WeChat", lambda file: bool(first_names(file)), _read)
