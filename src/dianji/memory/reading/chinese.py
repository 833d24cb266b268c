"""Plain Chinese sentences that state one fact. Whatever else a sentence holds makes it a note."""

import re
from functools import cache

from dianji.memory.reading import frames, wording
from dianji.memory.reading.frames import Frame, Said, is_age, measured
from dianji.memory.reading.lists import items
from dianji.memory.reading.spelling import HAN, tidy
from dianji.recall.terms import shadow

# With no spaces between words this also refuses some good values, which then become notes.
_NOT_IN_A_VALUE = """(?x)
    [我你您他她它咱这那哪谁啥的了着过吗呢吧啊呀嘛哦啦么不没别是就才都也还又再很挺最更]
    |[只但却而或被把让给会要想能该得在有说比跟]|太(?![阳极原空])|^[个完多少亏惊醋力苦]$|^个
    |如果|因为|所以|虽然|可能|好像|大概|应该|以前|以后|之前|之后|时候|曾经|已经|暂时|未来
    |[今明昨前后去][天年晚]|[上下][周个]|[一二两三四五六七八九十几半\\d]多?个?[天周月年]
    |一点|一下|非常|特别|喜欢|讨厌|过敏|哈哈|自己|东西"""
_HARMLESS = """(?x)成都|京都|都江堰|都柏林|巴比|比萨|比特币|比赛|比利时|五月天
    |小说|酒吧|会计|约会|演唱会|音乐会|有氧"""
_NOT_A_PLACE = """(?x)
    [家心梦找做忙等换谈聊和与]|[里外边面近旁楼层房屋间院店馆舍校]$|公司|单位|朋友|隔壁|一起|楼[上下]
    |努力|认真|好好|拼命|加班|远程|正常|继续|[网线床车路地早晚]上|周[末一二三四五六日]"""
# Without 高 and 马, which begin too many everyday words.
_SURNAMES = (
    "小阿王李张刘陈杨黄赵吴周徐孙朱胡郭何林罗郑梁谢宋唐许韩邓冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁"
    "任卢姚沈钟姜崔谭陆范汪廖"
)
_JOBS = (
    "(?:小学|中学|高中|大学|语文|数学|英语|软件|硬件|前端|后端|算法|平面)?"
    "(?:老师|教师|医生|护士|工程师|程序员|设计师|律师|会计|记者|厨师|司机|警察|公务员|产品经理|学生|研究生"
    "|药剂师|建筑师|翻译|编辑|销售|摄影师|插画师|兽医|牙医)"
)
_NOW = "(?:现在|目前|如今|已经|其实|一直|也|还){0,2}"
_VERY = "(?:很|非常|特别|超级?|挺|真的|比较)?"
_FEARED = "(?P<value>[狗猫蛇黑高]|蜘蛛|蟑螂|老鼠|虫子|打雷|打针)"
_V = "(?P<value>.+?)"


def read(written: str) -> Said | None:
    """Reads what follows 我, 你 or 我妹妹."""
    folded = shadow(written)
    return frames.match(_frames(), written, folded) or _read_owned(written, folded)


def _read_owned(written: str, folded: str) -> Said | None:
    found = re.fullmatch(r"的?(.{2,10}?)(?:是|叫|改成了?|换成了?|:| |(?=\d)) ?(.+?)了?", folded)
    if not found:
        return None
    attribute, ends = wording.read(name := written[slice(*found.span(1))])
    value, key = written[slice(*found.span(2))], attribute.key
    if key in ("name", "full name", "english name", "nickname", "hobbies", "major"):
        fits = _is_thing(value) and not re.search("秘密|[爸妈爷奶]|[起取选]$", value)
    elif key.startswith("favourite ") and attribute.known:
        fits = _is_thing(value.strip("《》"))
    else:
        fits = measured(key, value) or (key == "job" and _is_job(value))
    return Said(name, value) if fits and not ends else None


def _is_thing(value: str) -> bool:
    text = tidy(value)
    shaped = re.fullmatch(rf"(?:[{HAN}]|[a-z0-9+#]{{1,15}}(?![a-z0-9+#]) ?){{1,6}}", text)
    # 喜欢上 is to fall for, and 喜欢上海 is not.
    fallen = re.match("上(?![海网课班学])", text)
    return (
        bool(shaped) and not fallen and not re.search(_NOT_IN_A_VALUE, re.sub(_HARMLESS, "", text))
    )


def _are_things(value: str) -> bool:
    return "，" not in value and "," not in value and all(map(_is_thing, items("likes", value)))


def _is_place(value: str) -> bool:
    text = tidy(value).replace("石家庄", "石庄").replace("张家", "张")
    return len(text) > 1 and _is_thing(value) and not re.search(_NOT_A_PLACE, text)


