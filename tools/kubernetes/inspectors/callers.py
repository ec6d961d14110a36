"""Workloads that are set to call an address where nothing is, or that cannot resolve names."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.language import Phrase
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import NOTHING, Words, listing, say
from tools.kubernetes.inspectors.names import Names
from tools.kubernetes.inspectors.scene import UNREACHABLE, Finding, Scene, naming
from tools.kubernetes.inspectors.services import lacks_service
from tools.kubernetes.objects.addresses import Address
from tools.kubernetes.objects.services import Service
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.technologies import DATABASES, STORES, technology_named, technology_of
from tools.kubernetes.wiring import listens_on

_UNRESOLVED = re.compile(
    r"name resolution|EAI_AGAIN|misbehaving|unknown ?host|no such host|not known|ENOTFOUND|(?:not|failed to) resolve"
    r"|not translate host|lookup \S+ on \S+:53|not found in upstream",
    re.IGNORECASE,
)
_ITSELF = ("localhost", "127.0.0.1")
_WRONG_ANSWER = re.compile(r"unimplemented|unknown service", re.IGNORECASE)

_CORRECT = Phrase("Correct {setting} in {name}.{hint}", "更正 {name} 的 {setting}。{hint}")
_HINT = Phrase(" It probably means {address}.", "它很可能应为 {address}。")
_NO_SUCH_SERVICE = Finding(
    "routing.address",
    Phrase(
        "{name} is set to call {address} ({setting}), and there is no such Service.",
        "{name} 被配置为调用 {address}（{setting}），但该 Service 不存在。",
    ),
    _CORRECT,
)
_NO_SUCH_PORT = Finding(
    "routing.address",
    Phrase(
        "{name} is set to call {address} ({setting}), but the Service {service} has only port {ports}.",
        "{name} 被配置为调用 {address}（{setting}），但 Service {service} 只有端口 {ports}。",
    ),
    _CORRECT,
)
_ELSEWHERE = Finding(
    "routing.address",
    Phrase(
        "{name} is set to call {address} ({setting}), which is not where {service} is.",
        "{name} 被配置为调用 {address}（{setting}），但 {service} 并不在该地址。",
    ),
    _CORRECT,
)
_PORT_MOVED = Finding(
    "routing.port",
    Phrase(
        "The Service {service} has only port {ports}, but {callers} call {name} on {port}.",
        "Service {service} 只有端口 {ports}，但 {callers} 通过 {port} 调用 {name}。",
    ),
    Phrase("Give the Service {service} the port {port} again.", "为 Service {service} 恢复端口 {port}。"),
)
_NO_SERVICE = Finding(
    "routing.no_service",
    Phrase(
        "{name} is called by its name, but has no Service of that name.", "{name} 被按名称调用，但没有同名的 Service。"
    ),
    Phrase("Create the Service {service} in {namespace}.", "在 {namespace} 中创建 Service {service}。"),
)
_OWN_RESOLVER = Finding(
    "routing.dns",
    Phrase(
        "{name} cannot resolve the cluster's names: its dnsPolicy is {policy}, so it asks {resolver}.",
        "{name} 无法解析集群内的域名：其 dnsPolicy 为 {policy}，因此查询的是 {resolver}。",
    ),
    Phrase(
        "Set its dnsPolicy to ClusterFirst, or with hostNetwork to ClusterFirstWithHostNet.",
        "将其 dnsPolicy 设为 ClusterFirst；若使用 hostNetwork，则设为 ClusterFirstWithHostNet。",
    ),
    "dnsPolicy|dnsConfig|hostNetwork",
)
_NO_ANSWER = Finding(
    "routing.dns",
    Phrase(
        "{name} cannot resolve {service}, although that Service exists.",
        "{name} 无法解析 {service}，尽管该 Service 存在。",
    ),
    Phrase(
        "Check its dnsConfig, and that its pods can reach the cluster's DNS.",
        "检查其 dnsConfig，并确认其 Pod 能访问集群 DNS。",
    ),
    "dnsConfig|hostAliases",
)
_LACKS = Phrase("{namespace} has no Service {service}", "{namespace} 中没有 Service {service}")
_SETTING = Phrase("{place} has {setting} = {address}", "{place} 的 {setting} = {address}")


def inspect(scene: Scene) -> Iterator[Fault]:
    for namespace in scene.state.namespaces.values():
        names = Names(namespace.services)
        for workload in namespace.workloads:
            if not workload.live_pods:
                continue
            yield from filter(None, (_no_service(scene, workload), unresolved(scene, workload)))
            wrong = filter(None, (_wrong_address(scene, workload, each, names) for each in workload.addresses))
            yield from sorted(wrong, key=lambda fault: (not fault.harmful, not fault.shown))[:1]


def unresolved(scene: Scene, workload: Workload) -> Fault | None:
    spec, failing = workload.spec, scene.failing(workload)
    lines = list(scene.lines_of(workload, _UNRESOLVED))
    since = None if failing else scene.first_said(workload, _UNRESOLVED)
    calls_inside = any(call.caller == workload.component for call in scene.calls)
    if spec.dns_policy in ("None", "Default") and (lines or (calls_inside and any(pod.node for pod in failing))):
        resolver = (
            listing(spec.nameservers) if spec.dns_policy == "None" else Words("the node's resolver", "节点的解析器")
        )
        finding = _OWN_RESOLVER(policy=spec.dns_policy, resolver=resolver, shown=bool(lines))
        if lines or any(scene.is_restarting(container) for _, container in workload.pod_containers):
            proofs = [proof for _, proof in lines[:1]]
            return scene.fault_of(workload, finding, failing or workload.live_pods, *proofs, since=since)
    for text, proof in lines if failing and not scene.state.dns else ():
        for service in scene.home(workload).services.values():
            # A headless Service has no name while none of its pods is ready.
            was_there = service.ips and service.changed < scene.onset(workload, failing)
            if (
                was_there
                and re.search(rf"{naming(service.name).pattern}(?!\.)", text)
                and service.name != workload.name
            ):
                return scene.fault_of(workload, _NO_ANSWER(service=service.name, shown=False), failing, proof)
    return None


def _no_service(scene: Scene, workload: Workload) -> Fault | None:
    if not lacks_service(scene, workload):
        return None
    complaints = scene.unreached(Service(workload.namespace, workload.name, (), workload.created))
    gateways = [each for each in scene.home(workload).gateways if scene.is_subject(each.component)]
    is_routed = any(route.backend.host == workload.name for gateway in gateways for route in gateway.routes)
    is_dated = bool(complaints) or scene.is_recent(workload.created)
    if not is_dated and not is_routed:
        return None
    finding = _NO_SERVICE(service=workload.name, namespace=workload.namespace, shown=bool(complaints) or is_routed)
    proofs = [scene.fact(say(_LACKS, namespace=workload.namespace, service=workload.name), workload.namespace)]
    since = scene.began(workload.created, complaints) if is_dated else None
    return scene.fault(workload.component, finding, since, [*proofs, *map(logged, complaints[:1])])


def _wrong_address(scene: Scene, workload: Workload, address: Address, names: Names) -> Fault | None:
    """Settings often name what is switched off. So it takes a failure in the log, or a recent slip, to be a fault."""
    state, home = scene.state, scene.home(workload)
    service, place = state.service_at(address, home.name), state.locate(address.host, home.name)
    is_unread = place and place[0] in state.namespace_labels and place[0] not in state.namespaces
    if is_unread or (place and not service and any((each.namespace, each.name) == place for each in state.workloads)):
        return None
    has_port, meant = bool(service and service.has_port(address.port)), _meant_by(scene, workload, address, names)
    is_astray = meant and (not service or not {*meant.components} & {*service.components})
    if (has_port and not is_astray) or not (place or meant):
        return None

    if service and not has_port:
        if moved := _moved_port(scene, workload, service, address):
            return moved
        meant, is_slip, finding = service, True, _NO_SUCH_PORT(service=service.name, ports=_ports_of(service))
    elif place and not service:
        is_slip, finding = bool(meant) and state.namespaces.get(place[0], home).has_all_services, _NO_SUCH_SERVICE
    else:
        is_slip, finding = _is_slip(workload, address), _ELSEWHERE(service=meant and meant.name)
    sought = naming(*(_ITSELF if address.host in _ITSELF else (address.host, *(service.ips if service else ()))))
    proof = scene.proof_of(workload, _WRONG_ANSWER) if has_port else _failure_at(scene, workload, address, sought)

    finding = replace(finding, parts=rf" env {re.escape(address.setting)}$| envFrom$| args$| command$")
    rollout = workload.rollout if workload.rollout and finding.is_brought_by(workload.rollout) else None
    if not proof and not (is_slip and scene.is_recent(rollout.at if rollout else workload.created)):
        return None
    callee = state.by_component.get(meant.components[0]) if meant else None
    if (technology_of(callee) if callee else _technology_at(address)) in DATABASES:
        finding = replace(finding, kind="database.address")
    hint = say(_HINT, address=f"{meant.name}:{_ports_of(meant).en}") if meant and meant.ports else NOTHING
    finding = finding(
        address=str(address), setting=address.setting, hint=hint, shown=bool(proof or (service and not has_port))
    )
    changed = rollout.at if rollout else min(pod.created for pod in workload.live_pods)
    since = changed if scene.is_recent(changed) else scene.first_said(workload, sought)
    current = [pod for pod in workload.live_pods if not rollout or rollout.made(pod)]
    is_serving = any(pod.ready for pod in current) and workload.kind != "job"
    setting = _setting(scene, workload, address)
    return scene.fault_of(workload, finding, current, setting, proof, since=since, harmful=is_serving or None)


def _meant_by(scene: Scene, workload: Workload, address: Address, names: Names) -> Service | None:
    """Among the Services that it does not call: the setting's namesake, the host's, or a store that lies unused."""
    state, home = scene.state, scene.home(workload)
    called = {id(state.service_at(each, home.name)) for each in workload.addresses}
    others = {
        name: each
        for name, each in home.services.items()
        if id(each) not in called and workload.component not in each.components
    }
    if named := others.get(names.service_called(address.setting) or ""):
        return named
    if state.service_at(address, home.name):
        return None
    fitting = [each for each in others.values() if each.has_port(address.port)]
    place, technology = state.locate(address.host, home.name), _technology_at(address)
    if place and (alike := next((each for each in fitting if names.are_alike(place[1], each.name)), None)):
        return alike
    if technology not in STORES:
        return None
    stores = {w.component for w in home.workloads if technology_of(w) == technology} - {c.callee for c in scene.calls}
    return next((each for each in fitting if len(stores) == 1 and stores & {*each.backends}), None)


def _is_slip(workload: Workload, address: Address) -> bool:
    """It has a developer's value, with no proxy beside it to answer there; or one that belongs to another setting."""
    if address.host in _ITSELF:
        return all(len(pod.containers) == 1 for pod in workload.live_pods) and address.port not in listens_on(workload)
    own_name = Names([address.host]).service_called
    return any(each.host == address.host and own_name(each.setting) for each in workload.addresses)


