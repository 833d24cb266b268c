import pytest
from playwright.sync_api import expect

from tests.support.phone import lines

# Between two frames a line may stand where it is never drawn.
PAINTED_TOP = """async (line) => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return line.getBoundingClientRect().top;
}"""
RENDERER = "**/assets/markdown-*.js"
UNHARMED = [
    "(*^_^*)",
    r"¯\_(ツ)_/¯",
    r"\(^o^)/ yes \(^o^)/",
    "(*´▽`*) hello (´・ω・`)",
    "(*^▽^) so glad (^▽^*)",
    "_(:з」∠)_ 累了 _(:з」∠)_",
    "(*/ω＼*) m(_ _)m (*´艸`*)",
    ">_< sorry",
    "-_- fine -_- ^_^ ok ^_^ *_* wow *_* T_T",
    "(ﾉ◕ヮ◕)ﾉ*:･ﾟ✧ magic ✧ﾟ･:*",
    "```",
    "好呀~~明天见~~",
    r"2*3*4 in C:\new\.git &amp; snake_case_name",
]
CAT = " /\\_/\\\n( o.o )\n > ^ <\n *_|_*"


@pytest.fixture
def ann(phone):
    return phone.new_companion("ann")


def said(phone, texts):
    phone.archive([line | {"role": "companion"} for line in lines(texts)])


def test_markdown_is_set_and_its_code_can_be_copied(device, ann):
    device.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table = "| Tea | Cups |\n|---|--:|\n| oolong | 2 |"
    said(
        ann,
        [f"**你好。**她说 *softly* `x`\n\n3. one\n4. two\n\n> so\n\n{table}\n\n```\na *b*\n```"],
    )
    ann.send("**mine** stays", reply="none")
    tab = device.open_chat("ann")

    shown = {"strong": "你好。", "em": "softly", "code": "x", "blockquote": "so", "pre": "a *b*"}
    for tag, text in shown.items():
        expect(tab.bubbles.locator(tag)).to_have_text(text)
    expect(tab.bubbles.locator("ol[start='3'] li")).to_have_text(["one", "two"])
    expect(tab.bubbles.get_by_role("cell")).to_have_text(["oolong", "2"])
    expect(tab.bubbles.last).to_have_text("**mine** stays")
    tab.press("Copy the code")
    tab.shows("Copied")
    assert tab.page.evaluate("navigator.clipboard.readText()") == "a *b*"
    tab.check_axe()


def test_kaomoji_and_drawings_come_out_unharmed(device, ann):
    beside_markdown = [f"{text} **and**" for text in UNHARMED]
    said(ann, [*UNHARMED, *beside_markdown, f"A **cat**:\n{CAT}"])
    tab = device.open_chat("ann")
    expect(tab.bubbles.last.locator("strong")).to_have_text("cat")

    *texts, _ = tab.bubbles.all_text_contents()
    assert texts == [*UNHARMED, *(f"{text} and" for text in UNHARMED)]
    assert tab.bubbles.last.locator("pre").text_content() == CAT


def test_only_plain_links_are_links_and_no_image_is_loaded(device, ann):
    unsafe = "[a](javascript:alert(1)) [b](data:text/html,x) [c](/api/look) <b>d</b>"
    safe = "![e](https://a.test/x.png) [f](mailto:me@a.test) 见https://a.test/a_b_c。"
    said(ann, [unsafe, safe])
    tab = device.open_chat("ann")

    expect(tab.bubbles).to_have_text(["a b c <b>d</b>", "e f 见https://a.test/a_b_c。"])
    links = tab.bubbles.locator("a").evaluate_all("all => all.map(a => [a.href, a.rel])")
    addresses = ["https://a.test/x.png", "mailto:me@a.test", "https://a.test/a_b_c"]
    assert links == [[address, "noopener noreferrer"] for address in addresses]
    expect(tab.bubbles.locator("img, b")).to_have_count(0)


def test_the_renderer_comes_only_when_needed_and_does_not_move_the_view(new_device, server, ann):
    device = new_device(server, service_workers="block").signed_in()
    asked = []
    device.context.route(RENDERER, lambda route: asked.append(route))
    table = "| a | b |\n|---|---|\n| one | two |\n| three | four |"
    said(ann, [*[table] * 20, *[f"Line {n} (*^_^*)" for n in range(130)]])
    tab = device.open_chat("ann")
    expect(tab.bubbles).to_have_count(32)
    assert not asked

    tab.page.goto("/#/chat/ann/m35")
    line = tab.bubble("Line 15 (*^_^*)")
    expect(line).to_be_in_viewport()
    top = line.evaluate(PAINTED_TOP)
    asked[0].continue_()
    expect(tab.bubbles.locator("table").first).to_be_attached()
    assert abs(line.evaluate(PAINTED_TOP) - top) <= 1


def test_a_story_is_set_as_prose(device, phone, model):
    phone.new_companion("bard", manner="story")
    tab = device.open_chat("bard")
    model.will_say("*The rain had stopped.* " + "She walked on. " * 20 + "\n\nThe end.")
    tab.ask("Go on")

    expect(tab.page.locator(".prose:not(.draft) .bubble > p")).to_have_count(2)
    expect(tab.bubbles.locator("em")).to_have_text("The rain had stopped.")


def test_a_compact_table_is_a_table(device, ann):
    address = "https://example.com/" + "a_long-path/" * 12
    said(ann, [f"|名称|链接|备注|\n|-|-|-|\n|西湖|{address}|很美|"])
    tab = device.open_chat("ann")
    expect(tab.bubbles.locator("td")).to_have_text(["西湖", address, "很美"])
    assert tab.scroller.evaluate("one => one.scrollWidth <= one.clientWidth")
