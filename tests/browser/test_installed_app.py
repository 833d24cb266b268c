"""The app as a device keeps it: its size, starting offline, upgrades, and what is left behind."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect

from dianji.core import pages
from tests.browser.composing import files_kept, pick, picture
from tests.support.phone import eventually

CACHED = """async () => {
    const opened = await Promise.all((await caches.keys()).map(name => caches.open(name)));
    const requests = await Promise.all(opened.map(cache => cache.keys()));
    return requests.flat().map(({url}) => new URL(url).pathname);
}"""


@pytest.fixture
def upgrade(monkeypatch, tmp_path):
    """Swaps the served app for one whose scripts all have other names."""

    def swap():
        static = shutil.copytree(pages.STATIC, tmp_path / "upgraded")
        for path in [*static.glob("**/*.js"), static / "index.html"]:
            text = path.read_text(encoding="utf-8")
            for script in (pages.STATIC / "assets").glob("*.js"):
                text = text.replace(script.name, f"{script.stem}.new.js")
            path.write_text(text.replace('VERSION = "', 'VERSION = "new'), encoding="utf-8")
        for script in list((static / "assets").glob("*.js")):
            script.rename(script.with_suffix(".new.js"))
        monkeypatch.setattr(pages, "STATIC", static)

    return swap


def with_worker(device):
    tab = device.signed_in().open_chat()
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    return tab


def new_script(tab):
    return tab.page.locator("script[type=module][src$='.new.js']")


def kept(tab):
    return tab.page.evaluate("Object.keys(localStorage)")


def test_the_first_load_is_at_most_120_kib_of_gzipped_script_and_style(device):
    loaded = []
    device.context.on("response", lambda response: loaded.append(response))
    tab = device.open()
    tab.press("Nian")
    expect(tab.bubbles.first).to_be_visible()

    code = [one.body() for one in loaded if one.url.endswith((".js", ".css"))]
    assert 20 * 1024 < sum(len(gzip.compress(file)) for file in code) <= 120 * 1024


def test_it_starts_offline_takes_a_message_and_recovers(new_device, server, phone):
    tab = with_worker(new_device(server, service_workers="allow"))
    session = tab.page.context.new_cdp_session(tab.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    phone.http.patch("/api/look", json={"status": "Underground"})
    phone.send("A secret", reply="none")
    expect(tab.bubble("A secret")).to_be_visible()
    tab.page.goto("/#/")
    tab.shows("Underground")
    assets = {f"/assets/{path.name}" for path in (pages.STATIC / "assets").iterdir()}
    assert set(tab.page.evaluate(CACHED)) == {"/", *assets}

    server.stop()
    tab.page.reload()
    tab.shows("Underground")
    tab.shows("Offline.")
    tab.holds_nowhere("A secret")
    tab.check_axe()
    tab.press("Settings")
    expect(tab.button("Sign out")).to_be_visible()
    tab.press("Back")
    tab.press("Nian")
    tab.send("From the tunnel")
    tab.shows("From the tunnel")

    server.start()
    expect(tab.bubble("A secret")).to_be_visible()
    expect(tab.page.get_by_text("Offline.")).to_have_count(0)
    eventually(lambda: phone.texts.count("From the tunnel") == 1)


def test_a_new_version_waits_until_nothing_is_lost(new_device, server, upgrade):
    tab = with_worker(new_device(server, service_workers="allow"))
    tab.page.clock.install()
    tab.composer.fill("Half a thought")
    upgrade()
    with tab.page.expect_response(f"{server.url}/"):
        server.restart()
    for _ in range(3):
        tab.page.wait_for_timeout(100)
        tab.page.clock.run_for("00:40")
    expect(new_script(tab)).to_have_count(0)

    tab.press("Back")
    expect(new_script(tab)).to_have_count(1)
    tab.press("Nian")
    expect(tab.composer).to_have_value("Half a thought")
    eventually(lambda: any(".new.js" in path for path in tab.page.evaluate(CACHED)))


def test_a_part_that_went_with_an_upgrade_leads_to_a_reload(device, upgrade):
    tab = device.open()
    tab.shows("Set a status")
    upgrade()
    tab.press("Settings")

    expect(tab.button("Sign out")).to_be_visible()
    expect(new_script(tab)).to_have_count(1)
    assert all("404" in fault for fault in device.faults)
    device.faults.clear()


def test_a_revoked_device_keeps_only_unsent_messages_and_signing_out_nothing(device, tab, phone):
    phone.http.patch("/api/look", json={"theme": "ink"})
    expect(tab.page.locator("html")).to_contain_class("theme-ink")
    tab.page.route("**/messages", lambda route: route.abort())
    tab.send("Still unsent")
    tab.composer.fill("Half a secret")
    pick(tab, picture())
    eventually(lambda: files_kept(tab) == 1)
    for one in phone.http.get("/api/devices").json()["items"]:
        phone.http.delete(f"/api/devices/{one['id']}").raise_for_status()

    expect(tab.field("Password")).to_be_visible()
    expect(tab.page.locator("html")).not_to_contain_class("theme-ink")
    assert [key for key in kept(tab) if "/outbox/" not in key] == ["dianji/owner"]
    tab.holds_nowhere("secret")
    eventually(lambda: files_kept(tab) == 0)
    tab.page.unroute("**/messages")
    tab.sign_in()
    eventually(lambda: "Still unsent" in phone.texts)

    tab.composer.fill("A draft")
    tab.page.goto("/#/settings")
    tab.press("Sign out")
    expect(tab.field("Password")).to_be_visible()
    assert kept(tab) == []
