"""A workload's rollouts, and what each of them changed."""

import hashlib
import json
from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile

from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import (
    CONTROLLER_REVISION,
    DEPLOYMENT,
    REPLICA_SET,
    Json,
    brief,
    condition,
    moment,
    owner_of,
)
from tools.kubernetes.objects.specs import resources_of
from tools.kubernetes.objects.workloads import Rollout

CHANGE_CAUSE = "kubernetes.io/change-cause"
RESTARTED_AT = "kubectl.kubernetes.io/restartedAt"
MAX_DIFFERENCES = 12

_REVISION = "deployment.kubernetes.io/revision"

LastRollout = tuple[tuple[str, int], datetime | None]  # a Deployment's uid and revision, and when that went out


@dataclass(frozen=True)
class Template:
    """A pod template, reduced to what can be compared. Values that may be secret are kept only as digests."""

    shown: dict[str, str]
    hidden: dict[str, bytes]

    @property
    def images(self) -> str:
        return ", ".join(value for name, value in self.shown.items() if name.endswith(" image"))

    def new_image(self, before: "Template", workload: str) -> tuple[str, str]:
        """Before and after, or two empty texts. The container that is named for the workload goes before a sidecar."""
        changed = [key for key, image in self.shown.items() if before.shown.get(key, image) != image]
        images = sorted((key for key in changed if key.endswith(" image")), key=lambda key: key != f"{workload} image")
        return (before.shown[images[0]], self.shown[images[0]]) if images else ("", "")

    def parts_changed(self, before: "Template") -> tuple[str, ...]:
        ours, theirs = self.shown | self.hidden, before.shown | before.hidden
        return tuple(sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name)))

    def differences(self, before: "Template") -> str:
        """Empty if the two differ by no more than a restart."""
        changes = [
            f"{name} {before.shown.get(name, 'none')} → {self.shown.get(name, 'none')}"
            for name in sorted(self.shown | before.shown, key=lambda name: (not name.endswith(" image"), name))
            if self.shown.get(name) != before.shown.get(name)
        ]
        changes += [
            f"{name} {'added' if name not in before.hidden else 'changed' if name in self.hidden else 'removed'}"
            for name in sorted(self.hidden | before.hidden)
            if self.hidden.get(name) != before.hidden.get(name)
        ]
        more = len(changes) - MAX_DIFFERENCES
        return "; ".join(changes[:MAX_DIFFERENCES]) + (f"; and {more} more" if more > 0 else "")


@dataclass(frozen=True)
class Revision:
    namespace: str
    kind: str
    workload: str
    workload_uid: str
    number: int
    at: datetime | None  # Kubernetes does not record when an old template was taken up again
    stored_as: str  # the ReplicaSet or ControllerRevision that holds the template
    template: Template
    cause: str
    summary: str = ""


async def read_histories(api: Api, namespace: str | None) -> dict[str, list[Revision]]:
    """Each workload's revisions, oldest first, by the workload's uid."""
    replica_sets, controller_revisions, rolled_out = await together(
        api.every(REPLICA_SET, namespace, read_replica_set),
        api.every(CONTROLLER_REVISION, namespace, read_controller_revision),
        api.every(DEPLOYMENT, namespace, read_last_rollout),
    )
    return histories_of(replica_sets + controller_revisions, rolled_out)


def histories_of(stored: list[list[Revision]], rolled_out: list[LastRollout]) -> dict[str, list[Revision]]:
    times = dict(rolled_out)
    histories: dict[str, list[Revision]] = defaultdict(list)
    for revision in sorted((r for group in stored for r in group), key=lambda r: r.number):
        history = histories[revision.workload_uid]
        at = revision.at or times.get((revision.workload_uid, revision.number))
        history.append(replace(revision, at=at, summary=_summary(revision, history)))
    return dict(histories)


def live_rollout(history: list[Revision]) -> Rollout | None:
    """None for a workload that has always been as it is."""
    live = list(takewhile(lambda revision: revision.template == history[-1].template, reversed(history)))
    if len(live) == len(history) or not (first := live[-1]).at:
        return None
    before = history[-len(live) - 1]
    return Rollout(
        number=first.number,
        at=first.at,
        summary=first.summary,
        changed=first.template.parts_changed(before.template),
        stored_as=tuple(revision.stored_as for revision in live),
        before=before.number,
        is_rollback=goes_back(first, history),
    )


