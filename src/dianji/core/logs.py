"""Logging that says where something failed, and never what was being said."""

import logging
import traceback
from types import TracebackType

ExcInfo = tuple[type[BaseException], BaseException, TracebackType | None] | tuple[None, None, None]


class WithoutMessages(logging.Formatter):
    """Leaves out exceptions' messages, which may quote a chat, a key or an address."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler may have cached the full form
        return super().format(record)

    def formatException(self, ei: ExcInfo) -> str:
        lines = []
        error = ei[1]
        while error:
            lines += traceback.format_tb(error.__traceback__)
            lines.append(f"{type(error).__qualname__} {_cause(error)}\n")
            error = error.exceptions[0] if isinstance(error, ExceptionGroup) else error.__cause__
        return "".join(lines).rstrip()


def _cause(error: BaseException) -> str:
    fixed = ("strerror", "sqlite_errorname", "sqlstate")
    return " ".join(str(value) for name in fixed if (value := getattr(error, name, None)))


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(WithoutMessages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    # Below WARNING, libraries log whole URLs.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
