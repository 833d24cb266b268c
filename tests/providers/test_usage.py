import pytest

from dianji.providers.prompts import Usage
from tests.providers.wire import ask, chunk, endpoint_at, saying


def call(phone, model):
    body = {"preset": "relay", "url": model.url, "name": "scripted"}
    return phone.http.post("/api/model/test", json=body)


def days(phone, **query):
    return phone.http.get("/api/usage", params=query).json()["items"]


def test_the_hit_rate_counts_misses_but_not_calls_that_said_nothing(server, phone, model):
    model.will_say("OK", prompt_tokens=100, cached_tokens=80)
    model.will_say("OK", prompt_tokens=100, cached_tokens=0)
    model.will_say("OK", prompt_tokens=1000)
    model.will_send(chunk("OK", "stop"))
    model.will_say("OK", prompt_tokens=10**30)
    model.will_fail(401, {})

    assert [call(phone, model).status_code for _ in range(6)] == [200] * 5 + [502]

    today = days(phone)[-1]
    assert today == {
        "date": today["date"],
        "calls": 5,
        "unreported_calls": 2,
        "input_tokens": 1200,
        "cached_tokens": 80,
        "output_tokens": 3,
        "cache_hit_rate": 0.4,
    }
    assert [each["calls"] for each in days(server.phone("ann"))] == [0] * 30


def test_days_turn_at_the_accounts_midnight_and_none_is_left_out(phone, model, clock):
    phone.http.patch("/api/account", json={"time_zone": "Asia/Shanghai"})
    for moment in ("01T10:00", "02T15:50", "02T16:10", "03T02:00", "04T17:00"):
        clock.set(f"2030-05-{moment}+00:00")
        call(phone, model)

    assert [(day["date"], day["calls"], day["cache_hit_rate"]) for day in days(phone, days=4)] == [
        ("2030-05-02", 1, None),
        ("2030-05-03", 2, None),
        ("2030-05-04", 0, None),
        ("2030-05-05", 1, None),
    ]
    for span in (0, 367):
        assert phone.http.get("/api/usage", params={"days": span}).status_code == 422


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("preset", "hit", "miss", "read"),
    [
        ("deepseek", b": 70", b": 0", 100),
        ("anthropic", b": 70", b": 0", 30),
        ("gemini", b', "cachedContentTokenCount": 70', b"", 100),
    ],
)
async def test_a_cache_miss_is_zero_in_every_api(remote, model, preset, hit, miss, read):
    model.will_send(saying(preset, "Hi").replace(hit, miss))

    assert (await ask(remote, endpoint_at(model, preset))).pieces[-1] == Usage(read, 5, 0)
