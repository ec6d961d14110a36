"""Probes that ask the wrong port, in the wrong way, for the wrong path or too soon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import Words, listing
from tools.kubernetes.inspectors.databases import speaks_of_database
from tools.kubernetes.inspectors.scene import SETTLING, Finding, Scene
from tools.kubernetes.objects.events import Event
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.services import ServicePort
from tools.kubernetes.objects.specs import ContainerSpec, Probe
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.technologies import STORES, technology_named, technology_of
from tools.kubernetes.wiring import listens_on

MARGIN = 30  # seconds past a probe's patience, for a slow start
STOPPING = 10  # seconds that a kubelet may take, past the grace period
LONG_DELAY = 300
STRICT = 5  # seconds of failure after which a liveness probe restarts a container
KILLED = (0, 2, 137, 143)  # how programs end on SIGTERM, or after it

_OTHER_PROTOCOL = re.compile(
    r"malformed HTTP|HTTP response to HTTPS|first record does not look|tls: |server preface|frame too large|http2:"
    r"|not implement the grpc health|statuscode: (?:400|415|426|505)"
)
_STATUS = re.compile(r"statuscode: (\d{3})")
_NO_ANSWER = re.compile(r"refused|[Tt]imeout|timed out|deadline|failed to connect|statuscode: 50[03]|NOT_SERVING")
_SLOW = re.compile(r"Client\.Timeout|i/o timeout|health rpc did not complete")
_HANGS_UP = re.compile(r"EOF|connection reset")
_ROLES = {"liveness": "存活", "readiness": "就绪", "startup": "启动"}

_PORT = Finding(
    "port",
    Phrase(
        "{name} {effect}: its {role} probe asks port {port}, but the container listens on {ports}.",
        "{name} {effect}：{role}探针访问端口 {port}，但容器监听的是 {ports}。",
    ),
    Phrase(
        "Point the {role} probe of the container {container} at port {ports}.",
        "将容器 {container} 的{role}探针指向端口 {ports}。",
    ),
)
_PROTOCOL = Finding(
    "protocol",
    Phrase(
        "{name} {effect}: its {role} probe speaks {scheme} to port {port}, which speaks {spoken}.",
        "{name} {effect}：{role}探针用 {scheme} 访问端口 {port}，但该端口使用{spoken}。",
    ),
    Phrase(
        "Change the {role} probe of the container {container} to the port's own protocol, or to tcpSocket.",
        "将容器 {container} 的{role}探针改为该端口的协议，或改用 tcpSocket。",
    ),
)
_PATH = Finding(
    "path",
    Phrase(
        "{name} {effect}: its {role} probe asks for {path}, and gets {status}.",
        "{name} {effect}：{role}探针请求 {path}，得到 {status}。",
    ),
    Phrase(
        "Point the {role} probe of the container {container} at a path that it serves without a login.",
        "将容器 {container} 的{role}探针指向一个存在且无需登录的路径。",
    ),
)
_TOO_SOON = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe gives it only {patience} s to start, and it does not answer by then.",
        "{name} {effect}：{role}探针只给它 {patience} 秒启动，而它届时尚未响应。",
    ),
    Phrase(
        "Give the container {container} longer, with a startupProbe or a greater initialDelaySeconds.",
        "通过 startupProbe 或更大的 initialDelaySeconds 给容器 {container} 更多时间。",
    ),
)
_TOO_BRIEF = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe waits only {timeout} s for an answer, and gets none in time.",
        "{name} {effect}：{role}探针只等待 {timeout} 秒，未能及时得到响应。",
    ),
    Phrase(
        "Raise timeoutSeconds in the {role} probe of the container {container}, and see why it answers slowly.",
        "增大容器 {container} 的{role}探针的 timeoutSeconds，并排查其响应缓慢的原因。",
    ),
)
_TOO_LATE = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe is first tried {delay} s after the start.",
        "{name} {effect}：{role}探针在启动 {delay} 秒后才首次执行。",
    ),
    Phrase(
        "Lower initialDelaySeconds in the {role} probe of the container {container}.",
        "减小容器 {container} 的{role}探针的 initialDelaySeconds。",
    ),
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        found = [(trial, finding) for trial in _trials(scene, workload) if (finding := trial.finding())]
        if found:
            trial, finding = found[0]
            pods = [each.pod for each, other in found if other.kind == finding.kind]
            proof = scene.quote(f"pod {trial.pod.name}", trial.failures[0].message) if trial.failures else None
            since = min([scene.onset(workload, pods), *(event.first for event in trial.kills)])
            yield scene.fault_of(workload, finding, pods, proof, since=since)


def failures_of(
    workload: Workload, pod: Pod, container: Container, role: str, reason: str = "Unhealthy"
) -> list[Event]:
    return [
        event
        for event in workload.events_of(pod, reason)
        if event.container in ("", container.name) and f"{role} probe" in event.message[:120].lower()
    ]


def _trials(scene: Scene, workload: Workload) -> Iterator["_Trial"]:
    """Those of the probes that were written for it, as opposed to an injected sidecar's."""
    written = {container.name: container for container in workload.containers}
    for pod, container in workload.pod_containers:
        for probe in container.probes if container.name in written else ():
            is_relayed = probe.path.startswith("/app-health/")  # Istio has put its own in place of it
            meant = (is_relayed and written[container.name].probe(probe.role)) or probe
            if meant.scheme != "exec":
                yield _Trial(scene, workload, pod, container, written[container.name], meant)


