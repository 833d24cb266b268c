"""The tables' shared metadata, and column types that behave alike on both databases."""

from datetime import datetime
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Dialect,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    TypeDecorator,
)

from dianji.core.clock import from_microseconds, to_microseconds

metadata = MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    }
)

# SQLite numbers a primary key by itself only when its type is spelled INTEGER.
Id = BigInteger().with_variant(Integer(), "sqlite")


def belongs_to(name: str, parent: str, **options: Any) -> Column[int]:
    """A column naming the row that this one goes with, and is deleted with."""
    return Column(name, Id, ForeignKey(parent, ondelete="CASCADE"), nullable=False, **options)


class Moment(TypeDecorator[datetime]):
    """A time, as microseconds since 1970: SQLite has no type that keeps a zone."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> int | None:
        return None if value is None else to_microseconds(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> datetime | None:
        return None if value is None else from_microseconds(value)


class ChatText(TypeDecorator[str]):
    """Text as UTF-8 bytes: PostgreSQL's text type refuses NUL, which real archives hold."""

    impl = LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: Dialect) -> bytes | None:
        return None if value is None else value.encode()

    def process_result_value(self, value: bytes | None, dialect: Dialect) -> str | None:
        # A query may ask for only the first bytes, which can end inside a character.
        return None if value is None else value.decode(errors="ignore")
