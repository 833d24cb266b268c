"""`dianji memory`. Importing a module adds its commands, and must stay light for `--help`."""

from dianji.cli.memory import browsing, reflecting, removing, sample, writing
from dianji.cli.memory.commands import app

__all__ = ["app", "browsing", "reflecting", "removing", "sample", "writing"]
