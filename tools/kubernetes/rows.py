"""An object in one line, and whether it is in trouble."""

from collections.abc import Callable
from dataclasses import dataclass

from tools.kubernetes import kinds
from tools.kubernetes.kinds import Json, Kind, brief
from tools.kubernetes.objects.pods import service_of

Verdict = tuple[list[str], bool]  # facts, and whether they spell trouble


@dataclass(frozen=True)
class Row:
    namespace: str
    name: str
    service: str
    text: str
    troubled: bool = False


def read_row(kind: Kind, raw: Json) -> Row:
    metadata, spec = raw["metadata"], raw.get("spec", raw)
    facts, troubled = _READERS[kind](spec, raw.get("status", {}))
    name = service = metadata["name"]
    match kind:
        case kinds.ENDPOINTS:
            name = service = metadata.get("labels", {}).get("kubernetes.io/service-name", name)
        case kinds.AUTOSCALER:
            service = spec["scaleTargetRef"]["name"]
        case kinds.JOB:
            service = service_of("Job", name)
    return Row(metadata.get("namespace", ""), name, service, "; ".join(filter(None, facts)), troubled)


def _workload(spec: Json, status: Json) -> Verdict:
    wanted = spec.get("replicas") or status.get("desiredNumberScheduled", 0)
    ready = status.get("readyReplicas") or status.get("numberReady", 0)
    updated = status.get("updatedReplicas") or status.get("updatedNumberScheduled", 0)
    faults = _conditions(status, Progressing="False", ReplicaFailure="True")
    facts = [
        f"{ready}/{wanted} ready",
        f"{updated}/{wanted} updated" if updated < wanted else "",
        "paused" if spec.get("paused") else "",
        ", ".join(container.get("image", "") for container in spec["template"]["spec"]["containers"]),
    ]
    return facts + faults, min(ready, updated) < wanted or bool(faults)


def _job(spec: Json, status: Json) -> Verdict:
    counts = ", ".join(f"{status[state]} {state}" for state in ("active", "succeeded", "failed") if status.get(state))
    faults = _conditions(status, Failed="True")
    return [counts, f"started {status.get('startTime', 'not yet')}", *faults], bool(faults)


def _cron_job(spec: Json, status: Json) -> Verdict:
    scheduled, succeeded = status.get("lastScheduleTime", ""), status.get("lastSuccessfulTime", "")
    facts = [spec["schedule"], "suspended" if spec.get("suspend") else ""]
    facts += [f"last run {scheduled or 'never'}", f"last success {succeeded or 'never'}"]
    return facts, succeeded < scheduled and not status.get("active")


def _endpoints(endpoint_slice: Json, status: Json) -> Verdict:
    endpoints = endpoint_slice.get("endpoints") or []
    ready = sum(endpoint.get("conditions", {}).get("ready", True) for endpoint in endpoints)
    ports = ", ".join(f"port {port.get('port', 'any')}" for port in endpoint_slice.get("ports") or [])
    facts = [
        f"{ready}/{len(endpoints)} endpoints ready" if endpoints else "no endpoints: no running pod matches",
        ports,
    ]
    return facts, ready < max(len(endpoints), 1)


def _autoscaler(spec: Json, status: Json) -> Verdict:
    replicas, most = status.get("currentReplicas", 0), spec["maxReplicas"]
    faults = _conditions(status, AbleToScale="False", ScalingActive="False")
    facts = [f"{spec['scaleTargetRef']['name']} has {replicas} replicas, of {spec.get('minReplicas', 1)} to {most}"]
    facts += ["at its maximum" if replicas >= most else "", *faults]
    return facts, replicas >= most or bool(faults)


def _volume_claim(spec: Json, status: Json) -> Verdict:
    size = (status.get("capacity") or spec["resources"]["requests"])["storage"]
    return [status.get("phase", ""), size, spec.get("storageClassName", "")], status.get("phase") != "Bound"


def _node(spec: Json, status: Json) -> Verdict:
    conditions = {condition["type"]: condition for condition in status.get("conditions", [])}
    ready = conditions.pop("Ready", {})
    faults = [] if ready.get("status") == "True" else [f"NotReady: {brief(ready.get('message')) or 'no report yet'}"]
    faults += _conditions(status, **{name: "True" for name in conditions if name.endswith(("Pressure", "Unavailable"))})
    faults += ["cordoned"] if spec.get("unschedulable") else []
    room = status.get("allocatable", {})
    facts = [", ".join(f"{name} {room[name]}" for name in ("cpu", "memory") if name in room)]
    return [*(faults or ["Ready"]), *facts, status.get("nodeInfo", {}).get("kubeletVersion", "")], bool(faults)


def _namespace(spec: Json, status: Json) -> Verdict:
    return [status.get("phase", "")], status.get("phase") != "Active"


def _conditions(status: Json, **when: str) -> list[str]:
    """The conditions that have the given status, such as `Failed="True"`."""
    return [
        f"{condition.get('reason', condition['type'])}: {brief(condition.get('message'))}"
        for condition in status.get("conditions", [])
        if when.get(condition["type"]) == condition["status"]
    ]


_READERS: dict[Kind, Callable[[Json, Json], Verdict]] = {
    **dict.fromkeys(kinds.WORKLOADS, _workload),
    kinds.JOB: _job,
    kinds.CRON_JOB: _cron_job,
    kinds.ENDPOINTS: _endpoints,
    kinds.AUTOSCALER: _autoscaler,
    kinds.VOLUME_CLAIM: _volume_claim,
    kinds.NODE: _node,
    kinds.NAMESPACE: _namespace,
}
