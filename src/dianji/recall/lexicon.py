"""The closed word lists of English and Chinese. They are matched against folded text.

Stop words, function characters and irregular forms decide what a digest holds: a change to them,
to a trait's pattern or to `topics.txt` reaches stored messages only through a migration.
"""

import re


def _words(text: str) -> list[str]:
    return text.split()


def _any_of(english: str, chinese: str) -> re.Pattern[str]:
    """Alternatives are separated by white space; `_` stands for a space inside one."""
    spaced = "|".join(english.split()).replace("_", " ")
    return re.compile(rf"(?<![a-z])(?:{spaced})(?![a-z])|{'|'.join(chinese.split())}")


STOP_WORDS = frozenset(
    _words("""
    a about after again all also am an and any are aren't as at be because been before being both
    but by can can't cannot could couldn't did didn't do does doesn't doing don't dont during each
    for from had hadn't has hasn't have haven't having he her here hers herself him himself his how
    i if im in into is isn't it its itself just me might mine more most much must my myself no nor
    not of off on once only onto or other our ours ourselves out over really shall she should
    shouldn't so some such than that the their theirs them themselves then there these they this
    those through to too until up us very was wasn't we were weren't what when where which while
    who whom whose why will with won't would wouldn't you your yours yourself
    """)
)

# Characters that carry grammar, not subject matter.
FUNCTION_CHARACTERS = frozenset(
    "的了是我你您他她它们吗呢吧啊呀嘛哦啦呗哇么什这那哪个就都也还又很在有和与把被得着不没谁啥怎"
)

# The stemmer leaves these alone, yet people ask "what did I buy" about "I bought".
IRREGULAR_FORMS = {
    form: base
    for base, *forms in (
        entry.split("/")
        for entry in _words("""
        become/became begin/began/begun break/broke/broken bring/brought build/built buy/bought
        catch/caught child/children/kid/kids choose/chose/chosen come/came draw/drew/drawn
        drink/drank drive/drove/driven eat/ate/eaten fall/fell/fallen feed/fed feel/felt
        fight/fought find/found fly/flew/flown foot/feet forget/forgot/forgotten get/got/gotten
        give/gave/given go/went/gone/goes grow/grew/grown hear/heard hide/hid/hidden hold/held
        keep/kept know/knew/known learn/learnt leave/left lend/lent lose/lost make/made man/men
        meet/met pay/paid ride/rode/ridden run/ran say/said see/saw/seen sell/sold send/sent
        sing/sang/sung sit/sat sleep/slept speak/spoke/spoken spend/spent steal/stole/stolen
        swim/swam take/took/taken teach/taught tell/told think/thought throw/threw/thrown
        tooth/teeth wake/woke wear/wore/worn win/won woman/women write/wrote/written
        mother/mom/mum/mommy/mummy father/dad/daddy favorite/favourite/fave/fav color/colour
        """)
    )
    for form in forms
}

QUESTION = re.compile(
    r"\?\W*$|[吗呢]\W*$|(?:什么|哪[里儿个家天]?|多少|来着|是谁|叫啥)[^,.!。]{0,6}$"
    r"|^(?:what|when|where|which|who|why|how|(?:do|did|can|have|are) (?:you|i))\b[^.!]*$"
)
TIME_WORD = _any_of(
    r"""yesterday today tonight tomorrow ago recently since weekend
    (?:last|next|this)_(?:night|week|month|year|spring|summer|autumn|fall|winter)
    (?:mon|tues|wednes|thurs|fri|satur|sun)day (?:19|20)\d\d \d\d?(?:st|nd|rd|th)
    january february march april june july august september october november december""",
    r"""[今昨前明后][天晚年早] 去年 [上下这]个?(?:周|月|星期|礼拜)
    (?:周|星期|礼拜)[一二三四五六日天末] [\d一二三四五六七八九十][月号点]""",
)

# What follows is used on queries alone.

