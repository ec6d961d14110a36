"""Probes that ask the wrong port, in the wrong way, for the wrong path or too soon."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.language import Phrase
from tools.diagnosis.faults import Fault
from tools.diagnosis.words import Words, listing
from tools.kubernetes.inspectors.databases import speaks_of_database
from tools.kubernetes.inspectors.scene import Finding, Scene
from tools.kubernetes.objects.events import Event
from tools.kubernetes.objects.pods import Container, Pod
from tools.kubernetes.objects.specs import Probe
from tools.kubernetes.objects.workloads import Workload
from tools.kubernetes.technologies import STORES, technology_of
from tools.kubernetes.wiring import listens_on

MARGIN = 30  # seconds past a probe's patience, for a slow start or a slow stop
LONG_DELAY = 300
KILLED = (0, 2, 137, 143)  # how programs end on SIGTERM, or after it

_OTHER_PROTOCOL = re.compile(
    r"malformed HTTP|HTTP response to HTTPS|first record does not look|tls: |server preface|frame too large|http2:"
    r"|not implement the grpc health|statuscode: (?:400|415|426|505)"
)
_STATUS = re.compile(r"statuscode: (\d{3})")
_NO_ANSWER = re.compile(r"refused|timeout|timed out|deadline exceeded|failed to connect|no route", re.IGNORECASE)
_HANGS_UP = re.compile(r"EOF|connection reset")
_ROLES = {"liveness": "存活", "readiness": "就绪", "startup": "启动"}

_PORT = Finding(
    "port",
    Phrase(
        "{name} {effect}: its {role} probe asks port {port}, but the container listens on {ports}.",
        "{name} {effect}：{role}探针访问端口 {port}，但容器监听的是 {ports}。",
    ),
    Phrase("Point the {role} probe of {container} at {ports}.", "将 {container} 的{role}探针指向 {ports}。"),
)
_PROTOCOL = Finding(
    "protocol",
    Phrase(
        "{name} {effect}: its {role} probe speaks {scheme} to port {port}, which speaks {spoken}.",
        "{name} {effect}：{role}探针用 {scheme} 访问端口 {port}，但该端口使用{spoken}。",
    ),
    Phrase(
        "Change the {role} probe of {container} to the port's own protocol, or to tcpSocket.",
        "将 {container} 的{role}探针改为该端口的协议，或改用 tcpSocket。",
    ),
)
_PATH = Finding(
    "path",
    Phrase(
        "{name} {effect}: its {role} probe asks for {path}, and gets {status}.",
        "{name} {effect}：{role}探针请求 {path}，得到 {status}。",
    ),
    Phrase(
        "Point the {role} probe of {container} at a path that it serves without a login.",
        "将 {container} 的{role}探针指向一个存在且无需登录的路径。",
    ),
)
_TOO_SOON = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe gives it only {patience} s to start, and it does not answer by then.",
        "{name} {effect}：{role}探针只给它 {patience} 秒启动，而它届时尚未响应。",
    ),
    Phrase(
        "Give {container} longer, with a startupProbe or a greater initialDelaySeconds.",
        "通过 startupProbe 或更大的 initialDelaySeconds 给 {container} 更多时间。",
    ),
)
_TOO_BRIEF = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe waits only {timeout} s for an answer, and gets none in time.",
        "{name} {effect}：{role}探针只等待 {timeout} 秒，未能及时得到响应。",
    ),
    Phrase(
        "Raise timeoutSeconds in the {role} probe of {container}, and see why it answers slowly.",
        "增大 {container} {role}探针的 timeoutSeconds，并排查其响应缓慢的原因。",
    ),
)
_TOO_LATE = Finding(
    "timing",
    Phrase(
        "{name} {effect}: its {role} probe is first tried {delay} s after the start.",
        "{name} {effect}：{role}探针在启动 {delay} 秒后才首次执行。",
    ),
    Phrase(
        "Lower initialDelaySeconds in the {role} probe of {container}.",
        "减小 {container} {role}探针的 initialDelaySeconds。",
    ),
)


def inspect(scene: Scene) -> Iterator[Fault]:
    for workload in scene.state.workloads:
        found = [(trial, finding) for trial in _failing(scene, workload) if (finding := trial.finding())]
        if found:
            trial, finding = found[0]
            pods = [each.pod for each, other in found if other.kind == finding.kind]
            proof = scene.quote(f"pod {trial.pod.name}", trial.failures[0].message) if trial.failures else None
            yield scene.fault_of(workload, finding, pods, proof)


def failures_of(workload: Workload, pod: Pod, container: Container, role: str) -> list[Event]:
    return [
        event
        for event in workload.events_of(pod, "Unhealthy")
        if event.container in ("", container.name) and f"{role} probe" in event.message[:60].lower()
    ]


def _failing(scene: Scene, workload: Workload) -> Iterator["_Trial"]:
    written = {container.name: container for container in workload.containers}
    for pod, container in workload.pod_containers:
        if container.name not in written or not pod.troubled:
            continue
        end = container.last_end
        is_killed = bool(end and end.code in KILLED and end.reason != "OOMKilled" and scene.is_restarting(container))
        is_held_back = (
            container.is_running and not container.ready and (is_killed or not scene.is_restarting(container))
        )
        for probe in container.probes:
            if probe.path.startswith("/app-health/"):  # Istio has put its own in place of the one that was written
                probe = written[container.name].probe(probe.role) or probe
            if probe.scheme != "exec" and (is_held_back if probe.role == "readiness" else is_killed):
                yield _Trial(scene, workload, pod, container, probe, failures_of(workload, pod, container, probe.role))


@dataclass(frozen=True)
class _Trial:
    scene: Scene
    workload: Workload
    pod: Pod
    container: Container
    probe: Probe
    failures: list[Event]

    def finding(self) -> Finding | None:
        probe, kills = self.probe, self.probe.role != "readiness"
        if not (found := self._protocol() or self._path() or self._port() or self._timing()):
            return None
        effect = Words("keeps being restarted", "被反复重启") if kills else Words("is not ready", "未就绪")
        role = Words(probe.role, _ROLES[probe.role])
        found = found(shown=found.shown, effect=effect, role=role, container=self.container.name, port=probe.port)
        kind = f"probe.{'liveness' if kills else 'readiness'}_{found.kind}"
        return replace(found, kind=kind, parts=f"{probe.role}Probe| ports$| image$| env \\w*PORT$")

    @property
    def _said(self) -> str:
        return " ".join(event.message for event in self.failures)

    @property
    def _is_overdue(self) -> bool:
        """A pod that is only starting fails its readiness probe too."""
        waited = self.scene.age(self.container.started) > self.probe.patience + MARGIN
        return waited or self.scene.is_restarting(self.container)

    @property
    def _is_repeated(self) -> bool:
        return self._is_overdue or sum(event.count for event in self.failures) >= self.probe.failures

    def _protocol(self) -> Finding | None:
        scheme, spoken = self.probe.scheme, self._spoken()
        if scheme == "tcp":
            return None
        is_said = bool(_OTHER_PROTOCOL.search(self._said))
        differs = bool(spoken) and spoken != scheme
        if (is_said and self._is_repeated) or (differs and self._is_overdue and self._may_be_misheard()):
            other = Words(spoken, f" {spoken}") if differs else Words("something else", "其他协议")
            return _PROTOCOL(scheme=scheme, spoken=other, shown=is_said or bool(self.failures))
        return None

    def _may_be_misheard(self) -> bool:
        if self.probe.scheme == "grpc" or not self.failures:  # gRPC's probe says the same whatever is wrong
            return bool(self.failures) or self._was_killed_on_time()
        return bool(_HANGS_UP.search(self._said)) or (self._is_meshed and "statuscode: 500" in self._said)

    def _spoken(self) -> str:
        """The protocol of the probe's port, as the other probes, the port's names and the image have it."""
        number = self.container.port_number(self.probe.port)
        written = next(each for each in self.workload.containers if each.name == self.container.name)
        others = [
            p.scheme for p in written.probes if p.role != self.probe.role and written.port_number(p.port) == number
        ]
        names = [port.name for port in self.container.ports if port.number == number]
        for service in self.scene.home(self.workload).services.values():
            if self.workload.component in service.backends:
                names += [port.speaks for port in service.ports if self.container.port_number(port.target) == number]
        if (
            (technology := technology_of(self.workload)) in STORES
            and written is self._main
            and number == self._own_port
        ):
            return str(technology)
        named = [name.partition("-")[0] for name in names]
        return next((each for each in (*named, *others) if each in ("http", "https", "grpc")), "")

    @property
    def _main(self) -> object:
        return next(each for each in self.workload.containers if not each.is_init)

    @property
    def _own_port(self) -> int | None:
        return next((port.number for port in self.container.ports), None)

    @property
    def _is_meshed(self) -> bool:
        """A mesh's proxy makes the probe, and answers 500 to whatever goes wrong."""
        return self.probe not in self.container.probes

    def _path(self) -> Finding | None:
        status = _STATUS.search(self.failures[0].message) if self.failures else None
        if status and status[1] in ("401", "403", "404", "405") and self._is_repeated:
            return _PATH(path=self.probe.path or "/", status=status[1])
        return None

    def _port(self) -> Finding | None:
        known = listens_on(self.workload) | {key for port in self.container.ports for key in (port.number, port.name)}
        own = [port.number for port in self.container.ports]
        if not own:
            services = self.scene.home(self.workload).services.values()
            targets = (
                port.target for each in services if self.workload.component in each.backends for port in each.ports
            )
            known |= {*(own := [target for target in targets if isinstance(target, int)])}
        was_answered = _STATUS.search(self._said) and not self._is_meshed
        if not own or self.probe.port in known or was_answered or not self._is_overdue:
            return None
        if not self.failures and self.probe.role != "readiness" and not self._was_killed_on_time():
            return None
        return _PORT(ports=listing(map(str, dict.fromkeys(own))), shown=bool(self.failures))

    def _timing(self) -> Finding | None:
        probe, container = self.probe, self.container
        if probe.role == "readiness" and MARGIN * 2 < self.scene.age(container.started) < probe.delay:
            return _TOO_LATE(delay=probe.delay) if probe.delay >= LONG_DELAY and not self.workload.ready else None
        last_words = " ".join(self.workload.last_words.get(container.name, ()))
        is_held_up = self.scene.callees_down(self.workload) or speaks_of_database(last_words)
        is_silent = _NO_ANSWER.search(self._said) or re.search(r"statuscode: 50[03]|NOT_SERVING", self._said)
        if is_held_up or not is_silent:
            return None
        if probe.role != "readiness" and self._was_killed_on_time():
            return _TOO_SOON(patience=probe.patience, shown=probe.patience <= 2 * MARGIN)
        has_never_served = (
            probe.role == "readiness"
            and self.pod.ready_changed
            and ((self.pod.ready_changed - self.pod.created).total_seconds() < MARGIN)
        )
        is_slow = "Client.Timeout" in self.failures[0].message or "deadline exceeded" in self.failures[0].message
        if has_never_served and is_slow and probe.scheme != "grpc" and probe.timeout <= 1 and self._is_overdue:
            return _TOO_BRIEF(timeout=probe.timeout, shown=False)
        return None

    def _was_killed_on_time(self) -> bool:
        """Whether its last run lasted about as long as this probe allows one that never passes."""
        end, startup = self.container.last_end, self.container.probe("startup")
        if not end or not end.at or not end.began or (startup and self.probe.role != "startup"):
            return False
        ran, probe = (end.at - end.began).total_seconds(), self.probe
        least = probe.patience - probe.period - 1
        return least <= ran <= probe.patience + probe.failures * probe.timeout + probe.period + MARGIN