def _is_name(value: str) -> bool:
    """Not 我叫外卖 or 我叫醒他."""
    if value.isascii():
        return re.fullmatch("[A-Z][a-z]+(?: [A-Z][a-z]+)?", value) is not None
    return (
        len(value) in (2, 3)
        and shadow(value)[0] in _SURNAMES
        and _is_thing(value)
        and not re.search("[来去走姐姨]$", value)
    )


def _is_job(value: str) -> bool:
    return re.fullmatch(_JOBS, shadow(value)) is not None


@cache
def _frames() -> list[Frame]:
    ended = (
        (f"(?:喜欢|爱(?=[吃喝])){_V}", "喜欢", _are_things),
        (f"讨厌{_V}", "讨厌", _are_things),
        (f"住在?{_V}", "住在", _is_place),
        (f"在{_V}住", "住在", _is_place),
        (f"在{_V}(?:工作|上班)", "在…工作", _is_place),
        # 不吃饭了 is about this meal.
        (f"吃(?![早午晚]?[饭餐]|[夜宵]|药){_V}", "吃", _are_things),
        (f"喝(?![水汤]){_V}", "喝", _are_things),
        (f"是(?:一?[名个位])?{_V}", "职业", _is_job),
    )
    return [
        *(
            Frame(f"{_NOW}{negated}", attribute, check, ended=True)
            for predicate, attribute, check in ended
            for negated in (f"(?:不再|再也不){predicate}了?", f"不{predicate}了")
        ),
        # Without 了, 不喜欢 and 不吃 are facts of their own.
        *(
            Frame(f"{_NOW}并?不{predicate}", attribute, check, ended=True)
            for predicate, attribute, check in ended
            if attribute in ("住在", "在…工作", "职业")
        ),
        Frame(f"{_NOW}对(?!象){_V}{_NOW}并?不再?过敏了?", "过敏", _are_things, ended=True),
        Frame(f"{_NOW}并?不(?:再|是)?对{_V}过敏了?", "过敏", _are_things, ended=True),
        Frame(f"{_NOW}并?不害?怕{_FEARED}了?", "害怕", bool, ended=True),
        Frame(f"{_NOW}并?不是(?P<value>单身)了?", "感情状况", bool, ended=True),
        Frame(f"{_NOW}(?:对(?!象)|吃){_V}(?:严重)?过敏", "过敏", _are_things),
        Frame(f"{_NOW}{_VERY}(?:不太?喜欢|讨厌|不爱(?=[吃喝])){_V}", "不喜欢", _are_things),
        Frame(f"{_NOW}{_VERY}(?:喜欢|爱(?=[吃喝])){_V}", "喜欢", _are_things),
        Frame(f"{_NOW}从?不吃(?![早午晚]?饭){_V}", "不吃", _are_things),
        Frame(f"{_NOW}从?不喝{_V}", "不喝", _are_things),
        Frame(f"{_NOW}不能吃{_V}", "忌口", _are_things),
        Frame(f"{_NOW}{_VERY}害?怕{_FEARED}", "害怕", bool),
        Frame(f"家?{_NOW}(?:居?住在|定居在|住(?![在址院进宿满够惯])){_V}了?", "住在", _is_place),
        Frame(f"{_NOW}搬(?:家到|到|去)了?{_V}了", "住在", _is_place),
        Frame(f"{_NOW}搬(?:家到|到|去)了{_V}", "住在", _is_place),
        Frame(f"的?(?:老家|家乡)[在是]{_V}的?", "老家", _is_place),
        Frame(f"来自{_V}", "老家", _is_place),
        # The value may be a city or an employer, so it must replace neither.
        Frame(f"{_NOW}在{_V}(?:工作|上班)", "在…工作", _is_place),
        Frame(f"{_NOW}是(?:一?[名个位])?{_V}", "职业", _is_job),
        Frame(f"(?:名叫|叫做?){_V}", "名字", _is_name),
        Frame(f"(?:今年)?{_NOW}(?P<value>.+?岁)了?", "年龄", is_age),
        Frame(f"{_NOW}是?(?P<value>单身|已婚)", "感情状况", bool),
        Frame("属(?P<value>[鼠牛虎兔龙蛇马羊猴鸡狗猪])的?", "生肖", bool),
        Frame("是(?P<value>(?:ab|a|b|o)型)血", "血型", bool),
        Frame("会[说讲](?P<value>[英法德日韩俄汉粤]语|[中英日]文|西班牙语|普通话)", "会说", bool),
        Frame("(?:养了|养着|有)(?P<value>[一两三][只条][猫狗])", "宠物", bool),
    ]
