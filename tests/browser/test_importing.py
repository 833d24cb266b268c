from playwright.sync_api import expect

from tests.support.imports import chatgpt, sample, samples

HOSTILE = "<img src=x onerror=alert(1)>"
SCREEN = "/#/settings/import"


def choose(tab, content, name="chat.txt"):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.field("Choose a file").set_input_files(file)


def test_a_chat_is_previewed_asked_about_imported_and_undone(device, phone):
    tab = device.open("/#/welcome")
    tab.field("I have chats or a character to import").check()
    tab.press("Start chatting")
    choose(tab, b"\0\1\2")
    expect(tab.alert).to_be_visible()
    tab.check_axe()
    content = f"03/04/2024, 10:00 - Mei: {HOSTILE}\n03/04/2024, 10:01 - {HOSTILE}: hello\n".encode()
    choose(tab, content)

    tab.page.get_by_role("radio", name="3 April 2024").check()
    expect(tab.page.get_by_role("button", name="Import", exact=True)).to_be_disabled()
    tab.page.get_by_role("radio", name="Mei").check()
    expect(tab.page.get_by_role("radio", name="A new companion")).to_be_checked()
    tab.check_axe()
    # The server has the file and the answers, so another tab takes over.
    tab.page.close()
    tab = device.open(SCREEN)
    tab.page.get_by_role("radio", name="Nian").check()
    tab.press("Import 2 messages")
    tab.shows("Nian can now recall 2 more messages.")
    tab.check_axe()
    tab.press("Go to the chat")
    expect(tab.bubble(HOSTILE)).to_be_visible()

    tab.page.goto(SCREEN)
    choose(tab, chatgpt(("Tea", "oolong?", "yes"), (HOSTILE, "steel?", "always", "good")))
    tab.page.get_by_role("checkbox", name="Tea").uncheck()
    expect(tab.button("Import 3 messages")).to_be_enabled()
    tab.press("Cancel")
    tab.press("Undo")
    tab.check_axe()
    tab.sheet.get_by_role("button", name="Undo this import").click()
    expect(tab.page.get_by_text("Past imports")).to_have_count(0)
    assert HOSTILE not in phone.texts
    assert phone.http.get("/api/imports/uploads").json()["items"] == []


def test_a_sample_of_each_kind_can_be_dropped_in(device):
    names = {"card_v2_zh.json": "ready to talk", "lore_v3_en.json": "6 new lore entries"}
    files = {name: sample(name) for name in (*names, "telegram_one_chat_zh.json")}
    tab = device.open("/#/settings")
    tab.press("Import")

    for name, path in files.items():
        expect(tab.field("Choose a file")).to_be_attached()
        tab.page.evaluate(
            """bytes => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([Uint8Array.from(bytes)], "dropped"));
                dispatchEvent(new DragEvent("drop", {dataTransfer}));
            }""",
            list(path.read_bytes()),
        )
        if name == "card_v2_zh.json":
            tab.shows(samples()[name]["expect"]["never_in_prompt"][0])
            tab.page.get_by_role("radio").nth(1).check()
            tab.check_axe()
        tab.page.locator(".import-actions .primary").click()
        tab.shows(names.get(name, "3 more messages"))
        tab.press("Import another file")


def test_an_export_of_another_account_brings_its_companions(device, server):
    ann = server.phone("ann")
    ann.new_companion("juniper").send("remember me", reply="none")
    tab = device.open(SCREEN)

    choose(tab, ann.http.get("/api/export").content, "export.zip")
    tab.shows("Dianji export")
    tab.page.get_by_role("button", name="Import", exact=True).click()
    tab.shows("It’s all here")

    tab.page.goto("/#/chat/juniper")
    expect(tab.bubble("remember me")).to_be_visible()
