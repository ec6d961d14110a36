"""Whether an incident is still going on, by its alerts' own expressions and by its log lines."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import promql_parser

from bot.store.incidents import Episode, Incident
from engine.context import Context
from engine.result import ToolError
from tools.diagnosis.diagnoser import Diagnoser
from tools.logs.search import search
from tools.prometheus.client import Prometheus
from tools.prometheus.promql import expression_in
from tools.source import usable
from tools.window import Window

MAX_EXPRESSIONS = 10
_IDENTITY = "service, job, instance, namespace, pod"

Reading = Literal["firing", "clear", "unknown"]


@dataclass(frozen=True)
class Gauge:
    diagnoser: Diagnoser
    context: Context

    async def alerts(self, incident: Incident, episodes: Sequence[Episode]) -> Reading:
        """The expression comes first: an alert's state lags it, and stands still while the alert is silenced."""
        by_expression: dict[str | None, list[Episode]] = {}
        for episode in episodes:
            known = incident.diagnosis.expression if incident.diagnosis and episode.name == incident.title else None
            by_expression.setdefault(expression_in(episode.generator_url) or known, []).append(episode)
        readings = set()
        for place, (expression, members) in enumerate(by_expression.items()):
            servers = usable(self.diagnoser.prometheus, self.context, members[0].labels)
            if expression and servers and place < MAX_EXPRESSIONS:
                readings.add(await _evaluate(servers, expression, members))
            else:
                readings.add("firing" if any(member.ends_at is None for member in members) else "clear")
        return "firing" if "firing" in readings else "clear" if readings == {"clear"} else "unknown"

    async def errors(self, incident: Incident, window: Window) -> Reading | None:
        """Of the culprit's log lines that were new. None if there were none to watch."""
        culprit = incident.report and incident.report.service
        known = incident.diagnosis.new_errors if incident.diagnosis else ()
        watched = {template for service, template in known if service == culprit}
        sources = usable(self.diagnoser.logs, self.context, incident.labels)
        if not watched or not sources:
            return None
        found = await search(sources, window, self.context, baseline=Window(window.start, window.start))
        ours = (each for each in found.templates if self.diagnoser.service_of({"service": each.service}) == culprit)
        if any(each.template in watched for each in ours):
            return "firing"
        return "unknown" if found.failures else "clear"


async def _evaluate(servers: Sequence[Prometheus], expression: str, members: Sequence[Episode]) -> Reading:
    """No result means "clear" only while the metrics still arrive. A target that has vanished gives none either."""

    async def finds_members(server: Prometheus, query: str) -> bool:
        answer = await server.query(query)
        if answer.warnings and not answer.series:
            raise ToolError(answer.warnings[0])
        return any(_agree(series.labels, member.labels) for series in answer.series for member in members)

    reading: Reading = "unknown"
    for server in servers:
        try:
            if await finds_members(server, expression):
                return "firing"
            for selector in _selectors(expression):
                if reading == "clear" or await finds_members(server, f"count by ({_IDENTITY}) ({selector})"):
                    reading = "clear"
        except ToolError:
            return "unknown"
    return reading


def _selectors(expression: str) -> list[str]:
    found: dict[str, None] = {}

    def visit(node: object) -> bool:
        selector = node.vector_selector if isinstance(node, promql_parser.MatrixSelector) else node
        if isinstance(selector, promql_parser.VectorSelector):
            found[str(selector)] = None
        return True

    try:
        promql_parser.walk(promql_parser.parse(expression), pre_visit=visit)
    except ValueError:  # another dialect, of which all that we can tell is that the server answers
        return ["vector(1)"]
    return list(found)[:MAX_EXPRESSIONS] or ["vector(1)"]


def _agree(series: Mapping[str, str], alert: Mapping[str, str]) -> bool:
    return all(alert[name] == value for name, value in series.items() if name in alert)
