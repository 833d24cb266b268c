from fastapi import APIRouter

from dianji.pictures import stickers  # noqa: F401

router = APIRouter(prefix="/api", tags=["pictures"])
