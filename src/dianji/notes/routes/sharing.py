from fastapi import APIRouter, Request, Response

from dianji.accounts.gate import Caller
from dianji.core import pages as web_app
from dianji.core.parts import TheDatabase
from dianji.notes import markup, pages, sharing
from dianji.notes.schemas import MadeShare, SharedPage

_DISCREET = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex, nofollow, noarchive"}

router = APIRouter()


@router.post("/api/pages/{id}/share", status_code=201)
def share_page(id: str, account: Caller, database: TheDatabase) -> MadeShare:
    """An earlier link to the page stops working."""
    with database.write(account.id) as db:
        token = sharing.share(db, pages.get(db, account.id, id))
    return MadeShare(token=token, path=f"/shared/{token}")


@router.delete("/api/pages/{id}/share", status_code=204)
def stop_sharing_page(id: str, account: Caller, database: TheDatabase) -> None:
    with database.write(account.id) as db:
        sharing.revoke(db, pages.get(db, account.id, id, trashed_too=True))


@router.get("/api/shared/{token}")
def read_shared_page(token: str, response: Response, database: TheDatabase) -> SharedPage:
    with database.read() as db:
        page = sharing.page_for(db, token)
        text = pages.text(db, page)
    response.headers.update(_DISCREET)
    return SharedPage(title=page.title, markdown=markup.public(text), updated_at=page.updated_at)


@router.get("/shared/{token}", include_in_schema=False)
def show_shared_page(request: Request) -> Response:
    """The web app, which reads the token from its address."""
    response = web_app.page(request)
    response.headers.update(_DISCREET)
    return response
