"""Tells whether an instruction reads like an edit of the open page, in Chinese or English.

In doubt it says no: the agent can make any edit too, while quick edit can answer no question.
"""

import re
import unicodedata

_INSIDE = r"([^{}\n]{{1,500}})"
QUOTED = re.compile(
    "|".join(a + _INSIDE.format(b) + b for a, b in ('""', "“”", "「」", "『』", "‘’", "``"))
    + r"|(?<![A-Za-z])'([^'\n]{1,500})'(?![A-Za-z])"
)
_CLAUSE_END = re.compile(r"[,;:!。、\n—]+|\.(?=\s|$)| - |\b(?:and|but|then)\b|但是?|然后|并且")

# A request may be put as a question: "can you …?", 能帮我…吗, or "…, will you?".
_ASKED_NICELY = re.compile(
    r"(?:would you mind|(?:can|could|would|will) (?:you|u)|(?:can|could) we"
    r"|mind(?= \w+ing\b)|any chance you could|(?:do you think|i wonder if) you could)\b"
    r"(?! (?:rather|say|think)\b)"
    r"|(?:请问)?(?:你|您)?(?:能不能|可不可以|能否|可否|能|可以|方便)(?=再?(?:帮|幫|给|替|把|将|麻烦|请))"
)
_REQUEST = re.compile(
    rf"(^|(?<=[,;.!。]))\s*(?:please )?(?:{_ASKED_NICELY.pattern})"
    r"([^?。]*?)[吗嗎么嘛不]?\s*(?:[?。]|$)"
)
_TAG = re.compile(
    r"(?:, ?(?:ok|okay|please|pls|(?:will|would|can|could) you)|,?(?:好|行|可以)[吗嗎么嘛]|呗)\W*$"
)
_POLITE = re.compile(
    r"^(?:\W+|(?:please|pls|plz|kindly|just|only|now|also|simply|quickly|lightly|slightly|ok|okay|maybe|hey|so"
    r"|let's|help me(?: to)?|go ahead|(?:i want|i need|i'd like|i would like)(?: you)? to)\b)+"
)
_EN_VERB = (
    r"(?:fix|correct|proofread|spell-?check|copy-?edit|edit|revise|re-?write|reword|rephrase"
    r"|paraphrase|polish|improve|refine|tighten|shorten|trim|condense|simplify|expand|lengthen"
    r"|translate|change|replace|swap|substitute|rename|update|delete|remove|drop|cut|strike"
    r"|get rid of|take out|add|insert|append|prepend|put|move|merge|combine|join|split|break"
    r"|sort|re-?order|rearrange|alphabeti[sz]e|(?:re)?number|(?:re)?format|convert|turn|make|bold"
    r"|italici[sz]e|capitali[sz]e|uppercase|lowercase|indent|wrap|(?:un)?tick|uncheck|check off"
    r"|cross o(?:ut|ff)|mark|tidy|clean|de-?dupe|deduplicate|soften|tone down|spell out|use"
    r"|strip|finish|complete|continue|extend|fill in|flesh out|write|loosen|smooth|highlight|set"
    r"|give (?:this|it|the|each)|get (?:the|these|all)|restructure|reorgani[sz]e|group|unbold)\b"
)
# Words that start no order, or one that leaves the text as it is.
_EN_NO_ORDER = (
    r"(?:\w+(?:(?<!e)ed|(?<![su])s|ly)|i|we|you|he|she|they|it|that|all|for|in|on|at|of|to|about"
    r"|with|from|by|after|before|since|if|as|or|like|love|hate|got|saw|wrote|made|sent|lost|thank"
    r"|keep|leave|skip|ignore|forget|stop|check|verify|count|rate|grade|score|judge|critique|assess"
    r"|evaluate|analy[sz]e|proof|answer|define|discuss|consider|see|open|close|save|send|share|email"
    r"|print|export|copy|duplicate|archive|undo|revert|restore|calculate|compute|sum|total|guess"
    r"|identify|name|quote|recap|scan|skim|test|try|call|buy|book|not|never|was|am|enjoy|help"
    r"|add(?= up))\b"
)
_EN_EDIT = re.compile(
    rf"^{_EN_VERB}(?! (?:me|sure|sense|is|was)\b)(?<!^add(?= up))"
    # Any other verb that is given the text as its object.
    rf"|^(?!{_EN_NO_ORDER})[a-z-]+(?: (?:up|down|out|off))? (?:the|this|these|those|all|every|each"
    r"|it|them|everything)\b"
    # What the text is to become.
    r"|\b(?<!\bi )(?:should|needs? to|ought to|has to|must) (?:be|say|read|go|come)\b"
    r"|^(?:in|into|as|to) (?:an? )?\w+(?: \w+)?(?: please)?$|^(?:no|fewer) (?:more )?(?:\w+ )?\w+s$"
    r"|^(?:\w+ )?(?:typos|spelling|grammar|punctuation|tense|case|bullets?|bullet points)"
    r"(?: (?:please|pls|only|throughout))*$"
    r"|^(?:a (?:bit|little) |much )?(?:shorter|longer|simpler|(?:more|less) \w+)(?: please)?$"
)
_ZH_VERB = (
    r"(?:[修更]?改(?!天|日)|[修更纠订]正|校对|润色|重写|[扩缩续]写|缩短|精简|简化|压缩|翻译|译[成为]"
    r"|替换|换[成为掉个一]|[删刪]|去[掉除重]|移除|拿掉|划掉|[添增]加|加[上入个一两粗到在点]|插入"
    r"|补[上充全]|合并|拆[成分开]|分[成段]|排序|排列|排版|格式化|调[整换]|[移挪放]到|转[成为换]"
    r"|变成|整理[成一]|统一|[标设][为成]|勾[上掉选]|打勾|写[得成]|弄[得成短]|优化|潤色|縮短|翻譯|換成"
    r"|[砍减]掉|补[一个几两]|转[简繁英中]|重新[写排]|打个勾|[顺理捋]一[下顺]|(?<![更参增])加(?![油班入])"
    r"|应该是|应为|缩[成到]|展开|写[一个][段句个])"
)
_ZH_EDIT = re.compile(
    rf"{_ZH_VERB}"
    # 把 disposes of its object, and a complement says what becomes of it.
    r"|^(?:请|麻烦你?|帮我|幫我|帮忙|给我|再|先|顺便)*[把将將](?!来|近|握).."
    r"|(?<![看想听找用做收遇说得提感迟直来])[到至](?:\w{0,6}(?:以内|之内)|最?[前后上下][面边]|开头|末尾|结尾)"
    r"|[提调搬拉]到|(?<![完造赞构组养达促])成(?!功|绩|本|员|长|熟|果|都|语|为|了)\w|(?<![忘丢跑走死卖])掉"
    r"|[编标空加分换断]一?[个上]?[号行段序]|取整|对齐|缩进|大写|小写|不要了$|^来一?[个份段版]\w+版|^用\w+[写说]"
    r"|(?:短|长|简洁|简单|正式|口语|通顺|自然|委婉|客气|软|硬|温柔|轻松|专业|详细|活泼)"
    r"化?一?[点些]儿?吧?$"
)

