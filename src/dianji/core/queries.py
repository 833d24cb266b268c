"""Refuses a query parameter that a route would ignore: a stray `dry_run` must not erase."""

from fastapi import Request
from fastapi.dependencies.utils import get_flat_params

from dianji.core.errors import Invalid


async def refuse_unknown(request: Request) -> None:
    if request.method in ("GET", "HEAD") or not request.query_params:
        return
    known = {each.alias for each in get_flat_params(request.scope["route"].dependant)}
    if unknown := sorted(set(request.query_params) - known):
        raise Invalid("invalid", f"{unknown[0][:64]}: this route does not take it in the query")
