"""Pods that cannot be placed. Their rules are tried on the nodes; the scheduler's words only fill in the rest."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import Words, listing, quotable
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.nodes import CORDON, Node
from tools.kubernetes.objects.pods import Pod
from tools.kubernetes.objects.quantities import quantity, written_amount
from tools.kubernetes.objects.selectors import selects, written
from tools.kubernetes.objects.specs import Neighbours, Taint, needs_of
from tools.kubernetes.objects.workloads import Workload

ROLLOUT_SECONDS = 120  # that a new pod may wait for an old one's room
NEXT_STEP_SECONDS = 15  # that a controller may take to stop an old pod
NEW_NODE_SECONDS = 600

_REASON = re.compile(r"(\d+) ((?:node\(s\)|Insufficient|Too many)[^,]*?)(?=, \d|\.?$|\. )")


def _unplaced(kind: str, parts: str, why: tuple[str, str], step: tuple[str, str]) -> Finding:
    summary = Phrase(f"{{name}} cannot be placed: {why[0]}.", f"{{name}} 无法调度：{why[1]}。")
    return Finding(kind, summary, Phrase(*step), parts)


_SELECTOR = _unplaced(
    "scheduling.node_selector",
    "nodeSelector",
    ("it needs {labels}, and no node has that label", "它需要 {labels}，但没有节点带有该标签"),
    ("Correct its nodeSelector, or label a node {labels}.", "更正其 nodeSelector，或给节点加上标签 {labels}。"),
)
_AFFINITY = _unplaced(
    "scheduling.node_affinity",
    "affinity",
    ("its node affinity needs {labels}, which no node meets", "其节点亲和性要求 {labels}，但没有节点满足"),
    ("Correct its node affinity, or label a node to meet it.", "更正其节点亲和性，或给节点加上相应标签。"),
)
_CORDONED = _unplaced(
    "scheduling.cordoned",
    "nodeSelector|affinity",
    ("every node that it may run on is cordoned ({nodes})", "它可用的节点均已被封锁（{nodes}）"),
    ("Uncordon {nodes}, or let {name} run on other nodes.", "解除 {nodes} 的封锁，或允许 {name} 运行在其他节点上。"),
)
_TAINT = _unplaced(
    "scheduling.taint",
    "nodeSelector|affinity|tolerations",
    ("it does not tolerate the taint {taint} on {nodes}", "它不容忍 {nodes} 上的污点 {taint}"),
    ("Give it a toleration for {taint}, or remove the taint.", "为其添加对 {taint} 的容忍，或移除该污点。"),
)
_TOO_BIG = _unplaced(
    "",
    " request$| limit$",
    (
        "it requests {resource}={amount}, and the largest node has {most}",
        "它请求 {resource}={amount}，而最大的节点只有 {most}",
    ),
    ("Lower its {resource} request, or add a larger node.", "降低其 {resource} 请求，或添加更大的节点。"),
)
_NO_ROOM = _unplaced(
    "",
    " request$| limit$",
    (
        "it requests {resource}={amount}, and no node has that much left",
        "它请求 {resource}={amount}，但没有节点有足够的余量",
    ),
    ("Lower its {resource} request, or add a node.", "降低其 {resource} 请求，或添加节点。"),
)
_APART = _unplaced(
    "scheduling.anti_affinity",
    "affinity",
    (
        "it must keep apart from {pods}, and every node that it may run on has one",
        "它必须避开{pods}，而它可用的每个节点上都有",
    ),
    (
        "Make that anti-affinity preferred, run fewer replicas, or add a node.",
        "将反亲和性改为 preferred、减少副本或添加节点。",
    ),
)
_BESIDE = _unplaced(
    "scheduling.pod_affinity",
    "affinity",
    (
        "it must run beside {pods}, and no node that it may run on has one",
        "它必须靠近{pods}，而它可用的节点上都没有",
    ),
    ("Correct its pod affinity, or start those pods.", "更正其 Pod 亲和性，或启动那些 Pod。"),
)
_SPREAD = _unplaced(
    "scheduling.spread",
    "topologySpread",
    ("no node keeps its pods as evenly spread as it demands", "没有节点能满足其拓扑分布约束"),
    (
        "Add a node where it has the fewest pods, or allow ScheduleAnyway.",
        "在其 Pod 最少的拓扑域添加节点，或改用 ScheduleAnyway。",
    ),
)
_HOST_PORT = _unplaced(
    "workload.port_conflict",
    " ports$|hostNetwork",
    (
        "its host port {ports} is taken on every node that it may run on",
        "它可用的每个节点上，主机端口 {ports} 都已被占用",
    ),
    ("Drop the hostPort, or choose a free one.", "去掉 hostPort，或换用空闲端口。"),
)
_VOLUME_ELSEWHERE = _unplaced(
    "volume.bound_elsewhere",
    "nodeSelector|affinity|volumes",
    ("its volume is tied to a node or zone where it cannot run", "其存储卷绑定在它无法运行的节点或可用区"),
    ("Make room for it where its volume is, or move the data.", "在存储卷所在位置为其腾出空间，或迁移数据。"),
)
_OTHER = _unplaced(
    "scheduling.resource",
    "",
    ('"{why}"', '"{why}"'),
    ("Add a node that suits it, or ease what it asks for.", "添加合适的节点，或放宽其要求。"),
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        if not (pods := unplaced(scene, workload)):
            continue
        pod = max(pods, key=lambda pod: pod.created)
        if finding := _by_rules(scene, pod) or _by_message(pod):
            yield scene.fault_of(workload, finding, pods, scene.quote(f"pod {pod.name}", pod.why))


def unplaced(scene: Scene, workload: Workload) -> list[Pod]:
    """Those that a scheduler has turned down, and that wait neither for a rollout's next step nor for a new node."""
    # Room comes free when an old pod has stopped, and one is stopped when a new pod has become ready.
    is_rolling = len({pod.revision for pod in workload.live_pods}) > 1
    is_moving = any(pod.state == "Terminating" or (is_rolling and pod.node and not pod.ready) for pod in workload.pods)
    patience = ROLLOUT_SECONDS if is_moving and workload.ready else NEXT_STEP_SECONDS * is_rolling
    return [
        pod
        for pod in workload.live_pods
        if not pod.node
        and pod.was_considered
        and not pod.spec.placement.is_gated
        and scene.age(pod.created) >= (NEW_NODE_SECONDS if workload.events_of(pod, "TriggeredScaleUp") else patience)
    ]


