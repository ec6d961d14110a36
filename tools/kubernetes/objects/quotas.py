"""A namespace's quota, and how much of it is used."""

from dataclasses import dataclass
from datetime import datetime

from tools.kubernetes.kinds import Json, written_at
from tools.kubernetes.objects.quantities import quantity


@dataclass(frozen=True)
class Quota:
    namespace: str
    name: str
    hard: dict[str, str]
    used: dict[str, str]
    is_scoped: bool  # it counts only some pods
    changed: datetime

    def left(self, resource: str) -> float:
        return quantity(self.hard[resource]) - quantity(self.used.get(resource))


def read_quota(raw: Json) -> Quota:
    metadata, spec = raw["metadata"], raw.get("spec", {})
    return Quota(
        namespace=metadata["namespace"],
        name=metadata["name"],
        hard=spec.get("hard") or {},
        used=raw.get("status", {}).get("used") or {},
        is_scoped=bool(spec.get("scopes") or spec.get("scopeSelector")),
        changed=written_at(raw),
    )
