"""`dianji memory reflect`."""

import time

from dianji.cli.memory.access import Memory
from dianji.cli.memory.commands import Yes, command
from dianji.cli.memory.rows import Json, counted
from dianji.cli.terminal import confirm, say, tell
from dianji.cli.work import Work
from dianji.core.errors import Problem

POLL_SECONDS = 0.3


@command(work=Work(("reflecting",)))
def reflect(memory: Memory, yes: Yes = False) -> None:
    """Have the model read past chats, after an estimate of the cost."""
    state = memory.get("/reflection", estimate=True)
    estimate = state["estimate"]
    if state["problem"] and state["problem"]["code"] == "built_in":
        raise Problem(**state["problem"])
    if not state["running"]:
        if not estimate["calls"]:
            tell("There is nothing new to reflect on.")
            return
        cost = f"{counted(estimate['calls'], 'model call')} and {estimate['tokens']:,} tokens"
        say(f"Reflecting on {counted(estimate['messages'], 'message')} takes about {cost}.")
        confirm("Start?", yes=yes)
        state = memory.post("/reflection")
    try:
        state = _follow(memory, state)
    except KeyboardInterrupt:
        memory.delete("/reflection")
        tell("Stopped. What was done is kept, and the next run goes on from there.")
        raise
    say(f"Reflected on {counted(state['done'], 'sitting')}.")
    if state["problem"]:
        raise Problem(**state["problem"])
    if waiting := memory.get("/memory")["inbox"]:
        tell(f"The inbox holds {counted(waiting, 'candidate')}.")


def _follow(memory: Memory, state: Json) -> Json:
    told = ""
    while state["running"]:
        news = f"{counted(state['done'], 'sitting')} done."
        news += f" {state['problem']['detail']}" if state["problem"] else ""
        if news != told:
            tell(told := news)
        time.sleep(POLL_SECONDS)
        state = memory.get("/reflection")
    return state
