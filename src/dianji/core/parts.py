"""Hands routes the app's long-lived parts, by their type."""

from typing import Annotated, Any

from fastapi import Depends, FastAPI, Request

from dianji.core.database import Database
from dianji.core.settings import Settings


def provide(app: FastAPI, *parts: object) -> None:
    app.state.parts = getattr(app.state, "parts", {}) | {type(each): each for each in parts}


def part(kind: type) -> Any:
    async def find(request: Request) -> object:
        return request.app.state.parts[kind]

    return Depends(find)


TheDatabase = Annotated[Database, part(Database)]
TheSettings = Annotated[Settings, part(Settings)]
