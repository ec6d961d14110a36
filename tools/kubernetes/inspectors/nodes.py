"""Nodes that are down or short of something, and a scheduler that places nothing. One fault, for many pods."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from engine.language import Phrase
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.words import NOTHING, Words, duration, listing, quotable, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.inspectors.scheduling import wanted_nodes
from tools.kubernetes.objects.nodes import Node
from tools.kubernetes.objects.pods import Pod
from tools.kubernetes.objects.workloads import Workload

JOINING_SECONDS = 300
UNANSWERED_SECONDS = 45  # a scheduler or a kubelet takes up a pod within a few
NOTICED_WITHIN = timedelta(minutes=1)  # a node is called ready for about this long after it has failed
DEFAULT_SCHEDULER = "default-scheduler"

_RUNTIME = re.compile(
    r"container runtime (?:is down|status check|not ready)|PLEG|(?:containerd|crio|docker|dockerd)\.sock"
)
_SHORT_OF = {
    "MemoryPressure": ("memory", "内存"),
    "DiskPressure": ("disk space", "磁盘空间"),
    "PIDPressure": ("process ids", "进程号"),
}

_KUBELET = Finding(
    "node.kubelet_down",
    Phrase(
        "The node {name} has stopped reporting: its kubelet, or the machine, is down{victims}.",
        "节点 {name} 已停止上报：其 kubelet 或主机已宕机{victims}。",
    ),
    Phrase(
        "Check that {name} is up and restart its kubelet, or drain and replace it.",
        "确认 {name} 在线并重启其 kubelet，或排空后替换该节点。",
    ),
)
_KUBELET_IDLE = Finding(
    _KUBELET.kind,
    Phrase(
        "The node {name} does not take up its new pods, so its kubelet is probably down{victims}.",
        "节点 {name} 未处理新分配的 Pod，其 kubelet 很可能已停止{victims}。",
    ),
    _KUBELET.step,
    shown=False,
)
_NOT_READY = Finding(
    "node.kubelet_down",
    Phrase('The node {name} is not ready ("{why}"){victims}.', '节点 {name} 未就绪（"{why}"）{victims}。'),
    Phrase("Read the kubelet's log on {name}.", "查看 {name} 上 kubelet 的日志。"),
)
_RUNTIME_DOWN = Finding(
    "node.runtime_down",
    Phrase("The container runtime on the node {name} is down{victims}.", "节点 {name} 上的容器运行时已停止{victims}。"),
    Phrase("Restart the container runtime on {name}, or drain the node.", "重启 {name} 上的容器运行时，或排空该节点。"),
)
_PRESSURE = Finding(
    "node.pressure",
    Phrase("The node {name} is short of {what}{victims}.", "节点 {name} 的{what}不足{victims}。"),
    Phrase(
        "Free {what} on {name}, and set limits on the pods that use the most.",
        "释放 {name} 上的{what}，并为占用最多的 Pod 设置上限。",
    ),
)
_SCHEDULER = Finding(
    "node.scheduler_down",
    Phrase(
        "The scheduler on {name} has placed no pod for {time}{victims}.",
        "{name} 上的调度器已有 {time}未调度任何 Pod{victims}。",
    ),
    Phrase("Check kube-scheduler on {name}, and start it again.", "检查 {name} 上的 kube-scheduler 并重新启动。"),
)
_NO_SCHEDULER = Finding(
    "scheduling.no_scheduler",
    Phrase(
        "{name} cannot be placed: its scheduler, {scheduler}, does not answer.",
        "{name} 无法调度：其调度器 {scheduler} 没有响应。",
    ),
    Phrase("Correct its schedulerName, or start {scheduler}.", "更正其 schedulerName，或启动 {scheduler}。"),
    "schedulerName",
)
_VICTIMS = Phrase("; it holds up {names}", "，影响了 {names}")
_UNTOUCHED = Phrase(
    "pod {pod} has waited {time}, and {who} has not looked at it", "Pod {pod} 已等待 {time}，{who} 尚未处理"
)
_LEASE = Phrase("the scheduler's lease was last renewed {time} ago", "调度器的租约已有 {time}未续期")

Tenant = tuple[Workload, Pod]


def inspect(scene: Scene) -> Iterator[Fault]:
    tenants: dict[str, list[Tenant]] = defaultdict(list)
    for workload in scene.state.workloads:
        for pod in workload.pods:
            if pod.phase != "Succeeded":
                tenants[pod.node].append((workload, pod))
    for node in scene.state.nodes or []:
        if fault := _down(scene, node, tenants) or _pressure(scene, node, tenants):
            yield fault
    yield from _scheduler(scene, [(workload, pod) for workload, pod in tenants[""] if pod.is_live])


def _fault(scene: Scene, node: str, finding: Finding, since: datetime | None, proof: Proof, hit: list[Tenant]) -> Fault:
    names = sorted({workload.component for workload, _ in hit})
    victims = say(_VICTIMS, names=listing(names)) if names else NOTHING
    is_felt = bool(names) or scene.is_subject(node) or (finding.kind != "node.pressure" and scene.is_recent(since))
    return scene.fault(node, finding(victims=victims), since, [proof], harmful=is_felt, victims=names)


def _kept_off(scene: Scene, node: Node, tenants: dict[str, list[Tenant]]) -> list[Tenant]:
    """The pods that cannot be placed, and that could be but for this node's state."""
    waiting = [(workload, pod) for workload, pod in tenants[""] if pod.is_live and pod.was_considered]
    has_no_other_bar = all(taint.key.startswith("node.kubernetes.io/") for taint in node.taints)
    return [
        each
        for each in waiting
        if has_no_other_bar and node.taints and node in wanted_nodes(each[1], scene.state.nodes or [])
    ]


