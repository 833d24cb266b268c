"""The command line's way to the HTTP API, as the owner."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Any
from urllib.parse import quote

import httpx2

from dianji.cli import running
from dianji.core.errors import Problem, Unavailable
from dianji.core.settings import load_settings

# Left in, these would let a message move the cursor, retitle the window or fill the clipboard.
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROLS.sub("", text)


def companion_path(slug: str) -> str:
    return "/api/companions/" + (quote(slug, safe="").replace(".", "%2E") or "%20")


class Api:
    def __init__(self, http: httpx2.Client) -> None:
        self.http = http

    def get(self, path: str) -> Any:
        return _answer(self.http.get(path))

    def post(self, path: str, **body: object) -> Any:
        return _answer(self.http.post(path, json=body))


@contextmanager
def connect(*, works: bool) -> Iterator[Api]:
    """To the running server, or else to the app run here; `works` says whether that runs jobs."""
    settings = load_settings()
    if found := running.find(settings.data):
        reaching: Any = nullcontext(found)
    else:
        from dianji.cli.serving import in_this_process

        reaching = in_this_process(settings, works=works)
    with (
        reaching as server,
        httpx2.Client(
            base_url=server.url,
            headers={"Authorization": f"Bearer {server.token}"},
            timeout=120,
            trust_env=False,
        ) as http,
    ):
        try:
            yield Api(http)
        except httpx2.TransportError:
            raise Unavailable("unreachable", f"The server at {server.url} went away.") from None
        except UnicodeEncodeError:
            raise Problem("invalid", "The text is not in this terminal's encoding.") from None


def _answer(response: httpx2.Response) -> Any:
    body = response.json()
    if response.is_error:
        raise Problem(body["code"], printable(body["detail"]))
    return body
