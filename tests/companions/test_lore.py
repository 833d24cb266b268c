import pytest
from hypothesis import given
from hypothesis import strategies as st

from dianji.companions.lore import keys
from dianji.companions.lore.book import Book
from dianji.companions.lore.entries import Settings
from dianji.companions.lore.scanning import Scan
from dianji.companions.lore.store import Stored
from dianji.companions.macros import Macros
from tests.support.cards import entry, fires
from tests.support.phone import eventually

FILL = Macros("Wren", "Sam")


def scan_of(entries, *said, budget=1000, dice=None, **settings):
    stored = {number: Stored(number, each) for number, each in enumerate(entries)}
    return Scan(Book(Settings.of(settings), stored, FILL), said, lambda _: FILL, budget, dice)


def sent(entries, *said, **options):
    return [each.ready.id for each in scan_of(entries, *said, **options).run() if each.filled]


@pytest.mark.parametrize(
    ("key", "options", "hits", "misses"),
    [
        ("猫", {}, ["我的猫很乖", "养了2猫", "小貓"], ["狗"]),
        (
            "cat",
            {},
            ["我的cat很乖", "a CAT.", "concat cat", "ｃａｔ"],
            ["category", "cat_2", "2cat"],
        ),
        ("cat", {"match_whole_words": False}, ["category"], ["c at"]),
        ("U盘", {}, ["我的u盘2个"], ["CPU盘"]),
        ("C++", {}, ["C++17"], ["C", "objC++"]),
        ("May", {"case_sensitive": True}, ["ask May"], ["it may"]),
        ("{{user}}'s bike", {}, ["sam’s bike"], ["{{user}}'s bike"]),
        (r"/\d{1,3}路/", {}, ["坐12路"], ["坐１２路"]),
        (r"/\bcat\b/i", {}, ["我的Cat很乖"], ["cats"]),
        (r"/(?<a>.)\k<a>[^]\u{1F41D}/u", {}, ["嗡嗡\n🐝"], ["嗡翁\n🐝"]),
        ("/bee/y", {}, ["bee!"], ["a bee"]),
        ("/(oops/", {}, [], ["/(oops/"]),
        ("/((a{999}){999}){999}|b/", {}, [], ["b"]),
        ("/(?R)|b/", {}, [], ["b"]),
    ],
)
def test_a_key_matches_as_its_author_would_expect(key, options, hits, misses):
    lore = [entry([key], "lore", **options)]

    assert [text for text in (*hits, *misses) if sent(lore, text)] == hits


@pytest.mark.parametrize(
    ("logic", "firing"), [(0, ["b", "b c"]), (1, ["", "b"]), (2, [""]), (3, ["b c"])]
)
def test_secondary_keys_follow_their_logic(logic, firing):
    lore = [entry(["a"], "lore", selective=True, secondary_keys=["b", "c"], selectiveLogic=logic)]

    assert [rest for rest in ("", "b", "b c") if sent(lore, f"a {rest}")] == firing


def test_only_the_last_messages_are_scanned():
    lore = [
        entry(["old"], "x"),
        entry(["old"], "x", scan_depth=3),
        entry(["new"], "x", scan_depth=0),
    ]

    assert sent(lore, "old", "middle", "new") == [1]
    assert sent(lore, "old", "middle", "new", scan_depth=3) == [0, 1]


def test_entries_call_up_entries_unless_told_not_to():
    lore = [
        entry(["hive"], "The queen{{hidden_key:secret}} lives in the hive."),
        entry(["queen"], "She eats jelly.", prevent_recursion=True),
        entry(["jelly"], "x"),
        entry(["queen"], "x", exclude_recursion=True),
        entry(["secret"], "x", delay_until_recursion=True),
    ]

    assert sent(lore, "hive") == [0, 1, 4]
    assert sent(lore, "hive", recursive_scanning=False) == [0]
    assert sent(lore, "secret") == []


def test_the_budget_drops_the_lowest_first_and_the_rest_keep_their_order():
    def of(**fields):
        return entry(["k"], "x" * 24, **fields)  # 10 tokens

    lore = [of(insertion_order=3), of(insertion_order=2), of(insertion_order=1, priority=9)]
    lore += [of(insertion_order=0, constant=True), of(constant=True, enabled=False)]

    assert sent(lore, "k", budget=30) == [3, 2, 0]


