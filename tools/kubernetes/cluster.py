"""A cluster as a source of state, of logs and of changes."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing

from engine.context import Context
from engine.language import Phrase
from engine.result import ToolError
from tools.change import Change
from tools.diagnosis.observations import Observations
from tools.health import Check
from tools.kubernetes.api import Api
from tools.kubernetes.changes import changes_in, read_changes
from tools.kubernetes.config import KubernetesConfig
from tools.kubernetes.logs import read_logs, read_logs_of
from tools.kubernetes.mapping import map_of, merge, scraped_in
from tools.kubernetes.permissions import check_permissions
from tools.kubernetes.survey.subject import Subject
from tools.kubernetes.survey.survey import Survey
from tools.logs.record import Batch
from tools.window import Window

DIAGNOSIS_SECONDS = 30
STARTING_SECONDS = 0.02  # a diagnosis begins all its reads at once, in no set order

CHECK_LOGIN = Phrase(
    "Check `kubeconfig` and `context`, as with `kubectl get pods`.",
    "请检查 `kubeconfig` 和 `context`，可用 `kubectl get pods` 验证。",
)


class Cluster:
    def __init__(self, name: str, config: KubernetesConfig) -> None:
        self.name = name
        self.config = config
        self.api = Api(name, config)
        # By the id of a diagnosis's context, which is kept here so that the id stays its own.
        self._surveys: dict[int, tuple[Context, asyncio.Task[Survey]]] = {}

    async def observe(self, seen: Observations, context: Context) -> list[str]:
        """Returns what it could not check. The logs and changes that this context asks for use what is read here."""
        task = asyncio.create_task(self._survey(seen))
        self._surveys[id(context)] = (context, task)
        asyncio.get_running_loop().call_later(DIAGNOSIS_SECONDS, self._surveys.pop, id(context), None)
        return (await task).gaps(context.language)

    async def read(
        self, window: Window, context: Context, *, service: str | None = None
    ) -> AsyncGenerator[Batch, None]:
        if not service and (survey := await self._survey_for(context)):
            batches = read_logs_of(self.api, window, await asyncio.to_thread(survey.pods_to_read))
        else:
            batches = read_logs(self.api, window, service)
        async with aclosing(batches):
            async for batch in batches:
                yield batch

    async def changes(self, window: Window, context: Context, *, namespace: str | None = None) -> list[Change]:
        if not (survey := await self._survey_for(context)):
            return await read_changes(self.api, window, namespace)
        pods = [pod for workload in survey.state.workloads for pod in workload.pods]
        return await asyncio.to_thread(changes_in, window, survey.histories, pods, survey.warnings)

    async def check(self) -> list[Check]:
        try:
            version = (await self.api.request("GET", "/version")).get("gitVersion")
            return await check_permissions(self.api, f"Kubernetes {version}")
        except ToolError as error:
            return [Check.failure(self.name, error, CHECK_LOGIN.both())]

    async def close(self) -> None:
        await self.api.close()

    async def _survey(self, seen: Observations) -> Survey:
        subject = Subject(dict(seen.labels), seen.service)
        survey = await Survey(self.api, subject, scraped_in(seen.map)).run()
        merge(await asyncio.to_thread(map_of, survey.state), seen.map)
        seen.clusters.append(survey.state)
        if component := survey.state.subject:
            if seen.service and not subject.is_reported and seen.service not in seen.map.components:
                seen.map.add(component).aliases.add(seen.service)
            seen.service = component
        return survey

    async def _survey_for(self, context: Context) -> Survey | None:
        await asyncio.sleep(STARTING_SECONDS)
        if id(context) not in self._surveys:
            return None
        _, task = self._surveys[id(context)]
        await asyncio.wait([task])
        return None if task.cancelled() else task.result()
