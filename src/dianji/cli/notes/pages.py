import sys
from typing import Annotated

import typer

from dianji.cli import terminal
from dianji.cli.memory.commands import AsJson, Yes
from dianji.cli.memory.rows import Json
from dianji.cli.notes.access import PageName, app, diff_lines, opened, show_list
from dianji.cli.notes.telling import warnings
from dianji.core.errors import Problem


@app.command("list")
def list_pages(as_json: AsJson = False) -> None:
    """List the pages, each with its place in the tree."""
    with opened() as notes:
        by_id = {each["id"]: each for each in notes.api.get("/api/pages")["items"]}

        def path(page: Json) -> list[str]:
            return [*(path(by_id[page["parent"]]) if page["parent"] else ()), page["title"]]

        show_list(
            sorted(by_id.values(), key=lambda page: [each.casefold() for each in path(page)]),
            ("ID", "CHANGED", "PAGE"),
            lambda page: (page["id"], notes.time(page["updated_at"]), " / ".join(path(page))),
            "There are no pages yet. `dianji notes new TITLE` makes one.",
            as_json=as_json,
        )


@app.command()
def search(
    text: str,
    limit: Annotated[int, typer.Option(min=1, max=100, metavar="N", help="How many.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Find pages by their words and meaning."""
    with opened() as notes:
        show_list(
            notes.api.get("/api/pages/search", q=text, limit=limit)["items"],
            ("ID", "PAGE", "EXCERPT"),
            lambda hit: (hit["page"]["id"], hit["page"]["title"], hit["excerpt"]),
            "No page was found.",
            as_json=as_json,
        )


@app.command()
def show(page: PageName, as_json: AsJson = False) -> None:
    """Print a page's Markdown."""
    with opened() as notes:
        found = notes.api.get(f"/api/pages/{notes.page(page)['id']}")
    if as_json:
        terminal.say_json(found)
    elif sys.stdout.isatty():
        terminal.say(found["markdown"].removesuffix("\n"))
    else:
        sys.stdout.buffer.write(found["markdown"].encode())


@app.command()
def new(
    title: str,
    text: Annotated[str, typer.Argument(help="Its Markdown, or - for standard input.")] = "",
    parent: Annotated[str | None, typer.Option(metavar="PAGE", help="Make it within this.")] = None,
) -> None:
    """Make a page, and print its id."""
    try:
        markdown = sys.stdin.buffer.read().decode() if text == "-" else text
    except UnicodeDecodeError:
        raise Problem(
            "invalid", "That is not UTF-8. `dianji import` reads other encodings."
        ) from None
    with opened() as notes:
        within = notes.page(parent)["id"] if parent else None
        print(notes.api.post("/api/pages", title=title, markdown=markdown, parent=within)["id"])


@app.command()
def edit(page: PageName, instruction: str, yes: Yes = False) -> None:
    """Quick edit: one call to the model, and no agent. It asks first if it would delete much."""
    with opened() as notes:
        path = f"/api/pages/{notes.page(page)['id']}/quick-edit"
        outcome = notes.api.post(path, instruction=instruction, preview="if_flagged")["edit"]
        if outcome["state"] == "unchanged":
            terminal.tell("The model found nothing to change.")
            return
        terminal.say(diff_lines(outcome["diff"]))
        if outcome["state"] == "held":
            terminal.tell(" ".join(warnings(outcome["flags"])))
            terminal.confirm("Apply it?", yes=yes)
            outcome = notes.api.post(f"{path}/apply", **outcome["held"])["edit"]
    if outcome["revision"]:
        terminal.tell(f"Saved as revision {outcome['revision']}.")
