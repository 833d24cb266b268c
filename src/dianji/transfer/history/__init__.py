"""Imports a chat file, whatever its format: read once into a spool, then previewed and stored."""
