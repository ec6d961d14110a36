"""Network addresses, as labels and error lines spell them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

_HOST = r"(?P<host>\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\]|[A-Za-z][\w-]*+(?:\.[\w-]++)*+)"
_PORT = r"(?P<port>\d{2,5})\b"
_WHOLE = re.compile(rf"(?:(?P<scheme>[a-z+]+)://(?:[^/@]*@)?)?{_HOST}(?::{_PORT})?(?(scheme)(?:[/?].*)?)")
_SPELLINGS = [
    re.compile(spelling)
    for spelling in (
        rf"\b(?P<scheme>[a-z]+)://(?:[^/@\s]*@)?{_HOST}(?::{_PORT})?",
        rf"(?<![\w./-]){_HOST}:{_PORT}(?!->|:\d)",  # Go writes its own end first, before an arrow
        rf"""\bhost=['"]?{_HOST}['"]?,? port={_PORT}""",  # urllib3
        rf"""['"]{_HOST}['"](?: \([^)]*\))?, (?:port )?{_PORT}""",  # libpq, and Python's sockets
        rf"""(?:server on|host name|resolve host|resolve|lookup|ENOTFOUND|UnknownHostException):? ['"]?{_HOST}""",
    )
]
# A cache's key, such as `user:1234`, looks like an address.
_KEY = re.compile(r"""key["']?[=: ] ?(?:"[^"]*"|\S+)""")
_READING_TIP = re.compile(
    r"\(?\b(?:background on|see|visit|refer to|documentation|docs|more (?:information|info|details))\b"
    r"[^/]{0,60}?https?://\S+",
    re.IGNORECASE,
)
_ASKER = re.compile(r', (?:client|server|request|host|referrer): (?:"[^"]*"|[^,]*)')
_SOURCE_FILE = re.compile(r"\.(?:go|py|java|js|ts|rb|rs|cs|php|cc?|cpp|kt|scala|erl|conf)$")
_NUMERIC = re.compile(r"[\d.]+|\[.*\]")
_SCHEME_PORTS = {"http": 80, "https": 443}


class Address(NamedTuple):
    host: str
    port: int | None = None

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    @property
    def is_named(self) -> bool:
        """Whether its host says anything about what is there."""
        return self.host != "localhost" and not _NUMERIC.fullmatch(self.host)

    @property
    def plain(self) -> "Address":
        return self._replace(host="127.0.0.1") if self.host in ("localhost", "[::1]", "0.0.0.0") else self


def address_of(text: str) -> Address | None:
    """From a label's value or a URL."""
    return _address(found) if (found := _WHOLE.fullmatch(text)) else None


def without_tips(line: str) -> str:
    """Libraries end their errors with a link to their manual, and nginx with who asked for what."""
    return _ASKER.sub("", _READING_TIP.sub("", line)).rstrip()


def addresses_in(line: str) -> Iterator[Address]:
    line = _KEY.sub("", without_tips(line))
    for spelling in _SPELLINGS:
        yield from (_address(found) for found in spelling.finditer(line) if not _SOURCE_FILE.search(found["host"]))


def _address(found: re.Match[str]) -> Address:
    parts = found.groupdict()
    return Address(
        parts["host"], int(parts["port"]) if parts.get("port") else _SCHEME_PORTS.get(parts.get("scheme", ""))
    )
