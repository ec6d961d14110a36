"""Which component a gauge's series belongs to, and which machine that runs on."""

from collections.abc import Sequence
from functools import cached_property

from tools.diagnosis.checkup.gather import Usage
from tools.diagnosis.checkup.gauges import CERTIFICATE, MACHINE_MEMORY, QUOTA
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import host_of
from tools.diagnosis.observations import Observations


class Owners:
    def __init__(self, seen: Observations, directory: Directory, usages: Sequence[Usage]) -> None:
        self._seen, self._directory = seen, directory
        self._machines = {self.of(each): each for each in usages if each.gauge is MACHINE_MEMORY and each.limit}

    def of(self, usage: Usage) -> str | None:
        """None where it is nobody's: an exporter's own memory, say."""
        labels, directory = usage.labels, self._directory
        if usage.gauge is QUOTA:
            return labels.get("namespace")
        if claim := labels.get("persistentvolumeclaim"):
            return self._claims.get((labels.get("namespace", ""), claim), claim)
        if pod := labels.get("pod"):
            return self._pods.get((labels.get("namespace", ""), pod)) or directory.resolve(pod)
        if program := labels.get("groupname"):
            name = directory.of_log(program)
            known = directory.technology_of(name) or directory.technology_called(program)
            return None if known and known.is_store else name  # each of its processes counts what they all share
        if named := labels.get("name"):  # a container, or a certificate
            return directory.resolve(named)
        owner = directory.target(labels)
        if owner and usage.gauge.of_process and (labels.get("job", ""), labels.get("instance", "")) in self._exporters:
            return None
        return owner or directory.subject(labels) or (CERTIFICATE.resource if usage.gauge is CERTIFICATE else None)

    def machine_of(self, usage: Usage, owner: str) -> tuple[str, Usage] | None:
        """Its name, and the use of its memory."""
        component = self._seen.map.components.get(owner)
        known = sorted(component.machines) if component else []
        host = host_of(usage.labels.get("instance", ""))
        there = [name for name, each in self._machines.items() if host_of(each.labels.get("instance", "")) == host]
        names = [*there, self._nodes.get((usage.labels.get("namespace", ""), usage.labels.get("pod", "")))]
        names += known if len(known) == 1 else []
        return next(((name, self._machines[name]) for name in names if name and name in self._machines), None)

    @cached_property
    def _exporters(self) -> set[tuple[str, str]]:
        components = self._seen.map.components.values()
        return {(target.job, target.instance) for each in components for target in each.targets if target.is_exporter}

    @cached_property
    def _pods(self) -> dict[tuple[str, str], str]:
        workloads = (each for cluster in self._seen.clusters for each in cluster.workloads)
        return {(each.namespace, pod.name): each.component for each in workloads for pod in each.pods}

    @cached_property
    def _nodes(self) -> dict[tuple[str, str], str]:
        workloads = (each for cluster in self._seen.clusters for each in cluster.workloads)
        return {(each.namespace, pod.name): pod.node for each in workloads for pod in each.pods}

    @cached_property
    def _claims(self) -> dict[tuple[str, str], str]:
        workloads = (each for cluster in self._seen.clusters for each in cluster.workloads)
        pods = ((each, pod) for each in workloads for pod in each.pods)
        return {(each.namespace, claim): each.component for each, pod in pods for claim in pod.spec.claims.values()}
