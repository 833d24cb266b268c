"""Taking an export, looking into it, and bringing it back. Every life here is invented."""

import json
import zipfile
from datetime import timedelta
from io import BytesIO

from dianji.companions import cards, companions
from dianji.companions.schemas import CompanionChange, Script
from dianji.reflection import sittings
from tests.support.notebook import Notebook
from tests.support.phone import json_lines, lines
from tests.support.pictures import add_sticker, camera_tags, file_of, noise, upload

KEY = "sk-never-exported"
MESSAGES, THINGS = "companions/default/messages.jsonl", "companions/default/things.jsonl"


def export(phone):
    return phone.http.get("/api/export").raise_for_status().content


def unzipped(content):
    with zipfile.ZipFile(BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_records(files, replaced):
    manifest = json.loads(files["manifest.json"])
    manifest["files"] |= {name: len(rows) for name, rows in replaced.items()}
    written = {name: json_lines(rows) for name, rows in replaced.items()}
    return zipped(files | written | {"manifest.json": json.dumps(manifest)})


def records(files, name):
    return [json.loads(line) for line in files[name].decode().splitlines()]


def data(content):
    """All but the time of the export."""
    files = unzipped(content)
    return files | {"manifest.json": json.loads(files["manifest.json"]) | {"made_at": None}}


def try_to_import(phone, content, **fields):
    return phone.http.post("/api/imports", files={"file": ("a", content)}, data=fields)


def bring(phone, content, **fields):
    answer = try_to_import(phone, content, **fields)
    assert answer.is_success, answer.text
    return answer.json()


def codes(outcome):
    return {each["code"] for each in outcome["notes"] + outcome["warnings"]}


def ok(answer):
    assert answer.is_success, answer.text
    return answer.json() if answer.content else None


def live_a_life(server, phone, model):
    """Something of every kind that an account can hold, but for pictures."""
    http = phone.http
    person = {"display_name": "Lin", "language": "zh", "time_zone": "Asia/Shanghai"}
    ok(http.patch("/api/account", json=person))
    ok(phone.patch("", persona="Fond of {{user}}.", about_me="A baker", user_name="小林"))
    bring(phone, json_lines(lines(["我家猫叫年糕", "好名字", "old", "older"])), companion="default")
    bring(phone, json_lines(lines(["a"])), companion="mo")

    model.will_say("Noted. [[remember: user | allergy | prawns | 5 | seafood]] [[fav: brave]]")
    reply = phone.chat("I am allergic to prawns")
    model.will_say("Prawns, got it.\n\nNo prawns. [[remember: user | pet | a heron | unsure]]")
    phone.add("/reply/regenerate") and phone.wait_for_reply()
    phone.send("I live in Suzhou", "none", id="suzhou", quote="m0")
    for id in ("edited", "private", "trashed", "erased", "spent"):
        phone.send(f"the {id} one", "none", id=id)
    ok(phone.patch("/messages/edited", text="mended"))
    ok(phone.patch("/messages/private", kept_out=True))

    phone.fact("home", "Hangzhou", valid_at="2020-01-01T00:00:00Z")
    home = phone.fact("home", "Suzhou", sources=["suzhou"])["fact"]["id"]
    ok(phone.patch(f"/facts/{home}", value="Suzhou, by the lake", pinned=True))
    ok(phone.patch(f"/facts/{home}", importance=1))
    phone.add(f"/changes/{phone.get('/changes')['items'][0]['id']}/undo")
    moved = phone.add("/experiences", text="moved house", valid_at="2024-05-01T00:00:00Z")
    moved = moved.get("thing", moved)["id"]
    phone.add("/relations", **{"from": moved}, to=home, type="caused", confidence=0.8)
    phone.add("/highlights", message="m0", note="the cat")
    phone.fact("likes", "tea", subject="Aunt May", sources=["trashed"])
    phone.add("/trash", things=[phone.fact("likes", "fog")["fact"]["id"]], messages=["trashed"])
    phone.fact("job", "baker", valid_at="2021-01-01T00:00:00Z")
    spy = phone.fact("job", "ERASED-spy", sources=["spent"])["fact"]["id"]
    phone.add("/erase", things=[spy], messages=["erased"])

    later = (server.clock.now() + timedelta(days=3)).isoformat()
    weekly = phone.add("/reminders", at=later, text="water the fern", repeat="weekly")
    phone.send("remind me in 5 hours to call mum", "none", id="mum")
    phone.send("remind me in 6 hours to ERASED-shred it", "none", id="shred")
    ok(phone.delete("/messages/shred", erase=True))
    phone.add("/lore", content="The lake freezes.", keys=["lake"])
    ok(http.put(f"{phone.path}/check-ins", json={"frequency": "rare"}))
    ok(http.put("/api/check-ins/quiet-hours", json={"start": "22:30", "end": "07:00"}))
    look = {"scheme": "dark", "theme": "tea", "status": "baking", "kaomoji": ["(^_^)"]}
    ok(http.patch("/api/look", json=look))
    ok(phone.patch("/look", background="moon"))
    ok(phone.post("/read", order=phone.messages()[-2]["order"]))
    write_notes(phone)
    gone = phone.new_companion("gone")
    gone.send("in a trashed chat", "none")
    ok(gone.delete(""))
    with server.database.write(None) as db:
        [account_id] = db.exec_driver_sql("SELECT id FROM accounts").scalars()
        companion = companions.by_slug(db, account_id, "default")
        script = Script(scenario="A bakery", depth=2)
        companions.change(db, companion, CompanionChange(), greetings=["Hi"], script=script)
        cards.write(db, companion.id, cards.Kept({"data": {"creator": "nobody"}}, "abc"))
        sittings.mark(db, companion.id, [1, 2])
    return reply, weekly


def write_notes(phone):
    notes = Notebook(phone.http)
    bring(phone, zipped({"Box/菜谱.md": "面包\r\n".encode("gbk"), "Box/Old.md": "[[菜谱]]"}))
    recipe = notes.paths()["Box/菜谱"]
    for text in ("面包\r\n盐", "面包\r\n盐和水", "黑面包\r\n和水\0"):
        notes.save(recipe, text)
    notes.change(recipe, title="C# bread")
    notes.open_to(recipe, "default", "mo")
    trashed = notes.new("Trashed")
    notes.new("Along", "with it", parent=trashed)
    notes.delete(trashed)
    notes.delete(notes.new("ERASED-title", "ERASED-text"), erase=True)


def add_pictures(phone, model):
    photo = upload(phone, file_of(noise(), "JPEG", exif=camera_tags()))
    model.will_say("Cute! [[picture: An axolotl.]]")
    phone.send("look", picture=photo["id"], id="photo")
    phone.wait_for_reply()
    phone.send("", "none", sticker=add_sticker(phone, "wave")["id"])
    ok(phone.http.delete(f"/api/stickers/{add_sticker(phone, 'ERASED-sticker')['id']}"))
    clear = upload(phone, file_of(noise(mode="RGBA")))
    ok(phone.patch("/look", background_picture={"picture": clear["id"]}))
    ok(phone.http.patch("/api/look", json={"wallpaper_picture": {"picture": upload(phone)["id"]}}))
