"""The workload that an action is aimed at."""

from dataclasses import dataclass

from engine.result import ToolError
from tools.kubernetes.api import Api, together
from tools.kubernetes.kinds import AUTOSCALER, Json, Kind


@dataclass(frozen=True)
class Workload:
    api: Api
    kind: Kind
    namespace: str
    name: str
    raw: Json

    def __str__(self) -> str:
        return f"{self.kind.name} {self.namespace}/{self.name} in cluster {self.api.name}"

    @property
    def _strategy(self) -> str:
        spec = self.raw["spec"]
        return str((spec.get("strategy") or spec["updateStrategy"])["type"])

    @property
    def rollout_risk(self) -> str:
        if self._strategy == "Recreate":
            return "Its strategy is Recreate: every pod stops before a new one starts, so it will be down for a while."
        if self.kind.name == "statefulset":
            return "Pods stop and are replaced one by one; one that is not ready may have to be deleted by hand."
        return "Pods are replaced a few at a time."

    def require_rollouts(self) -> None:
        """Refuse what Kubernetes would accept and then do nothing about."""
        if self.raw["spec"].get("paused"):
            raise ToolError(f"{self.name} is paused, so no pod would be replaced. Resume its rollout first.")
        if self._strategy == "OnDelete":
            raise ToolError(f"{self.name} has the strategy OnDelete, so no pod would be replaced.")

    async def autoscaler(self) -> str | None:
        targets = await self.api.every(AUTOSCALER, self.namespace, lambda raw: (raw["metadata"]["name"], raw["spec"]))
        for name, spec in targets:
            if (spec["scaleTargetRef"]["kind"].lower(), spec["scaleTargetRef"]["name"]) == (self.kind.name, self.name):
                return f"{name} ({spec.get('minReplicas', 1)} to {spec['maxReplicas']})"
        return None

    async def patch(self, operations: list[Json], subresource: str) -> None:
        """Apply a JSON patch, unless someone has changed the workload since it was read."""
        metadata = self.raw["metadata"]
        fields = ["uid"] if subresource else ["uid", "generation"]  # a Scale has no generation
        unchanged = [{"op": "test", "path": f"/metadata/{name}", "value": metadata[name]} for name in fields]
        path = self.kind.path(self.namespace, self.name) + subresource
        await self.api.request("PATCH", path, body=unchanged + operations)


async def find_workload(api: Api, namespace: str, name: str, among: tuple[Kind, ...]) -> Workload:
    async def find(kind: Kind) -> Workload | None:
        try:
            return Workload(api, kind, namespace, name, await api.request("GET", kind.path(namespace, name)))
        except ToolError as error:
            if error.code == "ERR_NOT_FOUND":
                return None
            raise

    found: list[Workload] = list(filter(None, await together(*map(find, among))))
    if not found:
        raise ToolError(f"There is no {' or '.join(kind.name for kind in among)} {namespace}/{name}.", "ERR_NOT_FOUND")
    if len(found) > 1:
        kinds = " and a ".join(workload.kind.name for workload in found)
        raise ToolError(f"{namespace}/{name} is both a {kinds}. Name the kind.", "ERR_BAD_ARGUMENTS")
    return found[0]
