import subprocess
import sys
import time
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.memory.claims import TEXT_CHARACTERS, FactClaim
from dianji.memory.reading import keys
from dianji.memory.reading.markers import read_remember
from dianji.memory.reading.statements import asked_to_remember, read_statement

NOW = datetime(2025, 6, 11, 10, tzinfo=ZoneInfo("Asia/Shanghai"))


def understood(text: str, speaker: str = "user") -> str:
    def line(claim: FactClaim) -> str:
        found = keys.read(claim.subject, claim.attribute, claim.value)
        return f"{found.subject}/{'ended ' * claim.ended}{found.attribute.key}/{claim.value}"

    return " + ".join(map(line, read_statement(text, NOW, speaker)))


@pytest.mark.parametrize(
    ("text", "thing"),
    [
        ("Remember that I'm allergic to prawns.", "I'm allergic to prawns."),
        ("please remember: gate code 4471", "gate code 4471"),
        ("Oh, and don't forget that Anna is vegan", "Anna is vegan"),
        ("remember, my exam is on Friday", "my exam is on Friday"),
        ("Remember this: blue door", "blue door"),
        ("remember I live in Leeds", "I live in Leeds"),
        ("I want you to remember that the cat hates baths", "the cat hates baths"),
        ("Remember that my sister and I share a flat", "my sister and I share a flat"),
        ("I'm vegan, remember that.", "I'm vegan"),
        ("记住我对花生过敏", "我对花生过敏"),
        ("請記住：我住在臺北", "我住在臺北"),
        ("帮我记一下，门禁密码4471", "门禁密码4471"),
        ("别忘了我不吃香菜", "我不吃香菜"),
        ("对了，你要记住哦，我妈生日是5月3日", "我妈生日是5月3日"),
        ("我不吃香菜，你要记住", "我不吃香菜"),
        ("记住，我的工作很累", "我的工作很累"),
        ("记住我的工作很累", "我的工作很累"),
        ("记住，我妈很严厉", "我妈很严厉"),
        ("记住我的猫很胖", "我的猫很胖"),
        ("记住我近视", "我近视"),
        ("记住，小王欠我钱", "小王欠我钱"),
        ("记住我对虾过敏好吗？", "我对虾过敏"),
        ("记住，我对虾过敏，好不好", "我对虾过敏"),
        ("你能记住我对虾过敏吗？", "我对虾过敏"),
        ("可以帮我记一下门禁密码4471吗", "门禁密码4471"),
        ("我对虾过敏，记住好吗？", "我对虾过敏"),
        ("记住我对虾过敏。你在干什么？", "我对虾过敏。你在干什么？"),
        ("Can you remember that I am allergic to prawns?", "I am allergic to prawns"),
        ("Would you please remember that Anna is vegan for me?", "Anna is vegan"),
        ("Could you remember I'm vegan? Thanks!", "I'm vegan. Thanks!"),
        ("Remember that I'm vegan, ok?", "I'm vegan"),
        ("Remember that I'm vegan. What's for tea?", "I'm vegan. What's for tea?"),
        ("I'm vegan. Can you remember that?", "I'm vegan"),
        ("Remember that Anna teaches piano", "Anna teaches piano"),
        ("remember my mum worries a lot", "my mum worries a lot"),
    ],
)
def test_a_request_gives_the_thing_to_remember(text, thing):
    assert asked_to_remember(text) == thing