def _technology_at(address: Address) -> str | None:
    return technology_named(f"{address.scheme} {address.setting}")


def _failure_at(scene: Scene, workload: Workload, address: Address, sought: re.Pattern[str]) -> Proof | None:
    """Many a service logs nothing, and hands the error to its caller."""
    callers = [each for name in scene.callers(workload.component) if (each := scene.state.by_component.get(name))]
    callers = [each for each in callers if all(own.host != address.host for own in each.addresses)]
    lines = (line for writer in (workload, *callers) for line in scene.lines_of(writer, sought))
    return next((proof for text, proof in lines if _tells_of_failure(text, address)), None)


def _setting(scene: Scene, workload: Workload, address: Address) -> Proof:
    said = say(_SETTING, place=f"{workload.namespace}/{workload.name}", setting=address.setting, address=str(address))
    return scene.fact(said, workload.namespace, workload.name)


def _tells_of_failure(text: str, address: Address) -> bool:
    return bool(UNREACHABLE.search(text)) and (address.host not in _ITSELF or str(address.port) in text)


def _ports_of(service: Service) -> Words:
    return listing(str(port.number or port.target) for port in service.ports)


def _moved_port(scene: Scene, workload: Workload, service: Service, address: Address) -> Fault | None:
    """The Service is at fault if all of its callers agree against it, or if it was edited after they began."""
    asking = {call.caller: call.address.port for call in scene.calls if call.service is service and call.address}
    is_edited = scene.is_recent(service.changed) and all(
        scene.age(pod.created) > scene.age(service.changed) + 60 for pod in workload.live_pods
    )
    if set(asking.values()) - {None} != {address.port} or not (len(asking) > 1 or is_edited):
        return None
    complaints = scene.unreached(service)
    finding = _PORT_MOVED(service=service.name, ports=_ports_of(service), callers=listing(asking), port=address.port)
    since, is_felt = scene.began(service.changed, complaints), bool(complaints) or scene.is_recent(service.changed)
    proofs = [_setting(scene, workload, address), *map(logged, complaints[:1])]
    return scene.fault(service.components[0], finding, since, proofs, harmful=is_felt)
