"""What is kept of a pod. Its environment, command and arguments are not, as they hold secrets."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from engine.text import counted
from tools.kubernetes.kinds import Json, brief, condition, created_at, moment, owner_of
from tools.kubernetes.objects.specs import ContainerSpec, PodSpec, read_containers, read_spec
from tools.services import service_of_pod
from tools.window import stamp

RECENTLY = timedelta(hours=1)


@dataclass(frozen=True)
class Exit:
    reason: str
    code: int
    at: datetime | None
    message: str
    began: datetime | None

    def __str__(self) -> str:
        return f"{self.reason} (exit {self.code})"

    @property
    def in_full(self) -> str:
        return f"{self}{f' at {stamp(self.at)}' if self.at else ''}{f': {self.message}' if self.message else ''}"


@dataclass(frozen=True)
class Container(ContainerSpec):
    ready: bool
    restarts: int
    started: datetime | None  # None while it waits to start
    waiting: str  # why, such as CrashLoopBackOff
    waiting_message: str
    exit: Exit | None
    last_exit: Exit | None

    @property
    def fault(self) -> str:
        if self.exit and self.exit.code:
            return self.exit.reason
        return "" if self.waiting == "PodInitializing" else self.waiting

    @property
    def is_running(self) -> bool:
        return bool(self.started and not self.exit)

    @property
    def last_end(self) -> Exit | None:
        return self.exit or self.last_exit

    def describe(self) -> str:
        running = f"running since {stamp(self.started)}{', not ready' * (not self.ready)}" if self.started else ""
        state = self.exit.in_full if self.exit else self.waiting or running or "not started"
        facts = [
            f"{state}: {self.waiting_message}" if self.waiting_message else state,
            f"last exit {self.last_exit.in_full}" if self.last_exit else "",
            self.image,
            ", ".join(f"{name} {amount}" for name, amount in self.resources.items()),
        ]
        return f"{'init ' * self.is_init}{self.name}: {'; '.join(filter(None, facts))}"


@dataclass(frozen=True)
class Pod:
    namespace: str
    name: str
    service: str
    app: str  # its label, which metrics often use in place of the workload's name
    node: str
    phase: str
    state: str  # much as kubectl shows it
    why: str  # it is not scheduled, or was evicted
    containers: tuple[Container, ...]
    spec: PodSpec
    labels: dict[str, str]
    owner_kind: str
    revision: str  # the ReplicaSet or ControllerRevision that it was made from, as a suffix of that one's name
    ip: str
    created: datetime
    ready: bool
    ready_changed: datetime | None
    scheduled: datetime | None
    was_considered: bool  # by a scheduler
    was_taken_up: bool  # by its node's kubelet

    @property
    def is_live(self) -> bool:
        return self.phase not in ("Succeeded", "Failed") and self.state != "Terminating"

    @property
    def troubled(self) -> bool:
        return self.is_troubled_at(datetime.now(UTC))

    def is_troubled_at(self, now: datetime) -> bool:
        if self.phase == "Succeeded":
            return False
        exits = [container.last_exit.at for container in self.containers if container.last_exit]
        unready = any(not container.ready and not container.is_init for container in self.containers)
        return unready or self.phase != "Running" or any(at and now - at < RECENTLY for at in exits)

    def describe(self, *, in_full: bool) -> str:
        main = [container for container in self.containers if not container.is_init]
        restarts = sum(container.restarts for container in self.containers)
        facts = [
            self.state,
            f"{sum(container.ready for container in main)}/{len(main)} ready",
            restarts and counted(restarts, "restart"),
            self.node and f"on {self.node}",
            self.why,
        ]
        shown = [c for c in self.containers if in_full or (self.troubled and (c.last_exit or not c.ready))]
        return "\n  ".join([", ".join(map(str, filter(None, facts))), *map(Container.describe, shown)])


def read_pod(raw: Json) -> Pod:
    metadata, spec, status = raw["metadata"], raw["spec"], raw.get("status", {})
    statuses = {s["name"]: s for s in status.get("initContainerStatuses", []) + status.get("containerStatuses", [])}
    containers = tuple(_read_container(each, statuses.get(each.name, {})) for each in read_containers(spec))
    faults = (f"{'Init:' * container.is_init}{container.fault}" for container in containers if container.fault)
    state = status.get("reason") or next(faults, status.get("phase", "Unknown"))
    labels, owner = metadata.get("labels", {}), owner_of(raw)
    scheduled, ready = condition(status, "PodScheduled"), condition(status, "Ready")
    return Pod(
        namespace=metadata["namespace"],
        name=metadata["name"],
        service=service_of(owner["kind"], owner["name"]) if owner and owner["kind"] != "Node" else metadata["name"],
        app=labels.get("app.kubernetes.io/name") or labels.get("app", ""),
        node=spec.get("nodeName", ""),
        phase=status.get("phase", "Unknown"),
        state="Terminating" if "deletionTimestamp" in metadata else state,
        why=brief(status.get("message") or scheduled.get("message", "").partition(" preemption: ")[0]),
        containers=containers,
        spec=read_spec(spec),
        labels=labels,
        owner_kind=owner.get("kind", "Pod").lower(),
        revision=labels.get("controller-revision-hash") or owner.get("name", ""),
        ip=status.get("podIP", ""),
        created=created_at(raw),
        ready=ready.get("status") == "True",
        ready_changed=moment(ready.get("lastTransitionTime")),
        scheduled=moment(scheduled.get("lastTransitionTime")),
        was_considered=bool(scheduled or spec.get("nodeName")),
        was_taken_up=bool(statuses),
    )


def service_of(kind: str, name: str) -> str:
    """The workload that an object belongs to, going by the names that controllers give."""
    match kind:
        case "Pod":
            return service_of_pod(name) if service_of_pod(name) != name else re.sub(r"-\d+$", "", name)
        case "ReplicaSet":
            return re.sub(r"-[bcdfghjklmnpqrstvwxz2456789]{5,10}$", "", name)
        case "Job":
            return re.sub(r"-\d{8,}$", "", name)
    return name


def _read_container(spec: ContainerSpec, status: Json) -> Container:
    state = status.get("state") or {}
    return Container(
        **vars(spec),
        ready=status.get("ready", False),
        restarts=status.get("restartCount", 0),
        started=moment((state.get("running") or state.get("terminated", {})).get("startedAt")),
        waiting=state.get("waiting", {}).get("reason", ""),
        waiting_message=brief(state.get("waiting", {}).get("message")),
        exit=_read_exit(state),
        last_exit=_read_exit(status.get("lastState") or {}),
    )


def _read_exit(state: Json) -> Exit | None:
    if not (end := state.get("terminated")):
        return None
    ended, began = moment(end.get("finishedAt")), moment(end.get("startedAt"))
    return Exit(end.get("reason", "Error"), end["exitCode"], ended, brief(end.get("message")), began)