@pytest.mark.parametrize(
    "text",
    [
        *("remember that time we got lost?", "Remember that time we got lost", "remember me"),
        *("do you remember that I'm vegan", "I remember that you like tea", "remember that"),
        *(
            "remember when we met",
            "remember that cafe we went to",
            "Remember that guy? He is back.",
        ),
        *("remember to buy milk", "don't forget to call mum", "don't forget your keys"),
        *("Remember that I'm vegan?", "please remember:", "remembering is hard", ""),
        *("我记住了", "记住了吗", "记住了", "记住了，我会去的", "你记住我的生日了吗", "记住"),
        *("别忘了我", "记住我说的话", "别忘了我们的约定", "别忘了带伞", "记住明天8点提醒我开会"),
        *("记住要按时吃饭", "记住单词好难", "你还记得我住在哪", "好，记住啦", "记下了"),
        *("Can you remember that time we got lost?", "Can you remember what I said?"),
        *("Can you remember my birthday?", "Can you remember that we went to Rome?"),
        *("Can you remember that song that goes la la?", "Can you remember to call me?"),
        *("We went to Rome, can you remember that?", "I was ill, remember that?"),
        *("你能记住我的生日吗？", "你能记住我住在哪吗", "记住我好吗？", "记住我的名字"),
        *("记住我对虾过敏了吗？", "别忘了我们在一起的日子", "记住，别熬夜", "记住我的好"),
        *("记住啦，谢谢你", "Remember, the old days"),
    ],
)
def test_questions_reminiscence_and_reminders_are_no_requests(text):
    assert asked_to_remember(text) is None


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("I'm allergic to prawns", "user/allergy/prawns"),
        ("I’m allergic to nuts and eggs.", "user/allergy/nuts + user/allergy/eggs"),
        ("I live in New York now", "user/home/New York"),
        ("I've just moved to Leeds!", "user/home/Leeds"),
        ("I really love fish and chips", "user/likes/fish and chips"),
        ("I don't like olives", "user/dislikes/olives"),
        ("I don't drink coffee anymore", "user/ended drinks/coffee"),
        ("I no longer work at Google", "user/ended employer/Google"),
        ("I'm a software engineer", "user/job/software engineer"),
        ("I am twenty-eight years old", "user/age/twenty-eight"),
        ("My name is Li Wei", "user/name/Li Wei"),
        ("my favourite colour is dark red", "user/favourite colour/dark red"),
        ("My phone number is 0113 496 0000", "user/phone/0113 496 0000"),
        ("my sister's birthday is 3 May", "sister/birthday/3 May"),
        ("my mum lives in York", "mother/home/York"),
        ("my cat's name is Mochi", "cat/name/Mochi"),
        ("you like jazz", "companion/likes/jazz"),
        ("我住在杭州", "user/home/杭州"),
        ("我現在住在臺北。", "user/home/臺北"),
        ("我搬到成都了", "user/home/成都"),
        ("我不喝咖啡了", "user/ended drinks/咖啡"),
        ("我不住在杭州了", "user/ended home/杭州"),
        ("我对花生、芒果过敏", "user/allergy/花生 + user/allergy/芒果"),
        ("我对虾不过敏了", "user/ended allergy/虾"),
        ("我不吃香菜", "user/does not eat/香菜"),
        ("我很喜欢上海", "user/likes/上海"),
        ("我今年二十八岁了", "user/age/二十八岁"),
        ("我叫李伟", "user/name/李伟"),
        ("我是一名护士", "user/job/护士"),
        ("我的手机号是13800138000", "user/phone/13800138000"),
        ("我最喜欢的颜色是蓝色", "user/favourite colour/蓝色"),
        ("我妈的生日是5月3日", "mother/birthday/5月3日"),
        ("我妹妹住在北京", "younger sister/home/北京"),
        ("I'm not allergic to nuts", "user/ended allergy/nuts"),
        ("Actually, I don't live in York", "user/ended home/York"),
        ("I'm not a nurse", "user/ended job/nurse"),
        ("my mum isn't vegan any more", "mother/ended diet/vegan"),
        ("我对坚果不过敏", "user/ended allergy/坚果"),
        ("我不是护士", "user/ended job/护士"),
        ("I live in Bath now, not York", "user/home/Bath"),
        ("No, I'm a nurse, not a doctor", "user/job/nurse"),
        ("I don't live in York, I live in Bath", "user/home/Bath"),
        ("I'm allergic to prawns, not nuts", "user/ended allergy/nuts + user/allergy/prawns"),
        ("我现在住上海，不是杭州", "user/home/上海"),
        ("我住在上海，不住杭州了", "user/home/上海"),
        ("我妈不是老师，是护士", "mother/job/护士"),
        ("我对虾过敏，不是花生", "user/ended allergy/花生 + user/allergy/虾"),
        ("my birthday is tomorrow", "user/birthday/12 June"),
        ("My birthday is on Monday", "user/birthday/16 June"),
        ("my birthday was on Monday", "user/birthday/9 June"),
        ("Today is my mum's birthday!", "mother/birthday/11 June"),
        ("明天是我的生日", "user/birthday/6月12日"),
        ("我妈后天过生日", "mother/birthday/6月13日"),
        ("I am allergic to prawns. What is my tortoise called?", "user/allergy/prawns"),
        ("Hi! I like tea. I hate coffee.\nThanks 🙂", "user/likes/tea + user/dislikes/coffee"),
        ("你好！我对虾过敏。我的乌龟叫什么？", "user/allergy/虾"),
    ],
)
def test_a_plain_sentence_becomes_facts(text, facts):
    assert understood(text) == facts


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("I love jazz", "companion/likes/jazz"),
        ("You're allergic to prawns", "user/allergy/prawns"),
        ("你住在杭州", "user/home/杭州"),
        ("your sister lives in York", "sister/home/York"),
        ("我妈住在杭州", "companion's mother/home/杭州"),
        ("I baked bread yesterday", "companion/note/I baked bread yesterday"),
    ],
)
def test_in_the_companions_mouth_the_persons_change_places(text, facts):
    assert understood(text, "companion") == facts


