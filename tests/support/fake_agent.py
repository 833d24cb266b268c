"""An ACP agent that misbehaves as it is told to. Arguments: a folder for its diary, and a manner.

The last line of a prompt is its script: a JSON list of steps, each a method of `Turn` and its
arguments. Any other prompt is answered with "OK".
"""

import json
import os
import subprocess
import sys
import threading
import time
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from urllib.parse import urlsplit

FOLDER, MANNER = Path(sys.argv[1]), sys.argv[2]
SMALL, LARGE = {"value": "small", "name": "Small"}, {"value": "large", "name": "Large"}
SETTING = {"id": "brain", "category": "model", "type": "select", "currentValue": "small"}
MODELS = {
    "flat": {
        "configOptions": [{"id": "on", "currentValue": True}, SETTING | {"options": [SMALL, LARGE]}]
    },
    "grouped": {
        "configOptions": [
            SETTING | {"options": [{"group": "g", "name": "Ours", "options": [SMALL, LARGE]}]}
        ]
    },
    "older": {
        "models": {
            "currentModelId": "small",
            "availableModels": [{"modelId": m["value"], "name": m["name"]} for m in (SMALL, LARGE)],
        }
    },
}
OPTIONS = [
    {"optionId": "yes", "name": "Yes", "kind": "allow_once"},
    {"optionId": "ever", "name": "Always", "kind": "allow_always"},
    {"optionId": "no", "name": "No", "kind": "reject_once"},
]
STUBBORN = "import signal, time; signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(120)"

writing, numbers, answers, tools = threading.Lock(), count(), {}, {}


def note(**entry):
    with writing, (FOLDER / "diary").open("a") as diary:
        diary.write(json.dumps(entry) + "\n")


def write(data):
    with writing:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()


def line(**message):
    return json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n"


def update(kind, **fields):
    params = {"sessionId": "s", "update": {"sessionUpdate": kind, **fields}}
    return line(method="session/update", params=params)


def chunk(text, kind="agent_message_chunk"):
    return update(kind, content={"type": "text", "text": text})


def mcp(method, **params):
    address = urlsplit(tools["url"])
    headers = {each["name"]: each["value"] for each in tools["headers"]}
    headers |= {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
    connection = HTTPConnection(address.netloc)
    connection.request("POST", address.path, line(id=1, method=method, params=params), headers)
    response = connection.getresponse()
    return json.load(response)["result"] if response.status == 200 else response.status


class Turn:
    def __init__(self, id):
        self.id, self.cancelled, self.ending = id, threading.Event(), {"stopReason": "end_turn"}

    def play(self, script):
        for name, *arguments in script:
            getattr(self, name)(*arguments)
        if self.ending:
            self.end()

    def end(self, reason=None):
        """The script may go on after it."""
        write(line(id=self.id, result={"stopReason": reason} if reason else self.ending))
        self.ending = None

    def say(self, text, times=1):
        write(chunk(text) * times)

    def say_long(self, length):
        write(chunk("x" * length))

    def update(self, kind, fields):
        write(update(kind, **fields))

    def raw(self, text):
        write(text.encode() + b"\n")

    def flood(self, text, ends_lines=True):
        while True:
            write(chunk(text) * 100 if ends_lines else text.encode() * 10_000)

    def fail(self, error):
        write(line(id=self.id, error=error))
        self.ending = None

    def die(self):
        os._exit(3)

    def hang(self):
        time.sleep(120)

    def until_cancelled(self):
        self.cancelled.wait()
        self.ending = {"stopReason": "cancelled"}

    def until(self, name):
        while not (FOLDER / name).exists():
            time.sleep(0.01)

    def leave_child(self):
        command = [sys.executable, "-S", "-c", STUBBORN]
        note(pid=subprocess.Popen(command, start_new_session=True).pid)

    def keep(self, text):
        (Path.home() / "transcript").write_text(text)

    def request(self, method, params):
        number = next(numbers)
        answers[number] = SimpleQueue()
        write(line(id=number, method=method, params={"sessionId": "s", **params}))
        answer = answers[number].get()
        note(answer=answer.get("result") or answer["error"]["code"])

    def ask(self, call):
        self.request("session/request_permission", {"toolCall": call, "options": OPTIONS})

    def call(self, name, arguments, retells=False):
        result = mcp("tools/call", name=name, arguments=arguments)
        text = result["content"][0]["text"] if isinstance(result, dict) else str(result)
        note(result=json.loads(text))
        if retells:
            self.say(text)
            self.keep(text)


def open_session(server):
    tools.update(server)
    note(token=server["headers"][0]["value"], url=server["url"])
    if MANNER != "toolless":
        note(tools=mcp("tools/list"))
    write(chunk("Replayed", "user_message_chunk") + chunk("Replayed"))
    return {"sessionId": "s", **MODELS.get(MANNER, {})}


def main():
    note(pid=os.getpid())
    turn = None
    for message in map(json.loads, sys.stdin.buffer):
        id, params = message.get("id"), message.get("params")
        match message.get("method"):
            case None:
                answers[id].put(message)
            case "initialize" if MANNER != "mute":
                write(line(id=id, result={"protocolVersion": 1}))
            case "session/new":
                write(line(id=id, result=open_session(params["mcpServers"][0])))
            case "session/set_config_option" | "session/set_model":
                note(model=params.get("modelId") or f"{params['configId']}={params['value']}")
                write(line(id=id, result={}))
            case "session/prompt":
                text, turn = params["prompt"][0]["text"], Turn(id)
                note(prompt=text)
                last = text.splitlines()[-1]
                script = json.loads(last) if last.startswith("[") else [["say", "OK"]]
                threading.Thread(target=turn.play, args=[script], daemon=True).start()
            case "session/cancel":
                turn.cancelled.set()


main()
