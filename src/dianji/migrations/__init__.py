"""Alembic's migrations, and what they share."""
