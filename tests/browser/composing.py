"""What the tests of the composer and the outbox both do."""

from playwright.sync_api import expect

from tests.support.pictures import file_of, halves

MESSAGES = "**/messages"
HOSTILE = "<img src=x onerror=alert(1)><b>bold"

_COUNT_FILES = """async () => {
    // Opening it before the app has would make it, without its store.
    if (!(await indexedDB.databases()).some(({name}) => name === "dianji")) return 0;
    const answer = request => new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
    const files = await answer(indexedDB.open("dianji"));
    return answer(files.transaction("unsent-pictures").objectStore("unsent-pictures").count());
}"""


def sent_by_user(phone):
    return [message["text"] for message in phone.messages(role="user")]


def picture(name="cat.png", content=None):
    return {"name": name, "mimeType": "image/png", "buffer": content or file_of(halves())}


def pick(tab, *files, button="Add pictures"):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(button)
    chooser.value.set_files(files)


def tray(tab):
    return tab.page.get_by_role("list", name="Chosen pictures").get_by_role("listitem")


def send_picture(tab, caption, content=None):
    pick(tab, picture(content=content))
    expect(tray(tab)).to_have_count(1)
    tab.send(caption)


def files_kept(tab):
    return tab.page.evaluate(_COUNT_FILES)


def block(target, pattern=MESSAGES):
    target.route(pattern, lambda route: route.abort())