def goes_back(revision: Revision, history: list[Revision]) -> bool:
    return any(past.stored_as == revision.stored_as for past in history if past.number < revision.number)


def template_in(stored: Json) -> Json:
    """The pod template that a ReplicaSet or a ControllerRevision holds, as its workload had it."""
    template = {key: value for key, value in stored.get("data", stored)["spec"]["template"].items() if key != "$patch"}
    metadata = template.get("metadata", {})
    labels = {name: value for name, value in metadata.get("labels", {}).items() if name != "pod-template-hash"}
    return template | {"metadata": metadata | {"labels": labels}}


def read_template(template: Json) -> Template:
    metadata, spec = template.get("metadata", {}), dict(template["spec"])
    shown: dict[str, str] = {}
    hidden = {f"label {name}": value for name, value in metadata.get("labels", {}).items()}
    hidden |= {f"annotation {name}": v for name, v in metadata.get("annotations", {}).items() if name != RESTARTED_AT}
    for container in spec.pop("containers", []) + spec.pop("initContainers", []):
        name = container["name"]
        visible = {"image": container.get("image", ""), **resources_of(container)}
        shown |= {f"{name} {key}": value for key, value in visible.items()}
        hidden |= {f"{name} env {variable['name']}": variable for variable in container.get("env", [])}
        hidden |= {f"{name} {k}": v for k, v in container.items() if k not in ("name", "image", "resources", "env")}
    return Template(shown, {name: _digest(value) for name, value in (hidden | spec).items()})


def _summary(revision: Revision, earlier: list[Revision]) -> str:
    if not earlier:
        return f"{'created with' if revision.number == 1 else 'ran'} {revision.template.images}"
    summary = revision.template.differences(earlier[-1].template) or "restarted, with nothing changed"
    if same := [past.number for past in earlier if past.stored_as == revision.stored_as]:
        return f"back to revision {same[-1]}: {summary}"
    if not revision.cause or revision.cause == earlier[-1].cause:  # a cause stays until someone replaces it
        return summary
    cause, is_cut, _ = revision.cause.partition("=")  # `kubectl set env --record` puts values there
    return f"{summary} ({brief(cause)}{'=…' * bool(is_cut)})"


def read_replica_set(raw: Json) -> list[Revision]:
    """A rollback reuses a ReplicaSet, so one may stand for several revisions."""
    annotations = raw["metadata"].get("annotations", {})
    if owner_of(raw).get("kind") != "Deployment" or _REVISION not in annotations:
        return []
    first, *later = filter(None, [*annotations.get(f"{_REVISION}-history", "").split(","), annotations[_REVISION]])
    revision = _revision(raw, int(first), moment(raw["metadata"]["creationTimestamp"]))
    return [revision, *(replace(revision, number=int(number), at=None) for number in later)]


def read_controller_revision(raw: Json) -> list[Revision]:
    """A rollback renumbers one of these, which is the only write that it ever gets."""
    if owner_of(raw).get("kind") not in ("StatefulSet", "DaemonSet"):
        return []
    writes = [entry.get("time", "") for entry in raw["metadata"].get("managedFields", [])]
    return [_revision(raw, raw["revision"], moment(max([raw["metadata"]["creationTimestamp"], *writes])))]


def read_last_rollout(raw: Json) -> LastRollout:
    progress = condition(raw.get("status", {}), "Progressing")
    number = int(raw["metadata"].get("annotations", {}).get(_REVISION, 0))
    return (raw["metadata"]["uid"], number), moment(progress.get("lastUpdateTime"))


def _revision(raw: Json, number: int, at: datetime | None) -> Revision:
    metadata, owner = raw["metadata"], owner_of(raw)
    return Revision(
        namespace=metadata["namespace"],
        kind=owner["kind"].lower(),
        workload=owner["name"],
        workload_uid=owner["uid"],
        number=number,
        at=at,
        stored_as=metadata["name"],
        template=read_template(template_in(raw)),
        cause=metadata.get("annotations", {}).get(CHANGE_CAUSE, ""),
    )


def _digest(value: object) -> bytes:
    return hashlib.blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=8).digest()
