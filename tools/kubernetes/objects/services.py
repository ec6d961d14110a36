"""Services, and the policies that say who may reach whom."""

from dataclasses import dataclass, field
from datetime import datetime

from tools.kubernetes.kinds import Json, written_at
from tools.kubernetes.objects.selectors import Selector, equalities, read_selector


@dataclass(frozen=True)
class ServicePort:
    number: int | None  # None if only the Service's endpoints could be read
    target: int | str
    protocol: str
    name: str
    speaks: str  # its appProtocol, or else its name


@dataclass
class Service:
    namespace: str
    name: str
    ports: tuple[ServicePort, ...]
    changed: datetime
    selector: Selector = ()  # empty where its endpoints are kept by other means
    endpoints: tuple[str, ...] | None = None  # pods' names. Set only if the Service itself could not be read
    ips: tuple[str, ...] = ()
    is_headless: bool = False
    external_name: str = ""
    backends: list[str] = field(default_factory=list)  # the components whose pods it selects
    meant_for: str = ""  # the component that it evidently should select, and does not

    @property
    def components(self) -> list[str]:
        """Whom a call to it is meant to reach."""
        return [self.meant_for] if self.meant_for else self.backends or [self.name]

    def has_port(self, number: int | None) -> bool:
        """True wherever that cannot be told, or does not matter."""
        is_unchecked = number is None or self.is_headless or self.external_name or self.endpoints is not None
        return bool(is_unchecked) or any(port.number == number for port in self.ports)


@dataclass(frozen=True)
class Peer:
    pods: Selector = ()
    namespaces: Selector | None = None  # None for the policy's own
    is_block: bool = False  # of addresses, which may or may not hold pods


@dataclass(frozen=True)
class Allowance:
    peers: tuple[Peer, ...]  # none for anyone
    ports: tuple[tuple[int, int] | str, ...]  # ranges and names; none for any


@dataclass(frozen=True)
class Policy:
    namespace: str
    name: str
    selector: Selector
    ingress: tuple[Allowance, ...] | None  # None if it says nothing of that direction
    egress: tuple[Allowance, ...] | None
    changed: datetime


def read_service(raw: Json) -> Service:
    metadata, spec = raw["metadata"], raw["spec"]
    ips = spec.get("clusterIPs") or [spec.get("clusterIP")]
    return Service(
        namespace=metadata["namespace"],
        name=metadata["name"],
        ports=tuple(
            _port(port, port["port"], port.get("targetPort") or port["port"]) for port in spec.get("ports") or []
        ),
        changed=written_at(raw),
        selector=equalities(spec.get("selector")),
        ips=tuple(ip for ip in ips if ip and ip != "None"),
        is_headless="None" in ips,
        external_name=spec.get("externalName", ""),
    )


def read_endpoint_slice(raw: Json) -> Service:
    """As much of a Service as its endpoints show, for a role that may not list Services."""
    metadata, labels = raw["metadata"], raw["metadata"].get("labels", {})
    return Service(
        namespace=metadata["namespace"],
        name=labels.get("kubernetes.io/service-name", metadata["name"]),
        ports=tuple(_port(port, None, port["port"]) for port in raw.get("ports") or [] if port.get("port")),
        changed=written_at(raw),
        endpoints=tuple((each.get("targetRef") or {}).get("name", "") for each in raw.get("endpoints") or []),
        is_headless="service.kubernetes.io/headless" in labels,
    )


def read_policy(raw: Json) -> Policy:
    metadata, spec = raw["metadata"], raw["spec"]

    def allowances(direction: str, peers: str) -> tuple[Allowance, ...] | None:
        if direction.capitalize() not in (spec.get("policyTypes") or ["Ingress"]):
            return None
        return tuple(_allowance(rule.get(peers) or [], rule.get("ports") or []) for rule in spec.get(direction) or [])

    selector = read_selector(spec.get("podSelector"))
    ingress, egress = allowances("ingress", "from"), allowances("egress", "to")
    return Policy(metadata["namespace"], metadata["name"], selector, ingress, egress, written_at(raw))


def _port(raw: Json, number: int | None, target: int | str) -> ServicePort:
    name = raw.get("name") or ""
    return ServicePort(number, target, raw.get("protocol", "TCP"), name, (raw.get("appProtocol") or name).lower())


def _allowance(peers: list[Json], ports: list[Json]) -> Allowance:
    def span(raw: Json) -> tuple[int, int] | str:
        port = raw.get("port")
        return port if isinstance(port, str) else (port or 0, raw.get("endPort") or port or 65535)

    def peer(raw: Json) -> Peer:
        namespaces = read_selector(raw["namespaceSelector"]) if "namespaceSelector" in raw else None
        return Peer(read_selector(raw.get("podSelector")), namespaces, "ipBlock" in raw)

    return Allowance(tuple(map(peer, peers)), tuple(map(span, ports)))
