from fastapi import APIRouter

from dianji.core.schemas import View
from dianji.core.version import version

router = APIRouter(tags=["server"])


class Health(View):
    status: str
    version: str


@router.get("/health")
def health() -> Health:
    return Health(status="ok", version=version())
