"""Choosing the few hundred candidates that are worth the whole set of signals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from dianji.recall.timeline import Timeline

_LEADERS = 8  # of each arm, whose surroundings become candidates too
_STEPS = np.array([[-3], [-2], [-1], [1], [2], [3]])
_STRIDE = 16


def highest(scores: NDArray[np.number], count: int) -> NDArray[np.intp]:
    """The places of the `count` highest scores above zero, the best first; of equals, the later."""
    # A sample gives a floor that a few times `count` scores reach, which spares sorting the rest.
    sample = np.sort(scores[::_STRIDE])
    rank = 2 * count // _STRIDE + 8
    floor = sample[-rank] if len(sample) >= rank else 0
    rows = (scores >= floor).nonzero()[0] if floor > 0 else np.empty(0, np.intp)
    if len(rows) < count:
        rows = (scores > 0).nonzero()[0]
    return rows[scores[rows].argsort(kind="stable")[::-1][:count]]


def shortlist(
    timeline: Timeline, lists: Sequence[NDArray[np.intp]], excluded: NDArray[np.intp], at_least: int
) -> NDArray[np.intp]:
    """The positions that the arms list, best first, and those around their leaders, in order."""
    chosen = np.zeros(len(timeline), np.bool_)
    around = timeline.beside(np.concatenate([each[:_LEADERS] for each in lists]), _STEPS)
    chosen[np.concatenate((*lists, around[around >= 0]))] = True
    chosen[excluded] = False
    missing = at_least - int(np.count_nonzero(chosen))
    if missing > 0:
        # Make up the number with the latest messages, and with repeats only as a last resort.
        spare, repeat = ~chosen, timeline.repeat.values
        spare[excluded] = False
        fillers = np.concatenate(((spare & repeat).nonzero()[0], (spare & ~repeat).nonzero()[0]))
        chosen[fillers[-missing:]] = True
    return chosen.nonzero()[0]
