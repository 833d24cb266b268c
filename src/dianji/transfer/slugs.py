"""A slug for a companion whose import names none."""

import re
from itertools import count

from dianji.companions import companions
from dianji.core.database import Db

LONGEST = 28  # leaves room for a number


def free_slug(db: Db, account_id: int, name: str) -> str:
    """林小满 becomes `linxiaoman`, and `linxiaoman_2` if that is taken."""
    from anyascii import anyascii

    stem = "_".join(re.findall("[a-z0-9]+", anyascii(name).lower()))[:LONGEST].strip("_")
    stem = stem or "companion"
    taken = {each.slug for each in companions.of_account(db, account_id, trashed_too=True)}
    slugs = (f"{stem}_{number}" if number > 1 else stem for number in count(1))
    return next(slug for slug in slugs if slug not in taken)
