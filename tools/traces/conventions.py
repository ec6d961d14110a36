"""Reads spans' attributes. OpenTelemetry's present names come first, then its former ones, then OpenTracing's."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import cast, get_args

from engine.redact import redact
from engine.text import one_line, shorten
from tools.diagnosis.map.addresses import Address, address_of
from tools.traces.calls import FAILED
from tools.traces.span import Kind, Peer, Span

MAX_NAME_LENGTH, MAX_ERROR_LENGTH, MAX_READ_LENGTH = 100, 200, 4000

Attributes = Mapping[str, object]

_PEER = ("service.peer.name", "peer.service")
_HOST = ("server.address", "net.peer.name", "peer.hostname")
_NUMERIC_HOST = ("network.peer.address", "net.sock.peer.addr", "net.peer.ip")
_PORT = ("server.port", "net.peer.port", "network.peer.port", "net.sock.peer.port", "peer.port")
_URL = ("url.full", "http.url", "peer.address")
_SYSTEM = ("db.system.name", "db.system", "messaging.system", "db.type")
_STATUS = ("http.response.status_code", "http.status_code")
_INSTANCE = ("k8s.pod.name", "host.name", "hostname", "service.instance.id")
_ENVIRONMENT = ("deployment.environment.name", "deployment.environment")
_PLACES = {
    "namespace": ("k8s.namespace.name",),
    "cluster": ("k8s.cluster.name",),
    "environment": _ENVIRONMENT,
    "env": _ENVIRONMENT,
}
# Some libraries name a span after its path or its statement, which would make each request an operation of its own.
_VARIABLE = re.compile(r"'[^']*'|(?:\b(?:(?=[a-f-]*\d)[\da-f-]{16,}|\d+)\b|(?<=\w)(?=\?\S))(?:\?\S+)?")


def span_of(
    *,
    trace: str,
    id: str,
    parent: str,
    service: str,
    name: str,
    kind: str,
    start: float,
    seconds: float,
    attributes: Attributes,
    failure: str | None,
    events: Sequence[Attributes],
) -> Span:
    """`attributes` include those of its process. `failure` is the message of a status that is an error."""
    status = _number(_first(attributes, _STATUS))
    has_failed = failure is not None or (status or 0) >= 500
    return Span(
        trace,
        id,
        parent,
        _text(service, MAX_NAME_LENGTH),
        _operation(name),
        cast(Kind, kind) if kind in get_args(Kind) else "internal",
        start,
        max(0, seconds),
        _text(_why(failure, status, attributes, events), MAX_ERROR_LENGTH) or FAILED if has_failed else "",
        status,
        _peer(attributes) if kind in ("client", "producer") else Peer(),
        _text(_first(attributes, _INSTANCE), MAX_NAME_LENGTH),
        {label: value for label, names in _PLACES.items() if (value := _first(attributes, names))},
    )


@lru_cache(4096)
def _operation(name: str) -> str:
    return _VARIABLE.sub("?", _text(name, MAX_NAME_LENGTH))


def _why(failure: str | None, status: int | None, attributes: Attributes, events: Sequence[Attributes]) -> str:
    for event in reversed(events):
        kind = _first(event, ("exception.type", "error.kind"))
        message = _first(event, ("exception.message", "error.object", *(["message"] if kind else [])))
        if kind or message:
            return ": ".join(filter(None, (kind, message)))
    return failure or (f"HTTP {status}" if status else _first(attributes, ("error.type",)))


def _peer(attributes: Attributes) -> Peer:
    located = address_of(_first(attributes, _URL)[:MAX_READ_LENGTH]) or Address("")
    host = _first(attributes, _HOST) or located.host or _first(attributes, _NUMERIC_HOST)
    name, host, system = (
        _text(each, MAX_NAME_LENGTH) for each in (_first(attributes, _PEER), host, _first(attributes, _SYSTEM))
    )
    return Peer(name, host, _number(_first(attributes, _PORT)) or located.port, system)


def _first(attributes: Attributes, names: Sequence[str]) -> str:
    for name in names:
        if value := attributes.get(name):
            return str(value)
    return ""


def _number(text: str) -> int | None:
    return int(text) if text.isdecimal() and len(text) <= 5 else None


@lru_cache(4096)
def _text(text: str, length: int) -> str:
    """Redacted before it is cut, since half a secret is no longer recognised."""
    return shorten(one_line(redact(text[:MAX_READ_LENGTH])), length, head_share=1 / 2) if text else ""
