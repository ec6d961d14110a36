"""Gathers from every source at once, ranks the suspects, and words the result."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from engine.context import Context
from engine.result import Result
from engine.tool import Tool, from_function
from tools.change import ChangeFeed
from tools.diagnosis.compare.rank import rank
from tools.diagnosis.conclude import conclude
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.observe.gather import Gathering, Sources
from tools.diagnosis.types import Diagnosis, Symptom
from tools.logs.record import LogSource
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.source import usable
from tools.window import parse_time


@dataclass(frozen=True)
class Diagnoser:
    prometheus: Sequence[Prometheus] = ()
    alertmanagers: Sequence[Alertmanager] = ()
    logs: Sequence[LogSource] = ()
    feeds: Sequence[ChangeFeed] = ()
    config: DiagnosisConfig = field(default_factory=DiagnosisConfig)
    grafana_url: str | None = None

    def service_of(self, labels: Mapping[str, str]) -> str | None:
        return Naming(self.config).service_of(labels)

    async def diagnose(self, symptom: Symptom, context: Context) -> Diagnosis:
        """A source's failure is never an error here: it is listed in `not_checked`."""
        # A person's question has no labels to match, so it may use every source that its channel may.
        labels = symptom.labels if symptom.labels.keys() - {"service"} else None
        sources = Sources(
            usable(self.prometheus, context, labels),
            usable(self.alertmanagers, context, labels),
            usable(self.logs, context, labels),
            [
                feed
                for feed in self.feeds
                if feed.config.open_to(context) and (not labels or feed.config.serves(labels))
            ],
            self.grafana_url,
        )
        naming = Naming(self.config)
        gathering = Gathering(sources, naming, symptom, context)
        observations = await gathering.run()
        ranking = await asyncio.to_thread(rank, observations)
        return await conclude(ranking, observations, gathering)


def find_suspects_tool(diagnoser: Diagnoser) -> Tool:
    async def find_suspects(context: Context, service: str | None = None, at: str | None = None) -> Result:
        """Rank likely culprits from all metrics, logs and changes. `service` shows the symptom; `at` is when."""
        now = datetime.now(UTC)
        symptom = Symptom(parse_time(at, now) if at else now, {"service": service} if service else {})
        diagnosis = await diagnoser.diagnose(symptom, context)
        if diagnosis.suspects:
            return Result(diagnosis.brief())
        if any(evidence.status != "error" for evidence in diagnosis.evidence):
            return Result(diagnosis.brief(), status="empty")
        return Result(diagnosis.brief(), status="error", code="ERR_UNAVAILABLE")

    return replace(
        from_function(find_suspects),
        offered=lambda context: bool(usable(diagnoser.prometheus, context) or usable(diagnoser.logs, context)),
    )
