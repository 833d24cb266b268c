"""Getting a model's files from the hub or a mirror. Only the worker process imports this."""

import hashlib
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

from huggingface_hub import HfFileMetadata, constants, get_hf_file_metadata, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import httpx  # type: ignore[attr-defined]  # a lazy export

from dianji.inference.catalog import POOLING, SENTENCEPIECE, TOKENIZER, LocalModel
from dianji.inference.problems import FetchFailed

ANSWER_SECONDS = 17.0
_REFUSALS = (401, 403)


@dataclass(frozen=True)
class HubFile:
    name: str
    url: str
    size: int | None
    etag: str | None


class _Missing(FetchFailed):
    """The hub has no such file, as opposed to withholding it."""


def look_up_all(model: LocalModel) -> list[HubFile]:
    files: dict[str, HubFile] = {}
    optional = (POOLING, SENTENCEPIECE) if model.architecture == "chosen" else ()
    for name in model.files:
        if name == TOKENIZER and SENTENCEPIECE in files:
            continue
        try:
            files[name] = look_up(model, name)
        except _Missing:
            if name not in optional:
                raise
    return list(files.values())


def look_up(model: LocalModel, name: str) -> HubFile:
    url = hf_hub_url(model.name, name)
    answers: SimpleQueue[HfFileMetadata | FetchFailed] = SimpleQueue()

    def ask() -> None:
        try:
            with _naming_failures():
                answers.put(get_hf_file_metadata(url, token=False, timeout=ANSWER_SECONDS))
        except FetchFailed as failure:
            answers.put(failure)

    # The client's own timeout leaves out DNS, and starts again for each of a host's addresses.
    threading.Thread(target=ask, daemon=True).start()
    try:
        answer = answers.get(timeout=ANSWER_SECONDS)
    except Empty:
        raise FetchFailed("unreachable") from None
    if isinstance(answer, FetchFailed):
        raise answer
    return HubFile(name, url, answer.size, answer.etag)


def download(file: HubFile, folder: Path) -> None:
    """Fetch what is missing of a file. `hf_hub_download` would start again after a kill."""
    path, stamp = folder / file.name, folder / f"{file.name}.etag"
    path.parent.mkdir(exist_ok=True)
    version = (file.etag or "").encode()
    have = path.stat().st_size if path.exists() else 0
    same = bool(version) and stamp.exists() and stamp.read_bytes() == version
    if not same or have > (file.size or 0):
        path.unlink(missing_ok=True)
        stamp.write_bytes(version)
        have = 0
    # With the default of 10 MB, a slow line shows no progress and loses it all at each break.
    constants.DOWNLOAD_CHUNK_SIZE = 64 * 1024
    with path.open("ab") as output, _naming_failures():
        http_get(file.url, output, resume_size=have, expected_size=file.size)
    # The hub tags large files with their SHA-256.
    if file.etag and re.fullmatch("[0-9a-f]{64}", file.etag):
        with path.open("rb") as content:
            if hashlib.file_digest(content, "sha256").hexdigest() != file.etag:
                raise FetchFailed("bad_files")


@contextmanager
def _naming_failures() -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        if error.response.status_code == 404:
            raise _Missing("refused") from error
        refused = error.response.status_code in _REFUSALS
        raise FetchFailed("refused" if refused else "unreachable") from error
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ConnectionError) as error:
        raise FetchFailed("unreachable") from error
    except OSError as error:
        if error.errno is not None:
            raise
        # The client's own complaint that the body had another length than announced.
        raise FetchFailed("unreachable") from error
