"""The kinds of fault, by their stable names, and the little that explaining needs to know of each."""

from dataclasses import dataclass
from typing import Literal

# What an alert measures. The first three are symptoms, which a fault elsewhere can cause.
Topic = Literal[
    "down", "errors", "latency",
    "restarts", "traffic", "cpu", "memory", "disk", "pool", "lock", "queue", "replication", "certificate",
]  # fmt: skip
SYMPTOMS: frozenset[Topic] = frozenset({"down", "errors", "latency"})


@dataclass(frozen=True)
class Nature:
    depth: int  # of two faults of one component, the deeper explains the other
    topics: tuple[Topic, ...] = ()  # an alert about one of these states this very fault
    follows: bool = False  # a fault in something that the component depends on can bring it about
    after: tuple[str, ...] = ()  # the kinds that can, where it does not follow from just any


RESIDUAL = ("code.errors", "code.slow")  # what is said of a component that suffers when nothing says why
# Comparing judges these too, and weighs them against the noise of the whole site.
BY_CHANGE = (*RESIDUAL, "network.delay", "network.loss", "resource.cpu", "resource.memory", "traffic.surge")
ROOT_DEPTH = 8  # from here on, a fault accounts for whatever its victims show

_SURGE = ("traffic.surge",)
_MISCONFIGURED = Nature(ROOT_DEPTH, ("down", "restarts"))
_FAMILIES = {
    "image": "not_found pull_denied registry_unreachable",
    "config": "missing_secret missing_config_map missing_service_account invalid",
    "probe": " ".join(
        f"{probe}_{what}" for probe in ("liveness", "readiness") for what in ("port", "protocol", "path", "timing")
    ),
    "scheduling": "cpu memory taint cordoned node_selector node_affinity anti_affinity"
    " pod_affinity spread resource no_scheduler",
    "volume": "storage_class access_mode capacity selector bound_elsewhere permission missing mount",
    "quota": "cpu memory pods services storage",
    "routing": "selector port protocol address dns gateway no_service network_policy",
    "workload": "no_replicas port_conflict rejected evicted",
    "node": "kubelet_down runtime_down scheduler_down pressure",
}

KINDS: dict[str, Nature] = {
    "code.slow": Nature(1, ("latency",), follows=True),
    "code.errors": Nature(2, ("errors",), follows=True),
    "network.delay": Nature(3, ("latency",), after=("resource.pool", *_SURGE)),
    "network.loss": Nature(3, ("errors", "latency")),
    "queue.backlog": Nature(3, ("queue",), follows=True),
    "database.replication_lag": Nature(3, ("replication",), follows=True),
    "certificate.expiring": Nature(3, ("certificate",)),
    "resource.pool": Nature(4, ("pool",), follows=True),
    "resource.cpu": Nature(4, ("cpu",), after=("resource.memory", "database.slow_query", *_SURGE)),
    "resource.memory": Nature(4, ("memory",)),
    "database.connections": Nature(4, ("pool",), after=("database.lock", "database.slow_query")),
    "database.slow_query": Nature(4, ("latency", "cpu"), after=("database.lock",)),
    "traffic.surge": Nature(5, ("traffic",), after=_SURGE),
    "cache.full": Nature(5, ("memory",)),
    "database.lock": Nature(5, ("lock",)),
    "database.read_only": Nature(5, ("errors",), follows=True),
    "process.down": Nature(6, ("down", "restarts"), follows=True),
    "process.crashing": Nature(7, ("down", "restarts"), follows=True),
    "workload.autoscaler_limit": Nature(3, ("cpu", "latency"), follows=True),
    "workload.autoscaler_blind": Nature(3),
    "workload.rollout_stuck": Nature(5, ("down",), follows=True),
    "workload.job_failed": Nature(6, ("down", "errors"), follows=True),
    "workload.init_failed": Nature(7, ("down", "restarts"), follows=True),
    "resource.disk": Nature(8, ("disk",)),
    "resource.oom_killed": Nature(8, ("down", "restarts", "memory")),
    "certificate.invalid": Nature(8, ("certificate", "down")),
    "database.credentials": _MISCONFIGURED,
    "database.address": _MISCONFIGURED,
    **{f"{family}.{kind}": _MISCONFIGURED for family, kinds in _FAMILIES.items() for kind in kinds.split()},
}
