"""A cluster as a source of state, of logs and of changes."""

from collections.abc import AsyncGenerator

from engine.context import Context
from engine.result import ToolError
from tools.change import Change
from tools.health import Check
from tools.kubernetes.api import Api
from tools.kubernetes.changes import read_changes
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.logs import read_logs
from tools.kubernetes.permissions import check_permissions
from tools.logs.record import Batch
from tools.window import Window


class Cluster:
    def __init__(self, name: str, config: KubernetesConfig) -> None:
        self.name = name
        self.config = config
        self.api = Api(name, config)

    def read(self, window: Window, context: Context, *, service: str | None = None) -> AsyncGenerator[Batch, None]:
        return read_logs(self.api, window, service)

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        return await read_changes(self.api, window, namespace)

    async def check(self) -> list[Check]:
        try:
            version = (await self.api.request("GET", "/version")).get("gitVersion")
            return await check_permissions(self.api, f"Kubernetes {version}")
        except ToolError as error:
            return [Check.failure(self.name, error, "Check `kubeconfig` and `context`, as with `kubectl get pods`.")]

    async def close(self) -> None:
        await self.api.close()
