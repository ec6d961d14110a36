"""The hosts and ports in settings. The settings themselves may be secret, and go no further than this file."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from engine.secret_names import names_a_secret

MAX_TEXT = 200_000

_HOST = r"(?P<host>[a-z0-9][a-z0-9_-]{0,62}+(?:\.[a-z0-9][a-z0-9_-]{0,62}+){0,8}+)\.?"
_PORT = r"(?::(?P<port>\d{1,5}))?"
_HOST_AND_PORT = re.compile(_HOST + _PORT, re.IGNORECASE)
_URL = re.compile(r"\b(?P<scheme>[a-z][a-z0-9+]{1,20}):///?(?P<rest>[^\s\"'<>]{1,2000})", re.IGNORECASE)
_IN_TEXT = re.compile(rf"(?<![\w./:@-]){_HOST}:(?P<port>\d{{2,5}})\b", re.IGNORECASE)
_KEYED = re.compile(rf"""(?:host(?:name)?|server|addr(?:ess)?)["']? ?[=:] ?["']?{_HOST}(?![\w:/-])""", re.IGNORECASE)
_NAMES_AN_ADDRESS = re.compile(
    r"(?:^|[_.-])(?:host(?:name)?|addr(?:ess(?:e)?)?|server|endpoint|ur[li]|broker|upstream|backend)s?$|^PGHOST$",
    re.IGNORECASE,
)
_OWN_OR_EXEMPT = re.compile(
    r"listen|bind|advertis|no_proxy|allowed|origin|cors|public|redirect|callback", re.IGNORECASE
)
_PLACEHOLDER = re.compile(r"\$\{([\w.-]+)(?::-?([^{}]*))?\}|\$\(([\w.-]+)\)")
_USUAL_SCHEME = re.compile(
    r"(?:http|ws|grpc|amqp|redis|ldap|smtp)s?|tcp|udp|dns|nats|kafka|postgres(?:ql)?|mysql|mariadb|mongodb|sqlserver|lb"
)
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Address:
    setting: str  # the variable, flag or file that holds it
    host: str
    port: int | None
    scheme: str = ""
    is_certain: bool = True  # if not, it may be any text that looks like one, and is kept only if it names a Service

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host


def addresses_in_environment(environment: Mapping[str, str]) -> Iterator[Address]:
    for name, template in environment.items():
        value = expand(template[:MAX_TEXT], environment)
        if _OWN_OR_EXEMPT.search(name):
            continue
        if "://" in value:
            yield from _urls(name, value, is_certain=not names_a_secret(name))
        elif "=" in value or not _NAMES_AN_ADDRESS.search(name):
            yield from addresses_in_text(name, value)
        else:
            port = environment.get(re.sub(r"(?i)(?:host(?:name)?|addr(?:ess)?|server)$", "PORT", name), "")
            for part in re.split(r"[\s,;]+", value.rpartition("@")[2]):
                if address := _address(name, part.partition("/")[0], "", _number(port), is_certain="@" not in value):
                    yield address


def addresses_in_text(setting: str, text: str) -> Iterator[Address]:
    """From a file or a command line."""
    text = re.sub(r"(?m)^[ \t]*#.*", "", text[:MAX_TEXT])
    yield from _urls(setting, text, is_certain=False)
    for found in _IN_TEXT.finditer(text):
        yield Address(setting, found["host"].lower(), int(found["port"]), is_certain=False)
    for found in _KEYED.finditer(text):
        yield Address(setting, found["host"].lower(), None, is_certain=False)


def address_in(setting: str, text: str) -> Address | None:
    """From a URL, or a host with or without its port."""
    return next(_urls(setting, text, is_certain=True), None) if "://" in text else _address(setting, text, "", None)


def expand(text: str, environment: Mapping[str, str]) -> str:
    """Fills in `$(NAME)` as Kubernetes does, and `${NAME:default}` as shells and Spring do."""
    return _PLACEHOLDER.sub(lambda found: environment.get(found[1] or found[3], found[2] or found[0])[:2000], text)


def _urls(setting: str, text: str, *, is_certain: bool) -> Iterator[Address]:
    for url in _URL.finditer(text):
        scheme, rest = url["scheme"].lower(), url["rest"]
        if scheme in ("file", "unix", "sqlite", "classpath", "s3", "gs"):
            continue
        # An @ may end a password that holds a slash, or stand in the query: then neither side is sure to be a host.
        before, at, after = rest.rpartition("@")
        is_unclear = bool(re.search(r"[/?#;]", before))
        is_cut_short = "@" in text[url.end() :]  # by a space in its password
        sure = is_certain and not is_unclear and not is_cut_short and bool(_USUAL_SCHEME.match(scheme))
        for candidate in (after, before) if is_unclear else (after,):
            for part in re.split(r"[/?#;]", candidate, maxsplit=1)[0].split(","):
                if address := _address(setting, part, scheme, _USUAL_PORTS.get(scheme), is_certain=sure):
                    yield address
        if not at and "://" in rest:  # a list, with commas between
            yield from _urls(setting, rest, is_certain=False)


def _address(setting: str, text: str, scheme: str, port: int | None, *, is_certain: bool = True) -> Address | None:
    found = _HOST_AND_PORT.fullmatch(text)
    if not found or found["host"].isdecimal() or found["host"].lower() in ("0.0.0.0", "true", "false", "none"):
        return None
    return Address(setting, found["host"].lower(), _number(found["port"]) or port, scheme, is_certain)


def _number(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) <= 5 else None
