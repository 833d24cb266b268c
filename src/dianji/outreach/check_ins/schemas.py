from datetime import time
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from dianji.core.schemas import Body, View

Frequency = Literal["off", "rare", "normal", "often"]


def _on_the_wall(value: time) -> time:
    if value.tzinfo or value.second or value.microsecond:
        raise ValueError("must be hours and minutes in the account's own zone, like 23:00")
    return value


WallTime = Annotated[time, AfterValidator(_on_the_wall)]


class QuietHours(Body):
    start: WallTime
    end: WallTime = Field(description="The same as `start` means that there are none.")

    def hold(self, moment: time) -> bool:
        if self.start <= self.end:
            return self.start <= moment < self.end
        return moment >= self.start or moment < self.end


class PaceChange(Body):
    frequency: Frequency


class PaceView(View):
    companion: str
    frequency: Frequency
    unanswered: int = Field(description="Check-ins since the user last wrote.")
    stopped: bool = Field(description="Until the user writes again.")


class CheckIns(View):
    quiet_hours: QuietHours
    per_companion: int = Field(description="The most in a day.")
    per_account: int
    companions: list[PaceView]