def test_decorators_are_obeyed_and_never_sent():
    lore = [
        entry([], "@@activate\n@@unknown 1\nalways"),
        entry(["a"], "@@dont_activate\nnever"),
        entry(["a"], "@@exclude_keys b,c\n@@@dont_activate\nnot with b"),
        entry(["a"], "@@novel\n@@@additional_keys b\nonly with b"),
        entry(["a"], "@@depth 2\n"),
    ]

    def texts(said):
        return [each.filled.text for each in scan_of(lore, said, recursive_scanning=False).run()]

    assert texts("a") == ["always", "not with b"]
    assert texts("a b") == ["always", "only with b"]


def test_an_entry_with_a_chance_fires_about_that_often():
    lore = [
        entry(["a"], "x", probability=30),
        entry(["a"], "x", probability=0, useProbability=False),
    ]

    turns = [sent(lore, "a", dice=str(turn)) for turn in range(200)]

    assert 40 < sum(0 in each for each in turns) < 80 and all(1 in each for each in turns)


def test_slow_patterns_share_one_allowance_and_words_still_match():
    slow = [entry([f"/(a|aa)+$|{number}x/"], "slow") for number in range(300)]
    scan = scan_of([*slow, entry(["hive"], "quick")], "hive " + "a" * 60 + "!")

    assert [each.filled.text for each in scan.run()] == ["quick"]
    assert len(scan.allowance.ran_out) == 300
    assert scan.allowance.seconds > -keys.SCAN_SECONDS


def test_a_scan_tries_few_of_thousands_of_entries():
    lore = [entry([chr(0x4E00 + number) + "镇"], "x") for number in range(3000)]
    stored = {number: Stored(number, each) for number, each in enumerate(lore)}

    tried = Book(Settings.of({}), stored, FILL).candidates(keys.Text("去一镇，再去丁镇"))

    assert {each.id for each in tried} == {0, 1}


SYNTAX = [*"()[]{}^$|*+?\\.-,<>=!:/k1u", "(?", "{9}", "\\p{L}", "\\u{FFFFFF}", "[^", "(?<a>"]


@given(st.lists(st.sampled_from(SYNTAX), max_size=12), st.text("gimsuy", max_size=3))
def test_any_pattern_matches_or_does_not(pieces, flags):
    assert sent([entry([f"/{''.join(pieces)}/{flags}"], "x")], "k1u (猫)") in ([], [0])


def test_lore_is_added_found_edited_switched_off_and_erased(server, phone):
    first = phone.add("/lore", keys=["蜂箱"], content="MARK-old 蜂箱在屋顶", label="Hives")
    second = phone.add("/lore", keys=["fig", "/(/"], content="MARK-gone")
    assert (first["id"], second["id"], second["broken_keys"]) == (0, 1, ["/(/"])
    assert [each["id"] for each in phone.get("/lore", q="屋頂 hives")["items"]] == [0]
    page = phone.get("/lore", limit=1)
    assert (page["total"], phone.get("/lore", cursor=page["next"])["items"][0]["id"]) == (2, 1)

    wanted = {"content": "MARK-new", "secondary_keys": ["雨"], "logic": "none", "scan_depth": 9}
    wanted |= {"position": "in_chat", "depth": 1, "order": 7, "chance": 50, "whole_words": False}
    assert wanted.items() <= phone.patch("/lore/0", **wanted).json().items()
    assert phone.patch("/lore/0", scan_depth=None).json()["scan_depth"] is None
    assert (fires(phone, "蜂箱 fig"), fires(phone, "雨里的蜂箱")) == ([0, 1], [])
    phone.patch("/lore/0", enabled=False)
    phone.delete("/lore/1").raise_for_status()
    assert (fires(phone, "蜂箱 fig"), phone.get("")["lore_entries"]) == ([], 1)
    assert phone.delete("/lore/1").json()["code"] == "lore_not_found"
    assert phone.post("/lore", keys=["empty"]).status_code == 422
    assert phone.new_companion("other").patch("/lore/0", content="x").status_code == 404
    settings = {"scan_depth": 5, "token_budget": 9, "recursive": False}
    assert phone.patch("/lore", **settings).json() == settings == phone.get("/lore")["book"]

    if server.database.is_sqlite:
        eventually(lambda: server.stored_bytes().count(b"MARK-") == 1)
    phone.delete("/lore").raise_for_status()
    assert phone.get("")["lore_entries"] == 0