@pytest.mark.parametrize(
    ("text", "kept", "start", "certainty"),
    [
        ("I passed my driving test yesterday.", "I passed my driving test", "2025-06-10", "day"),
        ("Last week, we adopted a cat", "we adopted a cat", "2025-06-02", "week"),
        ("I moved to Paris in 2010", "I moved to Paris", "2010-01-01", "year"),
        ("我昨天通过了驾照考试", "我通过了驾照考试", "2025-06-10", "day"),
        ("2024年5月我们去了西藏", "我们去了西藏", "2024-05-01", "month"),
        ("我下周三要面试", "我要面试", "2025-06-18", "day"),
        ("明天我们去看演唱会", "我们去看演唱会", "2025-06-12", "day"),
        ("我下个月搬家", "我搬家", "2025-07-01", "month"),
        ("I have an interview on Monday", "I have an interview", "2025-06-16", "day"),
        ("I'm flying to Rome tomorrow at 3pm", "I'm flying to Rome (at 3pm)", "2025-06-12", "day"),
        ("my exam is on Friday", "my exam", "2025-06-13", "day"),
    ],
)
def test_a_dated_happening_becomes_an_experience(text, kept, start, certainty):
    [claim] = read_statement(text, NOW, "user")
    assert (claim.text, str(claim.valid_at.date()), claim.certainty) == (kept, start, certainty)


@pytest.mark.parametrize(
    "text",
    [
        *("If I live in Paris I'll be happy", "I live in Paris?", "Tom says I like jazz"),
        *("I live in hope", "I live in Paris but work in Lyon", "I used to live in Paris"),
        *("I live in Paris and Lyon", "I like tea and hate coffee", "I love you", "I like it"),
        *("I like tea. Just kidding.", "I love cats, not gonna lie", "I don't like tea much"),
        *("I'm allergic to nothing", "I'm a mess", "I'm not a fan", "I work for free"),
        *("my phone is broken", "my name is hard to say", "my birthday is next week"),
        *("I live in Bath, not far from York", "I live in St. Ives?", "Hi! How are you?"),
        *("I'm allergic to prawns. It began in Spain. Why?", "我的生日是中秋节", "我住院了"),
        *("I am nothing today", "我喜欢猫。我哪里都不想去，你呢？"),
        *("I might fly to Rome tomorrow", "I'm not working tomorrow", "I'm staying until Friday"),
        *("我明天可能要面试", "我明天要不要去", "我明天要面试吗", "我明天要是迟到", "我明天去哪"),
        *("my favourite restaurant is closed", "my sister's friend lives in York", "I'm 5"),
        *("I almost died yesterday", "I booked a table for Friday", "I didn't go yesterday"),
        *("I worked there until 2020", "I need milk today", "I finished yesterday's crossword"),
        *(
            "I don't drink and drive",
            "I hate to admit",
            "I like tea over coffee",
            "I don't eat out",
        ),
        *("I finished the report due Friday", "I loved last summer", "I love cats hate dogs"),
        *("我住在杭州三年了", "我喜欢个屁", "我不吃亏", "我对象过敏", "我叫马桶"),
        *("如果我住在杭州就好了", "我住在杭州吗", "他说我喜欢猫", "我以前住在北京", "我喜欢你"),
        *("我住在杭州，在上海工作", "我住在朋友家", "我住在酒店", "我叫外卖", "我叫小王过来"),
        *("我喜欢猫才怪", "我喜欢的人不喜欢我", "我对什么都不过敏", "我在努力工作", "我不吃饭了"),
        *("我是说真的", "我的手机是新买的", "我明天去上海了", "我昨天差点迟到了", "我们住在杭州"),
        *("我妈说我住在杭州", "我儿子的老师住在杭州", "我不吃了", "我不喝了", "我不喜欢了", "🙂"),
    ],
)
def test_what_is_not_understood_in_whole_is_a_note(text):
    assert read_statement(text, NOW, "user") == [FactClaim("user", "note", text)]


def test_a_long_note_is_cut():
    [claim] = read_statement("字" * 5000, NOW, "user")
    assert claim.value == "字" * (TEXT_CHARACTERS - 1) + "…"


PIECES = [
    "I ",
    "my ",
    "like ",
    "is ",
    "我",
    "住在",
    "不",
    "了",
    "昨天",
    "记住",
    "remember ",
    ".",
    " ",
]


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=8).map("".join))
def test_any_text_that_is_not_blank_gives_a_claim(text):
    assert bool(read_statement(text, NOW, "user")) == bool(text.strip())
    assert (asked_to_remember(text) or "") in text


@pytest.mark.parametrize(
    "unit", [" ", "a", "1", "不", "not ", "a, ", "|", "\n", ". ", "(", "我的", "\u0315\u0301\u0316"]
)
def test_long_texts_take_little_time(unit):
    text = (unit * 32_000)[:31_900] + "x"
    understood("我住在杭州")  # builds the tables
    started = time.process_time()
    asked_to_remember(f"remember that {text}")
    read_statement(f"I like {text}", NOW, "user")
    read_remember(f"user | likes | tea | {text}", NOW)
    read_remember(f"event | {text} | {text[:50]}", NOW)
    for attribute in ("home", "age", "likes", text):
        keys.read(text, attribute, text)
    keys.without_negation(text)
    assert time.process_time() - started < 1


def test_importing_builds_no_tables():
    program = (
        "import sys; from dianji.memory.reading import attributes, keys, markers, statements;"
        "assert attributes._table.cache_info().currsize == 0 and 'opencc' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
