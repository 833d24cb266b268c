"""An export is a stranger's file."""

import json
import random
from io import BytesIO

import pytest
from PIL import Image

from tests.support.pictures import camera_tags, fetch, file_of, noise, upload
from tests.transfer.export.exports import (
    MESSAGES,
    THINGS,
    bring,
    codes,
    data,
    export,
    live_a_life,
    try_to_import,
    unzipped,
    zipped,
)

ODD = [
    *(None, True, False, 0, -1, 2, 2**31, 2**70, 0.5, "", " ", "\0", "x" * 3000, [], {}, [[]]),
    *("m0", ["m0"], ["m0", "m0"], "suzhou", "default", "../x", "relation", "highlight", "notice"),
    *("fact", "user", "companion", "candidate", "0001-01-01T00:00:00+23:59", "2024-01-01T00:00:00"),
    *("1970-01-01T00:00:00Z", "2999-12-31T23:59:59-23:59", "9998-12-31T00:00:00Z"),
]


@pytest.fixture
def files(elsewhere, model):
    there = elsewhere.phone()
    live_a_life(elsewhere, there, model)
    return unzipped(export(there))


@pytest.mark.parametrize("database_url", [None])
def test_each_fault_is_named_with_its_place_and_changes_nothing(phone, files):
    def changed(name, old, new):
        assert old in files[name]
        return zipped(files | {name: files[name].replace(old, new, 1)})

    def without(name):
        return zipped({each: files[each] for each in files if each != name})

    newer = b'"version": 2, "unheard_of": 1'
    faults = {
        "version 2 of the format": changed("manifest.json", b'"version": 1', newer),
        "cut off": zipped(files)[:-500],
        "manifest.json: it is missing": without("manifest.json"),
        f"{THINGS}: it is missing": without(THINGS),
        "the manifest promises": zipped(files | {MESSAGES: files[MESSAGES].partition(b"\n")[2]}),
        f"{MESSAGES}, line 2: role": changed(MESSAGES, b'"role":"companion"', b'"role":"system"'),
        f"{MESSAGES}, line 2: id: an earlier": changed(MESSAGES, b'"id":"m1"', b'"id":"m0"'),
        "no message with the id nobody": changed(THINGS, b'["suzhou"]', b'["nobody"]'),
        "account.json: is_admin": changed("account.json", b"{", b'{"is_admin": true,'),
    }
    before = data(export(phone))

    for cause, content in faults.items():
        answer = try_to_import(phone, content)
        assert answer.status_code == 422 and cause in answer.json()["detail"], answer.text

    assert data(export(phone)) == before
    assert bring(phone, zipped({f"unpacked/{name}": each for name, each in files.items()}))["added"]


@pytest.mark.parametrize("database_url", [None])
def test_its_pictures_pass_the_checks_of_an_upload(phone, elsewhere):
    there = elsewhere.phone()
    for id in ("tagged", "stuffed", "broken"):
        there.send("a caption", "none", id=id, picture=upload(there)["id"])
    files = unzipped(export(there))
    tagged, stuffed, broken = (name for name in files if name.startswith("media/"))
    files[tagged] = file_of(noise(), "JPEG", exif=camera_tags())
    files[stuffed] += b"SECRET"
    files[broken] = b"<svg onload=alert(1)>"

    outcome = bring(phone, zipped(files))

    assert codes(outcome) == {"bad_pictures"} and broken in outcome["warnings"][0]["detail"]
    *good, bad = (each["picture"] for each in phone.messages())
    assert bad is None and phone.texts == ["a caption"] * 3
    for content in (fetch(phone, each["id"]).content for each in good):
        assert b"SECRET" not in content and Image.open(BytesIO(content)).size == (600, 64)


def mutate(chance, value):
    """Changes one value somewhere inside."""
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if isinstance(value[key], dict | list) and value[key] and chance.random() < 0.8:
        mutate(chance, value[key])
    elif chance.random() < 0.15:
        del value[key]
    else:
        alike = [each for each in ODD if type(each) is type(value[key])]
        if isinstance(value[key], str) and value[key].endswith("Z"):
            alike = ODD[-5:]
        value[key] = chance.choice(alike if chance.random() < 0.8 else ODD)


def mutated(chance, files):
    read = [name for name in files if files[name] and not name.startswith("notes/")]
    name = chance.choice(read + [MESSAGES, THINGS] * 4)
    parts = files[name].splitlines() if name.endswith(".jsonl") else [files[name]]
    values = [json.loads(each) for each in parts]
    if chance.random() < 0.1:
        chance.shuffle(values)
    else:
        mutate(chance, values)
    return zipped(files | {name: "".join(json.dumps(each) + "\n" for each in values)})


def test_a_mutated_export_gives_a_result_or_our_own_error(server, files):
    chance, outcomes = random.Random(1), set()
    phone = server.phone()
    for number in range(16):
        answer = try_to_import(phone, mutated(chance, files))
        outcomes.add(answer.status_code)
        if answer.is_success:
            for tail in ("/messages", "/facts", "/timeline", "/changes", "/reminders", "/trash"):
                assert phone.http.get(phone.path + tail).status_code in (200, 404)
            assert bring(phone, export(phone), dry_run=True)["added"] == 0
            phone = server.phone(f"u{number}")
            if number % 2:  # so that the next one joins a chat
                phone.send("mine", "none", id="m0")
        else:
            assert answer.json()["code"] in ("bad_export", "newer_export"), answer.text
    assert outcomes == {200, 422}
