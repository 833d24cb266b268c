"""The grammar of an attribute's wording: "currently lives in", "no longer likes", "former job"."""

import re
from dataclasses import replace
from functools import lru_cache

from dianji.memory.reading import attributes, unlisted
from dianji.memory.reading.attributes import Attribute, Spelt
from dianji.memory.reading.inflection import singular, third_person
from dianji.memory.reading.spelling import tidy, unquoted

_FILLER = (
    r"(?:is|are|am|has|have|an?|the|my|his|her|their|user'?s?|current|currently|now|new|still"
    r"|really|actual|actually|real|true|correct|corrected|updated|latest|present|presently|exact"
    r"|personal|primary|main|usual|just|recently|already|absolutely|all time"
    r"|(?:start(?:s|ed)|began|been)(?= \w+ing\b)|what(?: (?:they|he|she|i))?) "
    r"|(?:用户|现在|目前|当前|如今|最新|实际|真实|真正|正确|准确|具体|个人|私人|本人|主要|今年|新)的?"
    r"|我的|现任|现|已经?|仍然?|依然|依旧|一直|其实|刚刚?|非常|特别|比较|真的|很|挺|超级?|还是?|又"
)
_TRAILING = (
    r"(?: (?:is|are|an?|now|currently|again|nowadays|these days|at the moment|at present|right now"
    r"|current|new|actual|updated|corrected|correction|(?:in )?(?:cm|kg|lbs|years)"
    r"|(?:changed|updated|corrected|increased|raised|rose|went up|went down|dropped) to)"
    r"|(?:更[正新改]|[改换变])[为成]了?|(?:[涨降减]|调整)[到至为]了?|更正|现在|目前|[是为]|cm|kg)$"
)
# 在 stays: 公司在哪 asks for a place, and not for the company.
_QUESTION = r"是?(?:哪里|哪儿|哪|多少)$|哪[里儿个家所]?|是?(?:什么|啥)|\?$"
# These say "one more", so they must not replace a single value.
_ANOTHER = (
    r"(?:also|another|other|additional|second) (.+)"
    r"|(?:也|同时|另一[个只位份]|第二[个只份]|其他)(.+)"
)
# These would change what a single value means ("often lives in", 工作情况), but not one among many.
_LOOSE = (
    r"^(?:(?:often|regularly|usually|sometimes|always|severe|severely|known) "
    r"|(?:经常|常常?|平时|平常|每天|最近|开始|严重|正?在)(?=.))"
    r"| (?:list|info|names?|too|foods?)$|(?:情况|信息|列表|名字|叫|的?食物|的?东西)$"
)
_FUTURE = (
    r"(?:(?:is|will be) )?(?:will|going to|about to|plans to|planning to|set to|due to|soon|future"
    r"|upcoming|next)(?: be)?(?: start(?:ing)?(?= \w+ing\b))? (.+)"
    r"|(?:is )?((?:moving|relocating|starting) .+)"
    r"|(?:即将|将要|将会|将来|将|就要|马上要?|快要|要|计划|打算|准备|未来|下一[份个家])的?(.+)"
)
_NOT = r"(?:(?:does|do|is|are|am|has|have) ?n[o']?t|not)"
_ANY_MORE = r"(?:any ?more|any longer)"
_ENDED = (
    r"no (?:longer|more) (.+)",
    r"(.+) no (?:longer|more)",
    rf"{_NOT} (.+) {_ANY_MORE}",
    r"(?:stopped|stops|quit|quits|gave up|given up|ceased) (?:being )?(.+)",
    r"(?:再也不|不再|停止)(.+?)了?",
    r"(?:不(?!能)是?|没有?)(.+)了",
    rf"(?:never|won'?t) (.+) (?:again|{_ANY_MORE})",
    r"(对)不再?(过敏|感兴趣)了?",
)
_DENIED = (rf"{_NOT} (.+)", r"不是?(.+)")
_PAST = (
    r"(?:used to(?: be| have)?|formerly|former|previously|previous|prior|past|ex|old|was) (.+)",
    r"(?:以前|之前|从前|曾经|过去|原来|原先|先前|此前|上一[份个家任]|前任|曾|前|原(?!名)|旧)的?(.+?)过?",
    r"(lived in|lived at|worked at|worked for|worked as|studied at)",
    r"(住|养|学|喜欢)过",
)
_PRESENT = {"lived": "lives", "worked": "works", "studied": "studies", "liked": "likes"}


@lru_cache(maxsize=2048)
def read(wording: str) -> Spelt:
    """The attribute, and whether the wording says that it has ended."""
    text = _tidied(wording)
    # Capitals divide words only where that finds something: "livesIn", but not "iPhone".
    divided = _tidied(re.sub("(?<=[a-z])(?=[A-Z])", " ", wording))
    if divided != text and (found := _read(divided)).attribute.known:
        return found
    return _read(text)


