from tests.support.phone import eventually
from tests.support.pictures import (
    BLUE,
    fetch,
    file_of,
    halves,
    is_near,
    on_disk,
    shown,
    traces,
    upload,
)

PLAIN_CHAT = {"avatar": None, "background": "", "background_picture": None}


def look(phone):
    return phone.http.get("/api/look").raise_for_status().json()


def attempt(phone, **fields):
    return phone.http.patch("/api/look", json=fields)


def change(phone, **fields):
    return attempt(phone, **fields).raise_for_status().json()


def chosen(phone, content=None, **crop):
    return {"picture": upload(phone, content)["id"], "crop": crop or None}


def test_only_what_is_sent_changes_and_it_follows_the_account(server, phone):
    first = look(phone)
    assert (first["scheme"], first["text_size"], first["status"]) == ("system", 3, "")
    assert first["chats"] == {"default": PLAIN_CHAT}

    with server.phone().events() as events:
        change(phone, scheme="dark", status=" 在上班\n别吵 ")
        assert events.until("look") == {}
    change(phone, theme="matcha", text_size=5)

    wanted = {"scheme": "dark", "status": "在上班 别吵", "theme": "matcha", "text_size": 5}
    assert look(server.phone()) == first | wanted
    assert look(server.phone("guest")) == first


def test_bad_values_are_refused(phone):
    for fields in [
        {"scheme": "sepia"},
        {"text_size": 6},
        {"theme": "a;b"},
        {"status": "x" * 101},
        {"status": "\0"},
        {"kaomoji": [" "]},
        {"avatar": "id"},
    ]:
        assert attempt(phone, **fields).status_code == 422, fields


def test_the_kaomoji_drawer_can_be_edited_emptied_and_reset(phone):
    starting = look(phone)["kaomoji"]
    assert len(set(starting)) == 48

    assert change(phone, kaomoji=["(^_^)", "orz", "(^_^)"])["kaomoji"] == ["(^_^)", "orz"]
    assert change(phone, kaomoji=[])["kaomoji"] == []
    assert change(phone, status="here")["kaomoji"] == []
    assert change(phone, kaomoji=None)["kaomoji"] == starting


def test_replaced_words_leave_the_disk(server, phone):
    change(phone, status="SECRET-status", kaomoji=["SECRET-face"])

    change(phone, status="", kaomoji=["orz"])

    eventually(lambda: not on_disk(server, [b"SECRET"]))


def test_an_avatar_is_a_small_square_and_the_rest_of_its_upload_is_erased(phone):
    content = file_of(halves((2000, 1000)))
    wanted = chosen(phone, content, x=1201, y=100, size=800)

    avatar = change(phone, avatar=wanted)["avatar"]

    image = shown(phone, avatar)
    assert image.size == (480, 480)
    assert is_near(image.getpixel((5, 5)), BLUE)
    assert fetch(phone, avatar).headers["cache-control"].startswith("private")
    assert fetch(phone, wanted["picture"]).status_code == 404
    assert shown(phone, change(phone, avatar=chosen(phone))["avatar"]).size == (64, 64)


def test_a_bad_choice_changes_nothing(server, phone):
    before = change(phone, avatar=chosen(phone), wallpaper_picture=chosen(phone))
    foreign = chosen(server.phone("guest"))

    outside = attempt(phone, theme="x", avatar=chosen(phone, x=590, y=0, size=64))

    assert "600 × 64" in outside.json()["detail"]
    for field in ("avatar", "wallpaper_picture"):
        for wanted in (foreign, {"picture": before["avatar"]}, {"picture": ""}):
            assert attempt(phone, theme="x", **{field: wanted}).json()["code"] == "missing_refs"
    assert look(phone) == before


def test_a_replaced_or_removed_picture_leaves_the_disk(server, phone):
    old = change(phone, avatar=chosen(phone), wallpaper_picture=chosen(phone))
    pieces = traces(phone, old["avatar"]) + traces(phone, old["wallpaper_picture"])

    new = change(phone, avatar=None, wallpaper_picture=chosen(phone))

    assert new["avatar"] is None
    assert fetch(phone, old["wallpaper_picture"]).status_code == 404
    assert shown(phone, new["wallpaper_picture"]).size == (600, 64)
    eventually(lambda: not on_disk(server, pieces))


def test_each_chat_has_a_look_of_its_own(server, phone):
    mia = phone.new_companion("mia")
    own = change(phone, avatar=chosen(phone), wallpaper_picture=chosen(phone))

    mia.patch("/look", avatar=chosen(phone), background_picture=chosen(phone)).raise_for_status()
    whole = mia.patch("/look", background="dusk").json()

    chat = whole["chats"]["mia"]
    assert whole == own | {"chats": {"default": PLAIN_CHAT, "mia": chat}}
    assert chat["background"] == "dusk"
    assert all(fetch(phone, chat[name]).is_success for name in ("avatar", "background_picture"))
    assert server.phone("guest").http.patch(f"{mia.path}/look", json={}).status_code == 404
    mia.delete("").raise_for_status()
    assert list(look(phone)["chats"]) == ["default"]
