import html
import json
import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from dianji.chat.messages import Message
from dianji.outreach.push import addresses, apps, browsers, notes
from dianji.outreach.push.addresses import Address
from dianji.outreach.push.schemas import Subscription
from tests.support.push_services import BARK_KEY as KEY
from tests.support.push_services import SEND_KEY, Subscriber

BARK = "https://api.day.app/push"
NOW = datetime(2027, 1, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    ("kind", "pasted", "read"),
    [
        ("bark", KEY, (BARK, KEY)),
        ("bark", f"https://api.day.app/{KEY}/", (BARK, KEY)),
        ("bark", f"https://api.day.app/{KEY}/Title/Body Text?group=a b", (BARK, KEY)),
        ("bark", f"api.day.app/{KEY}/推送标题/这里改成 100% 你的内容", (BARK, KEY)),
        ("bark", f'curl "http://API.day.app/{KEY}/hi?url=https://a.example"', (BARK, KEY)),
        ("bark", f"http://nas.lan:8080/bark/{KEY}/hi", ("http://nas.lan:8080/bark/push", KEY)),
        ("bark", "https://me:pw@b.example/k/hi", ("https://b.example/push", "k", "Basic bWU6cHc=")),
        ("bark", "https://api.day.app/", None),
        ("bark", "我的 Bark", None),
        ("ntfy", "a-b_1", ("https://ntfy.sh/", "a-b_1")),
        ("ntfy", "ntfy.sh/json", ("https://ntfy.sh/", "json")),
        ("ntfy", "https://ntfy.sh/mine/json?poll=1", ("https://ntfy.sh/", "mine")),
        ("ntfy", "ntfy://n.example/mine", ("https://n.example/", "mine")),
        ("ntfy", "ntfy://[fd00::5]:81/mine?secure=false", ("http://[fd00::5]:81/", "mine")),
        ("ntfy", "x" * 65, None),
        ("ntfy", "https://ntfy.sh/我的", None),
        ("ntfy", "my topic", None),
        ("serverchan", f"SendKey：{SEND_KEY}", (f"https://sctapi.ftqq.com/{SEND_KEY}.send",)),
        (
            "serverchan",
            f"https://sctapi.ftqq.com/{SEND_KEY}.send?title=hi",
            (f"https://sctapi.ftqq.com/{SEND_KEY}.send",),
        ),
        ("serverchan", "sctp42tinvented", ("https://42.push.ft07.com/send/sctp42tinvented.send",)),
        ("serverchan", "SCU123oldkey", None),
    ],
)
def test_what_the_apps_show_can_be_pasted(kind, pasted, read):
    assert addresses.read(kind, pasted) == (read and Address(*read))


PIECES = ["https://", "ntfy://", "ntfy.sh", "/", "..", "%", "%2F", "[", "]", ":", "@", "?", KEY]


@given(
    st.sampled_from(["bark", "ntfy", "serverchan"]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join),
)
def test_anything_pasted_is_refused_or_makes_a_request(kind, pasted):
    address = addresses.read(kind, pasted)
    url = address and apps.request(kind, address, notes.trial("en"), None).url

    assert url is None or (url.scheme in ("http", "https") and url.host and not url.userinfo)


@given(
    st.text(min_size=1, max_size=64), st.text(min_size=1, max_size=30), st.sampled_from([1, 999])
)
@example("𠮷" * 64, "𠮷", 999)
@example("\n", "\x01", 1)
@example("a", "![x](https://a.example) <b>&amp;</b>\n    # `c`", 1)
def test_any_words_fit_every_service_and_stay_text(name, text, times):
    companion = SimpleNamespace(id=2**62, slug="s" * 32, name=name)
    bubble = Message(2**62, "m", "companion", NOW, 1, text * times)
    note = notes.about(companion, [bubble], "zh", previews=True)
    origin, browser = "https://" + "a" * 200, Subscriber("", "fcm.googleapis.com")

    sealed = browsers.request(browsers.read(Subscription(**browser.json)), note, origin, 7, NOW)
    bark, chan = (
        apps.request(kind, Address(BARK, KEY), note, origin).content
        for kind in ("bark", "serverchan")
    )

    assert len(sealed.content) <= 4096 and len(bark) < 3800
    assert json.loads(browser.decrypt(sealed.content))["body"] == note.body != ""
    assert re.fullmatch(".{1,32}", json.loads(chan)["title"])
    words = json.loads(chan)["desp"].rpartition("\n\n")[0]
    assert not re.search(r"[!-/:-@\[-`{-~]|^[ \t]", re.sub(r"&#\d+;", "x", words), re.MULTILINE)
    assert html.unescape(words).split() == note.body.split()


@pytest.mark.parametrize(
    ("origin", "contact"),
    [
        ("https://desk.tail0000.ts.net:8443", "https://desk.tail0000.ts.net"),
        *[
            (origin, browsers.NO_CONTACT)
            for origin in (None, "https://nas.local", "https://192.168.1.5", "https://nas")
        ],
    ],
)
def test_the_contact_in_a_token_is_one_that_apple_accepts(origin, contact):
    browser = Subscriber(browsers.public_key(7), "web.push.apple.com")
    address = browsers.read(Subscription(**browser.json))

    first, second = (
        browsers.request(address, notes.trial("en"), origin, 7, at).headers["Authorization"]
        for at in (NOW, NOW.replace(hour=1))
    )

    assert browser.verify(first)["sub"] == contact
    assert first == second