def wanted_nodes(pod: Pod, nodes: list[Node]) -> list[Node]:
    """Those that its selector and affinity allow. The control plane counts only if there is no other."""
    placement = pod.spec.placement
    allowed = [
        node
        for node in nodes
        if selects(placement.node_selector, node.labels)
        and any(selects(term, node.labels | {"metadata.name": node.name}) for term in placement.node_affinity or [()])
    ]
    return [node for node in allowed if not node.is_control_plane or not _barriers(pod, node)] or allowed


def _barriers(pod: Pod, node: Node) -> list[Taint]:
    taints = [*node.taints, *[Taint(CORDON, "", "NoSchedule")] * node.is_cordoned]
    return [taint for taint in taints if not any(each.allows(taint) for each in pod.spec.placement.tolerations)]


def _by_rules(scene: Scene, pod: Pod) -> Finding | None:
    if not (nodes := scene.state.nodes):
        return None
    placement = pod.spec.placement
    if not any(selects(placement.node_selector, node.labels) for node in nodes):
        unmet = [need for need in placement.node_selector if not any(need.holds(node.labels) for node in nodes)]
        return _SELECTOR(labels=written(tuple(unmet) or placement.node_selector))
    if not (wanted := wanted_nodes(pod, nodes)):
        return _AFFINITY(labels=" | ".join(map(written, placement.node_affinity)))
    if not (open_nodes := [node for node in wanted if not _barriers(pod, node)]):
        return _barred(pod, wanted)
    for resource, amount in needs_of(pod.containers, "request").items():
        if amount > (most := max(quantity(node.room.get(resource)) for node in open_nodes)):
            return _of_resource(_TOO_BIG, resource, amount)(most=written_amount(resource, most))
    for rule in placement.apart_from:
        if all(node.labels.get(rule.topology) in _places(scene, pod, rule) for node in open_nodes):
            return _APART(pods=_pods_of([rule]))
    return None


