"""Reading and writing the files, with no server."""

import base64
import io
import json
import zipfile
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from dianji.companions.lore import entries
from dianji.core.errors import Problem
from dianji.transfer.cards import books, exporting, opening, unsupported
from dianji.transfer.cards.png import Chunk
from dianji.transfer.files.upload import WHOLE_BYTES, Upload
from tests.support.cards import as_bytes, book, card, entry
from tests.support.pictures import file_of, halves

PICTURE = file_of(halves((8, 4)))
PACKED = base64.b64encode(as_bytes(card()))
CHUNKS = {
    "tEXt": Chunk(b"tEXt", b"Chara\0" + PACKED.rstrip(b"=")),
    "zTXt": Chunk(b"zTXt", b"chara\0\0" + zlib.compress(PACKED)),
    "iTXt": Chunk(b"iTXt", b"ccv3\0\0\0en\0\0" + as_bytes(card())),
    "packed iTXt": Chunk(b"iTXt", b"ccv3\0\1\0\0\0" + zlib.compress(PACKED)),
}


def opened(file):
    return opening.open_file(Upload.of(as_bytes(file)))


def with_chunks(*chunks, at=-12):
    return PICTURE[:at] + b"".join(map(bytes, chunks)) + PICTURE[at:]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, as_bytes(content))
    return file.getvalue()


@pytest.mark.parametrize("kind", CHUNKS)
@pytest.mark.parametrize("at", [33, -12, len(PICTURE)], ids=["early", "late", "after the end"])
def test_a_card_is_found_in_any_text_chunk_anywhere(kind, at):
    found = opened(with_chunks(Chunk(b"tEXt", b"Software\0paint"), CHUNKS[kind], at=at))

    assert (found.card.name, found.picture) == ("Wren", PICTURE)


def test_a_damaged_newer_card_gives_way_to_the_older_and_says_so():
    found = opened(with_chunks(Chunk(b"tEXt", b"ccv3\0e30x"), CHUNKS["tEXt"]))

    assert (found.card.name, found.faults) == ("Wren", ["older_card"])


def test_an_exported_picture_holds_no_stale_card():
    written = exporting.card_file(
        opened(card(name="New")).card, "png", with_chunks(*CHUNKS.values())
    )

    image = Image.open(io.BytesIO(written))
    names = [json.loads(base64.b64decode(image.text[key]))["data"]["name"] for key in image.text]
    assert (names, image.size) == (["New", "New"], (8, 4))


