"""The commands that open the database themselves, since they are how one gets in at all."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from dianji.accounts import accounts, credentials
from dianji.accounts.credentials import Kind
from dianji.cli import running
from dianji.core.clock import Clock
from dianji.core.database import SERVER, Db
from dianji.core.settings import load_settings
from dianji.core.upgrade import open_database
from dianji.welcome import lan, opening


def create_token() -> str:
    with _writing() as db:
        return credentials.issue(db, opening.owner(db).id, Kind.TOKEN)


def add_account(name: str, default_url: str) -> str:
    with _writing() as db:
        if accounts.fold(name) != accounts.OWNER:
            opening.owner(db)  # the first account is always the owner
        return opening.password_link(db, opening.open_account(db, name), _url(db, default_url))


def new_password(name: str, default_url: str) -> str:
    with _writing() as db:
        opening.owner(db)
        account = accounts.signing_in_as(db, name) or accounts.named(db, name)
        return opening.password_link(db, account, _url(db, default_url))


@contextmanager
def _writing() -> Iterator[Db]:
    with closing(open_database(load_settings(), Clock())) as database, database.write(SERVER) as db:
        yield db


def _url(db: Db, default_url: str) -> str:
    """Where someone else can open a link: on the LAN, if that is open."""
    server = running.find(load_settings().data)
    url = server.link_url if server else default_url
    return lan.kept_open_at(db, url) or url
