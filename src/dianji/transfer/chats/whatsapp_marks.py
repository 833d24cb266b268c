"""What WhatsApp itself writes where a message's words would be, in the phone's language."""

import re

from dianji.transfer.chats.reading import Skip
from dianji.transfer.chats.values import words

_APP = "\u200e"  # iOS starts its own words with this
_DELETED = (
    "This message was deleted|You deleted this message|[这此]条?[消信]息已被?删除|"
    "[你您]已?删除了?[这此]条?[消信]息|此訊息已被?刪除|[你您]已刪除[此這]則?訊息|"
    "Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht|"
    "Se eliminó este mensaje|Eliminaste este mensaje|Ce message a été supprimé|"
    "Vous avez supprimé ce message|Mensagem apagada"
)
_OMITTED = (
    "omitted|已略去|已省略|已忽略|省略影音内容|忽略多媒體檔?|ausgeschlossen|weggelassen|"
    "omitid[oa]|omise?|absente?|ocult(?:ad)?[oa]|omess[oia]|weggelaten"
)
_ATTACHED = "attached|附件|附加|angehängt|Anhang|adjunto|joint|anexado|allegato|bijgevoegd"
_EDITED = "This message was edited|[这此]条?[消信]息已经?过?编辑|此?訊息已經?編輯|已编辑|已編輯"
_FILE = r"[^\n]{1,255}\.\w{2,5}"

_IS_DELETED = re.compile(rf"{_APP}?(?:{_DELETED})[.。]?")
_IS_CALL = re.compile(
    r"Missed (?:group )?(?:voice|video) call|未接(?:语音|视频|語音|視訊)(?:通话|通話)"
)
_EDITED_END = re.compile(rf"(?:<(?:{_EDITED})>|{_APP}<[^<>:：\n]{{1,60}}>)\Z")
# A caption stands below the first kind, and before the second.
_MEDIA_FIRST = re.compile(
    rf"{_APP}?(?:<[^<>\n]{{0,30}}(?:{_OMITTED})>|<(?:{_ATTACHED})[:：] ?{_FILE}>"
    rf"|(?:image|video|audio|sticker|GIF|document|Contact card) omitted"
    rf"|(?:圖片|影片|音訊|貼圖|文件)已略去"
    rf"|{_FILE} ?[(（][^()\n]{{0,20}}(?:{_ATTACHED})[^()\n]{{0,20}}[)）]) *(?:\n|\Z)"
)
_MEDIA_LAST = re.compile(
    rf"{_APP}(?:[^\n{_APP}]{{1,30}}(?:{_OMITTED})|<[^<>\n]{{1,30}}[:：] ?{_FILE}>)\Z"
)
_DOCUMENT = re.compile(rf"{_APP}?{_FILE}(?: • [^\n]{{1,30}})?\s*")
# Few messages hold any of these, which spares the others every pattern above.
_SUSPECT = re.compile(f"[<)）{_APP}]|omitted|略去")


def without(text: str, is_ios: bool) -> str | Skip:
    """The sender's own words, which for bare media are none."""
    text = text.strip()
    if _IS_DELETED.fullmatch(text):
        return Skip.DELETED
    if _IS_CALL.fullmatch(text):
        return Skip.NOTICE
    if not _SUSPECT.search(text):
        return words(text)
    if found := _MEDIA_FIRST.match(text):
        return words(_unedited(text[found.end() :]))
    text = _unedited(text)
    if found := _MEDIA_LAST.search(text):
        caption = text[: found.start()]
        return "" if _DOCUMENT.fullmatch(caption) else words(caption)
    return Skip.NOTICE if is_ios and text.startswith(_APP) else words(text)


def _unedited(text: str) -> str:
    return _EDITED_END.sub("", text).rstrip(f" {_APP}")
