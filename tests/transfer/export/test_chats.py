"""One chat for other programs, and the command."""

import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tests.support.phone import Phone, eventually, lines
from tests.transfer.export.exports import bring, unzipped

HOSTILE = [
    "<script>alert(1)</script> ![x](http://x/y.png) [a](b) &amp; `code` *a* _b_ ~~c~~ \\",
    "# heading\n- item\n+ item\n1. one\n2) two\n> quote\n===\n---\n```\n    indented\n\n\tmore",
    "| a | b |\n|---|---|\n[label]: http://x\n## 2024-01-01\n**Nian** 12:00",
    "你好\u2028世界 3.5元",
]


@pytest.fixture
def database_url():
    return None


def chat(phone, format):
    return phone.http.get(f"{phone.path}/export", params={"format": format}).raise_for_status()


def test_in_markdown_text_stays_text(phone):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    numbers = iter(range(100))

    @settings(max_examples=10)
    @given(st.lists(st.text("#-+=:|>*_`~[]()<&;\\1. \n\ta猫", min_size=1), max_size=20))
    def check(texts):
        texts, own = HOSTILE + texts, phone.new_companion(f"c{next(numbers)}", name="<b>*N*")
        own.archive(lines(texts))

        blocks = reader.parse(chat(own, "markdown").text)

        inline = [token for block in blocks for token in block.children or ()]
        assert {block.tag for block in blocks} == {"h1", "h2", "p", ""}
        assert {token.tag for token in inline} <= {"strong", "br", ""}
        assert "html_inline" not in {token.type for token in inline}
        assert sum(token.type == "strong_open" for token in inline) == len(texts)
        said = (f"{'<b>*N*' if n % 2 else 'Me'}12:{n:02}{text}" for n, text in enumerate(texts))
        shown = "".join(token.content for token in inline)
        assert "".join(shown.split()) == "".join(f"<b>*N*2024-03-01{''.join(said)}".split())

    phone.http.patch("/api/account", json={"time_zone": "UTC", "language": "en"})
    check()


def test_our_own_importer_reads_the_sillytavern_file_back(phone):
    phone.archive(lines([*HOSTILE, "trashed"]))
    phone.delete("/messages/m4")

    outcome = bring(phone, chat(phone, "sillytavern").content, companion="copy")

    def turns(of):
        return [(each["role"], each["at"], each["text"]) for each in of.messages()]

    assert outcome["format"] == "sillytavern-chat"
    assert turns(Phone(phone.http, "copy")) == turns(phone)


def test_a_sillytavern_file_doubles_nothing_in_its_own_chat_and_brings_nothing_back(phone):
    phone.archive(lines(["kept", "erased"]))
    content = chat(phone, "sillytavern").content
    phone.delete("/messages/m1", erase=True)

    assert bring(phone, content, companion="default")["added"] == 0


def test_a_ticket_tells_a_whole_download_from_one_that_was_cut_off(server, phone, monkeypatch):
    def state(ticket, asker=phone):
        return asker.http.get(f"/api/export/deliveries/{ticket}").json()

    content = phone.http.get("/api/export", params={"ticket": "whole"}).content
    assert state("whole") == {"state": "sent", "bytes": len(content)}
    assert state("whole", server.phone("other"))["code"] == "delivery_not_found"

    endless = iter(lambda: bytes(65536), None)
    monkeypatch.setattr("dianji.transfer.export.routes.Export", lambda *_: endless)
    with phone.http.stream("GET", "/api/export", params={"ticket": "cut"}):
        assert state("cut")["state"] == "sending"
    eventually(lambda: state("cut")["state"] == "cut_off")


def test_the_command_writes_a_private_file_whole_and_replaces_none(installation, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    file = folder / "all.zip"

    installation.output("export", str(file))
    content = file.read_bytes()
    assert "manifest.json" in unzipped(content) and stat.S_IMODE(file.stat().st_mode) == 0o600

    with installation.serve():
        assert "--force" in installation.run("export", str(file)).stderr
        failed = installation.run(
            "export", str(file), "--force", "--companion", "nobody", "--format", "markdown"
        )
        assert "no companion with the slug nobody" in failed.stderr
        assert list(folder.iterdir()) == [file] and file.read_bytes() == content
        installation.output("export", str(folder / "chat.md"), "--companion", "default")
    assert (folder / "chat.md").read_text("utf-8").startswith("# ")
