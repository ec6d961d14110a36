"""Gathers from every source at once, ranks the suspects, and words the result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from engine.context import Context
from engine.evidence import record
from engine.result import Result
from engine.tool import Tool, from_function
from tools.change import ChangeFeed
from tools.diagnosis.config import DiagnosisConfig
from tools.diagnosis.naming import Naming
from tools.diagnosis.types import Diagnosis, Symptom
from tools.logs.record import LogSource
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import Prometheus
from tools.prometheus.promql import expression_in
from tools.prometheus.tools import active_alerts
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
        prometheus = usable(self.prometheus, context, symptom.labels)
        alertmanagers = usable(self.alertmanagers, context, symptom.labels)
        diagnosis = Diagnosis(expression=expression_in(symptom.generator_url))
        if prometheus or alertmanagers:
            _, result = await active_alerts(prometheus, alertmanagers)
            evidence = await record(context.evidence, "query_prometheus_alerts", result)
            diagnosis.evidence.append(replace(evidence, detail=None))
            if result.status == "error":
                diagnosis.not_checked.append(result.text)
        return diagnosis


def find_suspects_tool(diagnoser: Diagnoser) -> Tool:
    async def find_suspects(context: Context, service: str | None = None, at: str | None = None) -> Result:
        """Rank likely culprits from all metrics, logs and changes. `service` shows the symptom; `at` is when."""
        now = datetime.now(UTC)
        symptom = Symptom(parse_time(at, now) if at else now, {"service": service} if service else {})
        diagnosis = await diagnoser.diagnose(symptom, context)
        return Result(diagnosis.brief(), status="ok" if diagnosis.suspects else "empty")

    return from_function(find_suspects)
