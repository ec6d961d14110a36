"""Which path leads where: in an Ingress, an HTTPRoute, or a proxy's own configuration."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

import yaml

from tools.kubernetes.kinds import Json, written_at
from tools.kubernetes.objects.addresses import Address, address_in

MAX_ROUTES = 500
MAX_YAML_NODES = 20_000
REGISTRY = "lb"  # the scheme of a name that Spring looks up in its own registry, where no Service is needed

_NGINX_UPSTREAM = re.compile(r"\bupstream\s+(\S+)\s*\{[^{}]*?\bserver\s+([^\s;]+)")
_NGINX_LOCATION = re.compile(r"\blocation\s+(?:[=~^*]+\s*)?(\S+)\s*\{[^{}]*?\b(?:proxy|grpc)_pass\s+([^\s;]+)")
_PATH = re.compile(r"(?:Path=)?(/[\w./*{}-]*)")


@dataclass(frozen=True)
class Route:
    name: str
    path: str
    backend: Address


@dataclass
class Gateway:
    namespace: str
    kind: str  # Ingress, HTTPRoute or ConfigMap
    name: str
    component: str  # that passes the requests on
    routes: tuple[Route, ...]
    changed: datetime
    hosts: tuple[str, ...] = ()


def read_ingress(raw: Json) -> Gateway:
    spec, rules = raw.get("spec", {}), raw.get("spec", {}).get("rules") or []
    paths: list[Json] = [path for rule in rules for path in (rule.get("http") or {}).get("paths") or []]
    paths.append({"backend": spec.get("defaultBackend") or {}})
    routes = [
        Route("", path.get("path", "/"), Address("", service["name"], service.get("port", {}).get("number")))
        for path in paths
        # The AWS load balancer controller names its own actions as if they were Services.
        if (service := path["backend"].get("service")) and service.get("port", {}).get("name") != "use-annotation"
    ]
    return _gateway("Ingress", raw, routes, [rule["host"] for rule in rules if rule.get("host")])


def read_http_route(raw: Json) -> Gateway:
    routes = []
    for rule in raw["spec"].get("rules") or []:
        path = next((match["path"].get("value", "/") for match in rule.get("matches") or [] if "path" in match), "/")
        for backend in rule.get("backendRefs") or []:
            if backend.get("kind", "Service") == "Service" and backend.get("weight") != 0:
                host = f"{backend['name']}.{backend['namespace']}.svc" if "namespace" in backend else backend["name"]
                routes.append(Route(rule.get("name", ""), path, Address("", host, backend.get("port"))))
    return _gateway("HTTPRoute", raw, routes, raw["spec"].get("hostnames") or [])


def routes_in_file(name: str, text: str) -> list[Route]:
    """Those of nginx, and of gateways such as Spring Cloud's and Kong, whose YAML has a path beside a URL."""
    if "location" in text and "_pass" in text:
        return list(_nginx_routes(name, re.sub(r"#.*", "", text)))[:MAX_ROUTES]
    if "routes" not in text or "://" not in text or not name.endswith((".yml", ".yaml", ".json")):
        return []
    try:
        documents = list(yaml.load_all(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except (yaml.YAMLError, ValueError, RecursionError):
        return []
    routes = (_yaml_route(name, each) for each in _within(documents, MAX_YAML_NODES) if isinstance(each, dict))
    return list(filter(None, routes))[:MAX_ROUTES]


def _gateway(kind: str, raw: Json, routes: list[Route], hosts: list[str]) -> Gateway:
    namespace, name = raw["metadata"]["namespace"], raw["metadata"]["name"]
    return Gateway(namespace, kind, name, name, tuple(routes[:MAX_ROUTES]), written_at(raw), tuple(hosts))


def _nginx_routes(name: str, text: str) -> Iterator[Route]:
    pools = dict(_NGINX_UPSTREAM.findall(text))
    for path, target in _NGINX_LOCATION.findall(text):
        backend = address_in(name, target)
        if backend and backend.host in pools:
            backend = address_in(name, pools[backend.host])
        if backend:
            yield Route("", path, replace(backend, scheme=""))


def _yaml_route(name: str, entry: Json) -> Route | None:
    target = entry.get("uri") or entry.get("url")
    if not isinstance(target, str) or not (backend := address_in(name, target)) or not backend.is_certain:
        return None
    matchers = [entry.get(key) for key in ("predicates", "path", "paths", "prefix", "routes")]
    paths = (_PATH.match(each) for each in _within(matchers, 100) if isinstance(each, str))
    path = next(filter(None, paths), None)
    return Route(str(entry.get("id") or entry.get("name") or "")[:100], path[1], backend) if path else None


def _within(values: list[object], most: int) -> list[object]:
    """These and all that they hold, up to a bound, since YAML can refer to itself."""
    found = list(values)
    for value in found:
        if len(found) < most and isinstance(value, dict | list):
            found += value.values() if isinstance(value, dict) else value
    return found
