"""What can be wrong in a cluster: one file for each family of faults."""

from tools.diagnosis.inspect.inspector import Inspector
from tools.kubernetes.inspectors import (
    callers,
    config,
    crashes,
    databases,
    gateways,
    images,
    nodes,
    policies,
    probes,
    quotas,
    scheduling,
    services,
    volumes,
    workloads,
)
from tools.kubernetes.inspectors.scene import inspector

_FAMILIES = (
    *(nodes, quotas),  # one fault for many workloads
    *(scheduling, volumes, images, config),  # pods that do not start
    *(databases, crashes, probes, workloads),  # or do not last
    *(services, callers, gateways, policies),  # or are not reached
)
INSPECTORS: tuple[Inspector, ...] = tuple(inspector(family.inspect) for family in _FAMILIES)
