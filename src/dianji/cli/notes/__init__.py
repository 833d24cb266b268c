"""`dianji notes`. It must stay light to import, for `--help`."""

from dianji.cli.notes import agents, pages, runs, threads
from dianji.cli.notes.access import app

__all__ = ["agents", "app", "pages", "runs", "threads"]  # importing them adds their commands
