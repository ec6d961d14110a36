"""What was read of a cluster, as plain data. Of settings and environments it holds only names, hosts and ports."""

import re
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from tools.kubernetes.objects.addresses import Address
from tools.kubernetes.objects.events import Event
from tools.kubernetes.objects.nodes import Node
from tools.kubernetes.objects.quotas import Quota
from tools.kubernetes.objects.routes import Gateway
from tools.kubernetes.objects.services import Policy, Service
from tools.kubernetes.objects.storage import Claim, StorageClass, Volume
from tools.kubernetes.objects.workloads import Workload

_CLUSTER_DOMAIN = re.compile(r"\.svc(?:\..*)?$")


@dataclass(frozen=True)
class Scheduler:
    node: str  # where it last ran, if that is known
    renewed: datetime | None  # its lease


@dataclass
class Namespace:
    """Where a kind could not be read, it is None."""

    name: str
    workloads: list[Workload] = field(default_factory=list)
    services: dict[str, Service] = field(default_factory=dict)
    has_all_services: bool = True  # or only those that have endpoint slices
    gateways: list[Gateway] = field(default_factory=list)
    policies: list[Policy] = field(default_factory=list)
    claims: dict[str, Claim] | None = None
    quotas: list[Quota] | None = None
    accounts: list[str] | None = None
    config_maps: dict[str, list[str] | None] = field(default_factory=dict)  # the keys of each; None if it is missing
    events: list[Event] = field(default_factory=list)  # those that are of no workload
    may_roll_back: bool = False  # that action is enabled here


@dataclass
class ClusterState:
    source: str
    at: datetime
    namespaces: dict[str, Namespace] = field(default_factory=dict)  # those that were read, the alert's first
    namespace_labels: dict[str, dict[str, str]] = field(default_factory=dict)  # of all that there are
    nodes: list[Node] | None = None
    volumes: list[Volume] | None = None  # these three are read only where something waits for them
    storage_classes: list[StorageClass] | None = None
    scheduler: Scheduler | None = None
    subject: str | None = None  # the component that the alert's labels lead to
    is_about_object: bool = False  # the alert is on the state of a Kubernetes object, not on what users feel
    dns: str | None = None  # the component that resolves the cluster's names, if it has no ready pod

    @property
    def workloads(self) -> list[Workload]:
        return [workload for namespace in self.namespaces.values() for workload in namespace.workloads]

    @cached_property
    def by_component(self) -> dict[str, Workload]:
        """For use once reading is done."""
        return {workload.component: workload for workload in self.workloads}

    def locate(self, host: str, within: str) -> tuple[str, str] | None:
        """The namespace and the Service that a host names, whether or not there is one. None if it is outside."""
        short = _CLUSTER_DOMAIN.sub("", host)
        *others, last = short.split(".")
        if not others:
            return None if host == "localhost" else (within, last)
        if short != host or (len(others) <= 2 and last in self.namespace_labels):
            return last, others[-1]
        here = self.namespaces.get(within)
        if here and len(others) == 1 and last in here.services:  # one pod of a headless Service
            return within, last
        return next(((within, s.name) for s in here.services.values() if host in s.ips), None) if here else None

    def service_at(self, address: Address, within: str) -> Service | None:
        service = self._service(address.host, within)
        return (service and service.external_name and self._service(service.external_name, within)) or service

    def _service(self, host: str, within: str) -> Service | None:
        place = self.locate(host, within)
        namespace = place and self.namespaces.get(place[0])
        return namespace.services.get(place[1]) if place and namespace else None
