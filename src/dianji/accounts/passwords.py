"""Passwords, and the limit on guessing them."""

import threading
import unicodedata
from datetime import timedelta

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError
from sqlalchemy import delete, insert, select

from dianji.accounts import accounts, credentials
from dianji.accounts.accounts import Account
from dianji.accounts.schemas import PasswordChange
from dianji.accounts.tables import accounts as account_rows
from dianji.accounts.tables import sign_in_attempts as attempts
from dianji.core.database import SERVER, Database, Db
from dianji.core.errors import Conflict, Forbidden, OverLimit, Unauthorized

ATTEMPTS = 10
ATTEMPT_WINDOW = timedelta(minutes=10)

_hasher = PasswordHasher()
_hashing = threading.Semaphore(2)  # each hash takes 64 MiB


def hashed(password: str) -> str:
    with _hashing:
        return _hasher.hash(_normal(password))


def put(db: Db, account_id: int, password_hash: str, *, keep: str = "") -> None:
    """Signs out every device but the one whose cookie is `keep`."""
    accounts.put(db, account_id, {"password_hash": password_hash})
    credentials.sign_out_everywhere(db, account_id, keep=keep)


def check(database: Database, name: str, password: str, *, address: str) -> Account:
    """Takes the database, not a transaction: hashing is too slow to hold a lock through."""
    with database.write(SERVER) as db:
        attempt = _count_attempt(db, address)
        account = accounts.signing_in_as(db, name)
        this = account_rows.c.id == (account.id if account else None)
        stored = db.scalar(select(account_rows.c.password_hash).where(this))
    if not _matches(stored, password) or account is None:
        raise Unauthorized("wrong_password", "The name or the password is wrong.")
    with database.write(SERVER) as db:
        db.execute(delete(attempts).where(attempts.c.id == attempt))
    return account


def confirm(database: Database, account: Account, given: str, *, address: str) -> None:
    """Before a step that cannot be undone. An account without a password gives its name."""
    if not account.has_password:
        if accounts.fold(given) != account.name:
            raise Forbidden("wrong_password", "confirm: must be the account's name.")
        return
    try:
        check(database, account.name, given, address=address)
    except Unauthorized:  # which would tell the device that it is signed out
        raise Forbidden("wrong_password", "The password is wrong.") from None


def change(
    database: Database, account: Account, wanted: PasswordChange, *, address: str, keep: str
) -> None:
    if not account.has_password:
        detail = f"There is no password yet. Set one with: dianji account password {account.name}"
        raise Conflict("no_password", detail)
    confirm(database, account, wanted.current, address=address)
    password_hash = hashed(wanted.new)
    with database.write(account.id) as db:
        put(db, account.id, password_hash, keep=keep)


def _matches(stored: str | None, password: str) -> bool:
    if stored is None:
        hashed(password)  # so that an unknown name takes as long as a known one
        return False
    try:
        with _hashing:
            return _hasher.verify(stored, _normal(password))
    except VerificationError:
        return False


def _normal(password: str) -> str:
    # A Chinese keyboard types some characters at full width.
    return unicodedata.normalize("NFKC", password)


def _count_attempt(db: Db, address: str) -> int:
    db.execute(delete(attempts).where(attempts.c.at <= db.now - ATTEMPT_WINDOW))
    recent = db.scalars(select(attempts.c.at).where(attempts.c.address == address)).all()
    if len(recent) >= ATTEMPTS:
        raise OverLimit(
            "too_many_attempts",
            "Too many wrong passwords. Try again in a few minutes.",
            seconds=(min(recent) + ATTEMPT_WINDOW - db.now).total_seconds(),
        )
    added = insert(attempts).values(address=address, at=db.now).returning(attempts.c.id)
    return int(db.execute(added).scalar_one())
