import io
import json
import zipfile
from pathlib import Path

import pytest

from dianji.transfer.cards import png
from tests.support.cards import (
    adopt,
    as_bytes,
    book,
    bring,
    card,
    codes,
    entry,
    exported,
    fires,
    post,
)
from tests.support.phone import Phone, eventually
from tests.support.pictures import RED, file_of, halves, is_near, shown

SAMPLES = Path(__file__).parents[4] / "shared/samples"
on_sqlite = pytest.mark.parametrize("database_url", [None], ids=["sqlite"])


def in_picture(document):
    return png.write(file_of(halves()), {b"chara": as_bytes(document)})


def slugs(phone):
    return [each["slug"] for each in phone.http.get("/api/companions").json()["items"]]


def avatar(phone, slug):
    return phone.http.get("/api/look").json()["chats"][slug]["avatar"]


@on_sqlite
@pytest.mark.skipif(not SAMPLES.exists(), reason="The sample files are absent")
def test_every_sample_gives_its_expected_result(phone, model):
    listed = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
    ours = [each for each in listed if each["format"].startswith(("card", "lorebook"))]
    assert len(ours) >= 11
    for number, sample in enumerate(ours):
        chat, expected = phone.new_companion(f"c{number}", user_name="Sam"), sample["expect"]
        answer = post(phone, (SAMPLES / sample["file"]).read_bytes(), companion=f"c{number}")
        if "refused" in expected:
            assert expected["refused"] in answer.json()["detail"].lower()
            continue
        assert answer.json()["format"] == sample["format"]
        companion = chat.get("")
        assert companion["lore_entries"] == expected["lore_entries"]
        for text, ids in expected.get("fires", {}).items():
            assert sorted(fires(chat, text)) == ids, text
        if "name" in expected:
            assert (companion["name"], len(companion["greetings"])) == (
                expected["name"],
                expected["greetings"],
            )
            assert chat.texts == companion["greetings"][:1] == [expected["greeting_for_sam"]]
            assert bool(avatar(phone, f"c{number}")) != sample["file"].endswith(".json")
        if "never_in_prompt" in expected:
            chat.chat("阁楼, 猫 and the bees")
            assert not [s for s in expected["never_in_prompt"] if s in model.requests[-1].text]


@on_sqlite
def test_a_nameless_card_asks_for_a_name_and_keeps_its_picture(phone):
    file = in_picture(card(name=" "))

    assert post(phone, file).json()["code"] == "needs_name" and slugs(phone) == ["default"]
    chat = adopt(phone, file, name="小满")

    assert (chat.get("")["slug"], chat.texts) == ("xiaoman", ["Hello, friend."])
    assert is_near(shown(phone, avatar(phone, "xiaoman")).getpixel((5, 5)), RED)
    assert bring(phone, file)["companion"] == "xiaoman"


@on_sqlite
def test_a_bad_picture_and_all_that_is_not_supported_are_named(phone):
    lore = book(
        entry(["/(/"], "@@is_greeting 1\n{{getvar::x}}", sticky=2, group="g", depth="n/a"), 5
    )
    more = {"regex_scripts": [{}], "chub": {"id": 1}, "fav": True}
    fields = {"group_only_greetings": ["All"], "assets": [{"type": "emotion"}], "name": "W" * 70}
    file = in_picture(card(character_book=lore, extensions=more, creator_notes="Mine", **fields))

    result = bring(phone, file.replace(b"IDAT", b"JUNK"))

    assert codes(result) == {
        *("bad_picture", "long_name", "scripts", "assets", "group_greetings", "extensions"),
        *("macros", "lore_features", "broken_keys", "odd_numbers", "unreadable_entries"),
    }
    named = ("chub", "{{getvar}}", "sticky, group, @@is_greeting", "/(/")
    assert all(each in str(result["warnings"]) for each in named)
    kept = Phone(phone.http, result["companion"]).get("/card")
    assert kept["creator_notes"] == result["creator_notes"] == "Mine" and kept["unsupported"]


def test_the_greeting_can_be_changed_until_the_user_answers(phone):
    file = card(alternate_greetings=["Second, <user>.", "", "Third."])
    assert "only 3" in post(phone, file, greeting=4).json()["detail"]
    chat = adopt(phone, file, greeting=2, me="Sam")
    assert chat.texts == ["Second, Sam."]

    phone.http.put(f"{chat.path}/greeting", json={"number": 3}).raise_for_status()
    chat.send("Hi", reply="none")

    assert phone.http.put(f"{chat.path}/greeting", json={"number": 1}).status_code == 409
    assert "chat_has_begun" in codes(bring(phone, card(first_mes="Late"), companion="wren"))
    assert chat.texts == ["Third.", "Hi"]


@on_sqlite
def test_the_same_card_again_changes_nothing(phone):
    file = card(character_book=book(entry(["a"], "one"), entry(["a"], "one")))
    assert bring(phone, file, dry_run=True)["added"] == 1 and slugs(phone) == ["default"]
    chat = adopt(phone, file)
    chat.patch("", name="Renamed", persona="Edited")
    chat.delete(f"/messages/{chat.messages()[0]['id']}", erase=True)

    for again in (file, exported(chat), in_picture(file)):
        result = bring(phone, again)
        assert (result["companion"], result["added"], result["skipped"]) == ("wren", 0, 1)

    companion = chat.get("")
    assert (companion["persona"], companion["lore_entries"], chat.texts) == ("Edited", 2, [])
    assert (
        avatar(phone, "wren") and bring(phone, card(description="Other"))["companion"] == "wren_2"
    )


