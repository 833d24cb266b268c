"""A history to search, written a line at a time, and stand-ins for an encoder's vectors."""

import random
from collections.abc import Iterable
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dianji.core.clock import from_microseconds
from dianji.recall.index import Index
from dianji.recall.query import Hit, Query
from dianji.recall.terms import digest

KEY = b"a key for tests"
TODAY = date(2024, 10, 4)  # when a chat starts
MINUTE = 60_000_000
DAY = 24 * 60 * MINUTE

_ENGLISH = "rain bus lunch tired meeting soup walk film laundry traffic coffee email nap shop"
_CHINESE = "下雨 公交 午饭 好累 开会 喝汤 散步 电影 洗衣 堵车 咖啡 邮件 午觉 逛街"


class Chat:
    def __init__(self) -> None:
        self.index = Index(KEY)
        self.now = 20_000 * DAY
        self._last_id = 0

    def user(self, text: str) -> int:
        return self._say([text], [True])[0]

    def companion(self, text: str) -> int:
        return self._say([text], [False])[0]

    def talk(self, texts: Iterable[str]) -> list[int]:
        """The two take turns, the user first."""
        lines = list(texts)
        return self._say(lines, [number % 2 == 0 for number in range(len(lines))])

    def wait(self, days: float) -> None:
        self.now += int(days * DAY)

    def search(self, text: str, limit: int = 10, **more: Any) -> list[Hit]:
        return self.index.search(Query(text, at=self.now, **more), limit)

    def ids(self, text: str, limit: int = 10, **more: Any) -> list[int]:
        return [hit.id for hit in self.search(text, limit, **more)]

    def strong(self, text: str, limit: int = 10, **more: Any) -> list[int]:
        return [hit.id for hit in self.search(text, limit, **more) if hit.strong]

    def beside(self, id: int) -> tuple[int | None, int | None]:
        return self.index.neighbours([id])[id]

    def _say(self, texts: list[str], by_user: list[bool]) -> list[int]:
        ids = list(range(self._last_id + 1, self._last_id + 1 + len(texts)))
        times = [self.now + number * MINUTE for number in range(len(texts))]
        said_on = from_microseconds(self.now).date()
        self.index.add(ids, times, by_user, [digest(text, KEY, said_on) for text in texts])
        self._last_id, self.now = ids[-1], times[-1] + MINUTE
        return ids


def small_talk(count: int, seed: int = 0) -> list[str]:
    """Lines in both languages, nearly all different."""
    chance = random.Random(seed)
    openings = [("my", _ENGLISH.split(), " "), ("我的", _CHINESE.split(), "")]
    return [
        joint.join([opening, *chance.choices(words, k=chance.randint(2, 5))])
        for opening, words, joint in chance.choices(openings, k=count)
    ]


def unrelated_vectors(count: int, seed: int = 0) -> NDArray[np.int8]:
    return np.random.default_rng(seed).integers(-80, 81, (count, 384), dtype=np.int8)


def near(vector: NDArray[np.int8]) -> NDArray[np.int8]:
    """At a cosine of about 0.7."""
    return vector // 2 + unrelated_vectors(1, seed=999)[0] // 2
