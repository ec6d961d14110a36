"""Whom workloads are set to call, from their environments, arguments and ConfigMaps. Values stay in this file."""

import asyncio
import re
from dataclasses import dataclass, field, replace
from datetime import datetime

from engine.result import ToolError
from tools.kubernetes.api import together
from tools.kubernetes.kinds import CONFIG_MAP, Json, written_at
from tools.kubernetes.objects.addresses import MAX_TEXT, Address, addresses_in_environment, addresses_in_text, expand
from tools.kubernetes.objects.routes import Gateway, routes_in_file
from tools.kubernetes.objects.specs import containers_in
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.state import Namespace
from tools.kubernetes.survey.reader import Reader

MAX_CONFIG_MAPS = 200
MAX_CONFIG_MAP_TEXT = 100_000
MAX_ADDRESSES = 500  # of one workload

_FLAG = re.compile(r"--?[A-Za-z][\w.-]{1,60}(?==|$)")
_IN_EVERY_POD = ("kube-root-ca.crt", "istio-ca-root-cert", "openshift-service-ca.crt")


@dataclass(frozen=True)
class Settings:
    """A workload's own, as its template has them."""

    containers: list[Json] = field(default_factory=list, repr=False)
    mounted: tuple[str, ...] = ()  # ConfigMaps


@dataclass(frozen=True)
class _ConfigMap:
    keys: list[str]
    data: dict[str, str] = field(repr=False)
    changed: datetime


def read_settings(spec: Json) -> Settings:
    volumes = spec.get("volumes") or []
    sources = [*volumes, *(each for v in volumes for each in (v.get("projected") or {}).get("sources") or [])]
    return Settings(
        [{key: each.get(key) or [] for key in ("env", "envFrom", "command", "args")} for each in containers_in(spec)],
        tuple(source["configMap"].get("name", "") for source in sources if source.get("configMap")),
    )


async def add_settings(
    reader: Reader, namespaces: dict[str, Namespace], found: list[tuple[Workload, Settings]]
) -> None:
    """Gives each workload its addresses, and each namespace its proxies' routes and its ConfigMaps' keys."""
    wanted = dict.fromkeys(
        (workload.namespace, reference.name)
        for workload, _ in found
        for reference in workload.spec.references
        if reference.kind == "configmap" and reference.name not in _IN_EVERY_POD and reader.api.config.config_maps
    )
    maps: dict[tuple[str, str], _ConfigMap] = {}

    async def fetch(namespace: str, name: str) -> None:
        try:
            raw = await reader.api.request("GET", CONFIG_MAP.path(namespace, name))
        except ToolError as error:
            if error.code != "ERR_NOT_FOUND":
                raise
            namespaces[namespace].config_maps[name] = None
        else:
            maps[namespace, name] = _read_config_map(raw)
            namespaces[namespace].config_maps[name] = maps[namespace, name].keys

    await reader.attempt(CONFIG_MAP.plural, together(*(fetch(*each) for each in list(wanted)[:MAX_CONFIG_MAPS])))

    def add_all() -> None:
        for workload, settings in found:
            _add(workload, settings, maps, namespaces[workload.namespace])

    await asyncio.to_thread(add_all)


def _read_config_map(raw: Json) -> _ConfigMap:
    data, kept, room = raw.get("data") or {}, {}, MAX_CONFIG_MAP_TEXT
    for key, text in sorted(data.items(), key=lambda item: len(item[1])):
        if (room := room - len(text)) >= 0:
            kept[key] = text
    return _ConfigMap([*data, *(raw.get("binaryData") or ())], kept, written_at(raw))


def _add(workload: Workload, settings: Settings, maps: dict[tuple[str, str], _ConfigMap], namespace: Namespace) -> None:
    def data(name: str) -> dict[str, str]:
        return config.data if (config := maps.get((workload.namespace, name))) else {}

    addresses: list[Address] = []
    everyones: dict[str, str] = {}
    for container in settings.containers:
        environment = {
            source.get("prefix", "") + key: value
            for source in container["envFrom"]
            for key, value in data((source.get("configMapRef") or {}).get("name", "")).items()
        }
        for variable in container["env"]:
            key = (variable.get("valueFrom") or {}).get("configMapKeyRef") or {}
            value = variable.get("value") or data(key.get("name", "")).get(key.get("key", ""))
            environment[variable["name"]] = value or ""
        addresses += addresses_in_environment(environment)
        for argument in [*container["command"], *container["args"]]:
            flag = _FLAG.match(argument)
            addresses += addresses_in_text(flag[0] if flag else "args", expand(argument[:MAX_TEXT], environment))
        everyones |= environment
    for name in settings.mounted:
        for file, template in data(name).items():
            text = expand(template, everyones)
            if routes := routes_in_file(file, text):
                changed = maps[workload.namespace, name].changed
                gateway = Gateway(workload.namespace, "ConfigMap", name, workload.name, tuple(routes), changed)
                namespace.gateways.append(gateway)
            routed = {route.backend.host for route in routes}
            mentioned = (each for each in addresses_in_text(file, text) if each.host not in routed)
            addresses += (replace(each, setting=f"{name}/{file}") for each in mentioned)
    workload.addresses = list(dict.fromkeys(addresses))[:MAX_ADDRESSES]