def forms(wording: str) -> list[str]:
    """Tidied, and then with fewer and fewer of the words that add nothing."""
    return _without_fillers(_tidied(wording))


def once_begun(wording: str) -> str | None:
    """What "will work as" or 即将搬到 is from the day that it begins.

    Without that day a plan is an attribute of its own, which cannot replace today's value.
    """
    rest = None if read(wording).attribute.known else _inside((_FUTURE,), forms(wording))
    found = rest and (_known(rest) or _known(third_person(rest)))
    if not found or found.ends:
        return None
    return found.attribute.label("en" if wording.isascii() else "zh")


def _tidied(wording: str) -> str:
    text = unquoted(tidy(wording))
    words = tidy(re.sub(r"[_()]|(?<=\w)-(?=\w)|\.{2,}", " ", text)).strip(" :.。")
    words = re.sub(r"\bfav(?:ou?rite|e)?(?=s?\b)", "favourite", words)
    return re.sub("最(?:喜爱|爱)", "最喜欢", words) or text


def _read(text: str) -> Spelt:
    forms = _without_fillers(text)
    if found := _known(text):
        return found
    if rest := _inside(_ENDED, forms):
        base = _known(rest) or _known(verb := _as_stated(rest, forms[-1], text))
        return Spelt(base.attribute if base else unlisted.attribute(verb), ends=True)
    if (rest := _inside((_ANOTHER,), forms)) and (base := _read_another(rest)):
        return base
    if (rest := _inside(_DENIED, forms)) and (base := _known(rest)) and not base.ends:
        contrary = attributes.opposite(base.attribute)
        return Spelt(contrary) if contrary else Spelt(base.attribute, ends=True)
    if rest := _inside(_PAST, forms):
        first, space, others = rest.partition(" ")
        if (base := _known(_PRESENT.get(first, first) + space + others)) and not base.ends:
            return Spelt(_former(base.attribute))
    return Spelt(unlisted.attribute(text))


def _read_another(rest: str) -> Spelt | None:
    found = _read(rest) if len(rest) < 60 else None  # which bounds the recursion
    if found and found.attribute.single and not found.ends:
        return Spelt(Attribute(f"other {found.attribute.key}", cues=found.attribute.cues))
    return found if found and found.attribute.known else None


def _known(text: str) -> Spelt | None:
    forms = _without_fillers(text)
    if found := next(filter(None, map(attributes.find, forms)), None):
        return found
    bare = forms[-1]
    # "Moving to" and "starting work at" have not happened yet.
    is_going_on = re.match(r"[a-z]+ing ", bare) and not re.fullmatch(_FUTURE, bare)
    if is_going_on and (found := attributes.find(third_person(bare))):
        return found
    loose = re.sub(_LOOSE, "", bare)
    among_many = filter(None, map(attributes.find, (loose, singular(loose), f"{loose}s")))
    fitting = (e for e in among_many if not e.attribute.single or _is_named(e.attribute, bare))
    return next(fitting, None)


def _is_named(attribute: Attribute, wording: str) -> bool:
    """老公叫 and 男朋友的名字 ask for the same value as 老公 and 男朋友."""
    return attribute.kind == "name" and wording.endswith((" name", "名字", "叫"))


def _without_fillers(text: str) -> list[str]:
    forms = [text]
    while len(forms) < 6 and (found := re.match(f"(?:{_FILLER})(?=.)", forms[-1])):
        forms.append(forms[-1][found.end() :])
    # Elsewhere 了 has a meaning: 不喜欢了 is an ending, and 住了 tells for how long.
    for pattern in (r"^changed (.+) to$", _TRAILING, _QUESTION, r"^([^不没]+[到去回至上职])了$"):
        bare = re.sub(pattern, lambda found: "".join(found.groups()), forms[-1])
        if bare and bare != forms[-1]:
            forms.append(bare)
    return forms


def _inside(patterns: tuple[str, ...], forms: list[str]) -> str | None:
    matches = (re.fullmatch(pattern, form) for form in forms for pattern in patterns)
    return next(("".join(found.groups("")) for found in matches if found), None)


def _as_stated(rest: str, *wholes: str) -> str:
    """So that "stopped collecting" and "doesn't collect any more" both end "collects"."""
    is_gerund = rest.partition(" ")[0].endswith("ing")
    if is_gerund and not any("no " in whole or "being " in whole for whole in wholes):
        return third_person(rest)
    return third_person(rest) if any(whole.startswith(("do", "wo")) for whole in wholes) else rest


def _former(attribute: Attribute) -> Attribute:
    """The past is an attribute of its own that holds many, and so cannot touch today's value."""
    english, chinese = attribute.labels or (attribute.key, attribute.key)
    return replace(
        attribute,
        key=f"former {attribute.key}",
        single=False,
        importance=2,
        cues=(*attribute.cues, "former", "以前"),
        labels=(f"{english} (formerly)", f"{chinese}（以前）"),
        contradicts=None,
    )
