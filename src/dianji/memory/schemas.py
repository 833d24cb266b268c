from datetime import datetime
from typing import Literal

from pydantic import Field

from dianji.chat.schemas import TypedText
from dianji.core.schemas import Body, Time, View
from dianji.core.words import Role


class RecallRequest(Body):
    text: TypedText
    limit: int = Field(10, ge=1, le=200)
    at: Time | None = Field(None, description="The moment of asking; now by default.")


class RecalledView(View):
    id: str
    kind: Literal["message"]
    role: Role
    text: str
    at: datetime
    score: float
    strong: bool = Field(description="Whether it is good enough for a place in a prompt.")
    why: str
