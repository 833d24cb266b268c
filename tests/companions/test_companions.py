from unittest.mock import ANY

import pytest


def test_a_new_companion_has_no_greeting_and_its_slug_is_taken(phone):
    made = phone.new_companion("mo", persona="Gruff.")

    assert made.get("") == {
        "slug": "mo",
        "name": "Mo",
        "persona": "Gruff.",
        "user_name": "",
        "about_me": "",
        "manner": "texting",
        "greetings": [],
        "is_sample": False,
        "created_at": ANY,
        "lore_entries": 0,
    }
    assert phone.http.post("/api/companions", json={"slug": "mo", "name": "M"}).status_code == 409
    assert [c["slug"] for c in phone.http.get("/api/companions").json()["items"]] == [
        "default",
        "mo",
    ]


@pytest.mark.parametrize("slug", ["Default", "default%0A", "de%00fault", "a" * 33, "默认"])
def test_a_bad_slug_is_an_error_and_never_another_companion(phone, slug):
    assert phone.http.get(f"/api/companions/{slug}").json()["code"] == "companion_not_found"
    assert phone.http.post("/api/companions", json={"slug": slug, "name": "X"}).status_code == 422


def test_an_edited_persona_is_in_the_next_prompt(phone, model):
    phone.chat("one")

    phone.http.patch(
        phone.path, json={"name": "Bo", "persona": "You love trains.", "user_name": "Al"}
    )
    phone.chat("two")

    system = model.requests[1].body["messages"][0]["content"]
    assert system.startswith("You are Bo, an AI companion, in a messaging app with Al.\n\nYou love")
