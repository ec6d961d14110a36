"""From an alert's labels to its object. kube-prometheus's alerts name the object, and beside it their exporter."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from tools.kubernetes.objects.pods import service_of
from tools.kubernetes.state import ClusterState, Namespace

_REPORTER = re.compile(r"kube-state-metrics|kubelet|cadvisor|blackbox|node[-_]exporter|ingress-nginx|kube-scheduler")
_REPORTERS_POD = re.compile(r"kube-state-metrics|blackbox|node[-_]exporter|ingress-nginx")
_OWNERS = ("deployment", "statefulset", "daemonset", "cronjob", "job_name", "workload")
_OBJECTS = (*_OWNERS, "horizontalpodautoscaler", "persistentvolumeclaim", "poddisruptionbudget")
_HOST = re.compile(r"(?:\w+://)?([\w.-]+)")


@dataclass(frozen=True)
class Subject:
    labels: Mapping[str, str]
    service: str | None = None  # as the alert is read without the cluster's help

    def label(self, name: str) -> str:
        return self.labels.get(f"exported_{name}") or self.labels.get(name, "")

    @property
    def is_reported(self) -> bool:
        """By an exporter that speaks of others."""
        return any(_REPORTER.search(self.labels.get(name, "")) for name in ("job", "service"))

    @property
    def is_about_object(self) -> bool:
        is_standard = self.labels.get("alertname", "").startswith("Kube")
        return is_standard or "kube-state-metrics" in self.labels.get("job", "")

    @property
    def is_about_scheduler(self) -> bool:
        return self.labels.get("alertname") == "KubeSchedulerDown" or self.labels.get("job") == "kube-scheduler"

    @property
    def pod(self) -> str:
        pod = self.label("pod")
        is_about_pods = self.labels.get("alertname", "").startswith(("KubePod", "KubeContainer"))
        return "" if _REPORTERS_POD.search(pod) and not is_about_pods else pod

    @property
    def namespace(self) -> str:
        return self.label("namespace") or self.labels.get("kubernetes_namespace") or self.label("k8s_namespace_name")

    @property
    def host(self) -> str:
        return found[1] if (found := _HOST.match(self.labels.get("instance") or self.labels.get("host", ""))) else ""

    @property
    def names(self) -> list[str]:
        """What its workload or Service may be called, the surest first."""
        owners = [service_of("Job", self.label(name)) for name in _OWNERS]
        given = self.labels.get("exported_service") or ("" if self.is_reported else self.labels.get("service"))
        read = "" if self.is_reported else self.service
        return list(dict.fromkeys(filter(None, [*owners, read, given, service_of("Pod", self.pod)])))

    def node(self, state: ClusterState) -> str | None:
        """If it is about a node, and not about something on one."""
        if self.pod or any(map(self.label, _OBJECTS)):
            return None
        said = {self.label("node"), self.host if self.is_reported else "", self.service}
        nodes = [node.name for node in state.nodes or [] if said & {node.name, *node.addresses}]
        if self.names and self.service not in nodes:
            return None
        return next(iter(nodes), self.label("node") or None)

    def component(self, state: ClusterState) -> str | None:
        places = sorted(state.namespaces.values(), key=lambda namespace: namespace.name != self.namespace)
        return next(filter(None, map(self._within, places)), None)

    def _within(self, namespace: Namespace) -> str | None:
        for workload in namespace.workloads:
            claims = {claim for pod in workload.pods for claim in pod.spec.claims.values()}
            is_scaled = workload.autoscaler and workload.autoscaler.name == self.label("horizontalpodautoscaler")
            if is_scaled or self.label("persistentvolumeclaim") in claims:
                return workload.component
        owners = [w for w in namespace.workloads if self.pod and any(pod.name == self.pod for pod in w.pods)]
        if owners and not any(map(self.label, _OWNERS)):
            return owners[0].component
        for name in [*self.names, *filter(None, [self.label("poddisruptionbudget")])]:
            if named := [workload for workload in namespace.workloads if name in (workload.name, workload.component)]:
                return named[0].component
            if service := namespace.services.get(name):
                return service.components[0]
            if labelled := [w for w in namespace.workloads if any(pod.app == name for pod in w.pods)]:
                return labelled[0].component
        for gateway in namespace.gateways:
            if gateway.name == self.label("ingress") or self.host in gateway.hosts:
                return gateway.component
        if namespace.name == self.namespace and (self.label("resourcequota") or "Quota" in self.label("alertname")):
            return namespace.name
        return None
