"""The version, with the commit that it was made from."""

import subprocess
from functools import cache
from importlib import metadata
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


@cache
def version() -> str:
    return f"{metadata.version('dianji')}+{_commit() or 'unknown'}"


def _commit() -> str | None:
    stamp = PACKAGE / "COMMIT"  # written into wheels by the build hook
    if stamp.exists():
        return stamp.read_text().strip()
    command = ["git", f"--git-dir={PACKAGE.parents[1] / '.git'}", "rev-parse", "--short=12", "HEAD"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()
    except OSError:
        return None