_QUESTION = re.compile(
    r"\?|^(?:what|why|how|when|where|who|whose|which|is|are|was|were|does|did|has|have|can"
    r"|could(?! use)|would|should|shall|will|may|do (?:i|you|we|they)|any)\b"
    r"|\b(?:i wonder|not sure|whether|or (?:keep|leave|not))\b"
    r"|[吗嗎呢么嘛不]$|还是.{0,30}[留好]"
    r"|什[么麼]|啥|咋|为何|怎[么麼样]|如何|哪|是否|能否|可否|有没有|多少|谁|请问"
    r"|([要能会是该用好对行需可应])[要以该]?不\1"
)
# An answer is wanted, or something that lies outside this page.
_OTHER_WORK = re.compile(
    r"^(?:explain|tell|show|describe|summari[sz]e|suggest|list|find|search|look|review|compare"
    r"|point out|give me|let me know|remind|remember|recall|create|read)\b"
    r"|\b(?:new|another|other|all|every)(?: \w+)? (?:pages?|notes?)\b"
    r"|\b(?:our|my|the) (?:chats?|talk)\b|(?<!help )(?<!for )\bme\b"
    r"|\b(?:copy|duplicate|backup) of\b|\b(?:reminder|alarm)\b"
    r"|^(?:write|get) back\b|\bdid(?:n'?t| not)\b"
    r"|\b(?:suggestions?|advice|feedback)\b|^(?:rename|move|delete) (?:this|the) (?:page|note)\b"
    r"|解释|告诉我|说说|讲讲|分析|评价|点评|[给提有点些个].{0,4}(?:建议|意见)|先说|等我|总结一?下|指出|列出|搜|查一?[下查找]|提醒我|记住"
    r"|复制|备份|导出|分享|打印|[发念读讲说]给|[念读看]一?[下遍]|保存|撤销|找出|想[一两三几]|取个|起个"
    r"|新建|(?:新|其他|别|所有|另一)的?[个篇]?(?:页|笔记)|聊天记录|聊过|记忆"
)
_NEGATION = re.compile(
    r"\b(?:don'?t|do not|never|no need|not|without|stop|avoid|leave)\b|^no\b"
    r"|不[要用必需想准许能可得应该](?!要?的)|(?<![特分区个类级性告差识])[别別](?![的人名字])|不是[让叫要]|没[让叫]|勿|无需|禁止|不[改删动]"
)
# These forbid any change, whatever else is said. "Don't change the meaning" only limits one.
_HANDS_OFF = re.compile(
    r"\b(?:don'?t|do not|never|without)(?: actually)? (?:chang|edit|touch|modify|apply|do|mak)\w*"
    r"(?: (?:it|this|anything|any \w+|the (?:page|text|note)))?(?: yet| now)?$"
    r"|^no (?:changes|edits)\b|只看|\bnot yet\b|\bnever mind\b"
    r"|(?:不[要用必]?|[别勿])(?:真的|直接)?(?:修?改动?|动手?)(?:了|它|原文|任何\w*)?$|算了"
)
# A remark about an edit, and no request for one.
_ZH_REMARK = re.compile(
    rf"^我(?![想要需希]).{{0,30}}{_ZH_VERB}.{{0,30}}[了过]|让我|了[两三几多][遍次]|已经"
    rf"|刚才|昨天|{_ZH_VERB}过|{_ZH_VERB}得(?:很|不错|真|挺)|谢谢你"
)


