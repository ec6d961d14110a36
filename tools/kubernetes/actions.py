"""Restart, scale and roll back. One function works out both the card and the patch, so the two cannot differ."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, cast

from engine.context import Context, Plan
from engine.result import Result, ToolError
from engine.tool import Arguments, Tool
from tools.kubernetes import kinds
from tools.kubernetes.cluster import Cluster
from tools.kubernetes.config import ScaleConfig, WorkloadActionConfig
from tools.kubernetes.kinds import Json, Kind
from tools.kubernetes.revisions import CHANGE_CAUSE, RESTARTED_AT, Revision, read_histories, read_template, template_in
from tools.kubernetes.workload import Workload, find_workload
from tools.source import over
from tools.window import stamp


@dataclass(frozen=True)
class Step:
    workload: Workload
    plan: Plan
    patch: list[Json]
    subresource: str = ""


def action_tools(clusters: Sequence[Cluster]) -> list[Tool]:
    actions: dict[str, Any] = {"restart": restart_workload, "scale": scale_workload, "rollback": rollback_workload}
    return [
        _as_tool(enabled, prepare)
        for name, prepare in actions.items()
        if (enabled := [cluster for cluster in clusters if getattr(cluster.config.actions, name)])
    ]


async def restart_workload(source: Cluster, namespace: str, name: str, kind: str | None = None) -> Step:
    """Propose a rolling restart of a Kubernetes workload."""
    rule = cast(WorkloadActionConfig, source.config.actions.restart)
    workload = await _target(source, rule, namespace, name, kind, kinds.WORKLOADS)
    workload.require_rollouts()
    template = workload.raw["spec"]["template"]
    annotations = template["metadata"].get("annotations", {}) | {RESTARTED_AT: stamp(datetime.now(UTC))}
    plan = Plan(
        title=f"Restart {name}",
        exactly=f"Restart {workload}: replace its pods with new ones of {read_template(template).images}",
        risk=f"{workload.rollout_risk} What they hold in memory is lost.",
        undo="None: a restart changes no setting.",
        approvers=tuple(rule.approvers),
    )
    return Step(workload, plan, [_set("/spec/template/metadata/annotations", annotations)])


async def scale_workload(source: Cluster, namespace: str, name: str, replicas: int, kind: str | None = None) -> Step:
    """Propose a new replica count for a Kubernetes workload."""
    rule = cast(ScaleConfig, source.config.actions.scale)
    if not rule.min_replicas <= replicas <= rule.max_replicas:
        raise ToolError(f"Replicas must be from {rule.min_replicas} to {rule.max_replicas}.", "ERR_BAD_ARGUMENTS")
    workload = await _target(source, rule, namespace, name, kind, (kinds.DEPLOYMENT, kinds.STATEFUL_SET))
    now = workload.raw["spec"]["replicas"]
    if replicas == now:
        raise ToolError(f"{name} is set to {now} replicas already.", "ERR_BAD_ARGUMENTS")
    risk = "The new pods need room on the nodes, and add load on whatever they call."
    if replicas < now:
        risk = "The remaining pods take all of the load." if replicas else f"{name} stops altogether."
    if autoscaler := await workload.autoscaler():
        risk += f" The autoscaler {autoscaler} will set its own count again."
    plan = Plan(
        title=f"Scale {name} to {replicas}",
        exactly=f"Scale {workload} from {now} to {replicas} replicas",
        risk=risk,
        undo=f"Scale it back to {now}.",
        approvers=tuple(rule.approvers),
    )
    return Step(workload, plan, [_set("/spec/replicas", replicas)], "/scale")


async def rollback_workload(
    source: Cluster, namespace: str, name: str, revision: int | None = None, kind: str | None = None
) -> Step:
    """Propose rolling a Kubernetes workload back, by default to before its last change."""
    rule = cast(WorkloadActionConfig, source.config.actions.rollback)
    workload = await _target(source, rule, namespace, name, kind, kinds.WORKLOADS)
    workload.require_rollouts()
    history = (await read_histories(source.api, namespace)).get(workload.raw["metadata"]["uid"], [])
    if not history or workload.raw["status"].get("observedGeneration") != workload.raw["metadata"]["generation"]:
        raise ToolError(f"{name} has just changed, and its revision is not recorded yet. Try again.", "ERR_CHANGED")
    current, target = history[-1], _earlier(history, revision)
    store = kinds.REPLICA_SET if workload.kind == kinds.DEPLOYMENT else kinds.CONTROLLER_REVISION
    patch = [
        _set("/spec/template", template_in(await source.api.request("GET", store.path(namespace, target.stored_as))))
    ]
    if CHANGE_CAUSE in workload.raw["metadata"].get("annotations", {}):  # or the old revision would inherit it
        patch.append(_set(f"/metadata/annotations/{CHANGE_CAUSE.replace('/', '~1')}", target.cause))
    plan = Plan(
        title=f"Roll {name} back to revision {target.number}",
        exactly=(
            f"Roll back {workload} from revision {current.number} to revision {target.number}"
            f" ({target.stored_as}, running {target.template.images}): {target.template.differences(current.template)}"
        ),
        risk=(
            f"{workload.rollout_risk} ConfigMaps, Secrets and database migrations are not rolled back,"
            " and a GitOps controller may apply the newer revision again."
        ),
        undo=f"Roll back to revision {current.number} ({current.template.images}).",
        approvers=tuple(rule.approvers),
    )
    return Step(workload, plan, patch)


def _earlier(history: list[Revision], number: int | None) -> Revision:
    # A restart makes a revision too, and going back to the one before it would change nothing.
    different = [revision for revision in history if revision.template != history[-1].template]
    if chosen := [revision for revision in different if number in (None, revision.number)]:
        return chosen[-1]
    name, numbers = history[-1].workload, ", ".join(str(revision.number) for revision in different)
    if not different:
        raise ToolError(f"{name} has no earlier revision that differs from the current one.", "ERR_NOT_FOUND")
    raise ToolError(f"{name} can go back to these revisions, but not to {number}: {numbers}.", "ERR_NOT_FOUND")


async def _target(
    source: Cluster, rule: WorkloadActionConfig, namespace: str, name: str, kind: str | None, among: tuple[Kind, ...]
) -> Workload:
    allowed = rule.namespaces or source.config.namespaces
    if allowed and namespace not in allowed:
        raise ToolError(f"This action is enabled only in these namespaces: {', '.join(allowed)}.", "ERR_FORBIDDEN")
    return await find_workload(source.api, namespace, name, (kinds.kind_named(kind, among),) if kind else among)


def _set(path: str, value: object) -> Json:
    return {"op": "add", "path": path, "value": value}


def _as_tool(clusters: Sequence[Cluster], function: Any) -> Tool:
    tool = over(clusters, function)
    prepare = cast(Callable[[Arguments, Context], Awaitable[Step]], tool.run)  # `over` returns what `function` does

    async def plan(arguments: Arguments, context: Context) -> Plan:
        return (await prepare(arguments, context)).plan

    async def run(arguments: Arguments, context: Context) -> Result:
        step = await prepare(arguments, context)
        await step.workload.patch(step.patch, step.subresource)
        return Result(f"Kubernetes accepted it, and the pods will follow. {step.plan.exactly}")

    return replace(tool, plan=plan, run=run)
