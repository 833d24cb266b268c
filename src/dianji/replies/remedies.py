"""What is tried next when a call fails before it has shown any text."""

import random
from dataclasses import dataclass, replace

from dianji.providers.chat_models import Chosen
from dianji.providers.failures import FailureCode, ProviderFailure
from dianji.replies.shapes import Shape

TRIES_WHEN_BUSY = 3
LONGEST_PAUSE = 60


@dataclass(frozen=True)
class Attempt:
    chosen: Chosen
    shape: Shape
    failures: tuple[FailureCode, ...] = ()
    pause: float = 0


def pause_when_busy(failure: ProviderFailure, times_before: int) -> float | None:
    """None when it is time to give up."""
    told = failure.retry_after
    pause = 2**times_before * random.uniform(0.75, 1.25) if told is None else told
    return pause if times_before < TRIES_WHEN_BUSY and pause <= LONGEST_PAUSE else None


def after(
    attempt: Attempt, failure: ProviderFailure, *, prompt_tokens: int, after_filter: bool
) -> Attempt | None:
    """None when trying again would not help."""
    times = attempt.failures.count(failure.code)
    again = replace(attempt, failures=(*attempt.failures, failure.code), pause=0)
    match failure.code:
        case "busy" if (pause := pause_when_busy(failure, times)) is not None:
            return replace(again, pause=pause)
        case "filtered" if not times:
            # When the last reply was filtered too, the cause is likely among the recent messages,
            # where it would stop every reply from now on.
            recent = 0 if after_filter else attempt.shape.recent_messages
            return replace(again, shape=replace(attempt.shape, hits=0, recent_messages=recent))
        case "too_long" if not times:
            two_thirds = attempt.shape.budget / (prompt_tokens * 2 // 3)
            return replace(again, shape=replace(attempt.shape, ratio=two_thirds))
        case "cannot_see" | "picture_refused" if attempt.shape.sees:
            # Any other refusal may have been of this picture alone.
            chosen = attempt.chosen.having(blind=failure.code == "cannot_see")
            return replace(again, chosen=chosen, shape=replace(attempt.shape, sees=False))
        case "switch_refused" if not times:
            return replace(again, chosen=attempt.chosen.having(plain=True))
    return None
