"""Where an agent keeps its files when there is no sandbox: a private folder that goes with it."""

import logging
import os
import secrets
import shutil
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from dianji.agents.launching import descendants

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Place:
    """The folders of one agent, as it sees them."""

    root: Path

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def work(self) -> Path:
        """Apart from the home, and empty: agents take settings from their working folder."""
        return self.root / "work"

    @property
    def temporary(self) -> Path:
        return self.root / "tmp"

    @property
    def folders(self) -> tuple[Path, ...]:
        return self.home, self.work, self.temporary

    def write(self, files: Mapping[str, str]) -> None:
        for name, text in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_text(text, "utf-8")


def new_name(thread_id: int | str) -> str:
    return f"{thread_id}-{secrets.token_hex(8)}"


class Homes:
    """All of this blocks. A home is locked while in use, since servers may share a data folder."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "agents"

    @contextmanager
    def private(self, name: str) -> Iterator[Place]:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        with self._holding(name):
            place = Place(self._folder / name)
            for folder in (place.root, *place.folders):
                folder.mkdir(mode=0o700)
            yield place

    def sweep(self) -> None:
        """End the processes and remove the homes that a crash left behind."""
        for name in {path.stem for path in self._folder.glob("*-*")}:
            with suppress(Timeout), self._holding(name):
                pass

    @contextmanager
    def _holding(self, name: str) -> Iterator[None]:
        lock = self._folder / f"{name}.lock"
        with FileLock(lock, timeout=0, mode=0o600, thread_local=False):
            try:
                yield
            finally:
                descendants.end(name)  # or one of them might write to it again
                _remove(self._folder / name)
        with suppress(OSError):  # on Windows, while another server looks at it
            lock.unlink()


def _remove(root: Path) -> None:
    shutil.rmtree(root, ignore_errors=True)
    if not root.exists():
        return
    # Some programs make their caches read-only.
    for folder, folders, files in os.walk(root):
        for path in (Path(folder, name) for name in (*folders, *files)):
            with suppress(OSError):
                if not path.is_symlink():
                    path.chmod(stat.S_IRWXU)
    shutil.rmtree(root, ignore_errors=True)
    if root.exists():
        log.error("An agent's home could not be removed, and will be at the next start: %s", root)