@dataclass
class _Trial:
    scene: Scene
    workload: Workload
    pod: Pod
    container: Container
    written: ContainerSpec
    probe: Probe

    def finding(self) -> Finding | None:
        probe = self.probe
        if not self._is_failing or not (found := self._protocol() or self._path() or self._port() or self._timing()):
            return None
        effect = Words("keeps being restarted", "被反复重启") if self._restarts_it else Words("is not ready", "未就绪")
        role = Words(probe.role, _ROLES[probe.role])
        found = found(effect=effect, role=role, container=self.container.name, port=probe.port)
        kind = f"probe.{'liveness' if self._restarts_it else 'readiness'}_{found.kind}"
        return replace(found, kind=kind, parts=rf"{probe.role}Probe| ports$| image$| env \w*PORT$")

    @cached_property
    def failures(self) -> list[Event]:
        return failures_of(self.workload, self.pod, self.container, self.probe.role)

    @cached_property
    def kills(self) -> list[Event]:
        return failures_of(self.workload, self.pod, self.container, self.probe.role, "Killing")

    @property
    def _restarts_it(self) -> bool:
        return self.probe.role != "readiness"

    @property
    def _is_failing(self) -> bool:
        container, end = self.container, self.container.last_end
        is_restarting = self.scene.is_restarting(container)
        was_stopped = bool(end and end.code in KILLED and end.reason != "OOMKilled")
        if not self._restarts_it:
            return container.is_running and not container.ready and (was_stopped or not is_restarting)
        is_in_next_round = self.kills and self.scene.age(self.kills[0].last) < 2 * self.probe.patience + SETTLING
        return bool(is_in_next_round or (is_restarting and was_stopped)) and not (end and end.reason == "OOMKilled")

    @property
    def _said(self) -> str:
        return " ".join(event.message for event in self.failures)

    @property
    def _is_overdue(self) -> bool:
        """A pod that is only starting fails its readiness probe too."""
        allowed = min(self.probe.patience + MARGIN, self.probe.delay + 2 * MARGIN)
        return self._restarts_it or self.scene.age(self.container.started) > allowed

    @property
    def _is_repeated(self) -> bool:
        return self._is_overdue or sum(event.count for event in self.failures) >= self.probe.failures

    @property
    def _is_relayed(self) -> bool:
        """A mesh's proxy makes the probe, and answers 500 to whatever goes wrong."""
        return self.probe not in self.container.probes

    @property
    def _service_ports(self) -> list[ServicePort]:
        services = self.scene.home(self.workload).services.values()
        return [port for service in services if self.workload.component in service.backends for port in service.ports]

    def _protocol(self) -> Finding | None:
        scheme, spoken = self.probe.scheme, self._spoken()
        if scheme == "tcp":
            return None
        is_said = bool(_OTHER_PROTOCOL.search(self._said))
        differs = bool(spoken) and spoken != scheme
        if (is_said and self._is_repeated) or (differs and self._is_overdue and self._may_be_misheard()):
            other = Words(spoken, f" {spoken}") if differs else Words("something else", "其他协议")
            return _PROTOCOL(scheme=scheme, spoken=other, shown=bool(self.failures))
        return None

    def _may_be_misheard(self) -> bool:
        if not self.failures:
            return self._was_killed_on_time()
        says_nothing = self.probe.scheme == "grpc" or (self._is_relayed and "statuscode: 500" in self._said)
        return says_nothing or bool(_HANGS_UP.search(self._said))

    def _spoken(self) -> str:
        """The protocol of the probe's port, as the image, the port's names and the other probes have it."""
        written, number_of = self.written, self.container.port_number
        number, technology = number_of(self.probe.port), technology_named(written.image.rpartition("/")[2])
        if technology in STORES and len(written.ports) == 1 and written.ports[0].number == number:
            return technology if technology == technology_of(self.workload) else ""
        names = [port.name for port in written.ports if port.number == number]
        names += [port.speaks for port in self._service_ports if number_of(port.target) == number]
        others = [
            each.scheme for each in written.probes if each.role != self.probe.role and number_of(each.port) == number
        ]
        hints = (*(name.partition("-")[0] for name in names), *others)
        return next((hint for hint in hints if hint in ("http", "https", "grpc")), "")

    def _path(self) -> Finding | None:
        status = _STATUS.search(self.failures[0].message) if self.failures else None
        if status and status[1] in ("401", "403", "404", "405") and self._is_repeated:
            return _PATH(path=self.probe.path or "/", status=status[1])
        return None

    def _port(self) -> Finding | None:
        own = [port.number for port in self.container.ports]
        own = own or [port.target for port in self._service_ports if isinstance(port.target, int)]
        proven = {  # a port need not be declared, but then it shows in the probes that pass
            probe.port
            for _, container in self.workload.pod_containers
            for probe in container.probes
            if container.ready and (probe.role != "liveness" or self._has_lasted(container, probe))
        }
        was_answered = _STATUS.search(self._said) and not self._is_relayed
        if not own or self.probe.port in {*own, *proven, *listens_on(self.workload)} or was_answered:
            return None
        if not self._is_overdue or (self._restarts_it and not self.failures and not self._was_killed_on_time()):
            return None
        return _PORT(ports=listing(map(str, dict.fromkeys(own))), shown=bool(self.failures))

    def _has_lasted(self, container: Container, probe: Probe) -> bool:
        is_other = container is not self.container and not container.restarts
        return is_other and self.scene.age(container.started) > 2 * probe.patience + SETTLING

    def _timing(self) -> Finding | None:
        probe, running = self.probe, self.scene.age(self.container.started)
        if not self._restarts_it and 2 * MARGIN < running < probe.delay:
            return _TOO_LATE(delay=probe.delay) if probe.delay >= LONG_DELAY and not self.workload.ready else None
        last_words = " ".join(self.workload.last_words.get(self.container.name, ()))
        is_held_up = self.scene.callees_down(self.workload) or speaks_of_database(last_words)
        if is_held_up or not (_NO_ANSWER.search(self._said) or (self.kills and not self.failures)):
            return None
        if self._restarts_it and self._was_killed_on_time():
            return _TOO_SOON(patience=probe.patience, shown=probe.patience <= 2 * MARGIN)
        # One that served, and now answers slowly, is in trouble of its own: unless the probe forgives nothing.
        if self._restarts_it:
            is_strict = probe.failures == 1 or probe.failures * probe.period <= STRICT
        else:
            is_strict = self.scene.age(self.pod.created) - self.scene.age(self.pod.ready_changed) < MARGIN
        latest = self.failures[0].message if self.failures else ""
        is_slow = _SLOW.search(latest) or (self.kills and "deadline exceeded" in latest)
        if is_slow and is_strict and probe.timeout <= 1 and self._is_overdue:
            return _TOO_BRIEF(timeout=probe.timeout, shown=False)
        return None

    def _was_killed_on_time(self) -> bool:
        """Whether its last run lasted about as long as this probe allows one that never passes."""
        end, startup, probe = self.container.last_end, self.container.probe("startup"), self.probe
        if not end or not end.at or not end.began or (startup and probe.role != "startup"):
            return False
        most = probe.patience + probe.failures * probe.timeout + probe.period + self.pod.spec.grace + STOPPING
        return probe.patience - probe.period - 1 <= (end.at - end.began).total_seconds() <= most
