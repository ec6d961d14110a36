"""Workloads that are set to call an address where nothing is, or that cannot resolve names."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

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
from tools.kubernetes.technologies import DATABASES, technology_named, technology_of
from tools.kubernetes.wiring import are_alike

_UNRESOLVED = re.compile(
    r"name resolution|EAI_AGAIN|misbehaving|unknown ?host|no such host|not known|ENOTFOUND|(?:not|failed to) resolve"
    r"|not translate host|lookup \S+ on \S+:53|not found in upstream",
    re.IGNORECASE,
)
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
    lines = [(text, proof) for text, proof in scene.lines_of(workload) if _UNRESOLVED.search(text)]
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
    if not complaints and not scene.is_recent(workload.created):
        return None
    finding = _NO_SERVICE(service=workload.name, namespace=workload.namespace, shown=bool(complaints))
    since = datetime.fromtimestamp(scene.began(workload.created, complaints), UTC)
    return scene.fault_of(workload, finding, [], *map(logged, complaints[:1]), since=since, harmful=True)


def _wrong_address(scene: Scene, workload: Workload, address: Address, names: Names) -> Fault | None:
    """Settings often name what is switched off. So it takes a failure in the log, or a recent slip, to be a fault."""
    state, home = scene.state, scene.home(workload)
    service, place = state.service_at(address, home.name), state.locate(address.host, home.name)
    meant = home.services.get(names.service_called(address.setting) or "")
    is_unread = place and place[0] in state.namespace_labels and place[0] not in state.namespaces
    if is_unread or (place and any((each.namespace, each.name) == place for each in state.workloads) and not service):
        return None
    has_port = bool(service and service.has_port(address.port))
    called = [state.service_at(each, home.name) for each in workload.addresses]
    if meant and (any(meant is each for each in called) or workload.component in meant.components):
        meant = None
    is_astray = meant and (not service or not {*meant.components} & {*service.components})
    if (has_port and not is_astray) or not (place or meant):
        return None

    sought = naming(address.host, *(service.ips if service else ()), *["127.0.0.1"] * (address.host == "localhost"))
    lines = [(text, proof) for text, proof in scene.lines_of(workload) if _tells_of(text, sought, address, has_port)]
    is_slip = True
    if service and not has_port:
        if moved := _moved_port(scene, workload, service, address):
            return moved
        meant, finding = service, _NO_SUCH_PORT(service=service.name, ports=_ports_of(service))
    elif place and not service:
        others = (each for each in home.services.values() if not any(each is other for other in called))
        meant = meant or next(
            (each for each in others if are_alike(place[1], each.name) and each.has_port(address.port)), None
        )
        is_slip = bool(meant) and state.namespaces.get(place[0], home).has_all_services
        finding = _NO_SUCH_SERVICE(shown=bool(lines))
    else:
        is_slip, finding = False, _ELSEWHERE(service=meant and meant.name, shown=bool(lines))

    parts = rf" env {re.escape(address.setting)}$| envFrom$| args$| command$"
    is_rolled = workload.rollout and replace(finding, parts=parts).is_brought_by(workload.rollout)
    changed = workload.rollout.at if workload.rollout and is_rolled else min(pod.created for pod in workload.live_pods)
    is_new = scene.is_recent(changed if is_rolled else workload.created)
    if not lines and not (is_slip and is_new):
        return None
    callee = state.by_component.get(meant.components[0]) if meant else None
    is_database = (
        technology_of(callee) if callee else technology_named(f"{address.scheme} {address.setting}")
    ) in DATABASES
    hint = say(_HINT, address=f"{meant.name}:{_ports_of(meant).en}") if meant and meant.ports else NOTHING
    finding = replace(finding, parts=parts, kind="database.address" if is_database else finding.kind)
    finding = finding(address=str(address), setting=address.setting, hint=hint, shown=finding.shown)
    setting = say(_SETTING, place=f"{home.name}/{workload.name}", setting=address.setting, address=str(address))
    proofs: list[Proof] = [scene.fact(setting, home.name, workload.name), *(proof for _, proof in lines[:1])]
    since = changed if scene.is_recent(changed) else scene.first_said(workload, sought)
    current = [pod for pod in workload.live_pods if not is_rolled or (workload.rollout and workload.rollout.made(pod))]
    is_serving = any(pod.ready for pod in current) and workload.kind != "job"
    return scene.fault_of(workload, finding, current, *proofs, since=since, harmful=is_serving or None)


def _tells_of(text: str, sought: re.Pattern[str], address: Address, has_port: bool) -> bool:
    if has_port:
        return bool(_WRONG_ANSWER.search(text))
    its_port = address.host != "localhost" or str(address.port) in text
    return bool(sought.search(text) and UNREACHABLE.search(text) and its_port)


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
    setting = say(
        _SETTING, place=f"{workload.namespace}/{workload.name}", setting=address.setting, address=str(address)
    )
    proofs = [scene.fact(setting, workload.namespace, workload.name), *map(logged, complaints[:1])]
    return scene.fault(service.components[0], finding, since, proofs, harmful=is_felt)
