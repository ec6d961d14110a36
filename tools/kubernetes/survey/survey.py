"""Reads the alert's namespace, then those that it calls into, then whatever the trouble found there calls for."""

import asyncio
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime

from engine.language import Language, Phrase
from tools.kubernetes import kinds
from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import Json, Kind, is_name, moment
from tools.kubernetes.objects.events import WARNINGS, Event, read_event
from tools.kubernetes.objects.nodes import read_node
from tools.kubernetes.objects.pods import Pod, read_pod
from tools.kubernetes.objects.routes import read_ingress
from tools.kubernetes.objects.storage import read_storage_class, read_volume
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.revisions import Revision
from tools.kubernetes.state import ClusterState, Scheduler
from tools.kubernetes.survey.last_words import add_last_words
from tools.kubernetes.survey.namespaces import NamespaceReading
from tools.kubernetes.survey.reader import Reader
from tools.kubernetes.survey.subject import Subject
from tools.kubernetes.wiring import connect, distances, forget_guesses

MAX_NAMESPACES = 10
PODS_OF_A_WORKLOAD = 2  # whose logs are read
SYSTEM = "kube-system"

_LEFT_OUT = Phrase(
    "{source}: {count} more namespaces, such as {name}, were not read",
    "{source}：另有 {count} 个命名空间未读取，例如 {name}",
)


