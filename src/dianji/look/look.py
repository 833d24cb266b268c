"""Reading and changing an account's look. Writes need the account's lock."""

from dianji.core.database import Db
from dianji.look import words


def status(db: Db, account_id: int) -> str:
    return words.read(db, account_id, "status") or ""
