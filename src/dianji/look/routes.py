from fastapi import APIRouter

from dianji.look import look  # noqa: F401

router = APIRouter(prefix="/api", tags=["look"])
