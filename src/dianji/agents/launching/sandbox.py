"""Bubblewrap: an agent sees the system's programs, its own, and a home that is in memory."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

from dianji.agents.launching.homes import Place

PLACE = Place(Path("/agent"))

# A list of what is shown, since the server's settings may be in any file that is not on it.
_SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store"),
    *("/etc/alternatives", "/etc/ld.so.cache", "/etc/localtime", "/etc/passwd", "/etc/group"),
    *("/etc/hosts", "/etc/nsswitch.conf", "/etc/resolv.conf"),
    *("/etc/ssl/certs", "/etc/ssl/cert.pem", "/etc/ca-certificates"),
    *("/etc/pki/ca-trust", "/etc/pki/tls/certs"),
)
_APART = (
    *("--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
    *("--cap-drop", "ALL", "--new-session", "--die-with-parent"),
    *("--dev", "/dev", "--proc", "/proc", "--tmpfs", "/tmp"),
)


class Sandbox:
    def __init__(self, hidden: Iterable[Path]) -> None:
        """`hidden` stays out of sight even where it lies inside something that is shown."""
        self._hidden = [path.resolve() for path in hidden if path.name]
        self._program = shutil.which("bwrap")

    @cached_property
    def works(self) -> bool:
        """Containers and some kernels forbid what it needs, so it is tried once. This blocks."""
        if self._program is None:
            return False
        try:
            with self.around(["/bin/sh", "-c", ":"], [], {}) as (command, _):
                probe = subprocess.run(command, env={}, capture_output=True, timeout=10)
        except (OSError, subprocess.TimeoutExpired):
            return False
        return probe.returncode == 0

    @contextmanager
    def around(
        self,
        command: Iterable[str],
        needs: Iterable[Path],
        files: Mapping[str, str],
    ) -> Iterator[tuple[list[str], list[int]]]:
        """The command line, and the pipes that it must inherit: the files touch no disk."""
        arguments = [str(self._program), *_APART, *self._mounts(needs)]
        for folder in PLACE.folders:
            arguments += ["--dir", str(folder)]
        pipes = []
        with ExitStack() as stack:
            for name, text in files.items():
                reading, writing = os.pipe()
                stack.callback(os.close, reading)
                with os.fdopen(writing, "wb") as pipe:
                    pipe.write(text.encode())
                pipes.append(reading)
                arguments += ["--file", str(reading), str(PLACE.home / name)]
            yield [*arguments, "--chdir", str(PLACE.work), "--", *command], pipes

    def _mounts(self, needs: Iterable[Path]) -> list[str]:
        shown = [path for path in (*map(Path, _SYSTEM), *needs) if path.exists()]
        wanted = dict.fromkeys(shown, True) | {
            path / hidden.relative_to(path.resolve()): False
            for path in shown
            for hidden in self._hidden
            if hidden.is_relative_to(path.resolve()) and hidden.is_dir()
        }
        arguments: list[str] = []
        for path in sorted(wanted):  # parents first, since a mount covers earlier ones beneath it
            is_shown = next((wanted[above] for above in path.parents if above in wanted), False)
            if wanted[path] and not is_shown:
                # A link stays one, or a program would look for its libraries in the wrong place.
                if path.is_symlink() and path.is_file() and path.resolve() in wanted:
                    arguments += ["--symlink", str(path.resolve()), str(path)]
                else:
                    arguments += ["--ro-bind", str(path), str(path)]
            elif is_shown and not wanted[path]:
                arguments += ["--tmpfs", str(path)]
        return arguments
