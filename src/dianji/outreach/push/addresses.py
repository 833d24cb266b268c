"""Reads where to push from whatever an app shows its user."""

import base64
import re
from dataclasses import dataclass

import httpx2

from dianji.outreach.push.schemas import AppKind
from dianji.providers.addresses import host_of, parse_url
from dianji.providers.failures import ProviderFailure

PUBLIC_HOSTS = re.compile(
    r"api\.day\.app|ntfy\.sh|sctapi\.ftqq\.com|[0-9]+\.push\.ft07\.com"
    # Chrome, Chromium, Firefox, Safari and Edge
    r"|fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]+\.push\.apple\.com|[a-z0-9-]+\.notify\.windows\.com"
)

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_BARK_KEY = re.compile(r"[A-Za-z0-9]{22}")  # as its server makes them
_SEND_KEY = re.compile(r"\b(?:SCT|sctp([0-9]{1,12})t)[A-Za-z0-9_-]{6,100}")
_URL = re.compile(r"(?:https?|ntfy)://[^\s\"']+", re.IGNORECASE)
_NTFY_VIEWS = ("json", "sse", "raw", "ws", "publish", "send", "trigger")


@dataclass(frozen=True, repr=False)
class Address:
    url: str  # to post to
    key: str = ""  # Bark's device key, ntfy's topic, or a browser's public key
    secret: str = ""  # an Authorization header, or a browser's `auth`


def read(kind: AppKind, pasted: str, token: str = "") -> Address | None:
    if kind == "serverchan":
        return _serverchan(pasted)
    if _NAME.fullmatch(pasted):
        pasted = f"{'api.day.app' if kind == 'bark' else 'ntfy.sh'}/{pasted}"
    url = _url_in(pasted)
    path = [part for part in url.path.split("/") if part] if url else []
    if url is None or not path:
        return None
    place = _bark_place(url, path) if kind == "bark" else _ntfy_place(path)
    if not all(map(_NAME.fullmatch, path[: place + 1])):
        return None
    root = "/".join([origin_of(url), *path[:place], "push" if kind == "bark" else ""])
    return Address(root, path[place], f"Bearer {token}" if token else _basic(url))


def origin_of(url: httpx2.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _serverchan(pasted: str) -> Address | None:
    found = _SEND_KEY.search(pasted)
    if found is None:
        return None
    root = f"{found[1]}.push.ft07.com/send" if found[1] else "sctapi.ftqq.com"
    return Address(f"https://{root}/{found[0]}.send")


def _url_in(pasted: str) -> httpx2.URL | None:
    """It may lack its scheme, stand in a command, or go on with sample words."""
    found = _URL.search(pasted)
    text = found[0] if found else "https://" + re.split(r"\s", pasted)[0]
    text = re.sub(r"(?i)^ntfy:", "http:" if "secure=false" in text else "https:", text)
    try:
        url = parse_url(text)
    except ProviderFailure:
        return None
    return url.copy_with(scheme="https") if PUBLIC_HOSTS.fullmatch(host_of(url)) else url


def _bark_place(url: httpx2.URL, path: list[str]) -> int:
    """A server of one's own may stand under a prefix."""
    places = (place for place, part in enumerate(path) if _BARK_KEY.fullmatch(part))
    return 0 if PUBLIC_HOSTS.fullmatch(host_of(url)) else next(places, 0)


def _ntfy_place(path: list[str]) -> int:
    return len(path) - (2 if len(path) > 1 and path[-1] in _NTFY_VIEWS else 1)


def _basic(url: httpx2.URL) -> str:
    pair = f"{url.username}:{url.password}".encode()
    return f"Basic {base64.b64encode(pair).decode()}" if url.userinfo else ""
