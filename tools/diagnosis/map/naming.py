"""Which service a series, an alert or a log speaks of."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from tools.diagnosis.config import DiagnosisConfig
from tools.services import service_of_pod

# Each runs from the most exact to the least. `service_name` is set by the service, `service` by whoever scrapes it.
SERVICE_LABELS = ("service_name", "exported_service", "service", "app", "app_kubernetes_io_name", "application")
WORKLOAD_LABELS = ("deployment", "statefulset", "daemonset", "workload")
OBJECT_LABELS = ("horizontalpodautoscaler", "cronjob", "job_name", "poddisruptionbudget")
POD_LABELS = ("exported_pod", "pod", "pod_name", "k8s_pod_name", "kubernetes_pod_name")
JOB_LABELS = ("exported_job", "job", "instance")
# Without a `job`, as VictoriaMetrics stores what OpenTelemetry pushes, the second of each tells targets apart.
JOB_NAMES, INSTANCE_NAMES = ("job", "service_name"), ("instance", "service_instance_id")
HOST_LABELS = ("node", "nodename", "host", "instance")
CALL_LABELS = (
    ("client", "server"),  # service graphs from traces
    ("source_workload", "destination_service_name"),  # Istio
    ("source_workload", "destination_workload"),
    ("caller", "callee"),
)
PEER_LABELS = ("peer_service", "upstream", "dependency", "dst_service", "downstream", "target_service", "callee")
ADDRESS_LABELS = ("server_address", "net_peer_name", "client_name", "target", "peer", "backend", "destination", "host")

# These report on others, so their own name on a series or an alert says nothing about what it describes.
_MACHINE_REPORTER = re.compile(r"node[-_]exporter|^nodes?$")
_REPORTER = re.compile(r"kube-state-metrics|kubelet|cadvisor|blackbox")
_EXPORTER = re.compile(r"^prometheus[-_](?=.+exporter$)|(?:(?<=mysql)d)?[-_]exporter$|(?<=^mysql)d$")
_STATE_METRICS = "kube-state-metrics"
_RUN_NUMBER = re.compile(r"-\d{8,}$")  # of a CronJob's job
_PLACEHOLDERS = frozenset({"unknown", "PassthroughCluster", "BlackHoleCluster"})
_ADDRESS = re.compile(r"(?P<scheme>https?://)?(?P<host>[\w.-]+|\[[\da-f:]+\])(?(scheme)(?::\d+)?(?:/.*)?|:\d+)")
_NAMESPACE = re.compile(r"^[\w-]+/(?=[\w.:-]+$)")  # of a job that OpenTelemetry or a PodMonitor has named
_NOT_PLAIN = re.compile(r"[^a-zA-Z0-9_:]")
_CLUSTER_DOMAIN = re.compile(r"\.[\w-]+\.svc(?:\.[\w.-]+)?$")


@dataclass(frozen=True)
class Naming:
    config: DiagnosisConfig
    _namesakes: set[str] = field(default_factory=set)

    def tell_apart(self, jobs: Iterable[str]) -> None:
        """From now on, jobs such as `shop/api` and `billing/api` keep their namespaces."""
        short = {job: self.canonical(self.name_in("job", job)) for job in jobs if _NAMESPACE.match(job)}
        called = Counter(short.values())
        self._namesakes.update(job for job, name in short.items() if called[name] > 1)

    def name_in(self, label: str, value: str) -> str:
        """A job less its namespace. In any other label, a slash may mean anything."""
        is_whole = label not in ("job", "exported_job") or value in self._namesakes or value in self.config.names
        return value if is_whole else _NAMESPACE.sub("", value)

    def canonical(self, name: str) -> str:
        names = self.config.names
        short = service_of_pod(_CLUSTER_DOMAIN.sub("", host_of(name)))
        service = _EXPORTER.sub("", short)
        return names.get(name) or names.get(short) or names.get(service, service)

    def owner_label(self, labels: Mapping[str, str]) -> str | None:
        """The label that says whose series or alert this is."""
        if own := first_of(self.config.service_labels, labels):
            return own
        if is_machine_reporter(labels):
            return first_of(HOST_LABELS, labels)
        if self.reports_on_others(labels):
            return first_of((*WORKLOAD_LABELS, *POD_LABELS, "name", *HOST_LABELS), labels)
        return first_of((*SERVICE_LABELS, *WORKLOAD_LABELS, *POD_LABELS, *JOB_LABELS), labels)

    @staticmethod
    def reports_on_others(labels: Mapping[str, str]) -> bool:
        is_of_cluster = labels.get("__name__", "").startswith(("container_", "kube_"))
        return is_of_cluster or any(map(_REPORTER.search, _scraped_as(labels)))

    def precedence(self, label: str) -> int:
        order = (*self.config.service_labels, *SERVICE_LABELS, *WORKLOAD_LABELS, *POD_LABELS, *JOB_LABELS)
        return next((place for place, each in enumerate(order) if each in (label, plain(label))), len(order))

    def service_of(self, labels: Mapping[str, str]) -> str | None:
        label = call[1] if (call := call_labels(labels)) else self.owner_label(labels)
        is_exporters_own = label is None or label == "instance" or _STATE_METRICS in labels[label]
        if is_exporters_own and _STATE_METRICS in labels.get("job", ""):
            label = first_of((*OBJECT_LABELS, "node"), labels)
        if label == "job_name":
            return self.canonical(_RUN_NUMBER.sub("", labels[label]))
        return self.canonical(self.name_in(label, labels[label])) if label else None


def is_machine_reporter(labels: Mapping[str, str]) -> bool:
    return any(map(_MACHINE_REPORTER.search, _scraped_as(labels)))


def _scraped_as(labels: Mapping[str, str]) -> list[str]:
    return [labels.get(label, "") for label in ("job", *SERVICE_LABELS)]


def first_of(names: Iterable[str], labels: Mapping[str, str]) -> str | None:
    """As the labels spell it: `service.name` will do for `service_name`."""
    dotted = _dotted(tuple(labels))
    for name in names:
        if labels.get(name):
            return name
        if name in dotted and labels[dotted[name]]:
            return dotted[name]
    return None


@lru_cache(maxsize=1024)
def _dotted(labels: tuple[str, ...]) -> dict[str, str]:
    return {plain(label): label for label in labels if "." in label}


def plain(name: str) -> str:
    """A metric's or a label's name, as a server that allows no dots stores it."""
    return _NOT_PLAIN.sub("_", name)


def job_label(labels: Mapping[str, str]) -> str | None:
    return first_of(JOB_NAMES, labels)


def job_of(labels: Mapping[str, str]) -> str:
    return labels[label] if (label := job_label(labels)) else ""


def target_labels(labels: Mapping[str, str]) -> tuple[str, str]:
    """Those that stand for its `job` and its `instance`."""
    label = job_label(labels) or "job"
    return label, (label != "job" and first_of(INSTANCE_NAMES, labels)) or "instance"


def with_target(labels: Mapping[str, str]) -> dict[str, str]:
    """With `job` and `instance` filled in from what stands for them."""
    own = zip(("job", "instance"), target_labels(labels), strict=True)
    return {**labels, **{name: labels[label] for name, label in own if label in labels}}


def call_labels(labels: Mapping[str, str]) -> tuple[str, str] | None:
    return next(((caller, callee) for caller, callee in CALL_LABELS if labels.get(caller) and labels.get(callee)), None)


def is_placeholder(name: str) -> bool:
    """What a mesh writes when it does not know who called, or whom."""
    return name in _PLACEHOLDERS


def host_of(address: str) -> str:
    return match["host"] if (match := _ADDRESS.fullmatch(address)) else address
