"""What a pod, or a template for pods, asks for. Environment values, commands and arguments are not kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from tools.kubernetes.kinds import Json
from tools.kubernetes.objects.quantities import quantity
from tools.kubernetes.objects.selectors import Selector, equalities, read_selector

_OWN_PORT = re.compile(r"(?:(?:APP|APPLICATION|SERVER|LISTEN|HTTPS?|GRPC|ADMIN|METRICS|MANAGEMENT|HEALTH)_)*PORT")
_ISTIO_STATUS_PORT = re.compile(r'"statusPort": ?(\d{1,5})\b')
_REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


@dataclass(frozen=True)
class Port:
    number: int
    name: str = ""
    protocol: str = "TCP"
    on_host: int | None = None


@dataclass(frozen=True)
class Probe:
    role: str  # liveness, readiness or startup
    scheme: str  # http, https, tcp, grpc or exec
    port: int | str | None
    path: str
    delay: int
    period: int
    timeout: int
    failures: int

    @property
    def patience(self) -> int:
        """Seconds from a container's start until the probe gives up on it."""
        return self.delay + self.period * self.failures


@dataclass(frozen=True)
class Mount:
    volume: str
    path: str
    read_only: bool


@dataclass(frozen=True)
class ContainerSpec:
    name: str
    image: str
    resources: dict[str, str]  # "memory limit": "256Mi"
    is_init: bool
    is_sidecar: bool  # an init container that goes on running
    ports: tuple[Port, ...]  # those that it declares, or is told to listen on. It may have others
    probes: tuple[Probe, ...]
    mounts: tuple[Mount, ...]
    user: int | None

    def probe(self, role: str) -> Probe | None:
        return next((probe for probe in self.probes if probe.role == role), None)

    def port_number(self, port: int | str | None) -> int | None:
        return next((p.number for p in self.ports if p.name == port), None) if isinstance(port, str) else port


@dataclass(frozen=True)
class Reference:
    kind: Literal["secret", "configmap"]
    name: str
    key: str = ""
    optional: bool = False


@dataclass(frozen=True)
class Taint:
    key: str
    value: str
    effect: str

    def __str__(self) -> str:
        return f"{self.key}{f'={self.value}' if self.value else ''}:{self.effect}"


@dataclass(frozen=True)
class Toleration:
    key: str
    value: str | None  # None for any
    effect: str

    def allows(self, taint: Taint) -> bool:
        return self.key in ("", taint.key) and self.value in (None, taint.value) and self.effect in ("", taint.effect)


@dataclass(frozen=True)
class Neighbours:
    """Pods that it must, or must not, share a node or a zone with."""

    selector: Selector
    topology: str
    namespaces: tuple[str, ...]  # none for its own


@dataclass(frozen=True)
class Placement:
    node_selector: Selector
    node_affinity: tuple[Selector, ...]  # a node must meet one of them
    tolerations: tuple[Toleration, ...]
    apart_from: tuple[Neighbours, ...]
    beside: tuple[Neighbours, ...]
    scheduler: str
    is_gated: bool


@dataclass(frozen=True)
class PodSpec:
    account: str
    references: tuple[Reference, ...]
    pull_secrets: tuple[str, ...]
    claims: dict[str, str]  # by the volume's name
    dns_policy: str  # as it takes effect
    nameservers: tuple[str, ...]
    placement: Placement
    grace: int  # seconds from SIGTERM to SIGKILL


def containers_in(spec: Json) -> list[Json]:
    return [*(spec.get("initContainers") or []), *(spec.get("containers") or [])]


def read_containers(spec: Json) -> tuple[ContainerSpec, ...]:
    inits = len(spec.get("initContainers") or [])
    user = (spec.get("securityContext") or {}).get("runAsUser")
    return tuple(
        ContainerSpec(
            name=raw["name"],
            image=raw.get("image", ""),
            resources=resources_of(raw),
            is_init=index < inits,
            is_sidecar=index < inits and raw.get("restartPolicy") == "Always",
            ports=_ports(raw),
            probes=tuple(_probes(raw)),
            mounts=tuple(
                Mount(mount["name"], mount["mountPath"], mount.get("readOnly", False))
                for mount in raw.get("volumeMounts") or []
                if not mount["mountPath"].startswith("/var/run/secrets/")
            ),
            user=(raw.get("securityContext") or {}).get("runAsUser", user),
        )
        for index, raw in enumerate(containers_in(spec))
    )


