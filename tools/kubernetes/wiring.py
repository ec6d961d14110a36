"""How a cluster's parts hang together: whom each Service leads to, and who is set to call whom."""

import difflib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from tools.kubernetes.objects.addresses import Address
from tools.kubernetes.objects.selectors import selects
from tools.kubernetes.objects.services import Service
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.state import ClusterState, Namespace
from tools.kubernetes.technologies import STORES, technology_named, technology_of

ALIKE = 0.8  # as difflib measures it


class Call(NamedTuple):
    caller: str
    callee: str
    known_from: str
    service: Service | None = None
    address: Address | None = None


def connect(state: ClusterState, namespaces: list[Namespace], scraped: Mapping[str, set[str]]) -> None:
    """Adds these to the state. A name that is taken gets its namespace after it, as in DNS."""
    taken = {workload.component: workload.namespace for workload in state.workloads}
    for namespace in namespaces:
        state.namespaces[namespace.name] = namespace
        known_as = _names_in_metrics(namespace, scraped)
        for workload in namespace.workloads:
            name = known_as.get(workload.name, workload.name)
            is_free = taken.setdefault(name, namespace.name) == namespace.name
            workload.component = name if is_free else f"{workload.name}.{namespace.name}"
            if workload.component != workload.name:
                workload.pods = [replace(pod, service=workload.component) for pod in workload.pods]
        for gateway in namespace.gateways:
            if taken.setdefault(gateway.component, namespace.name) != namespace.name:
                gateway.component += f".{namespace.name}"
        serving = [workload for workload in namespace.workloads if workload.kind != "job"]
        for service in namespace.services.values():
            service.backends = [workload.component for workload in serving if _leads_to(service, workload)]
        for service in namespace.services.values():
            service.meant_for = _meant_for(service, serving, namespace)


def forget_guesses(state: ClusterState) -> None:
    """What only looked like an address may be part of a secret."""
    for workload in state.workloads:
        workload.addresses = [
            address if address.is_certain else replace(address, scheme="")
            for address in workload.addresses
            if address.is_certain or state.service_at(address, workload.namespace)
        ]


def calls(state: ClusterState) -> Iterator[Call]:
    namesakes: dict[tuple[str, str] | None, str] = {(w.namespace, w.name): w.component for w in state.workloads}
    for namespace in state.namespaces.values():
        stores = [(workload, kind) for workload in namespace.workloads if (kind := technology_of(workload)) in STORES]
        for workload in namespace.workloads:
            for address in workload.addresses:
                known_from = f"its setting {address.setting}"
                if service := state.service_at(address, namespace.name):
                    yield from (Call(workload.component, c, known_from, service, address) for c in service.components)
                elif callee := namesakes.get(state.locate(address.host, namespace.name)):  # whose Service is missing
                    yield Call(workload.component, callee, known_from, None, address)
            yield from _through_secrets(workload, stores)
            if state.dns and workload.spec.dns_policy.startswith("ClusterFirst") and workload.addresses:
                yield Call(workload.component, state.dns, "the cluster's DNS")
        for gateway in namespace.gateways:
            for route in gateway.routes:
                if service := state.service_at(route.backend, namespace.name):
                    known_from = f"{gateway.kind} {gateway.name}"
                    yield from (
                        Call(gateway.component, c, known_from, service, route.backend) for c in service.components
                    )


def distances(state: ClusterState) -> dict[str, int]:
    """Of each component that the subject depends on, in calls."""
    callees: dict[str, list[str]] = {}
    for call in calls(state):
        callees.setdefault(call.caller, []).append(call.callee)
    found = {state.subject: 0} if state.subject else {}
    queue = list(found)
    for caller in queue:
        fresh = [callee for callee in dict.fromkeys(callees.get(caller, ())) if callee not in found]
        found |= dict.fromkeys(fresh, found[caller] + 1)
        queue += fresh
    return found


