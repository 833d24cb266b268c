"""What an installed program needs in order to run."""

import os
import re
import shutil
from pathlib import Path

# Nothing starts on Windows without these.
_WINDOWS = ("SYSTEMROOT", "WINDIR", "COMSPEC", "PATHEXT")


def system_environment() -> dict[str, str]:
    return {name: os.environ[name] for name in _WINDOWS if name in os.environ}


def needs(program: Path, path: str) -> tuple[Path, ...]:
    """The program, the environment or package that it belongs to, and its interpreter's."""
    found = _with_package(program)
    if interpreter := _interpreter(program, path):
        found += _with_package(interpreter)
    return tuple(found)


def python_of(script: Path) -> Path | None:
    """The interpreter of a command that pip, pipx or uv installed."""
    folder = script.resolve().parent
    beside = (folder / "python", folder / "python.exe", folder.parent / "python.exe")
    named = _interpreter(script, os.defpath)
    if named and named.name.startswith("python"):
        return named
    return next((each for each in beside if each.is_file()), None)


def _with_package(program: Path) -> list[Path]:
    real = program.resolve()
    found = [real]
    link = program
    while link.is_symlink():
        found += [link, *_python_around(link)]
        link = Path(os.path.normpath(link.parent / link.readlink()))
    found += [link, *_python_around(link), *_python_around(real)]
    return found + [each for each in real.parents if each.name == "node_modules"][-1:]


def _python_around(program: Path) -> list[Path]:
    root = program.parent.parent
    is_python = (root / "pyvenv.cfg").is_file() or any(root.glob("lib/python3*/os.py"))
    return [root] if is_python and root.name else []


def _interpreter(script: Path, path: str) -> Path | None:
    try:
        with script.open("rb") as file:
            first = os.fsdecode(file.readline(512))
    except (OSError, UnicodeDecodeError):
        return None
    named = re.match(r"#!\s*(?:\S*/env\s+(?:-\S+\s+)*)?(\S+)", first)
    found = shutil.which(named[1], path=path) if named else None
    return Path(found) if found else None
