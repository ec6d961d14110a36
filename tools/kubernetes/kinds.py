"""The kinds of object that may be read. What is not listed here, such as a Secret, has no path."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine.result import ToolError
from engine.text import clip

Json = dict[str, Any]

_NAME = re.compile(r"[a-z0-9](?:[a-z0-9.-]{0,251}[a-z0-9])?")


@dataclass(frozen=True)
class Kind:
    name: str
    api: str
    plural: str
    aliases: tuple[str, ...] = ()
    namespaced: bool = True

    def path(self, namespace: str | None = None, name: str | None = None) -> str:
        within = f"/namespaces/{valid_name(namespace)}" if namespace is not None and self.namespaced else ""
        return f"{self.api}{within}/{self.plural}" + ("" if name is None else f"/{valid_name(name)}")


DEPLOYMENT = Kind("deployment", "/apis/apps/v1", "deployments", ("deploy",))
STATEFUL_SET = Kind("statefulset", "/apis/apps/v1", "statefulsets", ("sts",))
DAEMON_SET = Kind("daemonset", "/apis/apps/v1", "daemonsets", ("ds",))
REPLICA_SET = Kind("replicaset", "/apis/apps/v1", "replicasets")
CONTROLLER_REVISION = Kind("controllerrevision", "/apis/apps/v1", "controllerrevisions")
JOB = Kind("job", "/apis/batch/v1", "jobs")
CRON_JOB = Kind("cronjob", "/apis/batch/v1", "cronjobs", ("cj",))
POD = Kind("pod", "/api/v1", "pods", ("po",))
EVENT = Kind("event", "/api/v1", "events", ("ev",))
SERVICE = Kind("service", "/apis/discovery.k8s.io/v1", "endpointslices", ("services", "svc", "endpoints"))
AUTOSCALER = Kind("hpa", "/apis/autoscaling/v2", "horizontalpodautoscalers", ("horizontalpodautoscaler",))
VOLUME_CLAIM = Kind("pvc", "/api/v1", "persistentvolumeclaims", ("persistentvolumeclaim",))
NODE = Kind("node", "/api/v1", "nodes", ("no",), namespaced=False)
NAMESPACE = Kind("namespace", "/api/v1", "namespaces", ("ns",), namespaced=False)

WORKLOADS = (DEPLOYMENT, STATEFUL_SET, DAEMON_SET)
INSPECTED = (*WORKLOADS, JOB, CRON_JOB, POD, EVENT, SERVICE, AUTOSCALER, VOLUME_CLAIM, NODE, NAMESPACE)


def kind_named(text: str, among: tuple[Kind, ...]) -> Kind:
    for kind in among:
        if text.strip().lower() in (kind.name, kind.plural, *kind.aliases):
            return kind
    names = ", ".join(kind.name for kind in among)
    raise ToolError(f"{clip(text, 60)!r} is not a kind that this tool handles. It has: {names}.", "ERR_BAD_ARGUMENTS")


def valid_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        advice = "Use lower-case letters, digits, - and . only."
        raise ToolError(f"{clip(name, 60)!r} is not a Kubernetes name. {advice}", "ERR_BAD_ARGUMENTS")
    return name


def moment(text: str | None) -> datetime | None:
    # A container that never started is said to have ended in 1970.
    return datetime.fromisoformat(text) if text and not text.startswith("1970") else None


def condition(status: Json, name: str) -> Json:
    return next((found for found in status.get("conditions", []) if found["type"] == name), {})


def owner_of(raw: Json) -> Json:
    return next((owner for owner in raw["metadata"].get("ownerReferences", []) if owner.get("controller")), {})
