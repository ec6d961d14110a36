"""A proxy that has never failed names no upstream. But the paths in its log are those that its upstream serves."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # log workers import this, and need no map
    from tools.diagnosis.map.directory import Directory

ROUTE_LABELS = ("route", "handler", "path", "endpoint", "uri", "http_route")

_PATH = re.compile(r"(?:(?:^|\b(?:GET|POST|PUT|PATCH|DELETE) )|\b(?:path|uri|route)=)((?:/(?:api|v\d+))*/[a-z_-]+)\b")
_EVERYONES = re.compile(r"/(?:health\w*|ready\w*|live\w*|metrics|ping|status|stub_status|favicon|actuator|api)")


def route_in(text: str) -> str | None:
    """The first telling part of a request's path."""
    found = _PATH.search(text, 0, 120)
    return found[1] if found and not _EVERYONES.fullmatch(found[1]) else None


def link_proxies(routes: Mapping[str, set[str]], directory: "Directory") -> None:
    proxies = {name for name in routes if (technology := directory.technology_of(name)) and technology.is_proxy}
    for proxy in sorted(proxies):
        for route in sorted(routes[proxy]):
            servers = [name for name in routes.keys() - proxies if route in routes[name]]
            if len(servers) == 1:
                directory.site.link(proxy, servers[0], f"both serve {route}")
