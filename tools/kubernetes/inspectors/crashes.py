"""Containers that keep ending, or never become ready: for want of memory, for a port that is taken, or otherwise."""

import re
from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import NOTHING, Words, duration, quotable, say
from tools.kubernetes.inspectors.databases import FULL
from tools.kubernetes.inspectors.probes import failures_of
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.quantities import quantity
from tools.kubernetes.objects.workloads import Workload

TOO_LITTLE_TO_START = 16 * 2**20  # the container runtime's own process needs about this much
SLOW_START = 300  # seconds that a new pod may take, beyond its probes' delays
LONE_START = 120  # the same, while no other pod serves
SIGKILLED = 137
JUST_KILLED = 600  # seconds before the alert's lead

_OOM_AT_START = re.compile(r"OOM.?kill|memory limit (?:is )?too low|minimum memory limit|cannot allocate memory", re.I)
_OUT_OF_HEAP = re.compile(r"OutOfMemory|out of memory|MemoryError|heap initialization failed|not reserve enough", re.I)
_PORT_TAKEN = re.compile(r"(?:address|port \d+) (?:is |was )?(?:already )?in use|EADDRINUSE", re.IGNORECASE)
_START_FAILURES = ("CreateContainerError", "RunContainerError", "StartError", "ContainerCannotRun")
_NOT_YET = ("ContainerCreating", "PodInitializing")

_LIMIT = Phrase("its limit of {limit}", "其 {limit} 的内存上限")
_OOM = Finding(
    "resource.oom_killed",
    Phrase(
        "{name} is killed for want of memory: the container {container} needs more than {limit}{restarts}.",
        "{name} 因内存不足被终止：容器 {container} 所需内存超过了{limit}{restarts}。",
    ),
    Phrase(
        "Raise the memory limit of the container {container}, or find what makes it need so much.",
        "提高容器 {container} 的内存上限，或排查其内存占用过高的原因。",
    ),
    ".",
)
_PORT_CONFLICT = Finding(
    "workload.port_conflict",
    Phrase(
        "{name} cannot start: the port{port} of its container {container} is taken{holder}.",
        "{name} 无法启动：容器 {container} 的端口{port}已被{holder}占用。",
    ),
    Phrase("Give each container in the pod a port of its own.", "为 Pod 中的每个容器分配不同的端口。"),
    ".",
)
_SEE_LOG = Phrase(
    "Read the log of {container} in {pod}, with --previous.", "使用 --previous 查看 {pod} 中 {container} 的日志。"
)
_CRASHING = Finding(
    "process.crashing",
    Phrase("{name} keeps ending, with {exit}{restarts}{words}.", "{name} 反复退出：{exit}{restarts}{words}。"),
    _SEE_LOG,
    ".",
)
_INIT = Finding(
    "workload.init_failed",
    Phrase(
        "{name} cannot start: its init container {container} fails with {exit}{restarts}{words}.",
        "{name} 无法启动：init 容器 {container} 失败，{exit}{restarts}{words}。",
    ),
    _SEE_LOG,
    ".",
)
_LOOK = Phrase("Read the events of {pod}, and the log of {container}.", "查看 {pod} 的事件和 {container} 的日志。")
_INIT_WAITS = Finding(
    "workload.init_failed",
    Phrase(
        "{name} cannot start: its init container {container} has not finished in {time}{words}.",
        "{name} 无法启动：init 容器 {container} 运行 {time}仍未结束{words}。",
    ),
    _LOOK,
    ".",
)
_NOT_READY = Finding(
    "process.down",
    Phrase(
        "{name} is down: its pod {pod} has not been ready for {time}{words}.",
        "{name} 不可用：Pod {pod} 已有 {time}未就绪{words}。",
    ),
    _LOOK,
    ".",
)
_RESTARTS = Phrase(" (restarts: {count})", "（已重启 {count} 次）")
_WORDS = Phrase(': "{line}"', '："{line}"')
_ENDED = Phrase("pod {pod}: {container} ended with {exit}", "Pod {pod}：{container} 退出，{exit}")


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        troubled = [(pod, c) for pod, c in workload.pod_containers if pod.is_troubled_at(scene.state.at)]
        for judge in (_out_of_memory, _port_taken, _ending, _not_ready):
            if found := [(pod, c, finding) for pod, c in troubled if (finding := judge(scene, workload, pod, c))]:
                yield (fault := _fault(scene, workload, found))
                if fault.shown:  # after a guess, what is certain is told too
                    break


def _fault(scene: Scene, workload: Workload, found: list[tuple[Pod, Container, Finding]]) -> Fault:
    pod, container, finding = found[0]
    end, said = container.last_end, _kubelet_says(workload, pod, container)
    line = _last_word(workload, container)
    finding = finding(
        pod=pod.name,
        container=container.name,
        exit=str(end or container.waiting),
        restarts=say(_RESTARTS, count=container.restarts) if container.restarts else NOTHING,
        words=say(_WORDS, line=quotable(said or line)) if said or line else NOTHING,
    )
    proofs = [
        scene.fact(say(_ENDED, pod=pod.name, container=container.name, exit=end.in_full), pod.namespace, pod.name)
        if end
        else None,
        scene.quote(f"pod {pod.name}", said) if said else None,
        scene.quote(f"{pod.name}/{container.name}", line, tool_reads=workload.component) if line else None,
    ]
    return scene.fault_of(workload, finding, [pod for pod, *_ in found], *proofs)


