"""The arm that knows which messages were said on the days that a query names, or speak of them."""

from datetime import date, datetime, time, timedelta, tzinfo

import numpy as np
from numpy.typing import NDArray

from dianji.core.clock import to_microseconds
from dianji.recall.dates import Span
from dianji.recall.timeline import Timeline

DAY = 86_400_000_000
# In days. People tell of a thing after it has happened more than before.
_SLACK_BEFORE, _SLACK_AFTER = 2, 5


class TimeArm:
    def __init__(self, spans: list[Span], zone: tzinfo, timeline: Timeline) -> None:
        self._timeline = timeline
        self._days = np.array([(s.first.toordinal(), s.last.toordinal()) for s in spans]).T[
            ..., None
        ]
        bounds = [(_start(s.first, zone), _start(s.last + timedelta(1), zone)) for s in spans]
        self._start, self._end = np.array(bounds).T[..., None]
        length = (self._end - self._start) / DAY
        self._before = (_SLACK_BEFORE + 0.05 * length) * DAY
        self._after = (_SLACK_AFTER + 0.1 * length) * DAY

        at = timeline.at.values
        self.within = np.zeros(len(timeline), np.bool_)
        """Said on or near those days, or speaking of them."""
        firsts = at.searchsorted((self._start - self._before).ravel().astype(np.int64))
        ends = at.searchsorted((self._end + self._after).ravel().astype(np.int64))
        for first, end in zip(firsts, ends, strict=True):
            self.within[first:end] = True
        # "Last year" in a chat of one year picks nothing out.
        share = (len(timeline) + 1) / (np.count_nonzero(self.within) + 3)
        self._worth = max(float(np.log(share) / np.log(len(timeline) + 1)), 0.2)
        naming = timeline.named_days.values.nonzero()[0]
        self.within[naming[self._named(naming) > 0.3]] = True

    def scores(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        """Three rows: said on those days, said near them, and speaks of them."""
        at = self._timeline.at.values[positions]
        away = np.maximum((self._start - at) / self._before, (at - self._end) / self._after)
        nearest = away.min(axis=0).clip(min=0)
        return np.stack((nearest == 0, np.exp(-nearest), self._named(positions))) * self._worth

    def _named(self, positions: NDArray[np.intp]) -> NDArray[np.float64]:
        """The share of the days that a message names which the query names too."""
        first = self._timeline.named_first.values[positions].astype(np.int64)
        days = self._timeline.named_days.values[positions]
        shared = np.minimum(self._days[1] + 1, first + days) - np.maximum(self._days[0], first)
        return np.asarray(shared.max(axis=0).clip(min=0) / np.maximum(days, 1))


def _start(day: date, zone: tzinfo) -> int:
    return to_microseconds(datetime.combine(day, time(), zone))
