import time
import zipfile

from playwright.sync_api import expect

from tests.browser.settings_app import HOSTILE

SENT = "Your browser has been sent all of it"


def start(tab, name):
    with tab.page.expect_download() as started:
        tab.page.get_by_role("button", name=name).click()
    return started.value


def test_one_tap_exports_and_success_shows_only_when_true(tab, phone, monkeypatch):
    phone.send(HOSTILE, "none")
    tab.page.goto("/#/settings")
    saved = start(tab, "Export everything")
    tab.shows(SENT)
    with zipfile.ZipFile(saved.path()) as archive:
        assert HOSTILE.encode() in archive.read("companions/default/messages.jsonl")
    tab.check_axe()

    tab.page.goto("/#/settings/companion/default")
    saved = start(tab, "As Markdown")
    assert saved.suggested_filename.endswith(".md") and "\\<img" in saved.path().read_text("utf-8")

    def slowly(*_):
        while True:
            yield bytes(4096)
            time.sleep(0.02)

    monkeypatch.setattr("dianji.transfer.export.routes.Export", slowly)
    tab.page.goto("/#/settings/remove/default")
    tab.press("Erase")
    expect(tab.button("Erase for good")).to_be_enabled()
    endless = start(tab, "Export everything first")
    expect(tab.button("Erase for good")).to_be_disabled()
    tab.check_axe()
    endless.cancel()
    expect(tab.alert).to_contain_text("the file is not complete")
    expect(tab.page.get_by_text(SENT)).to_have_count(0)
