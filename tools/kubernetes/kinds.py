"""The kinds of object that may be read. What is not listed here, such as a Secret, has no path."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from engine.redact import redact
from engine.result import ToolError
from engine.text import clip, one_line

Json = dict[str, Any]

MAX_MESSAGE = 500
MAX_MESSAGE_READ = 8000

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
ENDPOINTS = Kind("service", "/apis/discovery.k8s.io/v1", "endpointslices", ("services", "svc", "endpoints"))
AUTOSCALER = Kind("hpa", "/apis/autoscaling/v2", "horizontalpodautoscalers", ("horizontalpodautoscaler",))
VOLUME_CLAIM = Kind("pvc", "/api/v1", "persistentvolumeclaims", ("persistentvolumeclaim",))
NODE = Kind("node", "/api/v1", "nodes", ("no",), namespaced=False)
NAMESPACE = Kind("namespace", "/api/v1", "namespaces", ("ns",), namespaced=False)

# Only a diagnosis reads these.
SERVICE = Kind("service", "/api/v1", "services")
INGRESS = Kind("ingress", "/apis/networking.k8s.io/v1", "ingresses")
HTTP_ROUTE = Kind("httproute", "/apis/gateway.networking.k8s.io/v1", "httproutes")
NETWORK_POLICY = Kind("networkpolicy", "/apis/networking.k8s.io/v1", "networkpolicies")
QUOTA = Kind("resourcequota", "/api/v1", "resourcequotas")
SERVICE_ACCOUNT = Kind("serviceaccount", "/api/v1", "serviceaccounts")
CONFIG_MAP = Kind("configmap", "/api/v1", "configmaps")
LEASE = Kind("lease", "/apis/coordination.k8s.io/v1", "leases")
VOLUME = Kind("persistentvolume", "/api/v1", "persistentvolumes", namespaced=False)
STORAGE_CLASS = Kind("storageclass", "/apis/storage.k8s.io/v1", "storageclasses", namespaced=False)

WORKLOADS = (DEPLOYMENT, STATEFUL_SET, DAEMON_SET)
INSPECTED = (*WORKLOADS, JOB, CRON_JOB, POD, EVENT, ENDPOINTS, AUTOSCALER, VOLUME_CLAIM, NODE, NAMESPACE)


def kind_named(text: str, among: tuple[Kind, ...]) -> Kind:
    for kind in among:
        if text.strip().lower() in (kind.name, kind.plural, *kind.aliases):
            return kind
    names = ", ".join(kind.name for kind in among)
    raise ToolError(f"{clip(text, 60)!r} is not a kind that this tool handles. It has: {names}.", "ERR_BAD_ARGUMENTS")


def is_name(text: str) -> bool:
    return bool(_NAME.fullmatch(text))


def valid_name(name: str) -> str:
    if not is_name(name):
        advice = "Use lower-case letters, digits, - and . only."
        raise ToolError(f"{clip(name, 60)!r} is not a Kubernetes name. {advice}", "ERR_BAD_ARGUMENTS")
    return name


def moment(text: str | None) -> datetime | None:
    # A container that never started is said to have ended in 1970.
    return datetime.fromisoformat(text) if text and not text.startswith("1970") else None


def created_at(raw: Json) -> datetime:
    return datetime.fromisoformat(raw["metadata"]["creationTimestamp"])


def written_at(raw: Json, *, status_too: bool = False) -> datetime:
    """When it was last edited, as far as the server has kept that."""
    writes = raw["metadata"].get("managedFields") or []
    times = [moment(write.get("time")) for write in writes if status_too or write.get("subresource") != "status"]
    return max([created_at(raw), *filter(None, times)])


def brief(message: str | None) -> str:
    """A long message loses its middle, since the reason is at its end."""
    line = one_line(redact((message or "")[:MAX_MESSAGE_READ]))
    return line if len(line) <= MAX_MESSAGE else f"{line[: MAX_MESSAGE // 2]}…{line[1 - MAX_MESSAGE // 2 :]}"


def condition(status: Json, name: str) -> Json:
    return next((found for found in status.get("conditions") or [] if found["type"] == name), {})


def owner_of(raw: Json) -> Json:
    return next((owner for owner in raw["metadata"].get("ownerReferences", []) if owner.get("controller")), {})
