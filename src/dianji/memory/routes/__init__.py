"""The HTTP face of memory."""

from fastapi import APIRouter

from dianji.memory.routes import adding, reading, recall, reviewing

router = APIRouter(prefix="/api/companions/{slug}", tags=["memory"])
for each in (recall, reading, adding, reviewing):
    router.include_router(each.router)
