from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.memory.reading import attributes, keys


def about(wording: str, value: str = "x") -> keys.Keys:
    return keys.read("user", wording, value)


def identity(attribute: str, value: str) -> tuple[str, str]:
    found = about(attribute, value)
    return found.line, found.value


@pytest.mark.parametrize(
    ("key", "single", "spellings"),
    [
        ("home", True, "住在|居住地|lives in|lives_in|Lives-In|livesIn|current city|住址|現居地"),
        ("home", True, "currently lives in|现在住在|is living in|moved to|user's city|Lives in:"),
        ("home town", True, "hometown|home_town|老家|家鄉|comes from"),
        ("job", True, "occupation|職業|current job|works as|新工作|职业是"),
        ("employer", True, "works at|company|就职于"),
        ("phone", True, "phone number|手机号|ＴＥＬ|new phone number"),
        ("allergy", False, "allergies|is allergic to|对…过敏|過敏|food_allergy"),
        ("likes", False, "loves|really likes|很喜欢|爱吃|enjoys"),
        ("dislikes", False, "doesn't like|does_not_like|doesn’t enjoy|不喜欢|hates|不爱吃|很讨厌"),
        ("does not eat", False, "doesn't eat|不吃|never eats"),
        ("favourite colour", True, "favorite color|fav colour|最喜欢的颜色|最愛的顏色"),
        ("favourite", False, "favorite|最爱"),
        ("pets", False, "has a pet|宠物|养了"),
        ("note", False, "Note|记事"),
    ],
)
def test_spellings_of_an_attribute_are_one(key, single, spellings):
    for spelling in spellings.split("|"):
        found = about(spelling)
        assert (found.attribute.key, found.attribute.single, found.ends) == (key, single, False)


def test_each_spelling_in_the_file_names_one_attribute_and_can_be_reached():
    entries = attributes.entries()
    assert max(Counter(entry.heading[0] for entry in entries).values()) == 1
    wrong = [
        (spelling, found.attribute.key)
        for entry in entries
        for ends, spellings in ((False, entry.spellings()), (True, entry.marked.get("-", [])))
        for spelling in spellings
        if ((found := about(spelling)).attribute.key, found.ends) != (entry.heading[0], ends)
    ]
    assert wrong == []


def test_a_known_attribute_has_labels_and_cues_and_an_unknown_one_holds_many():
    allergy, unknown = about("过敏").attribute, about(" Lucky_Charm ").attribute
    assert (allergy.label("en"), allergy.label("zh"), allergy.importance) == (
        "Allergic to",
        "过敏",
        5,
    )
    assert {"live", "住"} <= set(about("city").attribute.cues)
    assert (unknown.key, unknown.known, unknown.single) == ("lucky charm", False, False)
    assert (unknown.importance, unknown.label("en")) == (3, None)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("lives in", "Hangzhou"), ("address", "12 Wensan Road")),
        (("住在", "杭州"), ("住址", "文三路100号")),
        (("lives in", "Leeds"), ("lives in", "a small flat")),
        (("住在", "杭州"), ("住在", "学校宿舍")),
        (("home", "Hangzhou"), ("home town", "Xi'an")),
        (("home", "Hangzhou"), ("current location", "the airport")),
        (("job", "nurse"), ("employer", "St Mary's")),
        (("phone", "12345678"), ("work phone", "87654321")),
        (("phone", "12345678"), ("phone", "iPhone 15")),
        (("生日", "5月3日"), ("生日", "农历四月初四")),
        (("favourite films", "Up"), ("favourite films", "Heat")),
        (("favourite", "tea"), ("favourite", "blue")),
        (("lives in", "Hangzhou"), ("used to live in", "Beijing")),
        (("lives in", "Hangzhou"), ("lived in", "Hangzhou")),
        (("lives in", "Hangzhou"), ("plans to move to", "Beijing")),
        (("住在", "杭州"), ("以前住在", "北京")),
        (("job", "nurse"), ("former job", "waiter")),
        (("former job", "cook"), ("former job", "waiter")),
        (("男朋友", "小李"), ("前男友", "小王")),
    ],
)
def test_facts_that_can_both_be_true_lie_on_different_lines(one, other):
    assert about(*one).line != about(*other).line


