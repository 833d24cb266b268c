from pathlib import Path

from dianji.editing.wording import reads_like_an_edit


def misjudged(name):
    rows = Path(__file__).with_name(name).read_text().splitlines()[1:]
    return [row for row in rows if reads_like_an_edit(row[2:]) != (row[0] == "+")]


def test_edits_are_told_from_questions_and_negations():
    assert misjudged("fitted_phrasings.txt") == ["+ can the flowery bits"]


def test_unseen_phrasings_are_judged_as_well_as_the_docs_say():
    wrong = [row[0] for row in misjudged("unseen_phrasings.txt")]
    assert wrong.count("+") <= 14 and wrong.count("-") <= 5


def test_the_app_can_ask(phone):
    answers = [
        phone.http.post("/api/quick-edit/wording", json={"instruction": each}).json()["is_edit"]
        for each in ("把第二段改短", "不要改，只解释")
    ]
    assert answers == [True, False]
