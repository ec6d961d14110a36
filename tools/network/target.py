"""A host, read from the ways that people type one."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Self

from yarl import URL

Address = IPv4Address | IPv6Address
Host = Address | str  # a name is in lower-case ASCII, with no final dot

MAX_TARGET_LENGTH = 2000
MAX_NAME_LENGTH = 253

_USUAL_PORTS = {"http": 80, "https": 443, "tls": 443, "ssh": 22, "ldap": 389, "ldaps": 636, "amqp": 5672, "amqps": 5671}
_USUAL_PORTS |= {"mysql": 3306, "postgres": 5432, "postgresql": 5432, "redis": 6379, "rediss": 6379, "mongodb": 27017}
_SLACK_LINK = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_NAME = re.compile(r"[a-z0-9_][a-z0-9_-]{0,62}(?:\.[a-z0-9_][a-z0-9_-]{0,62})*")
# The C library takes `127.1` and `0x7f000001` for addresses, which would pass every rule as names.
_NUMBER = re.compile(r"\d+|0x[0-9a-f]*")


@dataclass(frozen=True)
class Target:
    host: Host
    port: int | None = None
    scheme: str = ""
    path: str = ""  # with its query, percent-encoded

    @classmethod
    def parse(cls, text: str) -> Self:
        """A name, an address, `host:port` or a URL, perhaps quoted or linked by Slack. Raises `ValueError`."""
        if len(text) > MAX_TARGET_LENGTH:
            raise ValueError("too long for a host or URL")
        typed = _unwrap(text)
        with suppress(ValueError):
            return cls(parse_address(typed))
        return cls.from_url(_url(typed if re.match(r"[\w+.-]+://", typed) else f"//{typed}"))

    @classmethod
    def from_url(cls, url: URL) -> Self:
        if url.explicit_port == 0:
            raise ValueError("0 is not a port")
        path = url.raw_path_qs
        return cls(parse_host(url.raw_host or ""), url.explicit_port, url.scheme, "" if path == "/" else path)

    def follow(self, location: str) -> Self:
        """Where a redirect leads. Raises `ValueError`."""
        return self.from_url(URL(str(self)).join(_url(location)))

    @property
    def known_port(self) -> int | None:
        return self.port or _USUAL_PORTS.get(self.scheme)

    @property
    def authority(self) -> str:
        host = f"[{self.host}]" if isinstance(self.host, IPv6Address) else str(self.host)
        return f"{host}:{self.port}" if self.port else host

    def __str__(self) -> str:
        return f"{self.scheme}://{self.authority}{self.path}" if self.scheme else self.authority


def parse_address(text: str) -> Address:
    address = ip_address(text)
    if isinstance(address, IPv4Address):
        return address
    if not re.fullmatch(r"[\w.-]{0,15}", address.scope_id or ""):
        raise ValueError(f"{address.scope_id!r} is not the name of an interface")
    return address.ipv4_mapped or address


def parse_host(text: str) -> Host:
    with suppress(ValueError):
        return parse_address(text.removesuffix("."))
    name = (text if text.isascii() else URL.build(host=text).raw_host or "").lower().removesuffix(".")
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name) or _NUMBER.fullmatch(name.rpartition(".")[2]):
        raise ValueError(f"{text!r} is not a host name or an address")
    return name


def _url(text: str) -> URL:
    try:
        return URL(text)
    except IndexError:  # yarl's answer to brackets before an empty host
        raise ValueError(f"{text!r} is not a URL") from None


def _unwrap(text: str) -> str:
    # A Chinese keyboard types full-width dots, colons and digits.
    typed = unicodedata.normalize("NFKC", text).replace("。", ".").strip().rstrip(",;?!").strip("`'\"“”‘’ ")
    if link := _SLACK_LINK.fullmatch(typed):
        url, label = link.groups()
        # Slack turns a bare `example.com` into <http://example.com|example.com>. The scheme is its guess.
        return (label if label and url.partition(":")[2].lstrip("/") == label else url).replace("&amp;", "&")
    return typed
