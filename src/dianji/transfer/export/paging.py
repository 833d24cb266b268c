"""Reads in short transactions: a long one would keep erased text in SQLite's log."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Row, Select, tuple_

from dianji.core.database import Database, Db

T = TypeVar("T")

PAGE = 500
SHARE_SIZE = 1_000_000  # in bytes or characters


@contextmanager
def snapshot(database: Database) -> Iterator[Db]:
    """Its queries all see one moment. Never hold it while a client is waited for."""
    with database.read() as db:
        repeatable = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
        db.exec_driver_sql("BEGIN" if db.is_sqlite else repeatable)
        yield db


def rows_of(
    database: Database, query: Select[*tuple[Any, ...]], *key: ColumnElement[Any]
) -> Iterator[Row[*tuple[Any, ...]]]:
    """In the order of `key`, whose columns the query must select."""
    first = rest = query.order_by(*key).limit(PAGE)
    while True:
        with database.read() as db:
            rows = db.execute(rest).all()
        yield from rows
        if len(rows) < PAGE:
            return
        rest = first.where(tuple_(*key) > tuple(rows[-1]._mapping[each] for each in key))


def in_shares(
    some: Iterable[T], count: int = PAGE, size_of: Callable[[T], int] = lambda each: 0
) -> Iterator[list[T]]:
    share: list[T] = []
    size = 0
    for each in some:
        share.append(each)
        size += size_of(each)
        if len(share) == count or size >= SHARE_SIZE:
            yield share
            share, size = [], 0
    if share:
        yield share


def by_owner(
    db: Db, query: Select[*tuple[Any, ...]], owners: Collection[int]
) -> dict[int, list[Row[*tuple[Any, ...]]]]:
    """The query's first column names a row's owner."""
    found = defaultdict(list)
    for row in db.execute(query.where(query.selected_columns[0].in_(owners))):
        found[row[0]].append(row)
    return found
