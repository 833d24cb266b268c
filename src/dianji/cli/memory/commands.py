"""What all the commands share: their options, and being handed an open `Memory`."""

from collections.abc import Callable
from inspect import Parameter, Signature, signature
from typing import Annotated, Any

import typer

from dianji.cli.memory.access import opened
from dianji.cli.work import Work

Slug = Annotated[str | None, typer.Option("--companion", metavar="SLUG", help="Which companion.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Limit = Annotated[int, typer.Option(min=1, metavar="N", help="How many to show.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]
Id = Annotated[str, typer.Argument(metavar="ID")]
Ids = Annotated[list[str] | None, typer.Argument(metavar="[ID]...")]
MessageId = Annotated[str, typer.Argument(metavar="MESSAGE_ID")]

Command = Callable[..., None]

app = typer.Typer()


def date_option(help: str) -> Any:
    return typer.Option(metavar="DATE", help=help)


def command(
    *, lists: bool = False, work: Work | None = None, of_one: bool = True
) -> Callable[[Command], Command]:
    """`lists` adds --json, `of_one` adds --companion, and `work` is done if no server runs."""

    def register(function: Command) -> Command:
        def run(
            context: typer.Context, companion: Slug = None, as_json: AsJson = False, **given: object
        ) -> None:
            # Either may also stand before the command's name.
            before = context.parent.params if context.parent else {}
            slug = before["companion"] if companion is None else companion
            with opened(slug, as_json=as_json or before["as_json"], work=work) as memory:
                function(memory, **given)

        shared = signature(run).parameters
        names = ["context", *["companion"] * of_one, *["as_json"] * lists]
        _, *own = signature(function).parameters.values()
        added = [shared[name].replace(kind=Parameter.KEYWORD_ONLY) for name in names]
        run.__signature__ = Signature([*own, *added])  # type: ignore[attr-defined]
        app.command(function.__name__, help=function.__doc__)(run)
        return function

    return register
