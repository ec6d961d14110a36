"""`inspect_kubernetes`, and the actions that are enabled."""

from collections.abc import Sequence

from engine.context import Context
from engine.result import Result
from engine.tool import Tool
from tools.kubernetes.actions import action_tools
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.inspection import Inspection
from tools.kubernetes.kinds import INSPECTED, kind_named, valid_name
from tools.source import over


def kubernetes_tools(clusters: Sequence[Cluster]) -> list[Tool]:
    return [over(clusters, inspect_kubernetes), *action_tools(clusters)] if clusters else []


async def inspect_kubernetes(
    source: Cluster, context: Context, namespace: str | None = None, kind: str | None = None, name: str | None = None
) -> Result:
    """Faults with their causes, then workloads, pods, events and rollouts. kind: pod, node, job, service, hpa, pvc…"""
    if name and not kind and "/" in name:  # as kubectl takes it
        kind, _, name = name.partition("/")
    namespace, name = (valid_name(text.strip()) if text else None for text in (namespace, name))
    wanted = kind_named(kind, INSPECTED) if kind else None
    return await Inspection(source.api, namespace, wanted, name, context.language).run()
