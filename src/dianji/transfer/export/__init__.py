"""Everything of an account as a zip, and back again. `docs/export.md` gives the format."""