def read_spec(spec: Json) -> PodSpec:
    dns_policy = spec.get("dnsPolicy", "ClusterFirst")
    claims = {volume["name"]: volume.get("persistentVolumeClaim") for volume in spec.get("volumes") or []}
    return PodSpec(
        account=spec.get("serviceAccountName") or "default",
        references=tuple(dict.fromkeys(_references(spec))),
        pull_secrets=tuple(secret.get("name", "") for secret in spec.get("imagePullSecrets") or []),
        claims={volume: claim["claimName"] for volume, claim in claims.items() if claim},
        dns_policy="Default" if spec.get("hostNetwork") and dns_policy == "ClusterFirst" else dns_policy,
        nameservers=tuple((spec.get("dnsConfig") or {}).get("nameservers") or ()),
        placement=_placement(spec),
        grace=spec.get("terminationGracePeriodSeconds", 30),
    )


def resources_of(container: Json) -> dict[str, str]:
    resources = container.get("resources") or {}
    return {
        f"{name} {bound}": amount
        for bound in ("request", "limit")
        for name, amount in (resources.get(f"{bound}s") or {}).items()
    }


def needs_of(containers: Sequence[ContainerSpec], bound: str) -> dict[str, float]:
    """A pod's `request` or `limit` of each resource. Init containers run one at a time, before the rest."""

    def need(container: ContainerSpec, resource: str) -> float:
        return quantity(container.resources.get(f"{resource} {bound}") or container.resources.get(f"{resource} limit"))

    return {
        resource: max(
            sum(need(each, resource) for each in containers if each.is_sidecar or not each.is_init),
            *(need(each, resource) for each in containers),
        )
        for resource in dict.fromkeys(name.split()[0] for container in containers for name in container.resources)
    }


def _ports(container: Json) -> tuple[Port, ...]:
    ports = [
        Port(port["containerPort"], port.get("name", ""), port.get("protocol", "TCP"), port.get("hostPort"))
        for port in container.get("ports") or []
    ]
    for variable in container.get("env") or []:
        name, value = variable["name"], variable.get("value") or ""
        if name == "PROXY_CONFIG" and (found := _ISTIO_STATUS_PORT.search(value)):
            name, value = "PORT", found[1]
        if _OWN_PORT.fullmatch(name) and value.isdecimal() and len(value) <= 5:
            ports += [] if any(port.number == int(value) for port in ports) else [Port(int(value))]
    return tuple(ports)


def _probes(container: Json) -> Iterator[Probe]:
    for role in ("startup", "liveness", "readiness"):
        if not (raw := container.get(f"{role}Probe")):
            continue
        handler = next((key for key in ("httpGet", "tcpSocket", "grpc") if key in raw), "exec")
        target = raw.get(handler) or {}
        yield Probe(
            role=role,
            scheme=target.get("scheme", "HTTP").lower() if handler == "httpGet" else handler.removesuffix("Socket"),
            port=target.get("port"),
            path=target.get("path", "").partition("?")[0],
            delay=raw.get("initialDelaySeconds", 0),
            period=raw.get("periodSeconds", 10),
            timeout=raw.get("timeoutSeconds", 1),
            failures=raw.get("failureThreshold", 3),
        )


def _references(spec: Json) -> Iterator[Reference]:
    holders: list[Json] = []
    for volume in spec.get("volumes") or []:
        holders += [volume, *((volume.get("projected") or {}).get("sources") or [])]
    for container in containers_in(spec):
        holders += container.get("envFrom") or []
        holders += [variable["valueFrom"] for variable in container.get("env") or [] if variable.get("valueFrom")]
    for holder in holders:
        for field, target in holder.items():
            if field.startswith(("secret", "configMap")) and target:
                name = target.get("name") or target.get("secretName", "")
                kind: Literal["secret", "configmap"] = "secret" if field.startswith("secret") else "configmap"
                yield Reference(kind, name, target.get("key", ""), bool(target.get("optional")))


def _placement(spec: Json) -> Placement:
    def required(kind: str) -> list[Json]:
        terms = ((spec.get("affinity") or {}).get(kind) or {}).get(_REQUIRED) or []
        return list(terms.get("nodeSelectorTerms") or []) if isinstance(terms, dict) else list(terms)

    def neighbours(kind: str) -> tuple[Neighbours, ...]:
        return tuple(
            Neighbours(read_selector(term["labelSelector"]), term["topologyKey"], tuple(term.get("namespaces") or ()))
            for term in required(kind)
            if term.get("labelSelector") is not None
        )

    return Placement(
        node_selector=equalities(spec.get("nodeSelector")),
        node_affinity=tuple(map(read_selector, required("nodeAffinity"))),
        tolerations=tuple(
            Toleration(
                t.get("key", ""), None if t.get("operator") == "Exists" else t.get("value", ""), t.get("effect", "")
            )
            for t in spec.get("tolerations") or []
        ),
        apart_from=neighbours("podAntiAffinity"),
        beside=neighbours("podAffinity"),
        scheduler=spec.get("schedulerName", "default-scheduler"),
        is_gated=bool(spec.get("schedulingGates")),
    )