def _last_word(workload: Workload, container: Container) -> str:
    lines = workload.last_words.get(container.name, ())
    causes = [line for line in lines if _PORT_TAKEN.search(line) or _OUT_OF_HEAP.search(line)]
    causes = causes or [line for line in lines if line.startswith(("Caused by", "panic:"))]
    return (causes or lines or [""])[-1]


def _kubelet_says(workload: Workload, pod: Pod, container: Container) -> str:
    end = container.last_end
    if container.waiting in _START_FAILURES or (end and end.reason in _START_FAILURES):
        return (end and end.message) or container.waiting_message
    if container.waiting in _NOT_YET and not any(each.started or each.last_exit for each in pod.containers):
        events = workload.events_of(pod, "FailedCreatePodSandBox", "FailedCreatePodContainer", "NetworkNotReady")
    elif end and end.code in (SIGKILLED, 143) and end.reason != "OOMKilled":
        events = failures_of(workload, pod, container, "liveness") or failures_of(workload, pod, container, "startup")
    else:
        events = failures_of(workload, pod, container, "readiness") if not end and not container.ready else []
    return next(
        (event.message for event in events if _OOM_AT_START.search(event.message)), events[0].message if events else ""
    )


def _out_of_memory(scene: Scene, workload: Workload, pod: Pod, container: Container) -> Finding | None:
    limit, end = container.resources.get("memory limit"), container.last_end
    finding = _OOM(limit=say(_LIMIT, limit=limit) if limit else Words("its node has left", "节点的剩余内存"))
    is_failing = scene.is_restarting(container) or bool(container.exit and container.exit.code)
    is_fresh = end and end.at and end.at.timestamp() >= scene.seen.now - scene.seen.lead - JUST_KILLED
    if end and end.reason == "OOMKilled" and (is_failing or is_fresh):
        return finding
    said = _kubelet_says(workload, pod, container)
    limits = [quantity(each.resources["memory limit"]) for each in pod.containers if "memory limit" in each.resources]
    is_tightest = quantity(limit) == min(limits, default=0)
    if _OOM_AT_START.search(said) and is_tightest:
        return finding
    if is_failing and _OUT_OF_HEAP.search(" ".join(workload.last_words.get(container.name, ()))):
        return finding
    is_too_little = (is_failing or (said and not container.started)) and 0 < quantity(limit) < TOO_LITTLE_TO_START
    return finding(shown=False) if is_too_little or (is_failing and limit and _was_shot(container)) else None


def _was_shot(container: Container) -> bool:
    """By SIGKILL, sooner than any probe could have asked for it. The runtime does not always learn that it was OOM."""
    if not (end := container.last_end) or end.code != SIGKILLED or not end.at or not end.began:
        return False
    lasted = (end.at - end.began).total_seconds()
    return all(lasted < probe.patience - probe.period - 1 for probe in container.probes if probe.role != "readiness")


def _port_taken(scene: Scene, workload: Workload, pod: Pod, container: Container) -> Finding | None:
    if not scene.is_restarting(container):
        return None
    line = next(filter(_PORT_TAKEN.search, workload.last_words.get(container.name, ())), "")
    own = {(port.number, port.protocol) for port in container.ports}
    others = [each for each in pod.containers if each is not container and each.is_running]
    shared = [
        (port.number, other.name) for other in others for port in other.ports if (port.number, port.protocol) in own
    ]
    if not line and not shared:
        return None
    in_line = [number for number, _ in sorted(own) if re.search(rf"\b{number}\b", line)]
    number, holder = shared[0] if shared else (next(iter(in_line), 0), "")
    port = Words(f" {number}", f" {number} ") if number else NOTHING
    return _PORT_CONFLICT(
        port=port, holder=Words(f" by {holder}", f" {holder} ") if holder else NOTHING, shown=bool(line)
    )


def _ending(scene: Scene, workload: Workload, pod: Pod, container: Container) -> Finding | None:
    if not scene.is_restarting(container) and container.waiting not in _START_FAILURES:
        return None
    return _INIT if container.is_init and not container.is_sidecar else _CRASHING


def _not_ready(scene: Scene, workload: Workload, pod: Pod, container: Container) -> Finding | None:
    """The least that can be said of a pod that is placed, and neither ready nor still starting."""
    has_own_reason = any(each.waiting not in ("", *_NOT_YET) for each in pod.containers)
    if (
        pod.ready
        or container.ready
        or container.exit
        or not pod.was_taken_up
        or has_own_reason
        or workload.kind == "job"
    ):
        return None
    waited = scene.age(pod.ready_changed or pod.created)
    has_served = scene.age(pod.created) - waited > LONE_START and not scene.age(container.started) < waited + LONE_START
    delays = max((probe.patience if probe.role == "startup" else probe.delay for probe in container.probes), default=0)
    if waited < (0 if has_served else delays + (SLOW_START if workload.ready else LONE_START)):
        return None
    if FULL.search(_kubelet_says(workload, pod, container)):  # it is up, and turns its own probe away
        return None
    is_init = container.is_init and not container.is_sidecar and container.is_running
    return (_INIT_WAITS if is_init else _NOT_READY)(time=duration(waited))