def reads_like_an_edit(instruction: str, *, has_selection: bool = False) -> bool:
    """With a selection, anything does that is not a question, other work or a negation."""
    text = QUOTED.sub(" _ ", unicodedata.normalize("NFKC", instruction)).casefold()
    text = "\n".join(" ".join(line.split()) for line in text.split("\n") if line.strip())
    text = _TAG.sub("", text.replace("’", "'"))
    text = _REQUEST.sub(lambda request: f",{_as_an_order(request[2])},", text)
    parts = _CLAUSE_END.split(text)
    clauses = [_POLITE.sub("", part).strip() for part in parts]
    vetoes = _QUESTION, _OTHER_WORK, _HANDS_OFF
    if "?" in text or any(veto.search(clause) for clause in clauses for veto in vetoes):
        return False
    if has_selection and not any(map(_NEGATION.search, clauses)):
        return True
    return any(map(_asks_for_an_edit, clauses))


def _as_an_order(request: str) -> str:
    """After "would you mind", the verb ends in -ing."""
    verb, _, rest = request.strip().partition(" ")
    stem = verb.removesuffix("ing")
    forms = (each for each in (stem, stem + "e", stem[:-1]) if re.fullmatch(_EN_VERB, each))
    return f"{next(forms, verb) if stem != verb else verb} {rest}"


def _asks_for_an_edit(clause: str) -> bool:
    edit = _EN_EDIT.search(clause) or _ZH_EDIT.search(clause)
    if not edit or _ZH_REMARK.search(clause):
        return False
    return not _NEGATION.search(clause[: edit.start() + 1])
