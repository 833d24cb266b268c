"""What the words of an attribute tell when attributes.txt does not list it."""

import re

from dianji.memory.reading import attributes
from dianji.memory.reading.attributes import Attribute
from dianji.memory.reading.inflection import singular

# Only heads with which a second true value is really unlikely. Not "… number" or "… date" as such:
# people have several order numbers and exam dates.
_SINGLE = (
    (r"favourite (?!.*\b(?:people|children|things?|one|of|for|to|and)\b).+", "thing"),
    (r"最喜欢(?!.*(?:[们些几和事]|之一|东西))(?![吃喝看听玩做去]$).+", "thing"),
    (r".+ size|.+(?:尺码|码数|鞋码)|[腰胸臀头]围", "size"),
    (r"(?:number of|how many) .+|.+ count|.+(?:数量|个数|人数)", "count"),
    (r"(?:locker|room|desk|seat|office|jersey|shirt|squad|parking (?:spot|space)) number", "size"),
    (r"(?:工位|房间|宿舍|寝室|座位|球衣|车位|储物柜)(?:编?号|号码)", "size"),
    (r"(?:daily|weekly|monthly|annual|yearly) (?:.+ )?(?:budget|allowance|rent)", "money"),
    (r"每?个?[日天周月年]度?(?:.*预算|生活费|零花钱)|生活费|零花钱", "money"),
    (
        r"(?:.*marathon|\d+km?) (?:personal best|pb|pr)|(?:[半全]马|马拉松)(?:最[好佳]成绩|pb)",
        "text",
    ),
    (r"(?:lease|visa|passport|contract) (?:end|expiry|expiration|renewal)(?: date)?", "date"),
    (r"(?:租约|租房合同|签证|护照)到期(?:日期?|时间)?|预产期|(?:入职|退休)(?:日期|时间)", "date"),
    (r"(?:retirement|baby due|job start) date|payday|发薪日", "date"),
)
# Fewer than are dropped from a listed attribute: nothing here shows that 新 is not part of 新闻.
_QUALIFIERS = (
    r"^(?:(?:is|my|the|user's|current|currently|now|still|also|actual|actually|correct|updated) "
    r"|(?:用户|我)的|现在|目前|当前|如今|仍然|依然)+(?=..)| now$|(?<=.)的(?=.)"
)
# "Number of the vet" counts nothing.
_A_PHONE = r"number of (?:the|my|an?|his|her) "


def attribute(wording: str) -> Attribute:
    text = re.sub(_QUALIFIERS, "", wording)
    one = singular(text)
    kind = next((kind for pattern, kind in _SINGLE if re.fullmatch(pattern, text[:100])), None)
    if kind and (one == text or kind == "count") and not re.match(_A_PHONE, text):
        return Attribute(text, single=True, kind=kind)
    # "Jobs" must not pass for "job".
    return Attribute(next((each for each in (one, text) if not attributes.find(each)), wording))
