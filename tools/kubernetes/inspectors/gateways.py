"""Routes of an Ingress or a gateway that lead nowhere, or to the wrong Service."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import listing, say
from tools.kubernetes.inspectors.names import Names
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.routes import Gateway, Route
from tools.kubernetes.state import Namespace
from tools.kubernetes.wiring import are_alike

ENOUGH_FOR_A_HABIT = 3  # routes that are named after their backends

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
            if scene.is_recent(gateway.changed) or scene.is_subject(gateway.component):
                yield from _faults_in(scene, namespace, gateway, names)


def _faults_in(scene: Scene, home: Namespace, gateway: Gateway, names: Names) -> Iterator[Fault]:
    backends = {route: scene.state.service_at(route.backend, home.name) for route in gateway.routes}
    reached = {service.name for service in backends.values() if service}
    keeping = [route for route, service in backends.items() if service and service.name in _named_by(route, names)]
    named = [route for route in backends if _named_by(route, names)]
    has_habit = len(keeping) >= max(ENOUGH_FOR_A_HABIT, len(named) * 0.75)
    for route, service in backends.items():
        place = scene.state.locate(route.backend.host, home.name)
        if not place or place[0] != home.name:
            continue
        # A path may well be served by another than its namesake; but not where that is left with no route at all.
        meant = names.service_called(route.name) or next((n for n in _named_by(route, names) if n not in reached), None)
        is_in_registry = route.backend.scheme == "lb"  # Spring looks it up elsewhere than in Services
        if service and meant and route not in keeping and has_habit:
            if {*service.components} & {*home.services[meant].components}:
                continue
            finding = _ASTRAY(shown=scene.is_recent(gateway.changed))
        elif not service and home.has_all_services and all(w.name != place[1] for w in home.workloads):
            meant = meant or next(
                (name for name in home.services if name not in reached and are_alike(name, place[1])), None
            )
            if is_in_registry and not meant:
                continue
            finding = _NOWHERE(shown=not is_in_registry)
        elif service and not is_in_registry and not service.has_port(route.backend.port):
            meant, finding = service.name, _NO_PORT(ports=listing(str(port.number) for port in service.ports))
        else:
            continue
        facts = {"gateway": f"{gateway.kind} {gateway.name}", "path": route.path, "backend": str(route.backend)}
        proofs = [say(_ROUTE, **facts), *([say(_HABIT, count=len(keeping))] if has_habit else [])]
        right = meant and home.services[meant]
        yield scene.fault(
            right.components[0] if right else gateway.component,
            finding(shown=finding.shown, meant=right.name if right else "Service", **facts),
            gateway.changed,
            [scene.fact(proof, home.name) for proof in proofs],
            victims=[gateway.component] if right else [],
        )


def _named_by(route: Route, names: Names) -> list[str]:
    return list(filter(None, map(names.service_called, [route.name, *route.path.split("/")])))
