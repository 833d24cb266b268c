"""A user's request that something be remembered, told from reminiscence and from reminders."""

import re

from dianji.memory.reading.spelling import has_han
from dianji.memory.reading.subjects import relatives
from dianji.recall.terms import shadow

_EDGE = 200  # a request stands at the start or the end, so the middle is never searched
_OPENER = (
    r"(?:(?:hey|hi|ok|okay|oh|and|also|so|btw|by the way|just|please|pls|plz|always|do"
    r"|(?P<modal>(?:can|could|will|would) you)"
    r"|i(?: want| need|'d like| would like) you to)[ ,!]+){0,4}"
)
_ENGLISH = (
    r"(?:remember|(?:don'?t|do not|never) forget|(?:keep|bear) in mind|make a note)\b(?:,? please)?"
    r"(?: (?:this|that|the following)(?: for me)?(?= ?[:,.]))?"
    r"(?:(?P<colon> ?:| -|(?<=this)\.)|(?P<that>,? that\b,?)|(?P<pause>,))?\s*"
)
_CHINESE = (
    r"(?:(?:对了|还有|另外|嗯|哦|好|请|麻烦|你|您|一定|千万|务必|可得|可|得|要|给我"
    r"|(?P<modal>能不能|可不可以|能否|可以|能)|(?P<help>[帮替]我))[ ,]?){0,5}"
    r"(?:记住|记好|记牢|记着|(?P<write>记一?下来?)|(?:别|不要|不许|不准)忘[了记掉]了?)"
    r"(?:一下|这个|这件事|这一?点|一件事)?(?:[哦啊呀哈喔啦](?=[ ,:!。]))?"
    r"(?:(?P<colon> ?:)|(?P<pause>[ ,!。]+))?\s*"
)
# These make a request polite, and do not make it a question.
_TAG = (
    r",? (?:ok|okay|alright|please|for me|(?:will|would|can|could) you)\?"
    r"|, (?:yeah|got it)\?|[, ]?(?:(?:好|行|可以|知道了?|记住了)[吗么嘛]|好不好|行不行)(?:\?|$)"
)
_AFTERWARDS = (
    r"(?:[,.;!] (?:so )?(?:(?P<modal>can|could|will|would) you )?(?:please )?"
    r"(?:remember|don'?t forget) (?:that|this|it)(?:,? please)?(?(modal)\??)"
    r"|[,。;! ](?:请|你|一定|千万|要|可得|帮我){0,4}(?:记住|记一下|记下来)[哦啊呀哈]?)"
    rf"(?:{_TAG})?[.。!~]*$"
)
_SHARED_PAST = r"(?:we|you)\b|i (?:\w+ed|was|went|had|said|told|met|got|gave|took|saw)\b"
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
_DEGREE = r"(?:[很挺太超真好最]|非常|特别|比较|经常|总|每天|已经)[^的]+$"
# 别忘了我 and 记住我的话 name a thing, and say nothing of it.
_CHINESE_THING = (
    r"(?:我们?|你)(?:说过?|讲过?)?(?:的[^是叫\d]{0,3}|名字|生日|样子|电话|这个人)?"
    r"|.*的(?:日子|时光|时候|那天|话)"
)


def asked_to_remember(text: str) -> str | None:
    """What is to be remembered in "remember that…", "记住…" and the like, as it was written."""
    text = text.strip()
    head, tail = shadow(text[:_EDGE]), shadow(text[-_EDGE:])
    if found := re.match(_OPENER + _ENGLISH, head) or re.match(_CHINESE, head):
        thing = _unasked(text[found.end() :].strip(), polite=bool(found["modal"]))
        is_clause = _is_english_clause if "that" in found.groupdict() else _is_chinese_clause
        asked = not _is_question(thing) and is_clause(found, thing[:_EDGE])
    elif found := re.search(_AFTERWARDS, tail):
        thing = text[: len(text) - len(tail) + found.start()].strip()
        looks_back = found["modal"] and re.match(_SHARED_PAST, head)
        asked = bool(re.match(r"(?:i|my|we|our)\b|我", head)) and not looks_back
    else:
        return None
    if not asked or not any(map(str.isalnum, thing)) or re.search(_REMINDER, shadow(thing[:_EDGE])):
        return None
    return thing


def _first_sentence(thing: str) -> str:
    """Folded, and with its question mark."""
    return re.split(r"(?<=\?)|[。!\n]|\.(?!\w)", shadow(thing[:_EDGE]), maxsplit=1)[0]


def _unasked(thing: str, *, polite: bool) -> str:
    """Without the tag, or the question mark of "can you…?", that ends its first sentence."""
    first = _first_sentence(thing)
    found = re.search(f"(?:{_TAG})$", first)
    if polite and not found:
        found = re.search(r"[吗么嘛]?\?$|[吗么]$", first)
    if not found:
        return thing
    stated, rest = thing[: found.start()], thing[found.end() :].lstrip("?？!！.。 ")
    return f"{stated}{'。' if has_han(stated) else '. '}{rest}" if rest else stated


def _is_question(thing: str) -> bool:
    first = _first_sentence(thing).rstrip(" ~")
    return first.endswith("?") or bool(re.search(_CHINESE_QUESTION, first[-12:]))


def _is_english_clause(found: re.Match[str], thing: str) -> bool:
    if found["colon"]:
        return True
    first = _first_sentence(thing)
    if re.match(_REMINISCENCE, first):
        return False
    # "Can you remember…" may also ask whether it is remembered.
    if found["modal"] in ("can you", "could you") and "please" not in found[0]:
        points = re.match(r"(?!i\b)(?:\w+ ){1,5}(?:who|which|that|where) ", first)
        if points or re.match(_SHARED_PAST, first):
            return False
    is_marked = found["that"] or found["pause"]
    owned = found["that"] and re.match(r"(?:my|our|your|the|on|in|every|next|last|\w+day) ", first)
    named = is_marked and re.match(r"[A-Z][a-z]+ [a-z]+(?:s|ed)\b", thing)
    kin = re.match(r"my (\w+) (?!and |from |in |who )[a-z]+", first)
    return bool(
        owned
        or named
        or (kin and kin[1] in relatives() and kin[0].endswith(("s", "ed")))
        or re.match(f"{_PRONOUN}.* ", first)
        or re.search(_VERB, first)
    )


def _is_chinese_clause(found: re.Match[str], thing: str) -> bool:
    if found["colon"]:
        return True
    first = _first_sentence(thing).rstrip("哦啊呀~ ")
    # 记住了 answers a request, and 记住那天… looks back.
    if re.match("[了啦吗没的]|[这那](?:一?[天次刻年晚]|种|个)", first):
        return False
    if "啦" in found[0] and not first.startswith("我"):
        return False  # 记住啦，谢谢你
    if found["modal"] and re.search("哪|谁|几|多[少大久]", first):
        return False
    # Without a pause or a person, 记住 may be the subject: 记住单词好难.
    is_personal = first.startswith(("我", "你"))
    if (is_personal or found["pause"]) and re.search(f"[^的]{_DEGREE}", first):
        return True
    if re.fullmatch(_CHINESE_THING, first):
        return False
    if len(first) > 2 and (found["pause"] or (is_personal and "的" not in first)):
        return True
    return bool(found["help"] or found["write"] or re.search(_CHINESE_PREDICATE, first))
