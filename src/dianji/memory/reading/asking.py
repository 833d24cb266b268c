"""A user's request that something be remembered, told from reminiscence and from reminders."""

import re

from dianji.memory.reading.spelling import shadow

_EDGE = 200  # a request stands at the start or the end, so the middle is never searched
_OPENER = (
    r"(?:(?:hey|hi|ok|okay|oh|and|also|so|btw|by the way|just|please|pls|plz|always|do"
    r"|(?:can|could) you|i(?: want| need|'d like| would like) you to)[ ,!]+){0,4}"
)
_ENGLISH = (
    r"(?:remember|(?:don'?t|do not|never) forget|(?:keep|bear) in mind|make a note)\b(?:,? please)?"
    r"(?: (?:this|that|the following)(?: for me)?(?= ?[:,.]))?"
    r"(?:(?P<colon> ?:| -|(?<=this)\.)|(?P<that>,? that\b,?)|,)?\s*"
)
_CHINESE = (
    r"(?:(?:对了|还有|另外|嗯|哦|好|请|麻烦|你|您|一定|千万|务必|可得|可|得|要|给我"
    r"|(?P<help>[帮替]我))[ ,]?){0,5}"
    r"(?:记住|记好|记牢|记着|(?P<write>记一?下来?)|(?:别|不要|不许|不准)忘[了记掉]了?)"
    r"(?:一下|这个|这件事|这一?点|一件事)?(?:[哦啊呀哈喔啦](?=[ ,:!。]))?"
    r"(?:(?P<colon> ?:)|[ ,!。]+)?\s*"
)
_AFTERWARDS = (
    r"(?:[,.;!] (?:so )?(?:please )?(?:remember|don'?t forget) (?:that|this|it)(?:,? please)?"
    r"|[,。;! ](?:请|你|一定|千万|要|可得|帮我){0,4}(?:记住|记一下|记下来)[哦啊呀哈]?)[.。!~]*$"
)
_PRONOUN = r"(?:i|i'(?:m|ve|ll|d)|im|we|we'(?:re|ve|ll)|you|you'(?:re|ve)|he|she|it|they|there)\b"
_VERB = (
    r"\b(?:is|are|has|have|isn'?t|aren'?t|doesn'?t|don'?t|can'?t|cannot|will|won'?t|likes|loves"
    r"|hates|lives|works|prefers|needs|takes|starts|ends|opens|closes|means|expires|goes|comes)\b"
)
# "That" points at a thing here, and does not begin a clause.
_REMINISCENCE = (
    r"(?:the |one |first |last |our )*(?:time|day|night|morning|evening|summer|winter|trip|one|way)"
    r"(?: (?:when|we|i|you|where|that|in|at)\b|$)|(?:when|how|what|where|who|why|whether|if)\b"
    r"|(?!(?:i|we|you|he|she|it|they|on|in|at|every|today|tomorrow|yesterday|next|last)\b)"
    r"(?:\w+ ){1,2}(?:i|we|you) "
)
_REMINDER = (
    r"^(?:to|about) |\bremind me\b|提醒|叫醒|叫我起"
    r"|^(?:[今明后][天晚早]|等下|待会儿?|一会儿?|下班后?|出门|[早晚]上|[上中下]午|[\d一二两三四五六七八九十]{1,2}点半?){0,3}"
    r"(?:要|得|别|不要|记得|按时|早点|[多少][喝吃穿]|[带买关锁拿取交喝吃去把给帮])"
)
_CHINESE_QUESTION = r"[吗么没呢]$|没有$|是不是|什么(?!都|也)|怎么|记不记"
_CHINESE_PREDICATE = (
    r"[是在有叫爱姓不没要会能住吃喝怕养了岁\d]|喜欢|讨厌|过敏|生日.|考试|开会|出差|[号点]"
)


def asked_to_remember(text: str) -> str | None:
    """What is to be remembered in "remember that…", "记住…" and the like, as it was written."""
    text = text.strip()
    head, tail = shadow(text[:_EDGE]), shadow(text[-_EDGE:])
    closing = tail.rstrip(" .。!~")
    if "?" in closing[-3:] or re.search(_CHINESE_QUESTION, closing[-12:]):
        return None
    if found := re.match(_OPENER + _ENGLISH, head):
        thing = text[found.end() :].strip()
        asked = _is_english_clause(found, shadow(thing[:_EDGE]))
    elif found := re.match(_CHINESE, head):
        thing = text[found.end() :].strip()
        asked = _is_chinese_clause(found, shadow(thing[:_EDGE]))
    elif found := re.search(_AFTERWARDS, tail):
        thing = text[: len(text) - len(tail) + found.start()].strip()
        asked = bool(re.match(r"(?:i|my|we|our)\b|我", head))
    else:
        return None
    if not asked or not any(map(str.isalnum, thing)) or re.search(_REMINDER, shadow(thing[:_EDGE])):
        return None
    return thing


def _is_english_clause(found: re.Match[str], thing: str) -> bool:
    if found["colon"]:
        return True
    first = re.split(r"[.!\n]", thing, maxsplit=1)[0]
    if "?" in first or re.match(_REMINISCENCE, first):
        return False
    owned = found["that"] and re.match(r"(?:my|our|your|the|on|in|every|next|last|\w+day) ", first)
    return bool(owned or re.match(f"{_PRONOUN}.* ", first) or re.search(_VERB, first))


def _is_chinese_clause(found: re.Match[str], thing: str) -> bool:
    if found["colon"]:
        return True
    # 记住了 answers a request, and 记住那天… looks back.
    if "?" in thing.split("。")[0] or re.match(
        "[了啦吗没的]|[这那](?:一?[天次刻年晚]|种|个)", thing
    ):
        return False
    if re.fullmatch("(?:我们?|你)(?:说过?|讲过?)?(?:的.{0,3})?[哦啊呀.。!~]*", thing):
        return bool(re.search("[是叫]|\\d", thing))  # 别忘了我, 记住我的话
    return bool(found["help"] or found["write"] or re.search(_CHINESE_PREDICATE, thing))
