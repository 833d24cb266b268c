"""The trigger that goes with each table of `core.erasable`."""

from alembic import op


def erase_with(owner_table: str, owner_key: str, content_table: str) -> None:
    """Erase a row's content when its owner is deleted, also by a cascade.

    On SQLite a batch alteration makes the owner's table anew, without this trigger.
    """
    name = f"erase_{content_table}"
    trigger = f"CREATE TRIGGER {name} AFTER DELETE ON {owner_table} FOR EACH ROW"
    owned = f"WHERE id = OLD.{owner_key}"
    if op.get_bind().dialect.name == "sqlite":
        overwrite = f"UPDATE {content_table} SET content = zeroblob(length(content)) {owned}"
        op.execute(f"{trigger} BEGIN {overwrite}; END")
    else:
        body = f"BEGIN DELETE FROM {content_table} {owned}; RETURN NULL; END"
        op.execute(f"CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
        op.execute(f"{trigger} EXECUTE FUNCTION {name}()")