def _down(scene: Scene, node: Node, tenants: dict[str, list[Tenant]]) -> Fault | None:
    ready, here = node.conditions.get("Ready"), tenants[node.name]
    hit = [(workload, pod) for workload, pod in here if pod.phase != "Failed"]
    is_leaving = node.is_cordoned and all(workload.kind == "daemonset" for workload, _ in hit)
    has_served = any(each.started for w, pod in hit if w.kind != "daemonset" for each in pod.containers)
    is_joining = scene.age(node.created) < JOINING_SECONDS and not has_served
    if not ready or (not scene.is_subject(node.name) and (is_leaving or is_joining)):
        return None
    if not node.is_ready:
        if ready.status == "Unknown":
            finding = _KUBELET
        else:
            finding = _RUNTIME_DOWN if _RUNTIME.search(ready.message) else _NOT_READY(why=quotable(ready.message, 140))
        proof = scene.quote(f"node {node.name}", f"Ready is {ready.status}: {ready.message}")
        signs = [pod.created for _, pod in hit if pod.phase == "Pending"]
        since = ready.since and min([ready.since, *(at for at in signs if at > ready.since - NOTICED_WITHIN)])
        return _fault(scene, node.name, finding, since, proof, hit + _kept_off(scene, node, tenants))
    # Its pods may show a failure sooner than it does.
    last_start = max((each.started for _, pod in here for each in pod.containers if each.started), default=node.created)
    stuck = [(workload, pod) for workload, pod in hit if pod.is_live and not pod.ready and pod.created >= last_start]
    for workload, pod in stuck:
        for event in workload.events_of(pod, "FailedCreatePodSandBox")[:1]:
            if _RUNTIME.search(event.message):
                return _fault(
                    scene, node.name, _RUNTIME_DOWN, event.first, scene.quote(f"pod {pod.name}", event.message), stuck
                )
        if not pod.was_taken_up and scene.age(pod.scheduled or pod.created) > UNANSWERED_SECONDS:
            proof = scene.fact(say(_UNTOUCHED, pod=pod.name, time=duration(scene.age(pod.created)), who="kubelet"))
            return _fault(scene, node.name, _KUBELET_IDLE, pod.created, proof, stuck)
    return None


def _pressure(scene: Scene, node: Node, tenants: dict[str, list[Tenant]]) -> Fault | None:
    evicted = [
        (workload, pod)
        for workload, pod in tenants[node.name]
        if pod.state == "Evicted" and "node" in pod.why.lower() and scene.is_recent(pod.ready_changed or pod.created)
    ]
    for name, words in _SHORT_OF.items():
        if (condition := node.conditions.get(name)) and condition.status == "True":
            proof = scene.quote(f"node {node.name}", f"{name}: {condition.message}")
            hit = evicted + _kept_off(scene, node, tenants)
            return _fault(scene, node.name, _PRESSURE(what=Words(*words)), condition.since, proof, hit)
    if evicted:  # which ended the shortage
        pods = [pod for _, pod in evicted]
        words = _SHORT_OF["MemoryPressure" if "memory" in pods[0].why.lower() else "DiskPressure"]
        since, proof = (
            min(pod.ready_changed or pod.created for pod in pods),
            scene.quote(f"pod {pods[0].name}", pods[0].why),
        )
        return _fault(scene, node.name, _PRESSURE(what=Words(*words)), since, proof, evicted)
    return None


def _scheduler(scene: Scene, unplaced: list[Tenant]) -> Iterator[Fault]:
    ignored = [
        (workload, pod)
        for workload, pod in sorted(unplaced, key=lambda each: each[1].created)
        if not pod.was_considered and not pod.spec.placement.is_gated and scene.age(pod.created) > UNANSWERED_SECONDS
    ]
    # A pod that has found its node, and waits there for its volume to be made, has no condition yet either.
    ignored = [each for each in ignored if not _waits_for_volume(scene, *each)]
    for workload, pod in {
        w.component: (w, p) for w, p in ignored if p.spec.placement.scheduler != DEFAULT_SCHEDULER
    }.values():
        yield scene.fault_of(workload, _NO_SCHEDULER(scheduler=pod.spec.placement.scheduler), [pod])
    if not (scheduler := scene.state.scheduler):
        return
    ignored = [(workload, pod) for workload, pod in ignored if pod.spec.placement.scheduler == DEFAULT_SCHEDULER]
    has_lapsed = scene.age(scheduler.renewed) > UNANSWERED_SECONDS
    if not ignored and not has_lapsed:
        return
    since = scheduler.renewed if has_lapsed else ignored[0][1].created
    time = duration(scene.age(since))
    said = (
        say(_LEASE, time=time)
        if has_lapsed
        else say(_UNTOUCHED, pod=ignored[0][1].name, time=time, who=DEFAULT_SCHEDULER)
    )
    finding = _SCHEDULER(time=time, shown=has_lapsed or not scheduler.renewed)
    yield _fault(scene, scheduler.node, finding, since, scene.fact(said), ignored)


def _waits_for_volume(scene: Scene, workload: Workload, pod: Pod) -> bool:
    claims = map((scene.home(workload).claims or {}).get, pod.spec.claims.values())
    return any(claim and claim.phase == "Pending" and claim.has_node for claim in claims)
