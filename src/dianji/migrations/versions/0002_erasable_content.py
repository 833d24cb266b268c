"""Texts, digests, vectors and personas move to erasable tables, and an index gets a kind."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from dianji.migrations.erasing import erase_with

revision = "0002"
down_revision = "0001"

Id = sa.BigInteger().with_variant(sa.Integer(), "sqlite")

# Children before their parents: on SQLite, dropping a parent would first cascade row by row.
REPLACED = ("message_texts", "index_vectors", "index_pending", "index_removals", "index_entries")
WORDS = ("name", "persona", "user_name", "greetings")


def upgrade() -> None:
    for table in REPLACED:
        op.rename_table(table, f"old_{table}")
        if _on_postgresql():
            op.execute(f"ALTER INDEX pk_{table} RENAME TO pk_old_{table}")
    _create_erasable("message_texts", "messages", "seq")
    op.execute("INSERT INTO message_texts SELECT seq, text FROM old_message_texts ORDER BY seq")
    _create_indexes()
    _fill_indexes()
    for table in REPLACED:
        op.drop_table(f"old_{table}")
    op.drop_table("index_states")
    _move_words()
    op.create_index("ix_jobs_account_id", "jobs", ["account_id"])


def _create_indexes() -> None:
    op.create_table(
        "indexes",
        sa.Column("id", Id, primary_key=True),
        _belongs_to("companion_id", "companions.id"),
        sa.Column("kind", sa.String(), nullable=False),
        *_big_integers("change", "entries", "embedded"),
        sa.Column("encoder", sa.String()),
        sa.UniqueConstraint("companion_id", "kind"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "index_entries",
        sa.Column("number", Id, primary_key=True),
        _belongs_to("index_id", "indexes.id"),
        *_big_integers("id", "change", "at"),
        sa.Column("by_user", sa.Boolean(), nullable=False),
        sa.UniqueConstraint("index_id", "id"),
        sa.Index(None, "index_id", "change", "number"),
        sqlite_autoincrement=True,
    )
    _create_erasable("index_digests", "index_entries", "number")
    op.create_table(
        "index_embedded",
        sa.Column("number", Id, primary_key=True),
        _belongs_to("entry", "index_entries.number"),
        _belongs_to("index_id", "indexes.id"),
        *_big_integers("change"),
        sa.Column("passages", sa.Integer(), nullable=False),
        sa.UniqueConstraint("entry"),
        sa.Index(None, "index_id", "change", "number"),
        sqlite_autoincrement=True,
    )
    _create_erasable("index_vectors", "index_embedded", "number")
    op.create_table(
        "index_pending",
        _belongs_to("entry", "index_entries.number", primary_key=True),
        _belongs_to("index_id", "indexes.id"),
        *_big_integers("at"),
        sa.Index(None, "index_id", "at"),
    )
    op.create_table(
        "index_removals",
        _belongs_to("index_id", "indexes.id"),
        *_big_integers("change", "id"),
        sa.PrimaryKeyConstraint("index_id", "change", "id"),
    )


def _fill_indexes() -> None:
    """An index takes its companion's id for its own, and an entry its message's."""
    for table, rows in {
        "indexes": "companion_id, companion_id, 'message', change, entries, embedded, encoder"
        " FROM index_states",
        "index_entries": "id, companion_id, id, change, at, by_user FROM old_index_entries",
        "index_digests": "id, digest FROM old_index_entries",
        "index_embedded": "number, entry_id, companion_id, change, passages FROM old_index_vectors",
        "index_vectors": "number, vectors FROM old_index_vectors",
        "index_pending": "entry_id, companion_id, at FROM old_index_pending",
        "index_removals": "companion_id, change, entry_id FROM old_index_removals",
    }.items():
        op.execute(f"INSERT INTO {table} SELECT {rows} ORDER BY 1")
    if _on_postgresql():
        numbered = {"indexes": "id", "index_entries": "number", "index_embedded": "number"}
        for table, key in numbered.items():
            sequence = f"pg_get_serial_sequence('{table}', '{key}')"
            op.execute(f"SELECT setval({sequence}, max({key})) FROM {table}")


def _move_words() -> None:
    editions = op.create_table(
        "companion_editions",
        sa.Column("number", Id, primary_key=True),
        _belongs_to("companion_id", "companions.id"),
        sa.UniqueConstraint("companion_id"),
        sqlite_autoincrement=True,
    )
    words = _create_erasable("companion_words", "companion_editions", "number")
    db = op.get_bind()
    old = sa.text(f"SELECT id, {', '.join(WORDS)} FROM companions").columns(greetings=sa.JSON)
    for id, *values in db.execute(old).all():
        number = db.scalar(editions.insert().values(companion_id=id).returning(editions.c.number))
        document = json.dumps(dict(zip(WORDS, values, strict=True)), ensure_ascii=False)
        db.execute(words.insert().values(id=number, content=document.encode()))
    for column in WORDS:
        # Not in a batch: that drops the table, and with it everything that a companion owns.
        op.execute(f"ALTER TABLE companions DROP COLUMN {column}")


def _create_erasable(name: str, owner_table: str, owner_key: str) -> sa.Table:
    table = op.create_table(
        name,
        sa.Column("id", Id, primary_key=True, autoincrement=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
    )
    erase_with(owner_table, owner_key, name)
    return table


def _belongs_to(name: str, parent: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, Id, sa.ForeignKey(parent, ondelete="CASCADE"), nullable=False, **options)


def _big_integers(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.BigInteger(), nullable=False) for name in names]


def _on_postgresql() -> bool:
    return op.get_bind().dialect.name == "postgresql"