def likeliest_store(client: Workload, stores: list[Workload], *hints: str) -> Workload | None:
    """The only one, or else the one whose name begins most as the client's or a hint does."""
    shared = {s.component: max(shared_start(s.name, name) for name in (client.name, *hints)) for s in stores}
    ranked = sorted(stores, key=lambda store: -shared[store.component])
    if len(ranked) > 1 and shared[ranked[0].component] <= max(1, shared[ranked[1].component]):
        return None
    return next(iter(ranked), None)


def listens_on(workload: Workload) -> set[int | str]:
    """The ports that it is known to have, by number and by name."""
    containers = [*workload.containers, *(each for pod in workload.live_pods[:1] for each in pod.containers)]
    return {key for container in containers for port in container.ports for key in (port.number, port.name) if key}


def shared_start(one: str, other: str) -> int:
    """How many characters the two begin with alike."""
    return sum(takewhile(bool, map(str.__eq__, one, other)))


def are_alike(one: str, other: str) -> bool:
    return difflib.SequenceMatcher(None, one, other).ratio() >= ALIKE or one.startswith(other) or other.startswith(one)


def _names_in_metrics(namespace: Namespace, scraped: Mapping[str, set[str]]) -> dict[str, str]:
    """A job is often named after a Service, not its workload. The two are one component, by the job's name."""
    own = {workload.name for workload in namespace.workloads}
    found: dict[str, list[str]] = {}
    for name, hosts in scraped.items():
        service = namespace.services.get(name)
        its = [
            workload.name
            for workload in namespace.workloads
            if name not in own
            and ((service and _leads_to(service, workload)) or any(pod.ip in hosts for pod in workload.live_pods))
        ]
        if len(its) == 1 and its[0] not in scraped:
            found.setdefault(its[0], []).append(name)
    return {workload: min(names, key=len) for workload, names in found.items()}


def _leads_to(service: Service, workload: Workload) -> bool:
    if service.endpoints is not None:
        is_namesake = service.name == workload.name and not any(pod.ip for pod in workload.live_pods)
        return is_namesake or any(pod.name in service.endpoints for pod in workload.pods)
    everyones = [workload.labels, *(pod.labels for pod in workload.live_pods)]
    return bool(service.selector) and any(selects(service.selector, labels) for labels in everyones)


def _meant_for(service: Service, workloads: list[Workload], namespace: Namespace) -> str:
    if not service.selector and service.endpoints != ():
        return ""
    namesake = next((workload for workload in workloads if workload.name == service.name), None)
    if service.backends:
        # Blue and green, or a proxy in front, also select another workload; but then that has the port.
        targets = {port.target for port in service.ports}
        known = {port for w in workloads if w.component in service.backends for port in listens_on(w)}
        is_astray = namesake and known and not targets & known and targets & listens_on(namesake)
        return namesake.component if namesake and is_astray else ""
    if namesake:
        return namesake.component
    served = {backend for each in namespace.services.values() for backend in each.backends}
    likeness: Counter[str] = Counter()
    for workload in workloads:
        met = [need for need in service.selector if need.holds(workload.labels)]
        near = [
            need
            for need in service.selector
            if any(are_alike(need.values[0], value) for value in workload.labels.values() if len(value) > 2)
        ]
        is_its_role = service.name.startswith(workload.name) and met  # such as `db-leader`
        if is_its_role or (workload.component not in served and are_alike(service.name, workload.name) and near):
            likeness[workload.component] = len(met) + len(near)
    return likeness.most_common(1)[0][0] if likeness else ""


def _through_secrets(workload: Workload, stores: list[tuple[Workload, str]]) -> Iterator[Call]:
    """A database's address is often in a Secret. That stays unread, but its name tells much."""
    if any(workload is store for store, _ in stores):
        return
    for secret in dict.fromkeys(each.name for each in workload.spec.references if each.kind == "secret"):
        if technology := technology_named(secret):
            candidates = [store for store, kind in stores if kind == technology]
            if store := likeliest_store(workload, candidates, secret):
                yield Call(workload.component, store.component, f"the name of its Secret {secret}")
