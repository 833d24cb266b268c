"""The Memory app, as a user handles it, and ways to fill a memory beforehand."""

from playwright.sync_api import expect

from tests.browser.device import Tab


class MemoryApp(Tab):
    def __init__(self, device, path="", slug="default"):
        super().__init__(device.open(f"/#/memory/{slug}{path and '/'}{path}").page)
        # A list stays hidden beneath a story, and a role finds only what is on show.
        self.screen = self.page.get_by_role("main")
        self.entries = self.screen.get_by_role("listitem")
        self.values = self.screen.get_by_role("definition")

    def shows(self, text):
        expect(self.screen.get_by_text(text).first).to_be_visible()

    def says(self, text):
        expect(self.page.locator(".toast")).to_contain_text(text)

    def section(self, title):
        return self.screen.get_by_role("region", name=title)

    def entry(self, text):
        return self.entries.filter(has_text=text)

    def tap(self, name, within=None):
        (within or self.screen).get_by_role("button", name=name, exact=True).click()

    def submit(self, name="Save"):
        self.tap(name, self.sheet)
        expect(self.sheet).to_have_count(0)

    def tick(self, name):
        return self.screen.get_by_role("checkbox", name=name)

    def scroll_to_the_end(self):
        self.screen.locator(".page").evaluate("page => { page.scrollTop = page.scrollHeight }")


def add_fact(phone, attribute, value, subject="user", **fields):
    answer = phone.post("/facts", subject=subject, attribute=attribute, value=value, **fields)
    return answer.raise_for_status().json()["fact"]["id"]


def add_experience(phone, text, **fields):
    return phone.post("/experiences", text=text, **fields).raise_for_status().json()["id"]


def relate(phone, start, kind, end, **fields):
    body = {"from": start, "to": end, "type": kind, **fields}
    return phone.post("/relations", **body).raise_for_status().json()["id"]


def values(phone, **query):
    return sorted(fact["value"] for fact in phone.get("/facts", **query)["items"])
