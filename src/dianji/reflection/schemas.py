from pydantic import Field

from dianji.core.schemas import Notice, View


class Estimate(View):
    """Of a run over all that has not been reflected on."""

    messages: int
    calls: int
    tokens: int = Field(description="Prompts and answers together.")


class ReflectionView(View):
    running: bool = Field(description="Whether a run over history is under way.")
    done: int = Field(description="Sittings of the latest run, but for those that needed no call.")
    problem: Notice | None
    estimate: Estimate | None