def test_the_past_has_one_form_in_both_languages():
    spellings = ("used to live in", "以前住在", "曾经住过", "previously lived in", "former city")
    assert {(about(each).attribute.key, about(each).ends) for each in spellings} == {
        ("former home", False)
    }


@pytest.mark.parametrize(
    ("ending", "plain"),
    [
        ("no longer likes", "likes"),
        ("doesn't like anymore", "likes"),
        ("stopped liking", "likes"),
        ("不再喜欢", "喜欢"),
        ("已经不喜欢了", "喜欢"),
        ("no longer hates", "dislikes"),
        ("不住…了", "住在"),
        ("不住在", "住在"),
        ("no_longer_lives_in", "home"),
        ("not allergic to", "allergy"),
        ("is no longer allergic to", "allergy"),
        ("对…不过敏", "过敏"),
        ("stopped taking", "takes"),
        ("stopped collecting", "collects"),
        ("quit baking", "bakes"),
        ("gave up running", "runs"),
        ("doesn't teach any more", "teaches"),
        ("no longer collects", "collects"),
        ("不再收集", "收集"),
        ("broke up with", "girlfriend"),
    ],
)
def test_wording_can_end_a_fact(ending, plain):
    assert about(ending).ends
    assert identity(ending, "x") == identity(plain, "x")


@pytest.mark.parametrize(
    "wording", ["不动产", "nothing", "notebook", "不了解", "can't work", "戒了", "不能吃了"]
)
def test_what_only_looks_negated_ends_nothing(wording):
    assert not about(wording).ends


def test_likes_and_dislikes_share_a_line():
    liked, disliked = about("likes", "Coffee"), about("不喜欢", "coffee.")
    assert (liked.line, liked.value, disliked.value) == (disliked.line, "likes", "dislikes")


@pytest.mark.parametrize(
    ("attribute", "values"),
    [
        ("home", "杭州|杭州市|杭州。| 杭 州 |“杭州”"),
        ("home", "成都|成都市"),
        ("home", "New York|new  york.|ＮＥＷ ＹＯＲＫ"),
        ("job", "a nurse|Nurse"),
        ("phone", "138 0013 8000|138-0013-8000|(138) 00138000"),
        ("age", "28|28岁|二十八|twenty-eight|28 years old|二十八歲"),
        ("birthday", "3 May|May 3rd|5月3日|五月三号|the 3rd of May|05-03"),
        ("birthday", "1995-05-03|3 May 1995|May 3, 1995|1995年5月3日|1995/5/3"),
        ("height", "175 cm|1.75m|一米七五|175厘米"),
        ("weight", "60kg|60.0 公斤"),
        ("blood type", "A|A型|type A"),
        ("allergy", "prawn|Prawns"),
        ("likes", "strawberry|strawberries"),
        ("likes", "horror movie|horror movies"),
        ("likes", "peach|peaches"),
        ("喜欢", "咖啡|喝咖啡"),
    ],
)
def test_spellings_of_a_value_are_one(attribute, values):
    assert len({identity(attribute, value) for value in values.split("|")}) == 1


@pytest.mark.parametrize(
    ("attribute", "values"),
    [
        ("likes", "C|C++|C#|.NET|net"),
        ("likes", "coffee|not coffee|coffee?|no coffee"),
        ("likes", "🐱|🐶|:)|:(|!|!!|...|❤"),
        ("likes", "glass|glasses|blue|blues|new|news"),
        ("喜欢", "兔子|吃兔子"),
        ("score", "5|-5|+5|5.5|55|5 5|5%|.5|5⁵"),
        ("age", "28|29|二十七八|28 months|about 28|2.8"),
        ("birthday", "3 May|5 March|5/3|3/5|3 May 1995|3 May 1996|30 February"),
        ("phone", "+12345678|12345678|12345679|1234567 ext 8"),
        ("blood type", "A|A+|A-|AB|B positive"),
        ("weight", "60kg|60斤|60 lb|600kg|6kg"),
        ("home", "吉林|吉林市|Mexico|Mexico City"),
        ("name", "An Qi|Qi"),
    ],
)
def test_different_values_never_merge(attribute, values):
    assert len({identity(attribute, value) for value in values.split("|")}) == values.count("|") + 1


