"""What an alert is about."""

from collections.abc import Mapping
from dataclasses import dataclass

from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.map.naming import HOST_LABELS, first_of, host_of

_ENVIRONMENT_LABELS = ("cluster", "env", "environment")
# Their `instance` is their own address, whatever they report on.
_RELAYS = ("kube-state-metrics", "pushgateway", "otel", "federate", "cloudwatch", "stackdriver")
_EVERY_MACHINE = ("localhost", "127.0.0.1", "[::1]", "0.0.0.0")


@dataclass(frozen=True)
class Subject:
    service: str | None
    node: str | None

    @property
    def name(self) -> str:
        return self.service or self.node or ""

    @property
    def names(self) -> set[str]:
        return set(filter(None, (self.service, self.node)))


def subject_of(labels: Mapping[str, str], diagnoser: Diagnoser) -> Subject:
    relayed = any(relay in labels.get("job", "") for relay in _RELAYS)
    label = first_of([name for name in HOST_LABELS if not (relayed and name == "instance")], labels)
    node = host_of(labels[label]) if label else None
    service = diagnoser.service_of(labels)
    is_a_machine = service in {host_of(labels[name]) for name in HOST_LABELS if name in labels}
    return Subject(None if is_a_machine else service, None if node in _EVERY_MACHINE else node)


def place_of(labels: Mapping[str, str]) -> dict[str, str]:
    return {name: labels[name] for name in (*_ENVIRONMENT_LABELS, "namespace") if name in labels}


def same_place(first: Mapping[str, str], second: Mapping[str, str], *also: str) -> bool:
    """`payments` in staging is not `payments` in production."""
    return all(
        first[name] == second[name] for name in (*_ENVIRONMENT_LABELS, *also) if name in first and name in second
    )