def test_a_newer_card_says_what_it_replaces_and_keeps_what_the_user_wrote(phone):
    def lore(*texts):
        return book(*(entry([text[0]], text, id=id) for id, text in enumerate(texts)))

    chat = adopt(phone, card(character_book=lore("a1", "b1", "c1", "d1")))
    chat.patch("", about_me="I fence.", user_name="Al", manner="story")
    chat.patch("/lore/1", content="b mine")
    chat.add("/lore", keys=["z"], content="z mine")
    newer = card(
        description="New.", first_mes="Again.", character_book=lore("a1", "b2", "c2", "e2", "f2")
    )

    warned = bring(phone, newer, companion="wren", dry_run=True)
    assert codes(warned) == {"replaces_persona", "replaces_lore", "keeps_edits", "renumbered"}
    assert chat.get("")["persona"] == "{{char}} keeps bees."
    bring(phone, newer, companion="wren")

    kept = {"persona": "New.", "about_me": "I fence.", "user_name": "Al", "manner": "story"}
    assert kept.items() <= chat.get("").items() and chat.texts == ["Again."]
    found = {each["id"]: each["excerpt"] for each in chat.get("/lore")["items"]}
    assert found == {0: "a1", 1: "b mine", 2: "c2", 3: "e2", 4: "z mine", 5: "f2"}


@on_sqlite
def test_a_lorebook_adds_only_what_is_new_and_goes_out_in_both_shapes(phone):
    first = {"uid": 5, "key": ["猫"], "keysecondary": [], "comment": "Cat", "content": "猫在码头"}
    first |= {"order": 7, "disable": False, "position": 4, "depth": 1, "sticky": 3, "novel": [1]}
    world = {"entries": {"5": first}, "unknown": 1}
    second = book(entry(["码头"], "pier", id=5), scan_depth=9, recursive_scanning=False)

    assert bring(phone, world | {"originalData": {}})["companion"] == "default"
    assert phone.get("/lorebook", shape="sillytavern") == world
    results = [bring(phone, each) for each in (second, second, world)]
    results.append(bring(phone, phone.get("/lorebook")))

    assert [(each["added"], each["skipped"]) for each in results] == [
        (1, 0),
        (0, 1),
        (0, 1),
        (0, 2),
    ]
    assert (fires(phone, "猫"), fires(phone, "码头")) == ([5], [6])
    assert phone.get("/lore/6")["scan_depth"] == 9
    assert adopt(phone, world, companion="fresh").get("")["lore_entries"] == 1


@on_sqlite
def test_an_export_has_the_edits_and_the_unknown_fields_and_nothing_of_the_user(phone):
    file = card(
        extensions={"x/y": {"a": 1}}, novel=[1], character_book=book(entry(["a"], "b", z=1))
    )
    chat = adopt(phone, in_picture(file | {"description": "stale", "json_data": "stale"}))
    chat.patch(
        "", persona="{{char}} fences.", about_me="PRIVATE", user_name="PRIVATE", manner="story"
    )
    chat.patch(
        "/card", scenario="A hall", depth_prompt="Hum.", greetings=["En garde, {{user}}", "Hi"]
    )
    chat.patch("/lore/0", content="edited")
    chat.fact("home", "PRIVATE")

    document = json.loads(exported(chat))
    data = document["data"]
    assert document["description"] == data["description"] == "{{char}} fences."
    assert (data["first_mes"], data["scenario"], data["novel"]) == (
        "En garde, {{user}}",
        "A hall",
        [1],
    )
    assert (data["extensions"]["x/y"], data["extensions"]["depth_prompt"]["prompt"]) == (
        {"a": 1},
        "Hum.",
    )
    assert entry(["a"], "edited", z=1).items() <= data["character_book"]["entries"][0].items()
    packed = zipfile.ZipFile(io.BytesIO(exported(chat, "charx"))).read("card.json").decode()
    assert not [each for each in ("PRIVATE", "stale") if each in packed + str(document)]
    for format in ("png", "charx"):
        copy = adopt(phone, exported(chat, format), companion=format)
        assert copy.get("/card") == chat.get("/card") and copy.get("")["manner"] == "story"
        assert is_near(shown(phone, avatar(phone, format)).getpixel((5, 5)), RED)
    plain = adopt(phone, exported(phone, "png"), companion="plain")
    assert plain.get("")["persona"] == phone.get("")["persona"]


@on_sqlite
def test_a_card_and_its_lore_leave_the_disk_with_their_companion(server, phone):
    lore = book(
        *(entry([f"MARK{n}"], f"MARK {n} " * (n % 9 + 1)) for n in range(1500)), name="MARK"
    )
    chat = adopt(phone, card(scenario="MARK", creator_notes="MARK", character_book=lore))
    for id in range(0, 1500, 100):
        chat.patch(f"/lore/{id}", content="MARK edited")
    assert b"MARK" in server.stored_bytes()

    chat.delete("", erase=True).raise_for_status()

    eventually(lambda: b"MARK" not in server.stored_bytes())
