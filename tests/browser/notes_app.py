"""What the tests of Notes share."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.device import Tab

SAVES = "**/api/pages/*/text"


class PageTab(Tab):
    def __init__(self, page):
        super().__init__(page)
        self.editor = page.get_by_role("textbox", name="Page text")
        self.state = page.locator(".page-state .hint")

    @classmethod
    def at(cls, device, id):
        tab = cls(device.open(f"/#/notes/page/{id}").page)
        expect(tab.editor).to_be_visible()
        return tab

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def type(self, text, *keys):
        """Presses the keys first, to place the cursor."""
        self.editor.focus()
        for key in keys:
            self.page.keyboard.press(key)
        self.page.keyboard.type(text)

    def has_lines(self, *lines):
        expect(self.editor.locator(".cm-line")).to_have_text(list(lines))

    def is_saved(self):
        expect(self.state).to_have_text("Saved")

    @contextmanager
    def slow_save(self, text):
        """Types this, and keeps its save from the server until the block ends."""
        held = []
        self.page.route(SAVES, lambda route: route.continue_() if held else held.append(route))
        self.type(text)
        self.wait_until(lambda: held)
        yield
        held[0].continue_()

    def wait_until(self, holds):
        """Playwright runs route handlers only while it is being waited on."""
        for _ in range(300):
            if holds():
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("It never came true.")

    def ask(self, instruction, way=None):
        self.field("Instruction").fill(instruction)
        if way:
            self.page.get_by_role("radio", name=way).click()
        self.press("Send")

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)
