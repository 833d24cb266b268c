"""Model-written spellings of attributes and values, and what must stay apart."""

from collections import Counter

import pytest

from dianji.memory.reading import attributes, keys, synonyms


def identity(fact: str) -> tuple[str, str]:
    found = keys.read("user", *fact.split("=", 1))
    assert not found.ends
    return found.line, found.value


@pytest.mark.parametrize(
    "spellings",
    [
        "job|actual occupation|real job|job (current)|what they do for work",
        "job|实际职业|做什么工作|职业改为|works as a",
        "height|height (cm)|height_cm|身高(cm)",
        "spouse|老公叫|老婆的名字",
        "home|where they live|住在哪里|现在住哪|has been living in|已经搬到|lives in now|还住在",
        "age|今年多大|今年几岁|actual age|实际年龄|how old?",
        "phone|personal phone number|changed phone number to|手机号是多少|新手机号|手机号换成了",
        "employer|just started working at|入职了|目前就职于",
        "name|叫什么|正确的名字|correct name|name changed to",
        "rent|monthly rent|current monthly rent|每月房租|现在的房租",
        "likes|also likes|也喜欢|喜欢吃什么|what she likes|最近喜欢|还是喜欢",
        "allergy|severely allergic to|过敏情况|also allergic to|对什么过敏|严重过敏",
        "hobbies|another hobby|new hobby|其他爱好|平时的爱好",
        "favourite podcast|current favorite podcast|Fav podcast",
        "常去的咖啡店|常去咖啡店|现在常去的咖啡店",
        "podcasts|podcast|current podcasts",
        "mum's job|mother's occupation|妈妈的工作|母亲职业|my mom's current job",
    ],
)
def test_wordings_of_an_attribute_are_one(spellings):
    assert len({identity(f"{each}=x") for each in spellings.split("|")}) == 1


@pytest.mark.parametrize(
    ("single", "spellings"),
    [
        (
            True,
            "favourite podcast|最喜欢的诗人|ring size|戒指尺码|number of cats|locker number|工位号",
        ),
        (True, "monthly food budget|每月生活费|marathon personal best|预产期|wife's age|车牌号"),
        (False, "favourite podcasts|favourite people|最喜欢的歌手之一|order number|exam date|jobs"),
        (
            False,
            "also works at|也住在|second phone number|another email|friend's job|sister's birthday",
        ),
        (
            False,
            "will work as|moving to|move to|即将搬到|plans to move to|正在搬到|dream job|理想职业",
        ),
        (False, "住了|工作了|公司在哪|学校在哪里|where they work|cat's age|medication dose"),
        (False, "工作情况|开始工作|started school|often lives in|家庭收入|新闻|number of the vet"),
    ],
)
def test_only_what_surely_has_one_value_holds_one(single, spellings):
    read = {each: keys.read("user", each, "x").attribute for each in spellings.split("|")}
    assert [each for each, attribute in read.items() if attribute.single != single] == []


@pytest.mark.parametrize(
    "facts",
    [
        "过敏=海鲜|过敏史=对海鲜过敏|allergy=seafood allergy|allergies=allergic to seafood",
        "likes=tea|likes=likes tea|喜欢=喜欢喝茶|enjoys=drinking tea",
        "likes=reading|likes=to read|likes to=read|喜欢=看书",
        "likes=baking bread|likes=to bake bread",
        "likes=swimming|likes=to swim|likes=going swimming",
        "hobby=badminton|爱好=打羽毛球|hobbies=playing badminton",
        "home=Hangzhou|住在=浙江省杭州市|city=lives in Hangzhou",
        "hometown=São Paulo|hometown=Sao Paulo",
        "最喜欢的颜色=墨绿|最爱的颜色=墨绿色",
        "favorite color=gray|最喜欢的颜色=灰",
        "job=a nurse|职业=护士|job=works as a nurse",
        "employer=Tencent|公司=腾讯公司|employer=Tencent Ltd.|工作单位=在腾讯上班",
        "rent=3,500|房租=3500元|月租=三千五|房租=每月3500块|rent=3.5k|房租=¥3500/月",
        "salary=$15,000|salary=15k dollars|工资=1万5美元|工资=一万五千美元",
        "weight=60 kg|体重=120斤|体重=六十公斤|体重=一百二十斤",
        "height=5'11\"|height=5 ft 11 in|height=5 foot 11",
        "bedtime=11:30 pm|bedtime=23:30|睡觉时间=晚上十一点半",
        "shoe size=38|鞋码=38码|shoe size=size 38|鞋码=三十八码",
        "phone=+86 138 0013 8000|手机=13800138000",
        "birthday=3/14|birthday=14/3|生日=3月14号|出生于=3月14日",
        "born in=1995|出生年份=一九九五年|出生于=1995年",
        "number of kids=2|孩子数量=两个|number of children=two",
        "车牌=浙A·12345|license plate=浙A12345",
        "speaks=English|会说=英文|语言=英语",
        "住址=翠苑三区12幢301|家庭住址=翠苑三区12幢301",
    ],
)
def test_wordings_of_a_fact_are_one(facts):
    assert len(set(map(identity, facts.split("|")))) == 1