@dataclass
class Survey:
    api: Api
    subject: Subject
    scraped: Mapping[str, set[str]] = field(default_factory=dict)  # components on the map already, with their hosts
    state: ClusterState = field(init=False)
    histories: dict[str, list[Revision]] = field(default_factory=dict)
    warnings: list[Event] = field(default_factory=list)
    _reader: Reader = field(init=False)
    _path: dict[str, int] = field(default_factory=dict)
    _left_out: list[str] = field(default_factory=list)

    async def run(self) -> "Survey":
        """Raises `ToolError` if nothing can be read."""
        self._reader, subject = Reader(self.api), self.subject
        self.state = state = ClusterState(self.api.name, datetime.now(UTC), is_about_object=subject.is_about_object)
        *_, has_dns = await together(self._read_nodes(), self._read_namespace_names(), self._has_dns())
        if node := subject.node(state):
            state.subject = node
            await (reading := NamespaceReading(self._reader, None)).read_pods_on(kinds.valid_name(node))
            await self._take(reading)
        else:
            await self._read(await self._homes())
            state.subject = subject.component(state)
            if not has_dns:
                await self._read_dns()
            while further := await asyncio.to_thread(self._further):
                await self._read(further)
        await asyncio.to_thread(forget_guesses, state)
        await together(
            self._read_storage(), self._read_scheduler(), add_last_words(self._reader, self._nearest_first())
        )
        return self

    def gaps(self, language: Language) -> list[str]:
        gaps = self._reader.gaps(language)
        if left_out := [name for name in dict.fromkeys(self._left_out) if name not in self.state.namespaces]:
            gaps.append(_LEFT_OUT(language, source=self.api.name, count=len(left_out), name=left_out[0]))
        return gaps

    def pods_to_read(self) -> list[Pod]:
        """For their logs: one of each workload, the troubled and the near first, and then a second."""
        ranked = []
        for place, workload in enumerate(self._nearest_first()):
            pods = sorted(workload.pods, key=lambda pod: (pod.name != self.subject.pod, not pod.troubled))
            ranked += [(turn, not pod.troubled, place, pod) for turn, pod in enumerate(pods[:PODS_OF_A_WORKLOAD])]
        ranked.sort(key=lambda each: each[:3])
        # Second pods are dropped without a word; only a workload that is left out is a gap.
        most = self.api.config.max_log_pods
        return [pod for place, (turn, *_, pod) in enumerate(ranked) if not turn or place < most]

    def _nearest_first(self) -> list[Workload]:
        """Without those of other namespaces that are off the path."""
        home = next(iter(self.state.namespaces), None)
        near = [w for w in self.state.workloads if w.component in self._path or w.namespace == home or not self._path]
        return sorted(near, key=lambda workload: self._path.get(workload.component, len(self._path)))

    def _may_read(self, namespace: str) -> bool:
        allowed, known = self.api.config.namespaces, self.state.namespace_labels
        return is_name(namespace) and (namespace in allowed if allowed else not known or namespace in known)

    async def _read(self, namespaces: list[str] | None) -> None:
        """None is all that may be read."""
        room = max(0, MAX_NAMESPACES - len(self.state.namespaces))
        self._left_out += (namespaces or [])[room:]
        scopes = [None] if namespaces is None else namespaces[:room]
        readings = [NamespaceReading(self._reader, scope) for scope in scopes]
        if self.state.namespaces:  # there is something to show, whatever becomes of these
            await together(*(self._reader.attempt(f"namespace {each.scope}", each.read()) for each in readings))
        else:
            await together(*(each.read() for each in readings))
        for reading in readings:
            await self._take(reading)

    async def _take(self, reading: NamespaceReading) -> None:
        self.histories |= reading.histories
        self.warnings += reading.warnings
        namespaces = sorted(reading.namespaces.values(), key=lambda each: (each.name.startswith("kube-"), each.name))
        rollback = self.api.config.actions.rollback
        for each in namespaces:
            each.may_roll_back = bool(rollback and each.name in (rollback.namespaces or [each.name]))
        await asyncio.to_thread(connect, self.state, namespaces, self.scraped)

    def _further(self) -> list[str]:
        """The namespaces that the path leads into, and that are still to be read."""
        state = self.state
        self._path = distances(state)
        callers = [(w.component, w.namespace, address.host) for w in state.workloads for address in w.addresses]
        for namespace in state.namespaces.values():
            callers += [
                (g.component, g.namespace, route.backend.host) for g in namespace.gateways for route in g.routes
            ]
            callers += [(s.name, s.namespace, s.external_name) for s in namespace.services.values() if s.external_name]
        places = (state.locate(host, within) for caller, within, host in callers if caller in self._path)
        names = dict.fromkeys(place[0] for place in places if place)
        return [name for name in names if self._may_read(name) and name not in [*state.namespaces, *self._left_out]]

    async def _homes(self) -> list[str] | None:
        """Where the alert's object is."""
        subject = self.subject
        if self._may_read(subject.namespace):
            return [subject.namespace]
        for name in filter(is_name, subject.names):
            by_name = {"fieldSelector": f"metadata.name={name}"}
            if found := await self._namespaces_with((*kinds.WORKLOADS, kinds.SERVICE), **by_name):
                return found
        if subject.host and subject.is_reported:
            ingresses = await self._reader.every(kinds.INGRESS, None, read_ingress, needed=False) or []
            if found := sorted({each.namespace for each in ingresses if subject.host in each.hosts}):
                return found
        everywhere = self.api.config.namespaces or list(self.state.namespace_labels)
        if len(everywhere) <= MAX_NAMESPACES or not (subject.labels or subject.service):
            return None
        warnings = await self._reader.every(kinds.EVENT, None, read_event, fieldSelector=WARNINGS) or []
        counts = Counter(event.namespace for event in warnings)
        return sorted(everywhere, key=lambda name: -counts[name])

    async def _namespaces_with(self, among: tuple[Kind, ...], **selectors: str) -> list[str]:
        def namespace(raw: Json) -> str:
            return str(raw["metadata"]["namespace"])

        lists = await together(
            *(self._reader.every(kind, None, namespace, needed=False, **selectors) for kind in among)
        )
        return sorted({name for names in lists for name in names or []})

    async def _read_nodes(self) -> None:
        # A role that is bound in some namespaces cannot list them, and that is as its owner wants it.
        self.state.nodes = await self._reader.every(kinds.NODE, None, read_node, needed=not self.api.config.namespaces)

    async def _read_namespace_names(self) -> None:
        def labelled(raw: Json) -> tuple[str, dict[str, str]]:
            return raw["metadata"]["name"], raw["metadata"].get("labels", {})

        allowed = [(name, {"kubernetes.io/metadata.name": name}) for name in self.api.config.namespaces]
        everyone = await self._reader.every(kinds.NAMESPACE, None, labelled, needed=False)
        self.state.namespace_labels = dict(everyone or allowed)

    async def _has_dns(self) -> bool:
        """False only if the cluster's DNS is seen to have no ready pod."""

        def is_served(raw: Json) -> bool:
            return any(each.get("conditions", {}).get("ready", True) for each in raw.get("endpoints") or [])

        its = {"labelSelector": "kubernetes.io/service-name=kube-dns"}
        slices = await self._reader.every(kinds.ENDPOINTS, SYSTEM, is_served, needed=False, **its)
        return not slices or any(slices)

    async def _read_dns(self) -> None:
        if SYSTEM not in self.state.namespaces:
            await self._read([SYSTEM])
        if (system := self.state.namespaces.get(SYSTEM)) and (service := system.services.get("kube-dns")):
            self.state.dns = service.components[0]

    async def _read_storage(self) -> None:
        if any(pod.spec.claims and not pod.node for workload in self.state.workloads for pod in workload.live_pods):
            self.state.volumes, self.state.storage_classes = await together(
                self._reader.every(kinds.VOLUME, None, read_volume),
                self._reader.every(kinds.STORAGE_CLASS, None, read_storage_class),
            )

    async def _read_scheduler(self) -> None:
        state = self.state
        is_waited_for = any(not pod.was_considered for workload in state.workloads for pod in workload.live_pods)
        if not is_waited_for and not self.subject.is_about_scheduler:
            return
        lease: Json = {}
        pods: list[Pod] = []
        if self._may_read(SYSTEM):
            asked = self.api.request("GET", kinds.LEASE.path(SYSTEM, "kube-scheduler"))
            lease = (await self._reader.attempt("leases", asked, needed=False) or {}).get("spec", {})
            its = {"labelSelector": "component=kube-scheduler"}
            pods = await self._reader.every(kinds.POD, SYSTEM, read_pod, needed=False, **its) or []
        nodes = state.nodes or []
        holder = lease.get("holderIdentity", "").partition("_")[0]
        hosts = [node.name for node in nodes if node.name == holder] + [pod.node for pod in pods]
        hosts += [node.name for node in nodes if node.is_control_plane]
        state.scheduler = Scheduler(next(iter(hosts), "kube-scheduler"), moment(lease.get("renewTime")))
        if self.subject.is_about_scheduler:
            state.subject = state.scheduler.node
