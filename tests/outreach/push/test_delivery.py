import pytest
from sqlalchemy import select

from dianji.companions import companions
from dianji.core.tables import jobs
from dianji.outreach import opening
from dianji.replies.occasions import Occasion
from tests.support.phone import eventually
from tests.support.push_services import Channels, hurry

KINDS = ("web", "bark", "ntfy", "serverchan")
on_sqlite = pytest.mark.parametrize("database_url", [None])


def pushes(server):
    """The jobs of push, and whether a worker holds each."""
    with server.database.read() as db:
        return db.execute(
            select(jobs.c.due_at, jobs.c.lease).where(jobs.c.kind.like("%push"))
        ).all()


def settle(server, **span):
    """Lets time pass, and waits until all that is then due has been tried."""
    hurry(server, **span)
    now = server.clock.now
    eventually(lambda: all(job.due_at > now() and not job.lease for job in pushes(server)))


def write_first(server, text, kind="festival"):
    with server.database.write(1) as db:
        opening.store_plain(db, companions.by_slug(db, 1, "default"), Occasion(kind, ""), text)


def read(phone):
    phone.post("/read", order=phone.messages()[-1]["order"]).raise_for_status()


def bodies(services, kind="web"):
    return [push.fields.get("body") or push.fields["message"] for push in services.taken[kind]]


def test_a_reply_that_nobody_reads_is_one_push_which_carriers_cannot_read(
    start_server, services, model
):
    server = start_server(guard=services.guard, public_url="https://home.example.org")
    phone = server.phone().new_companion("xiaoyu", name="小雨")
    channels = Channels(phone, services)
    added = [channels.add(kind) for kind in KINDS]
    model.will_say("到家了吗？\n\n记得*吃饭*")

    with phone.events():  # as a phone whose connection has died unnoticed
        phone.chat("我上地铁了")
        settle(server)

    [web], [bark], [ntfy], [chan] = (services.taken[kind] for kind in KINDS)
    shown = {"title": "小雨", "body": "到家了吗？\n记得*吃饭*", "path": "/chat/xiaoyu"}
    assert web.fields.items() >= shown.items()
    for push in (bark, ntfy, chan):
        assert "A new message" in push.text
        assert not [word for word in ("小雨", "xiaoyu", "到家") if word in str(push.fields)]
    link = bark.fields["url"]
    assert link == ntfy.fields["click"] and f"({link})" in chan.fields["desp"]
    number = link.removeprefix("https://home.example.org/#/open/")
    assert phone.http.get(f"/api/push/links/{number}").json() == {"companion": "xiaoyu"}

    phone.http.patch(f"/api/push/channels/{added[3]['id']}", json={"previews": True})
    model.will_say("好*呀*")
    phone.chat("到了")
    settle(server)
    fields = services.taken["serverchan"][1].fields
    assert (fields["title"], fields["desp"].split()[0]) == ("小雨", "好&#42;呀&#42;")


def test_what_is_read_is_not_pushed_but_a_reminder_is(server, phone, channels, services):
    phone.chat("With no channel")
    assert pushes(server) == []
    channels.add("web")

    phone.chat("With the chat on the screen")
    read(phone)
    settle(server)
    assert bodies(services) == []

    write_first(server, "Take the pills", "reminder")
    read(phone)
    settle(server)
    for text in ("Happy new year", "Are you there?"):
        write_first(server, text)
        settle(server)
    assert bodies(services) == ["Take the pills", "Happy new year", "Are you there?"]


@on_sqlite
def test_a_terminal_that_shows_the_reply_is_looking(server, channels, services, installation):
    channels.add("ntfy")

    assert installation.output("chat", "hello")
    settle(server)

    assert not services.tries


def test_a_channel_that_fails_or_hangs_is_retried_alone_and_as_it_asks(server, channels, services):
    for kind in KINDS:
        channels.add(kind, **{"previews": True} if kind == "ntfy" else {})
    release = services.hold("serverchan")
    services.will_answer("ntfy", 429, headers={"Retry-After": "120"})
    services.will_answer("bark", 503, times=6)

    write_first(server, "one")
    hurry(server)
    services.wait_for("web")
    eventually(lambda: sum(bool(each["failure"]) for each in channels.listed) == 2)
    write_first(server, "two")
    hurry(server)
    services.wait_for("web", 2)
    release.set()
    services.wait_for("serverchan", 2)
    settle(server, seconds=100)
    assert services.tries["ntfy"] == 1

    server.restart()
    for _ in range(4):
        settle(server, hours=1)
    assert bodies(services) == ["one", "two"] and bodies(services, "ntfy") == ["two\none"]
    assert services.tries == {"web": 2, "serverchan": 2, "ntfy": 2, "bark": 7}
    assert len(services.taken["bark"]) == 1 and pushes(server) == []


@on_sqlite
def test_a_retry_sends_nothing_that_has_gone_or_been_read_meanwhile(
    server, phone, channels, services
):
    channels.add("web")

    def fail_once(*texts):
        services.will_answer("web", 500)
        for text in texts:
            write_first(server, text)
        settle(server)
        return [message["id"] for message in phone.messages()[-len(texts) :]]

    erased, trashed, _ = fail_once("erased", "trashed", "kept")
    phone.delete(f"/messages/{erased}", erase=True).raise_for_status()
    phone.delete(f"/messages/{trashed}").raise_for_status()
    settle(server, minutes=1)
    fail_once("read")
    read(phone)
    settle(server, minutes=1)
    fail_once("of a companion in the trash")
    phone.new_companion("other")
    phone.delete("").raise_for_status()
    settle(server, minutes=1)

    assert bodies(services) == ["kept"] and pushes(server) == []
