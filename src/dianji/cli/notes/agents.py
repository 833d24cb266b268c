from typing import Annotated

import typer

from dianji.cli import terminal
from dianji.cli.memory.access import in_path
from dianji.cli.memory.commands import AsJson
from dianji.cli.memory.rows import Json
from dianji.cli.notes import access
from dianji.cli.notes.access import opened, show_list

app = typer.Typer()
access.app.add_typer(app, name="agents")


@app.callback(invoke_without_command=True)
def health(context: typer.Context, as_json: AsJson = False) -> None:
    """The agents. With no command, list them with their health."""
    if context.invoked_subcommand:
        return
    with opened() as notes:
        found = notes.api.get("/api/agents")["items"]
    show_list(found, ("NAME", "STATE", "VERSION", "NOTE"), _row, "", as_json=as_json)


app.command("health", help="List the agents, with the reason for each that is down.")(health)


@app.command()
def models(agent: Annotated[str, typer.Argument()] = "dianji", as_json: AsJson = False) -> None:
    """List the models that an agent reports. A star marks its own choice."""
    with opened() as notes:
        found = notes.api.get(f"/api/agents/{in_path(agent.replace('/', ' '))}/models")

    def row(model: Json) -> terminal.Row:
        name = " · ".join(filter(None, (model["group"], model["name"])))
        return "*" * (model["id"] == found["current"]), model["id"], name

    show_list(found["items"], ("", "ID", "NAME"), row, "It reports no models.", as_json=as_json)


def _row(agent: Json) -> terminal.Row:
    said = [each["detail"] for each in (agent["problem"], agent["warning"]) if each]
    if agent["is_external"] and not agent["problem"]:
        said.append("In a sandbox." if agent["is_sandboxed"] else "Not in a sandbox.")
    state = "down" if agent["problem"] else "ready"
    return agent["name"], state, agent["version"] or "-", " ".join(said)
