"""Workloads that are scaled to nothing, are refused or evicted, do not finish, or cannot grow."""

from collections.abc import Iterator

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import NOTHING, duration, quotable, say
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.workloads import Workload

STUCK_SECONDS = 600  # as a Deployment's deadline is by default

_NO_REPLICAS = Finding(
    "workload.no_replicas",
    Phrase("{name} is scaled to 0 replicas.", "{name} 的副本数被缩为 0。"),
    Phrase(
        "Scale {name} up again, and find out who or what scaled it down.", "重新扩容 {name}，并查明是谁或什么将其缩容。"
    ),
)
_REJECTED = Finding(
    "workload.rejected",
    Phrase(
        '{name} gets no pods: the API server refuses them ("{why}").',
        '{name} 无法创建 Pod：被 API 服务器拒绝（"{why}"）。',
    ),
    Phrase(
        "Make its pod template meet that rule, or mend the webhook that refuses it.",
        "使其 Pod 模板符合该规则，或修复拒绝它的 webhook。",
    ),
    ".",
)
_EVICTED = Finding(
    "workload.evicted",
    Phrase('{name} had {count} of its pods evicted: "{why}".', '{name} 有 {count} 个 Pod 被驱逐："{why}"。'),
    Phrase("Raise its ephemeral-storage limit, or have it write less.", "提高其 ephemeral-storage 上限，或减少写入。"),
    "ephemeral-storage|volumes| image$",
)
_STUCK = Finding(
    "workload.rollout_stuck",
    Phrase(
        "The rollout of {name} is stuck: {made} of {wanted} pods are new, and {ready} in all are ready.",
        "{name} 的发布卡住了：{wanted} 个 Pod 中 {made} 个已更新，共 {ready} 个就绪。",
    ),
    Phrase("See why its new pods do not become ready, or roll it back.", "排查新 Pod 未就绪的原因，或回滚。"),
    ".",
)
_JOB_FAILED = Finding(
    "workload.job_failed",
    Phrase("The job {name} failed ({reason}){words}.", "任务 {name} 失败（{reason}）{words}。"),
    Phrase(
        "Read the log of its last pod, mend the cause, and run it again.",
        "查看其最后一个 Pod 的日志，修复原因后重新运行。",
    ),
)
_JOB_RUNS_ON = Finding(
    "workload.job_failed",
    Phrase("The job {name} has not finished in {time}.", "任务 {name} 运行 {time}仍未完成。"),
    Phrase(
        "See what its pod waits for, and give it activeDeadlineSeconds.",
        "查看其 Pod 在等待什么，并设置 activeDeadlineSeconds。",
    ),
)
_AT_LIMIT = Finding(
    "workload.autoscaler_limit",
    Phrase(
        "{name} needs more than the {most} replicas that its autoscaler may give it{load}.",
        "{name} 需要的副本数超过了自动扩缩器的上限 {most}{load}。",
    ),
    Phrase("Raise maxReplicas in the autoscaler {autoscaler}.", "提高自动扩缩器 {autoscaler} 的 maxReplicas。"),
)
_BLIND = Finding(
    "workload.autoscaler_blind",
    Phrase('The autoscaler of {name} cannot scale it: "{why}".', '{name} 的自动扩缩器无法工作："{why}"。'),
    Phrase(
        "Check the metrics API, and that each container has requests.",
        "检查指标 API，并确认每个容器都设置了 requests。",
    ),
    " request$",
)
_LOAD = Phrase(
    ": {resource} is at {used}% of its request, against a target of {target}%",
    "：{resource} 已达请求量的 {used}%，目标为 {target}%",
)
_WORDS = Phrase(': "{line}"', '："{line}"')


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        for judge in (_no_replicas, _rejected, _evicted, _stuck, _job, _autoscaler):
            if fault := judge(scene, workload):
                yield fault


def _no_replicas(scene: Scene, workload: Workload) -> Fault | None:
    if workload.wanted or workload.kind not in ("deployment", "statefulset"):
        return None
    if workload.autoscaler and workload.autoscaler.name.startswith("keda-"):  # which scales to nothing by design
        return None
    services = [each for each in scene.home(workload).services.values() if workload.component in each.components]
    others = [scene.state.by_component[name] for service in services for name in service.backends]
    if any(other.wanted for other in others):  # blue has given way to green
        return None
    event = next((event for event in workload.events if event.reason == "ScalingReplicaSet"), None)
    since = event.last if event else workload.changed
    complaints = [complaint for service in services for complaint in scene.unreached(service)]
    has_ever_run = bool(event) or workload.is_edited
    is_needed = scene.is_subject(workload.component) or bool(scene.callers(workload.component))
    is_felt = (
        bool(complaints)
        or scene.is_subject(workload.component)
        or (scene.is_recent(since) and (has_ever_run or is_needed))
    )
    if not is_felt and not is_needed:
        return None
    proofs = [
        scene.quote(f"{workload.kind} {workload.name}", event.message) if event else None,
        *map(logged, complaints[:1]),
    ]
    return scene.fault_of(workload, _NO_REPLICAS, [], *proofs, since=since, harmful=is_felt)


