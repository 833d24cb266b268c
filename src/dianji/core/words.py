"""The few words that every layer shares."""

from datetime import timedelta
from typing import Literal

Language = Literal["en", "zh"]
Role = Literal["user", "companion"]

SITTING_GAP = timedelta(minutes=30)
