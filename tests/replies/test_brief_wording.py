from datetime import UTC, datetime

import pytest

from dianji.replies.brief_wording import Brief
from dianji.replies.wording import Cast, Quote

NOW = datetime(2027, 3, 1, tzinfo=UTC)
CAST = Cast("Nian", "You are warm.\n\nA long story follows.", "", NOW)


def turns(said, *quotes, language="en"):
    ending = Brief(language).ending(CAST, None, [Quote(NOW, 1, *each) for each in quotes], said)
    assert "long story" not in ending.system
    return [turn.text for turn in ending.turns]


@pytest.mark.parametrize(
    ("language", "said", "quote", "lead_in"),
    [
        (
            "en",
            "Where do I work?",
            ("user", "I’m at Acme, my first job"),
            "You're at Acme, your first job",
        ),
        ("en", "What did you suggest?", ("companion", "Try my soup"), 'I told you: "Try my soup"'),
        ("zh", "我家猫叫什么？", ("user", "我家猫叫年糕"), "你家猫叫年糕"),
    ],
)
def test_a_question_about_the_past_follows_the_best_remark_in_its_owners_name(
    language, said, quote, lead_in
):
    assert turns(said, quote, ("user", "a weaker hit"), language=language)[1:] == [lead_in, said]


def test_with_nothing_recalled_it_is_led_to_say_so():
    assert "don't remember" in turns("What's my dog called?")[1]
    assert "don't remember" in turns("What's my dog called?", ("user", "My cat is called Bo"))[1]


@pytest.mark.parametrize(
    "said", ["My cat is asleep", "What should I cook for my mum?", "How are you?"]
)
def test_other_talk_goes_to_the_model_as_it_is(said):
    assert turns(said) == turns(said, ("user", "My cat is Biscuit")) == [said]