SUBJECTS = [
    "user|me|I|The User|我|用戶",
    "companion|you|assistant|你",
    "sister|my sister|user's sister|the user’s sister|My Sister",
    "younger sister|妹妹|我妹妹|我的妹妹|用户的妹妹|我妹",
    "mother|妈妈|我妈|mum|my Mom|媽媽",
    "companion's mother|your mum|你妈妈|companion的妈妈",
    "my assistant|user's assistant",
    "mochi|Mochi|ＭＯＣＨＩ",
    "我孙子",
]


@pytest.mark.parametrize("names", SUBJECTS)
def test_names_for_someone_are_one_subject(names):
    assert {keys.subject_key(name) for name in names.split("|")} == {names.split("|")[0]}


def test_one_friend_does_not_take_the_job_of_another():
    assert keys.read("a friend", "job", "vet").line != keys.read("a friend", "job", "cook").line


@pytest.mark.parametrize(
    ("value", "left"),
    [
        ("no longer coffee", "coffee"),
        ("not Hangzhou anymore", "hangzhou"),
        ("coffee (no longer)", "coffee"),
        ("不再喝咖啡了", "喝咖啡"),
        ("不是杭州", "杭州"),
        ("notebooks", None),
        ("Nottingham", None),
        ("咖啡", None),
        ("no longer", None),
        ("不再", None),
    ],
)
def test_a_negation_can_be_taken_off_a_value(value, left):
    assert keys.without_negation(value) == left


@pytest.mark.parametrize(
    ("attribute", "value", "parts"),
    [
        ("likes", "tea, coffee and cake", "tea|coffee|cake"),
        ("likes", "Tea, coffee, and cake.", "Tea|coffee|cake"),
        ("likes", "tea, fish and chips", "tea|fish and chips"),
        ("过敏", "花生、芒果", "花生|芒果"),
        ("过敏", "花生和芒果", "花生|芒果"),
        ("喜欢", "寿司、和牛", "寿司|和牛"),
        ("喜欢", "猫、狗和兔子", "猫|狗|兔子"),
        ("no longer allergic to", "peanuts and shellfish", "peanuts|shellfish"),
        ("speaks", "English, French", "English|French"),
    ],
)
def test_a_list_is_split(attribute, value, parts):
    assert keys.items(attribute, value) == parts.split("|")


@pytest.mark.parametrize(
    ("attribute", "value"),
    [
        ("likes", "fish and chips"),
        ("likes", "Eat, Pray, Love"),
        ("likes", "coffee, black"),
        ("likes", "coffee, but not at night"),
        ("likes", "red, white and rosé wine"),
        ("likes", "1,000 piece puzzles"),
        ("喜欢", "咖啡，不加糖"),
        ("allergy", "nuts (almonds, cashews)"),
        ("allergy", "penicillin, severe"),
        ("allergy", "cat and dog hair"),
        ("medication", "metformin, 500 mg"),
        ("home", "Paris, France"),
        ("motto", "live, laugh, love"),
    ],
)
def test_what_may_not_be_a_list_stays_whole(attribute, value):
    assert keys.items(attribute, value) == [value]


KNOWN = st.sampled_from([entry.heading[0] for entry in attributes.entries()])


@given(st.text(), KNOWN | st.text(), st.text())
def test_any_text_has_keys_and_padding_does_not_change_them(subject, attribute, value):
    found = keys.read(subject, attribute, value)
    assert found == keys.read(f" {subject} ", f" {attribute}\n", f"\t{value} ")
    assert found.line.count("\n") == (1 if found.attribute.single else 2)


@given(KNOWN, st.lists(st.integers(-(10**12), 10**12), min_size=2, max_size=2, unique=True))
def test_two_numbers_never_merge(attribute, numbers):
    assert len({identity(attribute, str(number)) for number in numbers}) == 2
