"""Which service a series, an alert or a log speaks of."""

from collections.abc import Mapping
from dataclasses import dataclass

from tools.diagnosis.config import DiagnosisConfig
from tools.services import service_of_pod

# From the most exact to the least: a job often covers many services.
SERVICE_LABELS = ("service", "service_name", "app", "app_kubernetes_io_name", "application")
WORKLOAD_LABELS = ("deployment", "statefulset", "daemonset", "workload")
POD_LABELS = ("pod", "pod_name", "k8s_pod_name", "kubernetes_pod_name")


@dataclass(frozen=True)
class Naming:
    config: DiagnosisConfig

    @property
    def labels(self) -> tuple[str, ...]:
        return (*self.config.service_labels, *SERVICE_LABELS, *WORKLOAD_LABELS, *POD_LABELS, "job")

    def canonical(self, name: str) -> str:
        names = self.config.names
        return names.get(name) or names.get(service := service_of_pod(name), service)

    def service_of(self, labels: Mapping[str, str]) -> str | None:
        return next((self.canonical(labels[label]) for label in self.labels if labels.get(label)), None)
