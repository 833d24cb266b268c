"""An agent's request, read into a prompt. Whatever is not named here is not passed on."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, field_validator

from dianji.agents.relay.runs import LiveRun
from dianji.providers.prompts import Prompt, Tool, ToolCall, ToolResult, Turn

_SYSTEM = ("system", "developer")
_GO_ON = Turn("user", "Go on.")


class _Part(BaseModel):
    text: str = ""


class _Function(BaseModel):
    name: str
    arguments: str | None = None
    description: str | None = None
    parameters: dict[str, Any] | None = None


class _Call(BaseModel):
    id: str
    function: _Function


class _Tool(BaseModel):
    function: _Function | None = None  # without one, it is a provider's own, like its web search


class _Message(BaseModel):
    role: Literal["system", "developer", "user", "assistant", "tool"]
    content: str | list[_Part] | None = None
    tool_calls: list[_Call] | None = None
    tool_call_id: str | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class Completion(BaseModel):
    model: Annotated[str, Field(max_length=1000)] = ""  # only echoed: the account's model answers
    messages: list[_Message]
    tools: list[_Tool] | None = None
    tool_choice: object = None
    stream: bool | None = None

    @field_validator("messages")
    @classmethod
    def _says_something(cls, messages: list[_Message]) -> list[_Message]:
        if not any(each.role == "user" and each.text.strip() for each in messages):
            raise ValueError("must hold a message of the user's")
        return messages

    def prompt(self, run: LiveRun) -> Prompt:
        offered = [each.function for each in self.tools or [] if self.tool_choice != "none"]
        tools = tuple(
            Tool(each.name, each.description or "", each.parameters or {"type": "object"})
            for each in offered
            if each and run.profile.expects(each.name)
        )
        system = _joined([each for each in self.messages if each.role in _SYSTEM])
        return Prompt(system, _turns(self.messages, run), passing=0, tools=tools)


def _turns(messages: list[_Message], run: LiveRun) -> tuple[Turn, ...]:
    """They alternate, and each call has its result, however a stopped run left the history."""
    said = [
        each
        for each in messages
        if each.role not in _SYSTEM
        and (each.text.strip() or each.tool_calls or each.role == "tool")
    ]
    sides = [list(side) for _, side in groupby(said, lambda each: each.role == "assistant")]
    turns = [_GO_ON] if sides[0][0].role == "assistant" else []
    asked: dict[str, ToolCall] = {}
    for side in [*sides, []] if sides[-1][0].role == "assistant" else sides:
        if side and side[0].role == "assistant":
            asked = {c.id: _recalled(c, run) for each in side for c in each.tool_calls or []}
            turns.append(Turn("assistant", _joined(side), calls=tuple(asked.values())))
            continue
        given = {each.tool_call_id: each.text for each in side if each.role == "tool"}
        results = tuple(
            ToolResult(call, given.get(id) or "No result.") for id, call in asked.items()
        )
        text = _joined([each for each in side if each.role == "user"])
        turns.append(Turn("user", text, results=results) if text or results else _GO_ON)
    return tuple(turns)


def _recalled(call: _Call, run: LiveRun) -> ToolCall:
    name, arguments = call.function.name, call.function.arguments or "{}"
    made = run.calls.get(call.id) or ToolCall(call.id, name, arguments)
    return replace(made, name=name, arguments=arguments)


def _joined(messages: list[_Message]) -> str:
    return "\n\n".join(each.text for each in messages if each.text.strip())