def _barred(pod: Pod, nodes: list[Node]) -> Finding:
    """A cordon is named first: a taint is often meant to stay, and a cordon never is."""
    if cordoned := [node.name for node in nodes if [taint.key for taint in _barriers(pod, node)] == [CORDON]]:
        return _CORDONED(nodes=listing(cordoned))
    taints = Counter(taint for node in nodes for taint in _barriers(pod, node) if taint.key != CORDON)
    [(taint, _)] = taints.most_common(1)
    return _TAINT(taint=str(taint), nodes=listing(node.name for node in nodes if taint in node.taints))


def _places(scene: Scene, pod: Pod, rule: Neighbours) -> set[str]:
    """The nodes or zones that hold pods which the rule speaks of."""
    labels = {node.name: node.labels for node in scene.state.nodes or []}
    return {
        place
        for workload in scene.state.workloads
        if workload.namespace in (rule.namespaces or (pod.namespace,))
        for other in workload.live_pods
        if selects(rule.selector, other.labels) and (place := labels.get(other.node, {}).get(rule.topology))
    }


def _pods_of(rules: Sequence[Neighbours]) -> Words:
    labels = " | ".join(written(rule.selector) or "*" for rule in rules)
    return Words(f"the pods labelled {labels}", f"带有标签 {labels} 的 Pod")


def _of_resource(finding: Finding, resource: str, amount: float) -> Finding:
    kind = f"scheduling.{resource if resource in ('cpu', 'memory') else 'resource'}"
    return replace(finding, kind=kind)(resource=resource, amount=written_amount(resource, amount))


def _by_message(pod: Pod) -> Finding | None:
    """The scheduler counts each node under the first rule that it fails, so the latest rule came nearest to a fit."""
    placement, some = pod.spec.placement, Words("the nodes", "节点")
    counts = {reason: int(count) for count, reason in _REASON.findall(pod.why)}
    said = " | ".join(counts)
    if "anti-affinity" in said:
        others = Words("the pods whose anti-affinity names it", "对它设置了反亲和性的 Pod")
        return _APART(pods=_pods_of(placement.apart_from) if placement.apart_from else others)
    if "pod affinity" in said:
        return _BESIDE(pods=_pods_of(placement.beside))
    if "topology spread" in said:
        return _SPREAD
    if re.search("volume node affinity|PersistentVolume's node affinity|volume zone", said):
        return _VOLUME_ELSEWHERE
    if re.search("persistent ?volume", pod.why, re.IGNORECASE):
        return None  # the claim is at fault
    if lacking := [reason for reason in counts if reason.startswith("Insufficient")]:
        resource = max(lacking, key=counts.__getitem__).removeprefix("Insufficient ")
        return _of_resource(_NO_ROOM, resource, needs_of(pod.containers, "request").get(resource, 0))
    if "free ports" in said:
        return _HOST_PORT(ports=listing(str(p.on_host) for each in pod.containers for p in each.ports if p.on_host))
    if "Too many" in said:
        return _OTHER(why=quotable(pod.why))
    is_choosy = "affinity/selector" in said
    taints = [each for each in re.findall(r"taint \{(.*?)\}", said) if not re.search("control-plane|master", each)]
    if taints or ("taint(s)" in said and not is_choosy and "unschedulable" not in said):
        return _TAINT(taint=", ".join(taints) or "?", nodes=some, shown=bool(taints))
    if is_choosy and placement.node_selector:
        return _SELECTOR(labels=written(placement.node_selector), shown=len(counts) == 1)
    if is_choosy:
        return _AFFINITY(labels=" | ".join(map(written, placement.node_affinity)), shown=len(counts) == 1)
    return _CORDONED(nodes=some) if "unschedulable" in said else _OTHER(why=quotable(pod.why), shown=False)
