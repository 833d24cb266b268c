"""Reading a URL, and telling what kind of place an IP address is."""

import re
import socket
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Literal

import httpx2

from dianji.providers.failures import ProviderFailure

Address = IPv4Address | IPv6Address
Zone = Literal["public", "private", "fake", "forbidden"]

_FORBIDDEN = tuple(
    ip_network(network)
    for network in (
        "169.254.0.0/16",  # link-local, where most clouds keep their metadata
        "100.100.100.200/32",  # Alibaba Cloud's metadata
        "100.96.0.96/32",  # Volcengine's
        "168.63.129.16/32",  # Azure's host agent
        "192.0.0.192/32",  # Oracle's metadata
        "224.0.0.0/3",  # multicast, reserved and broadcast
        "fe80::/10",
        "fd00:ec2::/32",  # AWS's metadata
        "fd20:ce::254/128",  # Google Cloud's
        "64:ff9b:1::/48",  # local NAT64, where the embedded address has no fixed place
        "2001::/32",  # Teredo, which embeds two
        "ff00::/8",
    )
)
# Proxies that capture all traffic answer every DNS query from this range.
_FAKE = ip_network("198.18.0.0/15")
_ENDS_IN_IPV4 = tuple(
    map(ip_network, ("::ffff:0:0/96", "::ffff:0:0:0/96", "64:ff9b::/96", "::/96"))
)
_NUMERIC = re.compile(r"((0x[0-9a-f]*|[0-9]+)\.)*(0x[0-9a-f]*|[0-9]+)")
_NAME = re.compile(r"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}")


def parse_url(text: str, schemes: tuple[str, ...] = ("http", "https")) -> httpx2.URL:
    """Read with the HTTP client's own parser, so that the host judged is the host called."""
    try:
        url = httpx2.URL(text)
        host = host_of(url)
    except (httpx2.InvalidURL, UnicodeError):
        pass
    else:
        well_named = literal_address(host) is not None or (
            _NAME.fullmatch(host) and not _NUMERIC.fullmatch(host)
        )
        good_port = url.port is None or 0 < url.port < 65536
        if url.scheme in schemes and well_named and good_port and not re.search(r"\s", text):
            return url
    # Raised out here, since the parser's error quotes a URL that may hold a password.
    raise ProviderFailure("bad_address")


def parse_base_url(text: str) -> httpx2.URL:
    """An address that paths are appended to, and that is shown and stored unencrypted."""
    url = parse_url(text)
    if url.userinfo or "?" in text or "#" in text:
        raise ProviderFailure("bad_address")
    return url


def host_of(url: httpx2.URL) -> str:
    return url.raw_host.decode("ascii").lower().removesuffix(".")


def port_of(url: httpx2.URL) -> int:
    return url.port or (443 if url.scheme == "https" else 80)


def literal_address(host: str) -> Address | None:
    """The address that this host spells, also in decimal, hex, octal or a short form."""
    try:
        return IPv4Address(socket.inet_aton(host)) if _NUMERIC.fullmatch(host) else ip_address(host)
    except (OSError, ValueError):
        return None


def zone_of(address: Address) -> Zone:
    if isinstance(address, IPv6Address):
        address = _unwrapped(IPv6Address(int(address)))
    if any(address in network for network in _FORBIDDEN):
        return "forbidden"
    if address in _FAKE:
        return "fake"
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return "public" if address.is_global and not site_local else "private"


def _unwrapped(address: IPv6Address) -> Address:
    if int(address) != 1 and any(address in network for network in _ENDS_IN_IPV4):
        return IPv4Address(address.packed[-4:])
    return address.sixtofour or address
