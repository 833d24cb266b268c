"""Remembered things, and what should and should not bring them up. Model-written and -labelled."""

import random

# By name: the text, and the cue words.
THINGS = {
    "prawns": ("allergy: prawns", "seafood restaurant 海鲜"),
    "nurse": ("妹妹 job: 护士", ""),
    "driving": ("passed the driving test", ""),
    "home": ("home: 杭州", "搬家 天气"),
    "cat": ("pet: a cat called Mochi", "vet 猫"),
    "jazz": ("likes: jazz", "concert"),
    "coriander": ("不喜欢: 香菜", "点菜 外卖"),
    "heights": ("is afraid of heights", ""),
    "knee": ("去年滑雪伤了左膝盖", "跑步 爬山"),
    "father": ("father birthday: 3 November", "present"),
    "insomnia": ("经常失眠，凌晨两三点才睡着", ""),
    "job": ("job: bookkeeper at a brewery", ""),
    "breakup": ("和谈了四年的男朋友分手了", ""),
    "cello": ("is learning the cello", ""),
    "gran": ("奶奶一个人住在乡下", "春节 中秋"),
    "loan": ("owes Priya two hundred pounds", ""),
    "thesis": ("毕业论文被导师退回来重写", ""),
    "vegan": ("flatmate diet: vegan", "Christmas cooking"),
    "diary": (
        "We talked for a long time about the trip to Tromsø. She missed the ferry, waited in a"
        " cold station with a broken phone, and still saw the northern lights from the road. She"
        " sounded happier than she has all winter, and promised to send me the pictures.",
        "",
    ),
    "日记": (
        "今天她说起小时候在外公的钟表铺里写作业的事，满屋子都是滴答声。后来铺子拆了，只留下一块怀表。"
        "她讲得很慢，中间去倒了一杯水，回来又说公司楼下的路在修，上班要多绕十分钟。",
        "",
    ),
}

BY_WORDS = {
    "any good restaurant near here?": "prawns",
    "晚上同事约我去吃海鲜": "prawns",
    "thinking of getting the lobster": "prawns",
    "我妹妹是做什么的来着": "nurse",
    "when did I pass my test?": "driving",
    "这天气真是受不了": "home",
    "楼下有只猫一直叫": "cat",
    "Mochi knocked a glass over": "cat",
    "what do I like?": "jazz",
    "懒得做饭，叫个外卖吧": "coriander",
    "周末想去爬山": "knee",
    "what should I get my dad?": "father",
    "又失眠了": "insomnia",
    "cello lesson went badly": "cello",
    "明天中秋": "gran",
    "春节怎么过呢": "gran",
    "any ideas for Christmas?": "vegan",
    "Priya texted me": "loan",
    "导师又找我了": "thesis",
    "when was I in Tromsø?": "diary",
    "I keep thinking about the northern lights": "diary",
    "外公的怀表不走了": "日记",
}
BY_MEANING = {
    "我对虾过敏吗": "prawns",
    "does my sister work in a hospital?": "nurse",
    "我拿到驾照了吗": "driving",
    "which city do I live in?": "home",
    "我喜欢什么音乐": "jazz",
    "我恐高": "heights",
    "they want me to go up a tall tower and I'm scared": "heights",
    "my leg still hurts from that accident on the slopes": "knee",
    "I can't sleep again": "insomnia",
    "I miss my ex": "breakup",
    "大提琴好难": "cello",
    "I should visit my grandmother": "gran",
    "我还欠别人钱吗": "loan",
    "my dissertation needs rewriting": "thesis",
    "我看过极光吗": "diary",
}
SMALL_TALK = [
    "ok",
    "haha yes",
    "good morning!",
    "thanks, good night",
    "how are you?",
    "I like that",
    "I don't know what to think",
    "it's been a long day",
    "what are you doing today?",
    "tell me something",
    "that's so funny",
    "I'm back",
    "嗯嗯",
    "晚安",
    "在吗",
    "你在干嘛呢",
    "我喜欢你",
    "今天好无聊啊",
    "我觉得还行吧",
    "哈哈哈笑死我了",
    "你今天怎么样",
    "我回来了",
]
UNRELATED = [
    "the printer has jammed again",
    "who won the football?",
    "my phone is nearly flat",
    "can you explain how tides work?",
    "I need to buy light bulbs",
    "there's a spider in the bath",
    "what shall I wear tomorrow?",
    "I finished the crossword",
    "上海的地铁好挤",
    "帮我想个周报的标题",
    "快递又送错了",
    "我想喝杯水",
    "电脑突然蓝屏了",
    "这部电视剧太拖沓了",
    "刚把阳台的花浇了",
    "一个人看了场电影",
]


def filler(count: int) -> list[tuple[str, str]]:
    """Things in made-up words, with the attributes that real ones have."""
    chance = random.Random(0)
    words = ["".join(chance.choices("bdfgklmnprstvz", k=6)) for _ in range(count)]
    words += ["".join(chr(chance.randrange(0x3400, 0x4DB5)) for _ in "12") for _ in range(count)]
    attributes = ["likes", "dislikes", "friend", "has", "喜欢", "朋友", "想要"]
    return [
        (f"{chance.choice(attributes)}: {' '.join(chance.sample(words, 3))}", chance.choice(words))
        for _ in range(count)
    ]
