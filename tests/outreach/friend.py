"""A user, and the check-ins that reach them. All that is said here is invented."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.support.phone import Phone

CHECK_IN = "Thinking of you"


class CheckIn(NamedTuple):
    at: datetime
    slug: str
    occasion: dict

    @property
    def kind(self):
        return self.occasion["kind"]


class Friend:
    def __init__(self, server, zone, name="owner", language="en"):
        self.phone = server.phone(name)
        self.change(time_zone=zone, language=language)

    @staticmethod
    def answer(request):
        return CHECK_IN if "[[silent]]" in request.text else "OK"

    def change(self, **account):
        changed = self.phone.http.patch("/api/account", json=account).raise_for_status().json()
        self.zone = ZoneInfo(changed["time_zone"])

    def on(self, slug):
        return Phone(self.phone.http, slug)

    def wants(self, frequency, slug="default"):
        path = f"{self.on(slug).path}/check-ins"
        self.phone.http.put(path, json={"frequency": frequency}).raise_for_status()

    def check_ins(self, *slugs):
        found = []
        for slug in slugs or ["default"]:
            chat = self.on(slug)
            for each in chat.messages(role="companion"):
                if each["reply_id"] and each["text"] != "OK":
                    at = datetime.fromisoformat(each["at"]).astimezone(self.zone)
                    why = chat.get(f"/replies/{each['reply_id']}/why")
                    found.append(CheckIn(at, slug, why["occasion"]))
        return sorted(found, key=lambda each: each.at)
