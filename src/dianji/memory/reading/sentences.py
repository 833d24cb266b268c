"""A text's sentences, and those among them that tell nothing."""

import re

from dianji.recall.terms import shadow

_BREAK = r"(?<=[.!?])\s+|(?<=[。！？])(?![。！？])|(?<=[!?])(?=[^\0-\u2e7f])|\n"
_QUESTION = r"""(?x)(?:(?:and|so|btw|by[ ]the[ ]way|anyway),?[ ])?
    (?:what|who|whose|where|when|why|how|which|any|you\W*$
    |(?:do|does|did|is|are|was|were|am|can|could|will|would|should|shall|have|has)(?:n'?t)?)\b.*\?
    |.*(?:什么|怎么|哪|谁|几|多少|是不是|有没有|好不好).*\?|.*(?:吗|你呢)\W*$"""
# Not "lol" or "just kidding", which take back what was said.
_SMALL_TALK = r"""(?x)(?:(?:
    hi|hey|hello|good[ ](?:morning|afternoon|evening|night)|thanks(?:[ ]a[ ]lot)?|cheers|please
    |thank[ ]you(?:[ ](?:so|very)[ ]much)?|ok|okay|oh|well|sorry|bye|see[ ]you|by[ ]the[ ]way|btw
    |how[ ]are[ ]you|just[ ]so[ ]you[ ]know|fyi|got[ ]it|that's[ ]all|nice[ ]to[ ]meet[ ]you
    |[你您]好|嗨|早上好|晚上好|[早晚]安|谢谢你?|多谢|好的|嗯|哦|对了|再见|拜拜|麻烦你了|就这样
    )[呀啊啦哦]?\W*){1,4}"""
_LEAD_IN = r"""(?x)(?:(?:actually|also|and|so|anyway|btw|by[ ]the[ ]way|fyi|oh|hi|hey),?[ ]
    |(?:no|sorry|wait|correction)[,:][ ]
    |(?:不对|不|错了|更正|对了|还有|另外|你好)[,:][ ]?|其实,?){0,3}"""


def split(text: str) -> list[str]:
    return [" ".join(words) for each in re.split(_BREAK, text) if (words := each.split())]


def tells_nothing(sentence: str) -> bool:
    """Whether it is a question or small talk."""
    folded = shadow(sentence)
    if not any(map(str.isalnum, folded)):
        return True
    # A clause before a comma may tell something: 我哪里都不想去，你呢？
    asks = re.match(_QUESTION, folded) and "," not in shadow(bare(sentence))
    return bool(asks or re.fullmatch(_SMALL_TALK, folded))


def bare(sentence: str) -> str:
    """Without "Actually," and the full stop."""
    lead_in = re.match(_LEAD_IN, shadow(sentence))
    return sentence[lead_in.end() if lead_in else 0 :].rstrip(" .。!！")
