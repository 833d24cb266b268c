"""Alembic's entry point. The app hands it a connection whose transaction is already open."""

from alembic import context

from dianji.core.columns import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    transactional_ddl=True,
    render_as_batch=True,
)
context.run_migrations()
