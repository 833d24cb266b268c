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

_POLITE = re.compile(
    r"^(?:\W+|(?:please|pls|plz|kindly|just|only|now|also|simply|quickly|lightly|slightly|ok|okay"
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
_EN_EDIT = re.compile(
    rf"^{_EN_VERB}(?! (?:me|sure|sense|is|was)\b)(?<!^add(?= up))"
    r"|(?<!\bi )\bshould (?:be|say|read)\b"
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
    rf"{_ZH_VERB}|(?:短|长|简洁|简单|正式|口语|通顺|自然|委婉|客气|软|硬|温柔|轻松|专业|详细|活泼)"
    r"化?一?[点些]儿?吧?$"
)

_QUESTION = re.compile(
    r"\?|^(?:what|why|how|when|where|who|whose|which|is|are|was|were|does|did|has|have|can|could"
    r"|would|should|shall|will|may|do (?:i|you|we|they)|any)\b|\b(?:i wonder|not sure|whether)\b"
    r"|[吗嗎呢么嘛]$|什[么麼]|啥|咋|为何|怎[么麼样]|如何|哪|是否|能否|可否|有没有|多少|谁|请问"
    r"|([要能会是该用好对行需可应])[要以该]?不\1"
)
# An answer is wanted, or something that lies outside this page.
_OTHER_WORK = re.compile(
    r"^(?:explain|tell|show|describe|summari[sz]e|suggest|list|find|search|look|review|compare"
    r"|point out|give me|let me know|remind|remember|recall|create|read)\b"
    r"|\b(?:new|another|other|all|every)(?: \w+)? (?:pages?|notes?)\b"
    r"|\b(?:our|my|the) (?:chats?|talk)\b|(?<!help )(?<!for )\bme\b"
    r"|\b(?:suggestions?|advice|feedback)\b|^(?:rename|move|delete) (?:this|the) (?:page|note)\b"
    r"|解释|告诉我|说说|讲讲|分析|评价|点评|[给提有点些个].{0,4}(?:建议|意见)|先说|等我|总结一?下|指出|列出|搜|查一?[下查找]|提醒我|记住"
    r"|新建|(?:新|其他|别|所有|另一)的?[个篇]?(?:页|笔记)|聊天记录|聊过|记忆"
)
_NEGATION = re.compile(
    r"\b(?:don'?t|do not|never|no need|not|without|stop|avoid|leave)\b|^no\b"
    r"|不[要用必需想准许能可得应该](?!要?的)|(?<![特分区个类级性告差识])[别別](?!的|人|名)|不是[让叫要]|没[让叫]|勿|无需|禁止|不[改删动]"
)
# These forbid any change, whatever else is said. "Don't change the meaning" only limits one.
_HANDS_OFF = re.compile(
    r"\b(?:don'?t|do not|never|without)(?: actually)? (?:chang|edit|touch|modify|apply|do|mak)\w*"
    r"(?: (?:it|this|anything|any \w+|the (?:page|text|note)))?(?: yet| now)?$"
    r"|^no (?:changes|edits)\b|\bnot yet\b|\bnever mind\b"
    r"|(?:不[要用必]?|[别勿])(?:真的|直接)?(?:修?改动?|动手?)(?:了|它|原文|任何\w*)?$|算了"
)
# A remark about an edit, and no request for one.
_ZH_REMARK = re.compile(
    rf"^我(?![想要需希]).{{0,30}}{_ZH_VERB}.{{0,30}}[了过]|让我|了[两三几多][遍次]|已经"
    rf"|刚才|昨天|{_ZH_VERB}得(?:很|不错|真|挺)|谢谢你"
)


def reads_like_an_edit(instruction: str, *, has_selection: bool = False) -> bool:
    """With a selection, anything does that is not a question, other work or a negation."""
    text = QUOTED.sub(" _ ", unicodedata.normalize("NFKC", instruction)).casefold()
    parts = _CLAUSE_END.split(text.replace("’", "'"))
    clauses = [_POLITE.sub("", part).strip() for part in parts]
    vetoes = _QUESTION, _OTHER_WORK, _HANDS_OFF
    if "?" in text or any(veto.search(clause) for clause in clauses for veto in vetoes):
        return False
    if has_selection and not any(map(_NEGATION.search, clauses)):
        return True
    return any(map(_asks_for_an_edit, clauses))


def _asks_for_an_edit(clause: str) -> bool:
    edit = _EN_EDIT.search(clause) or _ZH_EDIT.search(clause)
    if not edit or _ZH_REMARK.search(clause):
        return False
    return not _NEGATION.search(clause[: edit.start() + 1])
