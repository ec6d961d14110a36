"""Services that do not lead to their pods."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import listing, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.routes import REGISTRY
from tools.kubernetes.objects.selectors import written
from tools.kubernetes.objects.services import Service, ServicePort
from tools.kubernetes.objects.specs import Port
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.wiring import listens_on

_SELECTOR = Finding(
    "routing.selector",
    Phrase(
        "The Service {service} does not lead to {name}: it selects {selector}, but the pods have {labels}.",
        "Service {service} 未指向 {name}：它选择 {selector}，但 Pod 的标签是 {labels}。",
    ),
    Phrase(
        "Make the selector of the Service {service} agree with the pods' labels.",
        "使 Service {service} 的选择器与 Pod 的标签一致。",
    ),
    "^label ",
)
_NO_ENDPOINTS = Finding(
    "routing.selector",
    Phrase(
        "The Service {service} has no endpoints, although pods of {name} are running.",
        "Service {service} 没有端点，尽管 {name} 的 Pod 正在运行。",
    ),
    _SELECTOR.step,
    "^label ",
)
_NO_PODS = Finding(
    "routing.selector",
    Phrase(
        "The Service {service} leads nowhere: no pod has {selector}.",
        "Service {service} 没有后端：没有 Pod 带有 {selector}。",
    ),
    Phrase(
        "Deploy what {service} stands for, or correct its selector.", "部署 {service} 对应的工作负载，或更正其选择器。"
    ),
)
_PORT = Finding(
    "routing.port",
    Phrase(
        "The Service {service} sends to port {target}, but {name} listens on {ports}.",
        "Service {service} 转发到端口 {target}，但 {name} 监听的是 {ports}。",
    ),
    Phrase("Set targetPort in the Service {service} to {ports}.", "将 Service {service} 的 targetPort 设为 {ports}。"),
    r" ports$| env \w*PORT$",
)
_PROTOCOL = Finding(
    "routing.protocol",
    Phrase(
        "The Service {service} passes only {protocol} to port {target}, but {name} listens there for {spoken}.",
        "Service {service} 只向端口 {target} 转发 {protocol}，但 {name} 在该端口监听 {spoken}。",
    ),
    Phrase(
        "Set that port's protocol in the Service {service} to {spoken}.",
        "将 Service {service} 该端口的协议设为 {spoken}。",
    ),
    " ports$",
)
_SPEC = Phrase(
    "Service {place}: selector {selector}; ports {ports}", "Service {place}：选择器 {selector}；端口 {ports}"
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for namespace in scene.state.namespaces.values():
        for service in namespace.services.values():
            if fault := fault_in(scene, service):
                yield fault


def fault_in(scene: Scene, service: Service) -> Fault | None:
    workload = scene.state.by_component.get(service.components[0]) if service.backends or service.meant_for else None
    if not (finding := _selector(service, workload) or (workload and _ports(scene, service, workload))):
        return None
    complaints = scene.unreached(service)
    rollout = workload and workload.rollout
    is_rolled = rollout and rollout.at > service.changed and finding.is_brought_by(rollout)
    changed = rollout.at if rollout and is_rolled else service.changed
    is_called = any(call.service is service for call in scene.calls)
    is_its_only_one = workload and not any(
        workload.component in other.backends for other in scene.home(workload).services.values() if other is not service
    )
    # What has long been so, or is of no use to anyone, may be a leftover, or a port that is only declared wrongly.
    is_needed = (
        is_called or is_its_only_one or service.name in (workload and workload.name, scene.seen.labels.get("service"))
    )
    is_felt = bool(complaints or (workload and is_needed and scene.is_recent(changed)))
    if not is_felt and not (is_called and finding.shown):
        return None
    ports = ", ".join(f"{port.number or '?'}→{port.target}/{port.protocol}" for port in service.ports)
    place = f"{service.namespace}/{service.name}"
    spec = say(_SPEC, place=place, selector=written(service.selector) or "?", ports=ports or "-")
    return scene.fault(
        service.components[0],
        finding(service=service.name, shown=finding.shown or bool(complaints)),
        scene.began(changed, complaints),
        [scene.fact(spec, service.namespace, service.name), *map(logged, complaints[:1])],
        harmful=is_felt,
        deploy=scene.deploy_of(workload) if workload and is_rolled and scene.is_recent(changed) else None,
    )


def lacks_service(scene: Scene, workload: Workload) -> bool | None:
    """True if it is called by a name that no Service has; False if it only has ports and no Service; else None."""
    home = scene.home(workload)
    if not home.has_all_services or workload.kind == "job" or workload.name in home.services:
        return None
    place = (workload.namespace, workload.name)
    called = [
        (each.namespace, address)
        for each in scene.state.workloads
        if each is not workload
        for address in each.addresses
    ]
    called += [(gateway.namespace, route.backend) for gateway in home.gateways for route in gateway.routes]
    if any(
        address.scheme != REGISTRY and scene.state.locate(address.host, within) == place for within, address in called
    ):
        return True
    if scene.is_subject(workload.component) and scene.seen.labels.get("service") == workload.name:
        return False
    is_served = any(workload.component in service.components for service in home.services.values())
    return False if not is_served and any(container.ports for container in workload.containers) else None


def _selector(service: Service, workload: Workload | None) -> Finding | None:
    if not workload:
        return _NO_PODS(selector=written(service.selector)) if service.selector else None
    if not service.meant_for or not workload.live_pods:
        return None
    if not service.selector:
        return _NO_ENDPOINTS(shown=False)
    labels = workload.live_pods[0].labels
    keys = [need.key for need in service.selector if need.key in labels] or list(workload.labels)[:3]
    return _SELECTOR(
        selector=written(service.selector), labels=",".join(f"{key}={labels.get(key, '')}" for key in keys)
    )


def _ports(scene: Scene, service: Service, workload: Workload) -> Finding | None:
    backends = [each for name in service.backends if (each := scene.state.by_component.get(name))]
    known = {port for backend in backends for port in listens_on(backend)}
    declared = [port for container in workload.containers for port in container.ports]
    probed = {  # a probe that passes shows that the port is open
        container.port_number(probe.port)
        for container in workload.containers
        for probe in container.probes
        if workload.ready and probe.port
    }
    if not workload.live_pods or service.is_headless:  # whose callers go straight to the pods
        return None
    asked = {call.address.port for call in scene.calls if call.service is service and call.address}
    targets = {port.target for port in service.ports}
    for port in [port for port in service.ports if port.number in asked] or service.ports:
        if other := _other_protocol(port, service, workload):
            return _PROTOCOL(
                protocol=port.protocol, target=port.target, spoken=other.protocol, shown=other.number in probed
            )
        unserved = [each.number for each in declared if not {each.number, each.name} & targets]
        unserved = unserved or sorted(each for each in probed if each and each not in targets and not declared)
        is_open = port.target in known or port.target in probed
        is_a_side_port = port.number not in asked and bool(targets & known)
        is_unknown_name = isinstance(port.target, str)
        if not is_open and not is_a_side_port and (unserved or is_unknown_name):
            is_certain = is_unknown_name or bool(probed & {*unserved}) or port.number in unserved
            return _PORT(target=port.target, ports=listing(map(str, unserved)) or "?", shown=is_certain)
    return None


def _other_protocol(port: ServicePort, service: Service, workload: Workload) -> Port | None:
    there = [
        each for container in workload.containers for each in container.ports if port.target in (each.number, each.name)
    ]
    passed = {each.protocol for each in service.ports if each.target == port.target}
    return there[0] if there and not passed & {each.protocol for each in there} else None