FIRST_PERSON = _any_of("i my me mine im we our", "我 咱")
SECOND_PERSON = _any_of("you your yours", "你 您")
ASKS_WHEN = _any_of(
    "^when when_(?:did|was|is|do|does|will) how_long (?:what|which)_(?:day|date|month|year|time)",
    "什么时候 啥时候 哪一?[天年] 几[月号点] 多久 周几 星期几",
)
ASKS_NOW = _any_of("now currently current these_days nowadays still latest", "现在 目前 如今 最新")
# "Where do I live now?" is answered by "I've moved".
CHANGES = (
    (_any_of("live living home address", "住"), "moved 搬"),
    (_any_of("work working job", "工作 上班 公司"), "quit hired joined 跳槽 入职 辞职"),
    (_any_of("use using drive driving", "用 开什么"), "switched replaced 换"),
)
# Alone, these are in every other sentence. In a pair they count in full.
LIGHT_CHARACTERS = frozenset("去来要想会能好小大上下一天点说看做到给为过多子儿요")
# Sharing one of these with a remembered thing says next to nothing, however few things hold it.
EVERYDAY_WORDS = """
    like love hate dislike prefer favourite want need think know feel get go come make take give
    put see look say tell ask try use keep let start find help talk mean seem happen plan hope
    thing something anything everything nothing stuff way lot bit kind time day week month year
    one two new old good bad best better big little long last next first back around still even
    ever never always usually often sometimes now maybe actually every well right name call user
    喜欢 讨厌 觉得 感觉 知道 认为 需要 想要 希望 打算 准备 开始 发现 发生 东西 事情 时候 时间
    现在 最近 以前 以后 已经 一直 一起 一下 一点 一些 一次 有点 非常 特别 比较 真的 其实 可能
    应该 可以 因为 所以 但是 如果 然后 还是 自己 今天 每天 经常 名字 用户
    回来 回去 出来 出去 起来 过来
"""
# What is left of a date without these names an occasion: Christmas, Friday, 春节.
RELATIVE_TIME = _any_of(
    r"""yesterday today tonight tomorrow ago last next this past recently lately earlier
    days? weeks? months? years? morning afternoon evening night few couple""",
    r"""大?[今昨前明后去][天晚年早日儿] [上下这本]+个?(?:周(?!末)|月|星期|礼拜) 最近 刚才
    [早晚]上 [上中下]午 [\d几两一二三四五六七八九十半]+个?(?:天|周|星期|月|年)[以之]?[前后]""",
)
ASKS_FIRST = _any_of("first earliest originally", "第一次 头一[次回] 最早 最初 一开始 刚开始")
COMPANION_SAID = _any_of(
    """you(?:'ve|_had|_have|_once)?_(?:said|say|told|tell_me|gave|give|wrote)
    you(?:'ve|_had|_have|_once)?_(?:recommend|suggest|mention|promis|provid|list|advis)[a-z]*
    our_(?:[a-z]+_)?(?:chat|conversation|discussion)""",
    "你[^我,。]{0,4}(?:[跟给和对帮替]我)?(?:说|讲|推荐|建议|提|答应|教|写|起|取)",
)
# The wrapping of a question, which says nothing of its subject.
FRAME = _any_of(
    """(?:(?:do|can|could)_you_)?(?:still_)?(?:remember|recall|remind_me) do_you_know
    (?:(?:can|could)_you_|(?<!you_))tell_me
    (?:can|could|would)_you (?:kinds?|types?|sorts?)_of how_(?:many|often)""",
    "你?还?记不记得 你?还?记得 你知道 告诉我 来着 什么时候 什么 怎么样? 是不是 有没有 多少",
)
REPORTING = _any_of(
    "mention(?:ed)? told tell said say",
    "[跟和给][你我](?:说|讲|提)过? 说过 提过 提到 讲过 之前 上次 上回",
)
PLEASANTRY = _any_of(
    """ok(?:ay)? kk? yes yeah? yep yup nope nah sure fine cool nice great right alright well
    h+m+ m+h?m+ u+[hm]+ o+h+ a+[hw]+ wow (?:ha|he){2,}h? lol lmao hi hey hello bye goodbye
    (?:good_|^)(?:morning|evening|afternoon|night(?:y?_night)?) goodnight gn good x+
    thanks? thx ty please sorry see_(?:you|ya) later
    got_it i_see sounds sweet_dreams sleep_well love_you miss_you
    talk(?:_soon|_to_you)? brb gtg ttyl what's_up""",
    """[嗯哦噢喔啊哈嘿呵嘻哎唉呃额哇嗨] 晚安 早安 午安 (?:早上|晚上|下午|中午)好 你好 拜拜 再见
    明天见 谢谢 多谢 谢啦 知道了 明白了? 收到 没事 没问题 可以 好梦 睡了
    吃了[吗没] 在吗 想你 爱你 [好行对早喽咯滴哒]""",
)
# Words that point at something said a moment ago.
POINTER = _any_of(
    """it them they he she him her ones? another others? else (?:what|how)_about
    (?:that|this|those|these)(?!_[a-z]{3}) ^(?:is|was|are|were|does)_(?:that|this|those|these)
    any(?:thing)?_(?:more|less|[a-z]+er)""",
    r"""[这那][个些种家款样里边](?=[呢吗的是怎多好有还也]|\W|$) (?<!其)[他她它] 别的 其他 还有
    更\w{1,3}的 点儿?的 哪个更?好 然后呢 后来呢""",
)
