"""Network policies that block a call which a workload is set to make."""

from collections.abc import Iterator, Sequence

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import listing, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.selectors import selects, written
from tools.kubernetes.objects.services import Allowance, Peer, Policy
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.wiring import Call

DNS_PORT = 53

_KEPT_OUT = Finding(
    "routing.network_policy",
    Phrase(
        "The network policy {policies} does not let {other} reach {name}.",
        "网络策略 {policies} 不允许 {other} 访问 {name}。",
    ),
    Phrase("Allow ingress to {name} from {other}.", "允许从 {other} 到 {name} 的入站流量。"),
)
_KEPT_IN = Finding(
    "routing.network_policy",
    Phrase(
        "The network policy {policies} does not let {name} reach {other}.",
        "网络策略 {policies} 不允许 {name} 访问 {other}。",
    ),
    Phrase("Allow egress from {name} to {other}.", "允许从 {name} 到 {other} 的出站流量。"),
)
_SELECTS = Phrase("NetworkPolicy {place} selects {selector}", "NetworkPolicy {place} 选择 {selector}")


def inspect(scene: Scene) -> Iterator[Fault]:
    if not any(namespace.policies for namespace in scene.state.namespaces.values()):
        return
    reported = set()
    for call in scene.calls:
        if (fault := blocked(scene, call)) and fault.component not in reported:
            reported.add(fault.component)
            yield fault


def blocked(scene: Scene, call: Call) -> Fault | None:
    caller, callee = (scene.state.by_component.get(name) for name in (call.caller, call.callee))
    if not caller or not callee or caller is callee or not caller.live_pods or not callee.live_pods:
        return None
    ports = _ports_of(call, callee)
    inward = [(policy, policy.ingress) for policy in _on(scene, callee) if policy.ingress is not None]
    outward = [(policy, policy.egress) for policy in _on(scene, caller) if policy.egress is not None]
    if inward and not any(_allows(scene, policy, rules, caller, ports) for policy, rules in inward):
        culprit, finding, policies = callee, _KEPT_OUT(other=caller.component), inward
    elif outward and not any(_allows(scene, policy, rules, callee, ports) for policy, rules in outward):
        culprit, finding, policies = caller, _KEPT_IN(other=callee.component), outward
    elif (
        outward and call.service and not any(_covers(rule, {DNS_PORT, "dns"}) for _, rules in outward for rule in rules)
    ):
        culprit, finding, policies = caller, _KEPT_IN(other="DNS"), outward
    else:
        return None
    # Not every network plugin enforces policies, and some have their own that allow more.
    complaints = [each for each in scene.unreached(call.service) if each.service == call.caller] if call.service else []
    changed = max(policy.changed for policy, _ in policies)
    if not complaints and not scene.is_recent(changed):
        return None
    facts = [
        say(_SELECTS, place=f"{p.namespace}/{p.name}", selector=written(p.selector) or "*") for p, _ in policies[:2]
    ]
    return scene.fault(
        culprit.component,
        finding(policies=listing(policy.name for policy, _ in policies), shown=bool(complaints)),
        scene.began(changed, complaints),
        [*(scene.fact(fact, culprit.namespace) for fact in facts), *map(logged, complaints[:1])],
    )


def _on(scene: Scene, workload: Workload) -> list[Policy]:
    return [
        policy for policy in scene.home(workload).policies if selects(policy.selector, workload.live_pods[0].labels)
    ]


def _ports_of(call: Call, callee: Workload) -> set[int | str]:
    """The pod's ports that the call may arrive on, by number and by name. None if that is unknown."""
    asked = call.address.port if call.address else None
    targets = {port.target for port in (call.service.ports if call.service else ()) if asked in (None, port.number)}
    declared = [port for each in callee.containers for port in each.ports if {port.number, port.name} & targets]
    return {*targets, *(port.number for port in declared), *(port.name for port in declared)}


def _allows(scene: Scene, policy: Policy, rules: Sequence[Allowance], other: Workload, ports: set[int | str]) -> bool:
    def is_peer(peer: Peer) -> bool:
        if peer.namespaces is None:
            is_within = other.namespace == policy.namespace
        else:
            is_within = selects(peer.namespaces, scene.state.namespace_labels.get(other.namespace, {}))
        return peer.is_block or (is_within and selects(peer.pods, other.live_pods[0].labels))

    return any((not rule.peers or any(map(is_peer, rule.peers))) and _covers(rule, ports) for rule in rules)


def _covers(rule: Allowance, ports: set[int | str]) -> bool:
    numbers = [port for port in ports if isinstance(port, int)]
    return not (rule.ports and ports) or any(
        span in ports if isinstance(span, str) else any(span[0] <= number <= span[1] for number in numbers)
        for span in rule.ports
    )
