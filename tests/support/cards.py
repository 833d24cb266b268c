"""Invented cards and lorebooks, and the calls that bring them in and take them out."""

import json

from tests.support.phone import Phone


def card(**fields):
    data = {"name": "Wren", "description": "{{char}} keeps bees.", "first_mes": "Hello, {{user}}."}
    return {"spec": "chara_card_v2", "spec_version": "2.0", "data": data | fields}


def entry(keys, content, **fields):
    """Any field that a card's entry does not have by itself goes under `extensions`."""
    own = "id enabled constant insertion_order priority selective secondary_keys case_sensitive"
    plain = {name: fields.pop(name) for name in own.split() if name in fields}
    return {"keys": keys, "content": content, "extensions": fields, **plain}


def book(*entries, **fields):
    return {"entries": list(entries), **fields}


def as_bytes(file):
    return file if isinstance(file, bytes) else json.dumps(file, ensure_ascii=False).encode()


def post(phone, file, **answers):
    return phone.http.post("/api/imports", files={"file": ("file", as_bytes(file))}, data=answers)


def bring(phone, file, **answers):
    answer = post(phone, file, **answers)
    assert answer.is_success, answer.text
    return answer.json()


def adopt(phone, file, **answers):
    """The chat of the companion that it went to."""
    return Phone(phone.http, bring(phone, file, **answers)["companion"])


def codes(result):
    return {each["code"] for each in (*result["warnings"], *result["notes"])}


def exported(chat, format="json"):
    answer = chat.http.get(f"{chat.path}/card/file", params={"format": format})
    return answer.raise_for_status().content


def fires(chat, text, **options):
    return [each["id"] for each in chat.add("/lore/try", text=text, **options)["items"]]
