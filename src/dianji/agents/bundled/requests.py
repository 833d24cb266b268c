"""HTTP requests to the server's loopback port, which another thread can cut short."""

import json
import socket
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse
from typing import Any
from urllib.parse import urlsplit

Json = dict[str, Any]


class Failure(Exception):
    """Its message is for the user."""


class Cancelled(Exception):
    pass


class Requests:
    """Those of one turn. None has a deadline: a write may wait for the user's approval."""

    def __init__(self) -> None:
        self._is_cancelled = False
        self._socket: socket.socket | None = None

    def cancel(self) -> None:
        self._is_cancelled = True
        if waiting := self._socket:
            with suppress(OSError):
                waiting.shutdown(socket.SHUT_RDWR)

    def check(self) -> None:
        if self._is_cancelled:
            raise Cancelled

    @contextmanager
    def post(self, url: str, headers: Mapping[str, str], body: Json) -> Iterator[HTTPResponse]:
        address = urlsplit(url)
        accepted = "application/json, text/event-stream"
        headers = {"Content-Type": "application/json", "Accept": accepted, **headers}
        try:
            with closing(HTTPConnection(address.netloc)) as connection:
                connection.connect()
                self._socket = connection.sock
                self.check()
                connection.request("POST", address.path, json.dumps(body).encode(), headers)
                with connection.getresponse() as response:
                    yield response
        except (OSError, HTTPException, ValueError):
            self.check()
            raise Failure("The connection to Dianji broke off.") from None
        self.check()


def documents(response: HTTPResponse) -> Iterator[Json]:
    """Each event of a stream, or the one document of any other answer."""
    if response.headers.get_content_type() != "text/event-stream":
        yield json.load(response)
        return
    for line in response:
        name, _, data = line.partition(b":")
        if name == b"data" and data.lstrip().startswith(b"{"):
            yield json.loads(data)