def bomb():
    return with_chunks(Chunk(b"zTXt", b"chara\0\0" + zlib.compress(bytes(WHOLE_BYTES + 1), 1)))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: PICTURE, "holds no character data"),
        (lambda: file_of(halves(), "JPEG"), "holds no character data"),
        (lambda: with_chunks(CHUNKS["tEXt"])[:-40], "cut off"),
        (lambda: with_chunks(Chunk(b"tEXt", CHUNKS["tEXt"].body, b"oops")), "damaged"),
        (lambda: with_chunks(Chunk(b"tEXt", b"chara\0rcc||rccv1||abc")), "encrypted"),
        (lambda: with_chunks(Chunk(b"tEXt", b"chara\0{" + b'"a":{' * 200)), "deep"),
        (bomb, "at most 32 MiB"),
        (lambda: zipped({"assets/icon/main.png": PICTURE}), "card.json is missing"),
        (lambda: zipped({"card.json": as_bytes(card())[:-9]}), "card.json: .*cut off"),
        (lambda: card(description={"a": 1}), "`description` must be text"),
        (lambda: card(scenario="x" * 100_001), "`scenario` is longer than 100,000"),
        (lambda: {"lorebookVersion": 5, "entries": []}, "NovelAI"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(make, cause):
    with pytest.raises(Problem, match=cause):
        opened(make())


@pytest.mark.parametrize(
    "file", [{"entries": [{"text": "a diary"}]}, {"spec": "x"}, [], {"name": "A"}]
)
def test_other_json_is_left_to_others(file):
    assert opened(file) is None


def test_pygmalions_fields_are_read():
    fields = {"char_name": "Ode", "char_persona": "Tall.", "char_greeting": "Hi"}
    found = opened(fields | {"world_scenario": "A pier", "example_dialogue": "You: hm"})

    own = found.card
    assert (found.format, own.name, own.description) == ("card-pygmalion-json", "Ode", "Tall.")
    assert (own.greetings, own.script.scenario, own.script.examples) == (
        ["Hi"],
        "A pier",
        "You: hm",
    )


@pytest.mark.parametrize(
    ("uri", "picture", "faults"),
    [
        ("embeded://a/b.png", PICTURE, []),
        ("__asset:a/b.png", PICTURE, []),
        (f"data:image/png;base64,{base64.b64encode(PICTURE).decode()}", PICTURE, []),
        ("embeded://a/B.png", None, ["no_picture"]),
        ("https://example.invalid/b.png", None, ["remote_picture"]),
        ("ccdefault:", None, []),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_main_icon_of_a_charx_is_its_picture(uri, picture, faults):
    assets = [{"type": "icon", "uri": "embeded://x"}, {"type": "icon", "name": "main", "uri": uri}]

    found = opened(zipped({"card.json": card(assets=assets), "a/b.png": PICTURE}))

    assert (found.picture, found.faults) == (picture, faults)


WORDS = st.text(max_size=8) | st.sampled_from(["{{char}}", "*a* *b*", "/a,b/i", "@@depth 1\nx"])
ANY = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | WORDS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=4,
)
UNKNOWN = st.dictionaries(st.text(max_size=3).map("x_{}".format), ANY, max_size=2)
SAID = WORDS.map(lambda text: text.replace("\0", "") + ".")
TEXTS = "description personality scenario first_mes mes_example system_prompt creator_notes"
TEXTS += " post_history_instructions creator character_version nickname"


def having(fields):
    return st.builds(dict.__or__, st.fixed_dictionaries(fields), UNKNOWN)


ENTRY = having(
    {"keys": st.lists(SAID, max_size=2), "content": WORDS, "extensions": UNKNOWN}
    | {"enabled": st.booleans(), "use_regex": st.booleans(), "insertion_order": st.integers()}
)
NOTE = having({"prompt": SAID, "depth": st.integers(0, 200), "role": st.just("user")})
DATA = having(
    dict.fromkeys(TEXTS.split(), SAID)
    | dict.fromkeys(
        ["alternate_greetings", "tags", "group_only_greetings"], st.lists(SAID, max_size=2)
    )
    | {"name": st.sampled_from(["Wren", "林 晚"]), "extensions": having({"depth_prompt": NOTE})}
    | {"character_book": having({"entries": st.lists(ENTRY, max_size=2), "extensions": UNKNOWN})}
)


@given(having({"spec": st.just("chara_card_v3"), "spec_version": st.just("3.1"), "data": DATA}))
def test_a_card_comes_out_of_each_format_as_it_went_in(document):
    for format in ("png", "charx", "json"):
        file = exporting.card_file(
            opened(document).card, format, PICTURE if format == "png" else None
        )
        assert json.loads(exporting.card_file(opened(file).card, "json", None)) == document


def odd(names):
    return st.dictionaries(st.sampled_from(names.split()), ANY, max_size=6)


SETTINGS = "position depth role selectiveLogic probability useProbability group"
ODD_ENTRY = st.builds(
    lambda fields, more: {"content": "x", "extensions": more} | fields,
    odd(f"keys key uid id content secondary_keys selective enabled disable order {SETTINGS}"),
    odd(f"scan_depth case_sensitive match_whole_words {SETTINGS}"),
)
ODD_BOOK = st.builds(lambda some: book(*some), st.lists(ODD_ENTRY | ANY, max_size=3))
ODD_DATA = st.builds(
    lambda fields, more, lore: (
        {"first_mes": "", "extensions": more, "character_book": lore} | fields
    ),
    odd(f"{TEXTS} name alternate_greetings tags assets avatar extensions char_name spec data"),
    odd("depth_prompt risuai world dianji/manner"),
    ODD_BOOK | ANY,
)


@given(ODD_DATA | ODD_BOOK | st.fixed_dictionaries({"spec": ANY, "data": ODD_DATA}))
def test_any_json_gives_a_card_a_book_nothing_or_our_own_error(document):
    try:
        found = opened(document)
    except Problem as problem:
        assert problem.status in (413, 422)
        return
    if isinstance(found, opening.CardFile):
        assert "macros" in unsupported.of_card(found.card)
        again = opened(exporting.card_file(found.card, "charx", PICTURE)).card
        assert again.fingerprint == found.card.fingerprint


@given(ODD_BOOK)
def test_lore_means_the_same_in_sillytaverns_shape(document):
    read = books.read(document).entries

    again = books.read(books.as_sillytavern({}, dict(enumerate(read)))).entries

    assert list(map(entries.read, again)) == list(map(entries.read, read))


WHOLE = [with_chunks(*CHUNKS.values()), with_chunks(CHUNKS["zTXt"])]
WHOLE += [zipped({"card.json": card(character_book=book(entry(["a"], "b")))})]


@given(st.sampled_from(WHOLE), st.integers(8, 900), st.integers(0, 900), st.binary(max_size=6))
def test_any_damage_gives_the_card_nothing_or_our_own_error(whole, at, lost, put):
    try:
        found = opened(whole[:at] + put + whole[at + lost :])
    except Problem as problem:
        assert problem.status in (413, 422)
    else:
        assert found is None or found.card.name == "Wren"
