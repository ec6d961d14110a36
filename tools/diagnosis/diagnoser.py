"""Map, observe, inspect, explain: from an alert to a diagnosis."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

import structlog

from engine.context import Context
from engine.result import Result
from engine.scratch import scratch_context
from engine.tool import Tool, from_function
from tools.change import ChangeFeed
from tools.diagnosis.conclude import conclude
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.inspect.registry import INSPECTORS
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.memory import CallMemory
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.map.placing import check_placing
from tools.diagnosis.map.sitemap import SiteMap
from tools.diagnosis.observations import Observations
from tools.diagnosis.observe.gather import Gathering
from tools.diagnosis.observe.learned import Learned
from tools.diagnosis.observe.sources import Archive, DatabaseSource, Observer, Sources
from tools.diagnosis.observe.survey import PLACE_LABELS
from tools.diagnosis.types import Diagnosis, Symptom
from tools.health import Check
from tools.logs.record import LogSource
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.window import parse_time

FIRST_MAP_SECONDS, MAP_SECONDS = 20, 900  # after the start, and from then on

log = structlog.get_logger()


@dataclass
class Diagnoser:
    prometheus: Sequence[Prometheus] = ()
    alertmanagers: Sequence[Alertmanager] = ()
    logs: Sequence[LogSource] = ()
    feeds: Sequence[ChangeFeed] = ()
    config: DiagnosisConfig = field(default_factory=DiagnosisConfig)
    grafana_url: str | None = None
    databases: Sequence[DatabaseSource] = ()
    observers: Sequence[Observer] = ()
    inspectors: Sequence[Inspector] = INSPECTORS
    archives: Sequence[Archive] = ()
    follow_ups: Sequence[Archive] = ()
    _memory: CallMemory = field(default_factory=CallMemory)
    _learned: dict[str, Learned] = field(default_factory=dict)
    _directory: Directory | None = None  # of the last map

    @property
    def sources(self) -> Sources:
        return Sources(
            self.prometheus,
            self.alertmanagers,
            self.logs,
            self.feeds,
            self.databases,
            self.observers,
            self.archives,
            self.follow_ups,
        )

    def afresh(self) -> "Diagnoser":
        """One that has learned nothing of the site, and so cannot carry a later time's map into an earlier one."""
        return replace(self, _memory=CallMemory(), _learned={}, _directory=None)

    def service_of(self, labels: Mapping[str, str]) -> str | None:
        if not (directory := self._directory):
            return Naming(self.config).service_of(labels)
        name = directory.subject(labels)
        return name and directory.of_log(name) if labels.keys() == {"service"} else name

    async def diagnose(self, symptom: Symptom, context: Context) -> Diagnosis:
        """A source's failure is never an error here: it is listed in `not_checked`."""
        return await conclude(await self.observe(symptom, context), self.inspectors, context)

    async def observe(self, symptom: Symptom, context: Context) -> Observations:
        return await self._gather(symptom, context)

    async def site_map(self, context: Context) -> tuple[SiteMap, list[str]]:
        """As it is now, and what could not be read."""
        seen = await self._gather(Symptom(datetime.now(UTC)), context, for_map=True)
        return seen.map, seen.gaps

    async def components_in(self, text: str, context: Context) -> list[str]:
        """Those that a person's or another tool's words name, in that order."""
        if not (found := self._directory.named_in(text) if self._directory else []):
            await self.site_map(context)  # it may be new since the last map
            found = self._directory.named_in(text) if self._directory else []
        return found

    async def check_map(self, context: Context) -> list[Check]:
        seen = await self._gather(Symptom(datetime.now(UTC)), context, for_map=True)
        return check_placing(seen) if seen.map.components else []

    async def keep_map_fresh(self) -> None:
        """So that an alert finds the calls that showed themselves before it, such as a dead database's clients."""
        await asyncio.sleep(FIRST_MAP_SECONDS)
        while True:
            try:
                await self.site_map(scratch_context())
            except Exception:
                log.exception("map_failed")
            await asyncio.sleep(MAP_SECONDS)

    async def _gather(self, symptom: Symptom, context: Context, for_map: bool = False) -> Observations:
        # A person's question has no labels to match, so it may use every source that its channel may.
        sources = self.sources.usable(context, symptom.labels if symptom.labels.keys() - {"service"} else None)
        naming = Naming(self.config)
        place = {
            f"{label}={symptom.labels[label]}" for label in (*PLACE_LABELS, "namespace") if label in symptom.labels
        }
        known = self._memory.calls(sources.names | place)
        gathering = Gathering(
            sources, naming, self.inspectors, symptom, context, self.grafana_url, for_map, self._learned, known
        )
        seen = await gathering.run()
        self._memory.exchange(seen.map, sources.names | place)
        if seen.map.components and (for_map or not self._directory):
            self._directory = await asyncio.to_thread(Directory, seen.map, naming, gathering.technologies)
        return seen


def find_suspects_tool(diagnoser: Diagnoser) -> Tool:
    async def find_suspects(context: Context, service: str | None = None, at: str | None = None) -> Result:
        """Find faults and likely culprits in metrics, logs and changes. `service` shows the symptom; `at` is when."""
        now = datetime.now(UTC)
        symptom = Symptom(parse_time(at, now) if at else now, {"service": service} if service else {})
        diagnosis = await diagnoser.diagnose(symptom, context)
        if diagnosis.suspects:
            return Result(diagnosis.brief())
        if any(evidence.status != "error" for evidence in diagnosis.evidence):
            return Result(diagnosis.brief(), status="ok" if diagnosis.asides else "empty")
        return Result(diagnosis.brief(), status="error", code="ERR_UNAVAILABLE")

    def is_offered(context: Context) -> bool:
        return diagnoser.sources.usable(context, None).can_diagnose

    return replace(from_function(find_suspects), offered=is_offered)
