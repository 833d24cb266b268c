from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    String,
    Table,
    UniqueConstraint,
)

from dianji.core.columns import ChatText, Id, Moment, belongs_to, metadata
from dianji.core.erasable import erasable

# An account has one from its first page on.
notebooks = Table(
    "notebooks",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("term_key", LargeBinary, nullable=False),  # keys the hashes in its index
)

pages = Table(
    "pages",
    metadata,
    Column("seq", Id, primary_key=True),
    belongs_to("account_id", "accounts.id"),
    Column("id", String, nullable=False),
    Column("parent_seq", Id, ForeignKey("pages.seq", ondelete="CASCADE"), index=True),
    Column("revision", BigInteger, nullable=False),
    Column("size", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Column("trashed_at", Moment),
    # The page that was put in the trash, and took this one along; or itself.
    # `ARRIVING` while an import is under way, which is also out of sight.
    Column("trashed_with", BigInteger),
    # When its changes are to go into the stored index; null once they have.
    Column("index_at", Moment),
    # Of a page from a file: how to write it again, and the revision that the file last gave.
    Column("encoding", String),
    Column("suffix", String),
    Column("imported", BigInteger),
    Column("is_folder", Boolean, nullable=False),
    UniqueConstraint("account_id", "id"),
    Index(None, "account_id", "index_at"),
    Index(None, "account_id", "trashed_at"),
    sqlite_autoincrement=True,
)
# Passages are known by a hash under this key, which says nothing once the key has gone.
keys = erasable("page_keys", pages.c.seq, LargeBinary)

# What a link may call a page. A bucket is 16 bits of a hash, too few to tell what was erased.
names = Table(
    "page_names",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("page_seq", "pages.seq"),
    Column("kind", String, nullable=False),
    Column("bucket", Integer, nullable=False, index=True),
    Index(None, "page_seq", "kind"),
    sqlite_autoincrement=True,
)
name_texts = erasable("page_name_texts", names.c.number, ChatText)

# The buckets of the names that a page may link to. Only its text tells whether it does.
mentions = Table(
    "page_mentions",
    metadata,
    belongs_to("page_seq", "pages.seq", primary_key=True),
    Column("bucket", Integer, primary_key=True, index=True),
)

# A stretch of a page's log: its whole text at `revision`, or the revisions from that one on.
segments = Table(
    "page_segments",
    metadata,
    Column("number", Id, primary_key=True),
    belongs_to("page_seq", "pages.seq"),
    Column("revision", BigInteger, nullable=False),
    Column("is_whole", Boolean, nullable=False),
    Column("at", Moment, nullable=False),
    Column("used", Integer, nullable=False),
    # What reading has cost, from the last whole text to this segment's end.
    Column("cost", BigInteger, nullable=False),
    Index(None, "page_seq", "revision"),
    sqlite_autoincrement=True,
)
segment_contents = erasable("page_segment_contents", segments.c.number, LargeBinary)

# The companions that may recall a page.
openings = Table(
    "page_openings",
    metadata,
    belongs_to("companion_id", "companions.id", primary_key=True),
    belongs_to("page_seq", "pages.seq", primary_key=True, index=True),
)

shares = Table(
    "page_shares",
    metadata,
    belongs_to("page_seq", "pages.seq", primary_key=True),
    Column("hash", LargeBinary, nullable=False, unique=True),
    Column("created_at", Moment, nullable=False),
)

tombstones = Table(
    "page_tombstones",
    metadata,
    belongs_to("account_id", "accounts.id", primary_key=True),
    Column("id", String, primary_key=True),
)
