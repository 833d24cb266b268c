import json

from playwright.sync_api import expect

from tests.browser.settings_app import HOSTILE
from tests.support.notebook import Notebook
from tests.support.phone import Phone, eventually
from tests.support.tools import Mcp


def test_a_client_is_given_one_page_and_its_calls_are_listed_and_switched_off(
    server, device, phone
):
    notes = Notebook(phone.http)
    page, other = notes.new(HOSTILE, "Otters"), notes.new("Diary")
    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab = device.open("/#/settings/tokens")
    tab.page.get_by_role("radio", name="An MCP client").check()
    tab.field("Name of a new token").fill("Desktop")
    tab.page.get_by_role("checkbox", name="Edit text in pages").check()
    tab.page.get_by_role("radio", name="Only some").check()
    expect(tab.button("Make a token")).to_be_disabled()
    tab.page.get_by_role("checkbox", name=HOSTILE).check()
    tab.check_axe()
    tab.press("Make a token")
    tab.press("Copy configuration")
    tab.shows("Copied")
    tab.shows(f"Only: {HOSTILE}")
    copied = tab.page.evaluate("navigator.clipboard.readText()")
    [given] = json.loads(copied)["mcpServers"].values()
    assert given["url"] == f"{server.url}/mcp/"

    with Phone.at(server.url, given["headers"]["Authorization"].split()[1]).http as http:
        client = Mcp(http)
        assert client.call("block_insert", page=page, revision=1, markdown=HOSTILE)["changed"]
        assert client.call("page_read", page=other)["refused"] == "missing_scope"
        tab.page.goto("/#/settings/tools")
        rows = tab.page.get_by_role("listitem")
        expect(rows).to_contain_text(["No access", "Done"])
        rows.last.get_by_text("What it sent").click()
        expect(rows.last.locator("pre")).to_contain_text("markdown")
        tab.check_axe()

        tab.page.get_by_role("radio", name="Switches").check()
        tab.page.get_by_role("switch", name="Read a page").uncheck()
        eventually(lambda: client.call("page_read", page=page).get("refused") == "tool_disabled")
