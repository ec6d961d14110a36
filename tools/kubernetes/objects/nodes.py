"""A node: what it offers, whom it keeps away, and how it says that it is."""

from dataclasses import dataclass
from datetime import datetime

from tools.kubernetes.kinds import Json, brief, created_at, moment
from tools.kubernetes.objects.specs import Taint

CORDON = "node.kubernetes.io/unschedulable"
_CONTROL_PLANE = ("control-plane", "master")


@dataclass(frozen=True)
class Condition:
    status: str
    reason: str
    message: str
    since: datetime | None


@dataclass(frozen=True)
class Node:
    name: str
    labels: dict[str, str]
    taints: tuple[Taint, ...]  # those that keep pods away
    is_cordoned: bool
    room: dict[str, str]  # what it can give to pods in all
    conditions: dict[str, Condition]
    addresses: tuple[str, ...]
    created: datetime

    @property
    def is_ready(self) -> bool:
        return "Ready" in self.conditions and self.conditions["Ready"].status == "True"

    @property
    def is_control_plane(self) -> bool:
        has_role = any(f"node-role.kubernetes.io/{role}" in self.labels for role in _CONTROL_PLANE)
        return has_role or self.labels.get("kubernetes.io/role") in _CONTROL_PLANE


def read_node(raw: Json) -> Node:
    metadata, spec, status = raw["metadata"], raw.get("spec", {}), raw.get("status", {})
    taints = (Taint(taint["key"], taint.get("value", ""), taint["effect"]) for taint in spec.get("taints") or [])
    return Node(
        name=metadata["name"],
        labels={"kubernetes.io/hostname": metadata["name"]} | metadata.get("labels", {}),  # as a kubelet sets it
        taints=tuple(taint for taint in taints if taint.effect != "PreferNoSchedule" and taint.key != CORDON),
        is_cordoned=bool(spec.get("unschedulable")),
        room=status.get("allocatable", {}),
        conditions=read_conditions(status),
        addresses=tuple(address["address"] for address in status.get("addresses") or []),
        created=created_at(raw),
    )


def read_conditions(status: Json) -> dict[str, Condition]:
    return {
        each["type"]: Condition(
            each["status"], each.get("reason", ""), brief(each.get("message")), moment(each.get("lastTransitionTime"))
        )
        for each in status.get("conditions") or []
    }
