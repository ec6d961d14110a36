"""What the cluster's inspectors share: the lookups, and the making of a fault from a finding."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import islice

from engine.language import Phrase
from tools.change import Change, Undo
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.observations import Complaint, Observations
from tools.diagnosis.proofs import logged
from tools.diagnosis.words import NOTHING, Words, duration, quotable, say, sentences
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.services import Service
from tools.kubernetes.objects.workloads import Rollout, Workload
from tools.kubernetes.state import ClusterState, Namespace
from tools.kubernetes.wiring import Call, calls

RECENTLY = 3600  # seconds before the alert's lead, within which an edit may be its cause
STILL_SAID = 300  # the same, for a log line
LONGEST_BACK_OFF = 300
MAX_TRACE_LINES = 20
SETTLING = 120  # seconds that a container must run, beyond twice its last run, to count as mended
WITH_ROLLOUT = 900  # seconds after a rollout, within which a fault came with it

UNREACHABLE = re.compile(
    r"refused|unreachable|no route|timed? ?out|deadline|unavailable|link failure|connection (?:error|reset)"
    r"|(?:unable ?to|can(?:no|')t|could not|failed to) ?conn|no (?:healthy|live) upstream|no servers|zero addresses"
    r"|no such host|unknown ?host|resol(?:ve|ution)|not known|ENOTFOUND|EAI_AGAIN|not found in upstream",
    re.IGNORECASE,
)

_READY = Phrase("{kind} {place} has {ready} of {wanted} pods ready", "{kind} {place} 有 {ready}/{wanted} 个 Pod 就绪")
_FOR_LONG = Phrase("It has been so for {time}.", "该状况已持续 {time}。")
_OTHERS_SERVE = Words("Its older pods still serve.", "其旧 Pod 仍在提供服务。")
_QUOTE = Phrase('{speaker}: "{text}"', '{speaker}："{text}"')


@dataclass(frozen=True)
class Finding:
    kind: str
    summary: Phrase
    step: Phrase
    parts: str = ""  # a pattern for the parts of a pod template whose change can bring it
    values: dict[str, object] = field(default_factory=dict)
    shown: bool = True
    note: Words = NOTHING  # a sentence to follow the summary

    def __call__(self, *, shown: bool | None = None, **values: object) -> "Finding":
        """With its blanks filled in. `{name}` is left for the component."""
        return replace(self, values=self.values | values, shown=self.shown if shown is None else shown)

    def is_brought_by(self, rollout: Rollout) -> bool:
        return bool(self.parts) and any(re.search(self.parts, part) for part in rollout.changed)


@dataclass
class Scene:
    seen: Observations
    state: ClusterState

    def age(self, moment: datetime | None) -> float:
        return (self.state.at - moment).total_seconds() if moment else 0

    def is_recent(self, moment: datetime | None) -> bool:
        return moment is not None and moment.timestamp() >= self.seen.at - self.seen.lead - RECENTLY

    def home(self, workload: Workload) -> Namespace:
        return self.state.namespaces[workload.namespace]

    def is_subject(self, component: str) -> bool:
        return component == self.state.subject

    def is_alerted(self, component: str) -> bool:
        """Whether the alert is on its very state, which then matters although no user may feel it."""
        return self.state.is_about_object and self.is_subject(component)

    def is_felt(self, workload: Workload, pods: Sequence[Pod] = ()) -> bool:
        """Not so a job's trouble, nor that of new pods while the old ones serve."""
        if self.is_alerted(workload.component):
            return True
        return workload.kind != "job" and not _serves_without(workload, pods)

    def lacks_pods(self, workload: Workload) -> bool:
        """Whether its controller has yet to make some. A rollout's next ones wait until the last are ready."""
        refusal = workload.conditions.get("ReplicaFailure")
        if refusal and refusal.status == "True":
            return True
        if workload.kind == "statefulset" and not all(pod.ready for pod in workload.live_pods):
            return False
        return len(workload.live_pods) < workload.wanted and not workload.is_paused

    def is_restarting(self, container: Container) -> bool:
        """Whether it keeps ending: not so one that had a rough start, and has since run for much longer."""
        end = container.last_end
        if not end or not container.restarts or (container.is_init and not container.is_sidecar and container.ready):
            return False
        if not container.is_running:
            return bool(end.code or not container.is_init or container.is_sidecar)
        lasted = (end.at - end.began).total_seconds() if end.at and end.began else 0
        is_short_lived = container.restarts > 1 and lasted < 2 * LONGEST_BACK_OFF
        return is_short_lived and self.age(container.started) < 2 * lasted + SETTLING * (1 if container.ready else 3)

    def failing(self, workload: Workload) -> list[Pod]:
        return [pod for pod in workload.live_pods if not pod.ready or any(map(self.is_restarting, pod.containers))]

    def refusal(self, workload: Workload) -> tuple[str, datetime | None]:
        """Why the API server will not take its pods, and since when."""
        condition = workload.conditions.get("ReplicaFailure")
        if condition and condition.status == "True":
            return condition.message, condition.since
        newest = max((pod.created for pod in workload.pods), default=workload.created)
        events = [event for event in workload.events if event.reason == "FailedCreate" and event.last >= newest]
        if not events or not self.lacks_pods(workload):
            return "", None
        return events[0].message, min(event.first for event in events)

    def onset(self, workload: Workload, pods: Sequence[Pod]) -> datetime:
        """When the first of these began to fail. Each restart resets a pod's own record of that."""

        def of(pod: Pod) -> datetime:
            restarts = max((container.restarts for container in pod.containers), default=0)
            if restarts > 1 and 2 * restarts * LONGEST_BACK_OFF >= self.age(pod.created):
                return pod.created
            ends = [container.last_end.at for container in pod.containers if container.last_end and container.restarts]
            times = [event.first for event in workload.events_of(pod, "BackOff")]
            times += (
                [pod.ready_changed or pod.created]
                if not pod.ready
                else [max(filter(None, ends), default=self.state.at)]
            )
            return min(times)

        return min(map(of, pods), default=workload.changed)

    @cached_property
    def calls(self) -> list[Call]:
        return list(calls(self.state))

    def callers(self, component: str) -> list[str]:
        return sorted(caller for caller, callees in self.seen.map.calls.items() if component in callees)

    def callees_down(self, workload: Workload) -> list[Workload]:
        callees = map(self.state.by_component.get, self.seen.map.calls.get(workload.component, ()))
        return [callee for callee in callees if callee and not callee.ready]

    @cached_property
    def complaints(self) -> dict[str, list[Complaint]]:
        """Each component's, if they still came around the alert. The most frequent first."""
        found = defaultdict(list)
        for complaint in sorted(self.seen.complaints, key=lambda each: -each.per_second.total()):
            if (
                not complaint.is_notice
                and max(complaint.per_second, default=0) >= self.seen.now - self.seen.lead - STILL_SAID
            ):
                found[complaint.service].append(complaint)
        return dict(found)

    def said_by(self, workload: Workload) -> list[tuple[str, Complaint | str]]:
        """Its last words and its error lines, each with its container's name or the complaint that it is from."""
        failing = {each.name for _, each in workload.pod_containers if not each.ready or self.is_restarting(each)}
        last_words = [
            (line, name) for name in workload.last_words if name in failing for line in workload.last_words[name]
        ]
        return [
            *reversed(last_words),
            *((_text_of(each), each) for each in self.complaints.get(workload.component, [])),
        ]

    def lines_of(self, workload: Workload, words: re.Pattern[str]) -> Iterator[tuple[str, Proof]]:
        """Those that have these words, each with the proof that quotes it."""
        for text, origin in self.said_by(workload):
            if not words.search(text):
                continue
            if isinstance(origin, Complaint):
                yield text, logged(origin)
            else:
                yield text, self.quote(f"{workload.name}/{origin}", text, tool_reads=workload.component)

    def proof_of(self, workload: Workload, words: re.Pattern[str]) -> Proof | None:
        return next((proof for _, proof in self.lines_of(workload, words)), None)

    def first_said(self, workload: Workload, words: re.Pattern[str]) -> datetime | None:
        complaints = self.complaints.get(workload.component, [])
        firsts = [min(each.per_second) for each in complaints if words.search(_text_of(each))]
        return datetime.fromtimestamp(min(firsts), UTC) if firsts else None

    def unreached(self, service: Service) -> list[Complaint]:
        """The lines in which others say that they cannot reach it."""
        its_name = naming(service.name, *service.ips)
        return [
            complaint
            for writer, complaints in self.complaints.items()
            if writer not in service.components
            for complaint in complaints
            if (complaint.callee in service.components or its_name.search(_text_of(complaint)))
            and UNREACHABLE.search(_text_of(complaint))
        ]

    def began(self, changed: datetime, complaints: Sequence[Complaint]) -> float:
        """For a wrong setting: when it was made, or if that is long ago, when it was first felt."""
        firsts = [min(complaint.per_second) for complaint in complaints]
        return changed.timestamp() if self.is_recent(changed) or not firsts else min(firsts)

    def fact(self, text: Words, namespace: str = "", name: str = "") -> Proof:
        asked = " ".join(f"{key}={value}" for key, value in (("namespace", namespace), ("name", name)) if value)
        return Proof(text, "inspect_kubernetes", asked, source=self.state.source)

    def quote(self, speaker: str, text: str, *, tool_reads: str = "") -> Proof:
        """Of Kubernetes, or of the log of the component `tool_reads`."""
        words = say(_QUOTE, speaker=speaker, text=quotable(text, 260))
        if tool_reads:
            return Proof(words, "search_logs", f"logs of {tool_reads}", text, self.state.source)
        return Proof(words, "inspect_kubernetes", speaker, text, self.state.source)

    def fault(
        self,
        component: str,
        finding: Finding,
        since: datetime | float | None,
        proofs: Iterable[Proof | None],
        *,
        harmful: bool = True,
        victims: Iterable[str] = (),
        deploy: Change | None = None,
    ) -> Fault:
        values = {"name": component, **finding.values}
        began = datetime.fromtimestamp(since, UTC) if isinstance(since, int | float) else since
        age = NOTHING if not began or self.is_recent(began) else say(_FOR_LONG, time=duration(self.age(began)))
        return Fault(
            kind=finding.kind,
            component=component,
            summary=sentences(say(finding.summary, **values), finding.note, age),
            since=began.timestamp() if began else None,
            proofs=tuple(filter(None, proofs)),
            steps=(say(finding.step, **values),),
            harmful=harmful,
            shown=finding.shown,
            victims=frozenset(victims),
            undated=since is None,
            deploy=deploy,
        )

    def fault_of(
        self,
        workload: Workload,
        finding: Finding,
        pods: Sequence[Pod] = (),
        *proofs: Proof | None,
        since: datetime | None = None,
        harmful: bool | None = None,
    ) -> Fault:
        """A fault of these pods of a workload, or with none, of the workload itself."""
        since = since or self.onset(workload, pods)
        place = f"{workload.namespace}/{workload.name}"
        count = say(_READY, kind=workload.kind, place=place, ready=workload.ready, wanted=workload.wanted)
        is_brought = workload.rollout and _brought(workload.rollout, finding, pods, since)
        is_spare = any(pod.is_live for pod in pods) and workload.kind != "job"
        return self.fault(
            workload.component,
            replace(finding, note=_OTHERS_SERVE) if is_spare and _serves_without(workload, pods) else finding,
            since,
            [*proofs, self.fact(count, workload.namespace, workload.name)],
            harmful=self.is_felt(workload, pods) if harmful is None else harmful,
            deploy=self.deploy_of(workload) if is_brought else None,
        )

    def deploy_of(self, workload: Workload) -> Change | None:
        """Its live rollout. One that was itself a rollback is not to be undone: someone fled from what came before."""
        if not (rollout := workload.rollout) or rollout.is_rollback:
            return None
        target = {"namespace": workload.namespace, "name": workload.name, "kind": workload.kind}
        undo = Undo("rollback_workload", self.state.source, (*target.items(), ("revision", rollout.before)))
        summary, is_enabled = f"revision {rollout.number}, {rollout.summary}", self.home(workload).may_roll_back
        return Change(workload.component, summary, rollout.at, undo=undo if is_enabled else None)


