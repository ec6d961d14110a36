"""Routes of an Ingress or a gateway that lead nowhere, or to the wrong Service."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import listing, say
from tools.kubernetes.inspectors.names import Names
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.routes import REGISTRY, Gateway, Route
from tools.kubernetes.objects.services import Service
from tools.kubernetes.state import Namespace

ENOUGH_FOR_A_HABIT = 3  # routes that are named after their backends
MAX_FAULTS = 5  # of one gateway

_POINT = Phrase("Point {path} in {gateway} at {meant}.", "将 {gateway} 中的 {path} 指向 {meant}。")
_ASTRAY = Finding(
    "routing.gateway",
    Phrase(
        "Requests for {name} go astray: {gateway} sends {path} to {backend}.",
        "发往 {name} 的请求被误导：{gateway} 将 {path} 转发到了 {backend}。",
    ),
    _POINT,
)
_NOWHERE = Finding(
    "routing.gateway",
    Phrase(
        "{gateway} sends {path} to {backend}, and there is no such Service.",
        "{gateway} 将 {path} 转发到 {backend}，但该 Service 不存在。",
    ),
    _POINT,
)
_NO_PORT = Finding(
    "routing.gateway",
    Phrase(
        "{gateway} sends {path} to {backend}, but that Service has only port {ports}.",
        "{gateway} 将 {path} 转发到 {backend}，但该 Service 只有端口 {ports}。",
    ),
    _POINT,
)
_ROUTE = Phrase("{gateway}: {path} → {backend}", "{gateway}：{path} → {backend}")
_HABIT = Phrase(
    "{count} other routes lead to the Service that they are named after", "另有 {count} 条路由都指向与其同名的 Service"
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for namespace in scene.state.namespaces.values():
        names = Names(namespace.services)
        for gateway in namespace.gateways:
            table = _Table(scene, namespace, gateway, names)
            yield from islice(filter(None, map(table.fault_in, gateway.routes)), MAX_FAULTS)


@dataclass
class _Table:
    scene: Scene
    home: Namespace
    gateway: Gateway
    names: Names

    def fault_in(self, route: Route) -> Fault | None:
        scene, gateway = self.scene, self.gateway
        place = scene.state.locate(route.backend.host, self.home.name)
        if not place or place[0] != self.home.name:
            return None
        service = self._backends[route]
        if not (found := self._misled(route, service) if service else self._lost(route, place[1])):
            return None
        finding, meant = found
        which = f"{gateway.kind} {gateway.name}"
        proofs = [say(_ROUTE, gateway=which, path=route.path, backend=route.backend)]
        proofs += [say(_HABIT, count=len(self._keeping))] if self._has_habit else []
        changed = max(gateway.changed, service.changed) if service else gateway.changed
        return scene.fault(
            meant.components[0] if meant else gateway.component,
            finding(meant=meant.name if meant else "Service", gateway=which, path=route.path, backend=route.backend),
            changed if service or scene.is_recent(changed) else None,  # a Service leaves no trace of when it went
            [scene.fact(proof, self.home.name) for proof in proofs],
            harmful=scene.is_recent(changed) or scene.is_subject(gateway.component),
            victims=[gateway.component] if meant else [],
        )

    def _misled(self, route: Route, service: Service) -> tuple[Finding, Service] | None:
        meant = self._meant_by(route)
        is_astray = meant and route not in self._keeping and not {*service.components} & {*meant.components}
        if meant and is_astray and self._has_habit and self.scene.is_recent(self.gateway.changed):
            return _ASTRAY, meant
        if route.backend.scheme != REGISTRY and not service.has_port(route.backend.port):
            return _NO_PORT(ports=listing(str(port.number) for port in service.ports)), service
        return None

    def _lost(self, route: Route, name: str) -> tuple[Finding, Service | None] | None:
        if not self.home.has_all_services or any(workload.name == name for workload in self.home.workloads):
            return None
        unreached = (service for service in self.home.services.values() if service.name not in self._reached)
        meant = self._meant_by(route) or next((s for s in unreached if self.names.are_alike(s.name, name)), None)
        is_in_registry = route.backend.scheme == REGISTRY
        return None if is_in_registry and not meant else (_NOWHERE(shown=not is_in_registry), meant)

    def _meant_by(self, route: Route) -> Service | None:
        """A path may well be served by another than its namesake; but not where that is left with no route at all."""
        unreached = (name for name in _named_by(route, self.names) if name not in self._reached)
        return self.home.services.get(self.names.service_called(route.name) or next(unreached, ""))

    @cached_property
    def _backends(self) -> dict[Route, Service | None]:
        return {route: self.scene.state.service_at(route.backend, self.home.name) for route in self.gateway.routes}

    @cached_property
    def _reached(self) -> set[str]:
        return {service.name for service in self._backends.values() if service}

    @cached_property
    def _keeping(self) -> set[Route]:
        """The routes that lead to the Service which they are named after."""
        return {route for route, each in self._backends.items() if each and each.name in _named_by(route, self.names)}

    @cached_property
    def _has_habit(self) -> bool:
        named = sum(bool(_named_by(route, self.names)) for route in self._backends)
        return len(self._keeping) >= max(ENOUGH_FOR_A_HABIT, named * 0.75)


def _named_by(route: Route, names: Names) -> list[str]:
    return list(filter(None, map(names.service_called, [route.name, *route.path.split("/")])))
