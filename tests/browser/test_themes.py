"""The look: applied at once, and readable in every theme."""

from playwright.sync_api import expect

from tests.browser.device import set_up_owner
from tests.browser.memory_app import MemoryApp

THEMES = ["persimmon", "celadon", "indigo", "blossom", "ink"]
GROUNDS = ["paper", "card", "well", "track", "accent-wash"]
PAIRS = [
    *((text, ground) for text in ("ink", "ink-soft", "accent-ink", "bad") for ground in GROUNDS),
    ("on-accent", "accent"),
    ("on-accent", "badge"),
    ("accent-on-ink", "ink"),
    ("good", "good-wash"),
    ("bad", "bad-wash"),
    ("paper", "bad"),
]
CONTRASTS = """pairs => {
    const probe = document.body.appendChild(document.createElement("i"));
    const luminance = token => {
        probe.style.color = `var(--${token})`;
        const [r, g, b] = getComputedStyle(probe).color.match(/[\\d.]+/g)
            .map(c => c / 255).map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    return pairs.map(pair => pair.map(luminance)).map(([a, b]) => Math.max(a / b, b / a));
}"""


def test_every_theme_has_enough_contrast_in_both_schemes(device, phone):
    page = device.open().page
    faint = []
    for theme in THEMES:
        phone.http.patch("/api/look", json={"theme": theme}).raise_for_status()
        expect(page.locator("html")).to_contain_class(f"theme-{theme}")
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            ratios = zip(PAIRS, page.evaluate(CONTRASTS, PAIRS), strict=True)
            faint += [(theme, scheme, pair, ratio) for pair, ratio in ratios if ratio < 4.5]
    assert faint == []


def test_the_look_changes_live_and_is_there_before_the_app_starts(device, phone):
    page = device.open().page
    phone.http.patch("/api/look", json={"scheme": "dark", "theme": "indigo", "text_size": 5})
    night = "rgb(19, 23, 34)"
    expect(page.locator("body")).to_have_css("background-color", night)
    expect(page.locator("body")).to_have_css("font-size", "20px")

    page.route("**/assets/index-*.js", lambda route: route.fulfill(content_type="text/javascript"))
    page.reload()
    expect(page.locator("#app")).to_be_empty()
    expect(page.locator("body")).to_have_css("background-color", night)


def test_axe_finds_nothing_serious_on_the_welcome_screens(new_device, server):
    tab = new_device(server).open()
    tab.shows("dianji account password")
    tab.check_axe()
    link = server.setup_link()
    tab.page.goto(link)
    expect(tab.field("Password")).to_be_visible()
    tab.check_axe()

    set_up_owner(server)
    tab.page.reload()
    tab.shows("This link has expired")
    tab.check_axe()
    tab.press("Sign in with a password")
    tab.sign_in("not the password")
    expect(tab.alert).to_be_visible()
    tab.check_axe()
    tab.sign_in()
    expect(tab.composer).to_be_visible()
    tab.page.goto("/#/welcome")
    expect(tab.page.get_by_role("radio", name="Your own provider")).to_be_visible()
    tab.check_axe()


def test_axe_finds_nothing_serious_in_the_memory_app(device, phone):
    slug = phone.http.post("/api/sample").json()["slug"]
    fact = phone.http.get(f"/api/companions/{slug}/facts").json()["items"][0]["id"]
    app = MemoryApp(device, slug=slug)
    tabs = ["timeline", "highlights", "relations", "more", ""]
    others = ["core", "search", "inbox", "changes", "reflection", "forget", "trash"]
    for index, path in enumerate([f"facts/{fact}", *others, *tabs]):
        app.page.emulate_media(color_scheme="dark" if index % 2 else "light")
        app.page.goto(f"/#/memory/{slug}/{path}")
        expect(app.screen).to_be_visible()
        expect(app.page.locator(".loading")).to_have_count(0)
        app.check_axe()
    app.tap("Add a fact")
    app.check_axe()
