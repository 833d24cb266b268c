from concurrent.futures import ThreadPoolExecutor

from tests.support.phone import eventually


def ask(phone, text="hi", reply="now"):
    return phone.post("/messages", text=text, reply=reply)


def test_over_the_minute_limit_nothing_is_stored_and_the_wait_is_told(start_server, clock):
    phone = start_server(calls_per_minute=2).phone()
    clock.set("2027-03-01T10:00:40Z")
    phone.chat("one")
    clock.advance(seconds=15)
    phone.chat("two")
    clock.advance(seconds=15)  # a new calendar minute, and still the same 60 seconds

    refused = ask(phone, "three")

    assert (refused.status_code, refused.json()["code"]) == (429, "minute_limit")
    assert 20 <= int(refused.headers["Retry-After"]) <= 31
    assert "three" not in phone.texts
    assert ask(phone, "three", reply="none").status_code == 201
    clock.advance(seconds=int(refused.headers["Retry-After"]))
    assert phone.post("/reply").status_code == 200
    assert ask(phone.new_companion("other")).status_code == 429


def test_a_burst_counts_once_and_a_stopped_one_not_at_all(start_server):
    phone = start_server(calls_per_minute=1).phone()
    phone.send("never mind", reply="soon")
    phone.post("/reply/stop")

    assert [ask(phone, reply="soon").status_code for _ in range(5)] == [201] * 5
    assert phone.wait_for_reply()["state"] == "done"
    assert ask(phone).status_code == 429


def test_the_limit_is_exact_when_many_ask_at_once(start_server, model):
    phone = start_server(calls_per_minute=3).phone()
    chats = [phone.new_companion(f"c{number}") for number in range(8)]

    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(response.status_code for response in pool.map(ask, chats))

    assert statuses == [201] * 3 + [429] * 5
    assert len(model.wait_for_requests(3)) == 3


def test_retries_count_and_wait_for_the_minute(start_server, model):
    phone = start_server(calls_per_minute=2).phone()
    for _ in range(3):
        model.will_fail(503, {}, {"Retry-After": "0"})

    phone.send("hi")

    eventually(
        lambda: (phone.get("/reply")["items"][0]["problem"] or {}).get("code") == "minute_limit"
    )
    assert len(model.requests) == 2


def test_the_day_ends_at_the_users_midnight(start_server, clock):
    phone = start_server(calls_per_day=1).phone()
    phone.http.patch("/api/account", json={"time_zone": "Asia/Shanghai"})
    clock.set("2027-03-01T15:00:00Z")
    phone.chat("one")

    refused = ask(phone)

    assert refused.json()["code"] == "day_limit"
    assert 3500 < int(refused.headers["Retry-After"]) <= 3600
    clock.advance(hours=1)
    assert ask(phone).status_code == 201


def test_the_servers_model_has_one_limit_for_all_accounts(start_server, model):
    server = start_server(server_calls_per_day=1)
    server.phone("ann").chat("hi")
    owner = server.phone()

    assert ask(owner).json()["code"] == "server_limit"
    owner.use_model(model.url)
    assert owner.chat("hi")["state"] == "done"


def test_only_the_administrator_changes_the_limits_and_they_last(server, phone):
    change = {"calls_per_minute": 0}
    assert server.phone("ann").http.patch("/api/server", json=change).status_code == 403
    assert phone.http.patch("/api/server", json=change).json()["calls_per_day"] == 400

    server.restart()

    assert ask(server.phone()).status_code == 429
