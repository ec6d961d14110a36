"""Reads all that a diagnosis needs of a namespace, each kind once, and puts each thing with its workload."""

import asyncio
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import partial

from tools.kubernetes import kinds
from tools.kubernetes.api import together
from tools.kubernetes.kinds import Json, Kind
from tools.kubernetes.objects.events import WARNINGS, Event, read_event
from tools.kubernetes.objects.pods import Pod, read_pod
from tools.kubernetes.objects.quotas import read_quota
from tools.kubernetes.objects.routes import read_http_route, read_ingress
from tools.kubernetes.objects.services import read_endpoint_slice, read_policy, read_service
from tools.kubernetes.objects.storage import read_claim
from tools.kubernetes.objects.workloads import Workload, read_autoscaler, read_workload, workload_of
from tools.kubernetes.revisions import (
    LastRollout,
    Revision,
    histories_of,
    live_rollout,
    read_controller_revision,
    read_last_rollout,
    read_replica_set,
)
from tools.kubernetes.state import Namespace
from tools.kubernetes.survey.reader import Reader
from tools.kubernetes.survey.settings import Settings, add_settings, read_settings

MAX_EVENTS_OF_A_WORKLOAD = 60


@dataclass(frozen=True)
class _Found:
    workload: Workload
    uid: str
    settings: Settings
    last_rollout: LastRollout