@pytest.mark.parametrize(
    "facts",
    [
        "likes=rosé|likes=rose|likes=bowls|likes=bowling|likes=letters|likes=love letters",
        "likes=football|likes=playing football|likes=watching football|喜欢=爱尔兰|喜欢=尔兰",
        "喜欢=橙色|喜欢=橙子|喜欢=蛋黄|喜欢=蛋黄色|喜欢=火鸡|喜欢=土耳其",
        "name=José|name=Jose|name=Rose|name=玫瑰",
        "home=辽宁朝阳|home=北京朝阳|home=山西|home=陕西|home=Paris|home=Paris, Texas",
        "rent=£950|rent=$950|rent=950|rent=£950 a week|rent=£9,500|rent=三千五|rent=三千零五",
        "bedtime=11 am|bedtime=11 pm|bedtime=12 am|bedtime=12 pm",
        "job=vet|sister's job=vet|mum's job=vet|also works as=vet|will work as=vet",
    ],
)
def test_different_facts_never_merge(facts):
    assert len(set(map(identity, facts.split("|")))) == facts.count("|") + 1


@pytest.mark.parametrize("value", ["1995", "May 1995", "3 May", "a snowy winter", "医生世家"])
def test_when_someone_was_born_does_not_replace_where(value):
    assert identity(f"born in={value}")[0] != identity("born in=Leeds")[0]


@pytest.mark.parametrize(
    ("plan", "begun"),
    [
        ("will work as", "Job"),
        ("is moving to", "Lives in"),
        ("will move to", "Lives in"),
        ("will be living in", "Lives in"),
        ("will start working at", "Works at"),
        ("即将入职", "工作单位"),
        ("计划搬到", "住在"),
        ("wants to live in", None),
        ("plans to", None),
        ("lives in", None),
    ],
)
def test_a_plan_names_the_attribute_that_it_will_be(plan, begun):
    assert keys.once_begun(plan) == begun


def denies(claim: str, stored: str, has_start: bool = False, ended: bool = False) -> bool:
    found = keys.denied(*claim.split("="), ended=ended, has_start=has_start)
    read = (keys.read("user", *each) for each in found)
    return identity(stored) in {(each.line, each.value) for each in read}


@pytest.mark.parametrize(
    ("claim", "stored"),
    [
        ("玩的游戏=不再玩原神", "玩的游戏=原神"),
        ("收集的东西=不再收集邮票了", "收集的东西=邮票"),
        ("hobby=no longer plays golf", "hobby=golf"),
        ("habit=no longer smokes", "habit=smoking"),
        ("habit=quit smoking", "habit=smokes"),
        ("习惯=戒烟了", "习惯=抽烟"),
        ("likes=doesn't like olives anymore", "likes=olives"),
        ("employer=no longer works at Tesco", "employer=Tesco"),
        ("过敏=对芒果不过敏了", "过敏=芒果"),
        ("medication=stopped taking sertraline", "medication=sertraline"),
        ("medication=sertraline (stopped)", "medication=sertraline"),
        ("改掉了=熬夜", "习惯=熬夜"),
        ("已经戒了=咖啡", "常喝=咖啡"),
        ("has quit=smoking", "habit=smoking"),
        ("gave up=golf", "plays=golf"),
        ("left=Tesco", "works at=Tesco"),
        ("sold=Honda Civic", "car=Honda Civic"),
        ("stopped taking=sertraline", "medication=sertraline"),
        ("no longer drinks=coffee", "habit=drinking coffee"),
        ("no longer has=a hamster", "pet=hamster"),
        ("used to work at=Tesco", "employer=Tesco"),
        ("no longer a=vegetarian", "diet=vegetarian"),
        ("前男友=小王", "男朋友=小王"),
    ],
)
def test_a_claim_can_deny_a_fact_worded_otherwise(claim, stored):
    assert denies(claim, stored)


@pytest.mark.parametrize(
    ("claim", "stored"),
    [
        ("quit=coffee", "likes=coffee"),
        ("stopped eating=prawns", "allergy=prawns"),
        ("hobby=no longer watches golf", "hobby=golf"),
        ("喜欢=不再喜欢小熊猫", "喜欢=熊猫"),
        ("plays=golf", "hobby=golf"),
        ("has=a hamster", "pet=hamster"),
        ("lived in=Leeds", "home=Leeds"),
        ("曾经住过=杭州", "住在=杭州"),
    ],
)
def test_a_claim_does_not_deny_what_may_still_be_true(claim, stored):
    assert not denies(claim, stored)


def test_an_earlier_stay_does_not_end_this_one():
    assert not denies("used to live in=Leeds", "home=Leeds", has_start=True)
    assert not denies("used to live in=Leeds", "home=Leeds", ended=True)


def test_each_synonym_is_in_one_group_and_can_be_reached():
    groups = synonyms.groups()
    assert max(Counter(word for group in groups for word in group).values()) == 1
    assert [g for g in groups if len({identity(f"likes={word}") for word in g}) > 1] == []


def test_each_ending_verb_can_be_reached():
    wrong = [
        (verb, entry.heading[0])
        for entry in attributes.entries()
        for verb in entry.marked.get("~", ())
        if not denies(f"{verb}=x", f"{entry.heading[0]}=x")
    ]
    assert wrong == []