def _rejected(scene: Scene, workload: Workload) -> Fault | None:
    said, since = scene.refusal(workload)
    if not said or "quota" in said or "service account" in said:  # other inspectors say more of these
        return None
    finding = _REJECTED(why=quotable(said.rpartition("is forbidden: ")[2], 160))
    return scene.fault_of(workload, finding, [], scene.quote(f"{workload.kind} {workload.name}", said), since=since)


def _evicted(scene: Scene, workload: Workload) -> Fault | None:
    """For going over a limit of its own. Where its node ran short, that is the node's fault."""
    pods = [
        pod for pod in workload.pods if pod.state == "Evicted" and "exceed" in pod.why and "node was low" not in pod.why
    ]
    if not (pods := [pod for pod in pods if scene.is_recent(pod.ready_changed or pod.created)]):
        return None
    finding = _EVICTED(count=len(pods), why=quotable(pods[0].why.rstrip(". "), 140))
    since = min(pod.ready_changed or pod.created for pod in pods)
    proof = scene.quote(f"pod {pods[0].name}", pods[0].why)
    return scene.fault_of(workload, finding, pods, proof, since=since, harmful=True)


def _stuck(scene: Scene, workload: Workload) -> Fault | None:
    progress, rollout = workload.conditions.get("Progressing"), workload.rollout
    is_past_deadline = progress and progress.reason == "ProgressDeadlineExceeded"
    failing = scene.failing(workload)
    is_stalled = (
        rollout
        and workload.made < workload.wanted
        and any(rollout.made(pod) and scene.age(pod.created) > STUCK_SECONDS for pod in failing)
    )
    if not is_past_deadline and not (is_stalled and workload.kind != "deployment"):
        return None
    finding = _STUCK(made=workload.made, wanted=workload.wanted, ready=workload.ready)
    proof = scene.quote(f"{workload.kind} {workload.name}", progress.message) if progress else None
    return scene.fault_of(workload, finding, failing, proof, since=rollout.at if rollout else None)


def _job(scene: Scene, workload: Workload) -> Fault | None:
    if workload.kind != "job":
        return None
    failure = workload.conditions.get("Failed")
    if (
        failure
        and failure.status == "True"
        and (scene.is_recent(failure.since) or scene.is_subject(workload.component))
    ):
        line = next((lines[-1] for lines in workload.last_words.values() if lines), "")
        finding = _JOB_FAILED(reason=failure.reason, words=say(_WORDS, line=quotable(line)) if line else NOTHING)
        proofs = [scene.quote(f"job {workload.name}", failure.message)]
        proofs += [scene.quote(workload.name, line, tool_reads=workload.component)] if line else []
        return scene.fault_of(workload, finding, [], *proofs, since=failure.since)
    if workload.wanted and scene.is_alerted(workload.component) and scene.age(workload.created) > STUCK_SECONDS:
        return scene.fault_of(
            workload, _JOB_RUNS_ON(time=duration(scene.age(workload.created))), since=workload.created
        )
    return None


def _autoscaler(scene: Scene, workload: Workload) -> Fault | None:
    if not (autoscaler := workload.autoscaler):
        return None
    limited, active = (autoscaler.conditions.get(name) for name in ("ScalingLimited", "ScalingActive"))
    if limited and limited.status == "True" and limited.reason == "TooManyReplicas":
        resource, used, target = max(autoscaler.loads, key=lambda load: load[1] / load[2], default=("", 0, 0))
        load = say(_LOAD, resource=resource, used=used, target=target) if resource else NOTHING
        finding = _AT_LIMIT(most=autoscaler.most, load=load, autoscaler=autoscaler.name)
        # Between its target and its request, a pod is only busier than was planned.
        is_felt = scene.is_alerted(workload.component) or used >= 100 or not resource
        proof = scene.quote(f"hpa {autoscaler.name}", limited.message)
        return scene.fault_of(workload, finding, [], proof, since=limited.since, harmful=is_felt)
    if (
        active
        and active.status == "False"
        and active.reason.startswith("Failed")
        and scene.age(active.since) > STUCK_SECONDS
    ):
        proof, is_felt = scene.quote(f"hpa {autoscaler.name}", active.message), scene.is_alerted(workload.component)
        return scene.fault_of(
            workload, _BLIND(why=quotable(active.message, 140)), [], proof, since=active.since, harmful=is_felt
        )
    return None