@dataclass
class NamespaceReading:
    reader: Reader
    scope: str | None  # None for all that may be read
    namespaces: dict[str, Namespace] = field(default_factory=dict)
    histories: dict[str, list[Revision]] = field(default_factory=dict)
    warnings: list[Event] = field(default_factory=list)

    async def read(self) -> None:
        """Raises `ToolError` if it can read neither workloads nor pods."""
        if self.scope:
            self._namespace(self.scope)
        await self._workloads()
        await together(self._services(), self._routes(), self._limits())

    async def read_pods_on(self, node: str) -> None:
        pods = await self.reader.every(kinds.POD, None, read_pod, fieldSelector=f"spec.nodeName={node}")
        await asyncio.to_thread(self._assemble, [], pods or [])
        for namespace in self.namespaces.values():
            namespace.has_all_services = False

    def _namespace(self, name: str) -> Namespace:
        return self.namespaces.setdefault(name, Namespace(name))

    async def _workloads(self) -> None:
        every, scope = self.reader.every, self.scope
        pods, warnings, autoscalers, replica_sets, revisions, *lists = await together(
            every(kinds.POD, scope, read_pod),
            every(kinds.EVENT, scope, read_event, fieldSelector=WARNINGS),
            every(kinds.AUTOSCALER, scope, read_autoscaler),
            every(kinds.REPLICA_SET, scope, read_replica_set),
            every(kinds.CONTROLLER_REVISION, scope, read_controller_revision),
            *(every(kind, scope, partial(_read_found, kind)) for kind in (*kinds.WORKLOADS, kinds.JOB)),
        )
        if pods is None and all(each is None for each in lists):
            raise self.reader.failures[0][1]
        found: list[_Found] = [each for of_kind in lists for each in of_kind or []]
        stored = (replica_sets or []) + (revisions or [])
        self.histories = await asyncio.to_thread(histories_of, stored, [each.last_rollout for each in found])
        self.warnings = warnings or []
        found = await asyncio.to_thread(self._assemble, found, pods or [])

        workloads = {(w.namespace, w.name): w for each in self.namespaces.values() for w in reversed(each.workloads)}
        for autoscaler in autoscalers or []:
            if workload := workloads.get((autoscaler.namespace, autoscaler.target)):
                workload.autoscaler = autoscaler
        news, _ = await together(
            self._news(list(workloads.values())),
            add_settings(self.reader, self.namespaces, [(each.workload, each.settings) for each in found]),
        )
        await asyncio.to_thread(self._share_out, self.warnings + news)

    async def _news(self, workloads: list[Workload]) -> list[Event]:
        """The few events that matter although they are no warnings."""
        reasons = {
            "ScalingReplicaSet": any(w.kind == "deployment" and not w.wanted for w in workloads),
            "Killing": any(
                event.reason == "Unhealthy" and not event.message.startswith("Readiness") for event in self.warnings
            ),
            "TriggeredScaleUp": any(not pod.node for w in workloads for pod in w.live_pods),
        }
        ask = partial(self.reader.every, kinds.EVENT, self.scope, read_event)
        lists = await together(*(ask(fieldSelector=f"reason={name}") for name, matters in reasons.items() if matters))
        return [event for events in lists for event in events or []]

    def _assemble(self, found: list[_Found], pods: list[Pod]) -> list[_Found]:
        """Returns those that are kept: of a CronJob's runs, only the latest."""
        owned: dict[tuple[str, str, str], list[Pod]] = defaultdict(list)
        for pod in pods:
            owned[pod.namespace, pod.service, pod.owner_kind.replace("replicaset", "deployment")].append(pod)
        by_age = sorted(found, key=lambda each: each.workload.created)
        latest = {(each.workload.namespace, each.workload.name, each.workload.kind): each for each in by_age}
        for key, each in latest.items():
            workload = each.workload
            since_made = (
                pod for pod in owned.pop(key, []) if workload.kind != "job" or pod.created >= workload.created
            )
            workload.pods = list(since_made)
            workload.rollout = live_rollout(self.histories.get(each.uid, []))
            self._namespace(workload.namespace).workloads.append(workload)
        for own in owned.values():
            self._namespace(own[0].namespace).workloads.append(replace(workload_of(own), pods=own))
        return list(latest.values())

    def _share_out(self, events: list[Event]) -> None:
        workloads = [workload for each in self.namespaces.values() for workload in each.workloads]
        by_name = {(workload.namespace, workload.name): workload for workload in reversed(workloads)}
        by_pod = {(pod.namespace, pod.name): workload for workload in workloads for pod in workload.pods}
        for event in sorted(events, key=lambda event: event.last, reverse=True):
            if event.kind == "Pod":
                workload = by_pod.get((event.namespace, event.name))
            elif event.kind == "PersistentVolumeClaim":
                self._namespace(event.namespace).events.append(event)
                continue
            else:
                is_of_workload = event.kind in ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "Job")
                workload = by_name.get((event.namespace, event.service)) if is_of_workload else None
            if workload and len(workload.events) < MAX_EVENTS_OF_A_WORKLOAD:
                workload.events.append(event)

    async def _services(self) -> None:
        services = await self.reader.every(kinds.SERVICE, self.scope, read_service)
        for service in services or []:
            self._namespace(service.namespace).services[service.name] = service
        if services is not None:
            return
        for service in await self.reader.every(kinds.ENDPOINTS, self.scope, read_endpoint_slice) or []:
            known = self._namespace(service.namespace).services.setdefault(service.name, service)
            known.endpoints = tuple({*(known.endpoints or ()), *(service.endpoints or ())})
            known.ports = known.ports or service.ports
        for namespace in self.namespaces.values():
            namespace.has_all_services = False

    async def _routes(self) -> None:
        ingresses, routes, policies = await together(
            self.reader.every(kinds.INGRESS, self.scope, read_ingress),
            self.reader.every(kinds.HTTP_ROUTE, self.scope, read_http_route, needed=False),  # most clusters lack them
            self.reader.every(kinds.NETWORK_POLICY, self.scope, read_policy),
        )
        for gateway in (ingresses or []) + (routes or []):
            self._namespace(gateway.namespace).gateways.append(gateway)
        for policy in policies or []:
            self._namespace(policy.namespace).policies.append(policy)

    async def _limits(self) -> None:
        def account(raw: Json) -> tuple[str, str]:
            return raw["metadata"]["namespace"], raw["metadata"]["name"]

        claims, quotas, accounts = await together(
            self.reader.every(kinds.VOLUME_CLAIM, self.scope, read_claim),
            self.reader.every(kinds.QUOTA, self.scope, read_quota),
            self.reader.every(kinds.SERVICE_ACCOUNT, self.scope, account),
        )
        for name in {each.namespace for each in (claims or []) + (quotas or [])} | {name for name, _ in accounts or []}:
            self._namespace(name)
        for name, namespace in self.namespaces.items():
            namespace.claims = None if claims is None else {c.name: c for c in claims if c.namespace == name}
            namespace.quotas = None if quotas is None else [quota for quota in quotas if quota.namespace == name]
            namespace.accounts = None if accounts is None else [each for within, each in accounts if within == name]


def _read_found(kind: Kind, raw: Json) -> _Found:
    settings = read_settings(raw["spec"]["template"]["spec"])
    return _Found(read_workload(kind, raw), raw["metadata"]["uid"], settings, read_last_rollout(raw))