def naming(*hosts: str) -> re.Pattern[str]:
    """Finds any of these as a whole name."""
    return re.compile(rf"(?<![\w.-])(?:{'|'.join(map(re.escape, hosts))})(?![\w-])", re.IGNORECASE)


def inspector(inspect: Callable[[Scene], Iterable[Fault]]) -> Inspector:
    return Inspector(lambda seen: [fault for state in seen.clusters for fault in inspect(Scene(seen, state))])


def _serves_without(workload: Workload, pods: Sequence[Pod]) -> bool:
    names = {pod.name for pod in pods}
    return sum(pod.ready for pod in workload.live_pods if pod.name not in names) >= workload.wanted


def _text_of(complaint: Complaint) -> str:
    """Without its stack's frames, which name every library that the program has."""
    lines = (line[:600] for line in complaint.trace.splitlines() if not line.lstrip().startswith(("at ", "File ")))
    return "\n".join([complaint.example, *islice(lines, MAX_TRACE_LINES)])


def _brought(rollout: Rollout, finding: Finding, pods: Sequence[Pod], since: datetime) -> bool:
    came_with_it = -60 <= (since - rollout.at).total_seconds() <= WITH_ROLLOUT
    return finding.is_brought_by(rollout) and came_with_it and all(map(rollout.made, pods))
