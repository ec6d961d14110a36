"""Claims, the volumes that could meet them, and the classes that could make one."""

from dataclasses import dataclass
from datetime import datetime

from tools.kubernetes.kinds import Json, created_at
from tools.kubernetes.objects.selectors import Selector, read_selector


@dataclass(frozen=True)
class Claim:
    namespace: str
    name: str
    uid: str
    phase: str
    size: str
    storage_class: str
    access_modes: tuple[str, ...]
    mode: str  # Filesystem or Block
    selector: Selector
    volume: str  # the one that it has, or asks for by name
    created: datetime
    has_node: bool  # the scheduler has chosen where its volume is to be made


@dataclass(frozen=True)
class Volume:
    name: str
    phase: str
    size: str
    storage_class: str
    access_modes: tuple[str, ...]
    mode: str
    labels: dict[str, str]
    holder: str  # namespace/claim
    holder_uid: str  # empty if it is only kept for a claim of that name


@dataclass(frozen=True)
class StorageClass:
    name: str
    provisioner: str  # empty if its volumes are made by hand
    waits_for_pod: bool


def read_claim(raw: Json) -> Claim:
    metadata, spec = raw["metadata"], raw["spec"]
    return Claim(
        namespace=metadata["namespace"],
        name=metadata["name"],
        uid=metadata.get("uid", ""),
        phase=raw.get("status", {}).get("phase", "Pending"),
        size=spec["resources"]["requests"]["storage"],
        storage_class=_class_of(raw),
        access_modes=tuple(spec.get("accessModes") or ()),
        mode=spec.get("volumeMode", "Filesystem"),
        selector=read_selector(spec.get("selector")),
        volume=spec.get("volumeName", ""),
        created=created_at(raw),
        has_node="volume.kubernetes.io/selected-node" in metadata.get("annotations", {}),
    )


def read_volume(raw: Json) -> Volume:
    spec = raw["spec"]
    holder = spec.get("claimRef") or {}
    return Volume(
        name=raw["metadata"]["name"],
        phase=raw.get("status", {}).get("phase", ""),
        size=spec["capacity"]["storage"],
        storage_class=_class_of(raw),
        access_modes=tuple(spec.get("accessModes") or ()),
        mode=spec.get("volumeMode", "Filesystem"),
        labels=raw["metadata"].get("labels", {}),
        holder=f"{holder.get('namespace')}/{holder.get('name')}" if holder else "",
        holder_uid=holder.get("uid", ""),
    )


def read_storage_class(raw: Json) -> StorageClass:
    provisioner = "" if raw["provisioner"] == "kubernetes.io/no-provisioner" else raw["provisioner"]
    return StorageClass(raw["metadata"]["name"], provisioner, raw.get("volumeBindingMode") == "WaitForFirstConsumer")


def _class_of(raw: Json) -> str:
    older_way = raw["metadata"].get("annotations", {}).get("volume.beta.kubernetes.io/storage-class")
    return str(older_way or raw["spec"].get("storageClassName") or "")
