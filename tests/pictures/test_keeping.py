"""Who gets a picture, and when it leaves."""

from sqlalchemy import select

from dianji.pictures import pictures, uploads
from dianji.pictures.tables import contents
from tests.support.phone import eventually
from tests.support.pictures import add_sticker, fetch, on_disk, traces, upload


def send_picture(phone):
    id = upload(phone)["id"]
    return id, phone.send("look", reply="none", picture=id)["id"]


def kept_count(server):
    """Also for PostgreSQL, whose files are out of reach."""
    with server.database.read() as db:
        return sum(any(content) for content in db.scalars(select(contents.c.content)))


def test_another_account_gets_the_same_answer_as_for_no_picture(server, phone):
    other = server.phone("guest")
    ids = [upload(phone)["id"], send_picture(phone)[0], add_sticker(phone, "cat")["id"]]

    answers = [fetch(other, id) for id in [*ids, "0" * 32, "%00"]]

    assert {(each.status_code, each.text) for each in answers} == {(404, answers[0].text)}
    assert fetch(server.phone(None), ids[0]).status_code == 401
    assert other.post("/messages", picture=ids[0]).json()["code"] == "missing_refs"


def test_a_device_may_cache_a_sticker_but_not_a_message_picture(phone):
    for id in (upload(phone)["id"], send_picture(phone)[0]):
        assert fetch(phone, id, "thumb").headers["cache-control"] == "no-store"
    headers = fetch(phone, add_sticker(phone, "cat")["id"]).headers
    assert headers["cache-control"].startswith("private, max-age=")
    assert headers["content-type"] == "image/webp"


def test_a_picture_serves_one_message_and_is_erased_with_it(server, phone):
    id, message = send_picture(phone)
    pieces = traces(phone, id)
    assert on_disk(server, pieces) == server.database.is_sqlite
    assert phone.post("/messages", picture=id).json()["code"] == "missing_refs"

    phone.delete(f"/messages/{message}", erase=True).raise_for_status()

    assert fetch(phone, id).status_code == 404
    assert kept_count(server) == 0
    eventually(lambda: not on_disk(server, pieces))


def test_an_upload_that_nothing_takes_is_erased_after_a_day(server, phone, clock):
    unused, sent = upload(phone)["id"], send_picture(phone)[0]
    pieces = traces(phone, unused)
    clock.advance(hours=20)
    later = upload(phone)["id"]

    clock.advance(hours=5)
    eventually(lambda: fetch(phone, unused).status_code == 404)
    eventually(lambda: not on_disk(server, pieces))
    assert fetch(phone, later).is_success

    clock.advance(hours=20)
    eventually(lambda: fetch(phone, later).status_code == 404)
    assert fetch(phone, sent).is_success


def test_only_so_many_uploads_may_wait(server, phone, monkeypatch):
    monkeypatch.setattr(uploads, "MOST", 2)
    first = upload(phone)
    upload(phone)

    refused = phone.http.post("/api/pictures", content=b"unread")

    assert (refused.status_code, refused.json()["code"]) == (422, "too_many_uploads")
    upload(server.phone("guest"))
    phone.send("look", reply="none", picture=first["id"])
    upload(phone)


def test_erasing_a_companion_takes_its_pictures_and_no_others(server, phone, monkeypatch):
    monkeypatch.setattr(pictures, "ERASED_AT_ONCE", 2)
    mia = phone.new_companion("mia")
    going = [send_picture(mia)[0] for _ in range(5)]
    going.append(
        mia.patch("/look", avatar={"picture": upload(mia)["id"]}).json()["chats"]["mia"]["avatar"]
    )
    pieces = [piece for id in going for piece in traces(phone, id)]
    staying = [send_picture(phone)[0], upload(phone)["id"], add_sticker(phone, "cat")["id"]]

    mia.delete("", erase=True).raise_for_status()

    eventually(lambda: kept_count(server) == len(staying))
    eventually(lambda: not on_disk(server, pieces))
    assert all(fetch(phone, id).is_success for id in staying)


def test_erasing_an_account_takes_its_pictures_and_its_words(server, phone, monkeypatch):
    monkeypatch.setattr(pictures, "ERASED_AT_ONCE", 2)
    guest = server.phone("guest")
    going = [send_picture(guest)[0], *(add_sticker(guest, f"SECRET{n}")["id"] for n in range(4))]
    guest.http.patch("/api/look", json={"status": "SECRET", "kaomoji": ["SECRET"]})
    pieces = [b"SECRET", *(piece for id in going for piece in traces(guest, id))]
    upload(phone)

    leaving = {"erase": True, "confirm": "guest"}
    guest.http.post("/api/account/leave", json=leaving).raise_for_status()

    eventually(lambda: kept_count(server) == 1)
    eventually(lambda: not on_disk(server, pieces))
