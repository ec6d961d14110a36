"""A workload, with its pods and all else that bears on it."""

from dataclasses import dataclass, field
from datetime import datetime

from tools.kubernetes.kinds import Json, Kind, created_at, written_at
from tools.kubernetes.objects.addresses import Address
from tools.kubernetes.objects.events import Event
from tools.kubernetes.objects.nodes import Condition, read_conditions
from tools.kubernetes.objects.pods import Container, Pod, service_of
from tools.kubernetes.objects.specs import ContainerSpec, PodSpec, read_containers, read_spec


@dataclass(frozen=True)
class Rollout:
    """The latest that changed anything, and so the one that a rollback would undo."""

    number: int
    at: datetime
    summary: str
    changed: tuple[str, ...]  # the parts of the template, such as `app readinessProbe`
    stored_as: tuple[str, ...]  # its ReplicaSet or ControllerRevision, and those of the restarts since
    before: int  # the revision that it replaced
    is_rollback: bool

    def made(self, pod: Pod) -> bool:
        return bool(pod.revision) and any(name.endswith(pod.revision) for name in self.stored_as)


@dataclass(frozen=True)
class Autoscaler:
    namespace: str
    name: str
    target: str
    replicas: int
    most: int
    loads: tuple[tuple[str, int, int], ...]  # a resource, and its use and target as percentages of the request
    conditions: dict[str, Condition]


@dataclass
class Workload:
    namespace: str
    name: str
    kind: str  # deployment, statefulset, daemonset or job; else that of whatever owns its pods
    labels: dict[str, str]  # of its pods
    containers: tuple[ContainerSpec, ...]  # as written, without those that are injected
    spec: PodSpec
    created: datetime
    changed: datetime  # its spec or its status
    wanted: int = 0
    made: int = 0  # pods of the current template
    is_paused: bool = False
    is_edited: bool = False  # since it was created
    conditions: dict[str, Condition] = field(default_factory=dict)
    claim_templates: dict[str, str] = field(default_factory=dict)  # a StatefulSet's, with their sizes
    component: str = ""  # its name on the map
    pods: list[Pod] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)  # of itself, its ReplicaSets and its pods
    addresses: list[Address] = field(default_factory=list)  # that it is set to call
    rollout: Rollout | None = None
    autoscaler: Autoscaler | None = None
    last_words: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the error lines of each failing container

    @property
    def live_pods(self) -> list[Pod]:
        return [pod for pod in self.pods if pod.is_live]

    @property
    def ready(self) -> int:
        return sum(pod.ready for pod in self.live_pods)

    @property
    def pod_containers(self) -> list[tuple[Pod, Container]]:
        """Newest first. A job's failed pods count, since nothing replaces them in place."""
        pods = self.live_pods or [pod for pod in self.pods if self.kind == "job" and pod.phase == "Failed"]
        return [(pod, each) for pod in sorted(pods, key=lambda p: p.created, reverse=True) for each in pod.containers]

    def events_of(self, pod: Pod, *reasons: str) -> list[Event]:
        """Latest first. A StatefulSet's pod is not answerable for those that had its name before."""
        own = (e for e in self.events if e.name == pod.name and e.kind == "Pod" and e.last >= pod.created)
        return sorted((e for e in own if not reasons or e.reason in reasons), key=lambda e: e.last, reverse=True)


def read_workload(kind: Kind, raw: Json) -> Workload:
    metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})
    template, conditions = spec["template"], read_conditions(status)
    match kind.name:
        case "daemonset":
            wanted, made = status.get("desiredNumberScheduled", 0), status.get("updatedNumberScheduled", 0)
        case "job":
            is_over = any(conditions[end].status == "True" for end in ("Complete", "Failed") if end in conditions)
            wanted, made = int(not is_over and not spec.get("suspend")), status.get("active", 0)
        case _:
            wanted, made = spec.get("replicas", 1), status.get("updatedReplicas", 0)
    return Workload(
        namespace=metadata["namespace"],
        name=service_of("Job", metadata["name"]) if kind.name == "job" else metadata["name"],
        kind=kind.name,
        labels=template.get("metadata", {}).get("labels") or {},
        containers=read_containers(template["spec"]),
        spec=read_spec(template["spec"]),
        created=created_at(raw),
        changed=written_at(raw, status_too=True),
        wanted=wanted,
        made=made,
        is_paused=bool(spec.get("paused")),
        is_edited=metadata.get("generation", 1) > 1,
        conditions=conditions,
        claim_templates={
            claim["metadata"]["name"]: claim["spec"]["resources"]["requests"]["storage"]
            for claim in spec.get("volumeClaimTemplates") or []
        },
    )


def workload_of(pods: list[Pod]) -> Workload:
    """For pods whose owner was not read, such as an operator's, or that have none."""
    newest, live = max(pods, key=lambda pod: pod.created), sum(pod.is_live for pod in pods)
    containers = tuple(
        ContainerSpec(*(getattr(c, name) for name in ContainerSpec.__match_args__)) for c in newest.containers
    )
    return Workload(
        namespace=newest.namespace,
        name=newest.service,
        kind=newest.owner_kind,
        labels=newest.labels,
        containers=containers,
        spec=newest.spec,
        created=min(pod.created for pod in pods),
        changed=newest.created,
        wanted=live,
        made=live,
    )


def read_autoscaler(raw: Json) -> Autoscaler:
    metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})

    def percentages(metrics: list[Json] | None, side: str) -> dict[str, int]:
        resources = [metric["resource"] for metric in metrics or [] if metric.get("resource")]
        return {each["name"]: share for each in resources if (share := each[side].get("averageUtilization"))}

    targets, used = percentages(spec.get("metrics"), "target"), percentages(status.get("currentMetrics"), "current")
    return Autoscaler(
        namespace=metadata["namespace"],
        name=metadata["name"],
        target=spec["scaleTargetRef"]["name"],
        replicas=status.get("currentReplicas", 0),
        most=spec["maxReplicas"],
        loads=tuple((name, used[name], target) for name, target in targets.items() if name in used),
        conditions=read_conditions(status),
    )
