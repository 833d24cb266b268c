"""The agent's side of ACP: one JSON-RPC message to a line, on standard input and output."""

import json
import os
import sys
import threading
from contextlib import suppress

from dianji.agents.bundled import model
from dianji.agents.bundled.requests import Cancelled, Failure, Json, Requests
from dianji.agents.bundled.session import Session
from dianji.agents.bundled.tools import Tools

NOT_FOUND, NO_METHOD, BAD_PARAMETERS, FAILED = -32002, -32601, -32602, -32603

_ABOUT = {
    "protocolVersion": 1,
    "agentInfo": {"name": "dianji", "title": "Dianji", "version": "1"},
    "agentCapabilities": {
        "mcpCapabilities": {"http": True},
        "promptCapabilities": {"embeddedContext": True},
    },
    "authMethods": [],
}


class Agent:
    def __init__(self) -> None:
        self._sessions: dict[str, Session] = {}
        self._turns: dict[str, Requests] = {}
        self._writing = threading.Lock()

    def hear(self, message: Json) -> None:
        number, params = message.get("id"), message.get("params") or {}
        match message.get("method"), params:
            case "session/cancel", {"sessionId": str(name)} if turn := self._turns.get(name):
                turn.cancel()
            case method, _ if method is None or number is None:
                pass
            case "initialize", _:
                self._write(id=number, result=_ABOUT)
            case "session/new", {"mcpServers": [{"url": str()} as server, *_]}:
                self._write(id=number, result={"sessionId": self._open(server), **_options()})
            case "session/set_config_option", {"value": value} if value == model.name():
                self._write(id=number, result=_options())
            case "session/prompt", {"sessionId": str(name), "prompt": list(blocks)}:
                self._begin(number, name, blocks)
            case "session/new" | "session/set_config_option" | "session/prompt", _:
                self._refuse(number, BAD_PARAMETERS, "Invalid params")
            case _:
                self._refuse(number, NO_METHOD, "Method not found")

    def _open(self, server: Json) -> str:
        name = os.urandom(8).hex()

        def tell(update: Json) -> None:
            self._write(method="session/update", params={"sessionId": name, "update": update})

        self._sessions[name] = Session(Tools(server), tell)
        with suppress(Failure):  # the first prompt tries again, and says why not
            self._sessions[name].tools.listed(Requests())
        return name

    def _begin(self, number: object, name: str, blocks: list[Json]) -> None:
        if name not in self._sessions:
            self._refuse(number, NOT_FOUND, "There is no such session.")
        elif name in self._turns:
            self._refuse(number, FAILED, "The prompt before this one has not ended.")
        else:
            self._turns[name] = Requests()
            # In a thread, so that this one can hear a cancel.
            threading.Thread(target=self._turn, args=(number, name, blocks), daemon=True).start()

    def _turn(self, number: object, name: str, blocks: list[Json]) -> None:
        outcome: Json = {"error": {"code": FAILED, "message": "The agent made a mistake."}}
        try:
            reason = self._sessions[name].answer(self._turns[name], blocks)
            outcome = {"result": {"stopReason": reason}}
        except Cancelled:
            outcome = {"result": {"stopReason": "cancelled"}}
        except Failure as failure:
            outcome["error"]["message"] = str(failure)
        finally:
            del self._turns[name]
            self._write(id=number, **outcome)

    def _refuse(self, number: object, code: int, message: str) -> None:
        self._write(id=number, error={"code": code, "message": message})

    def _write(self, **fields: object) -> None:
        with self._writing:
            sys.stdout.buffer.write(json.dumps({"jsonrpc": "2.0", **fields}).encode() + b"\n")
            sys.stdout.buffer.flush()


def _options() -> Json:
    name = model.name()
    choice = {"type": "select", "currentValue": name, "options": [{"value": name, "name": name}]}
    return {"configOptions": [{"id": "model", "name": "Model", "category": "model", **choice}]}


def main() -> None:
    agent = Agent()
    for line in sys.stdin.buffer:
        if line.strip():
            agent.hear(json.loads(line))
