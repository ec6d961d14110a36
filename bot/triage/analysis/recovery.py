"""Whether an incident is still going on, by its alerts' own expressions and by its log lines."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import promql_parser

from bot.incidents.alert import Episode
from bot.incidents.incident import Incident
from engine.context import Context
from engine.redact import MASK
from engine.result import ToolError
from tools.diagnosis.diagnoser import Diagnoser
from tools.logs.search import search
from tools.logs.template import recognises
from tools.prometheus.client import Prometheus
from tools.prometheus.promql import expression_in, selector, selectors_in
from tools.services import service_of_pod
from tools.source import usable
from tools.window import Window

MAX_EXPRESSIONS = 10
LONGEST_MEMORY_SECONDS = 3600
_IDENTITY = "service, job, instance, namespace, pod"
_OF_ONE_POD = ("instance", "node", "uid", "id", "name", "image", "container_id")

Reading = Literal["firing", "clear", "unknown"]


@dataclass(frozen=True)
class Gauge:
    diagnoser: Diagnoser
    context: Context

    async def alerts(self, incident: Incident, episodes: Sequence[Episode]) -> Reading:
        """The expression comes first: an alert's state lags it, and stands still while the alert is silenced."""
        readings = set()
        for place, (expression, members) in enumerate(_by_expression(incident, episodes).items()):
            servers = usable(self.diagnoser.prometheus, self.context, members[0].labels)
            if expression and servers and place < MAX_EXPRESSIONS:
                readings.add(await _evaluate(servers, expression, members))
            else:
                readings.add(_as_their_sender_says(members))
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
        if any(recognises(template, each.template) for each in ours for template in watched):
            return "firing"
        return "unknown" if found.failures else "clear"


def memory_of(incident: Incident, episodes: Sequence[Episode]) -> float:
    """For how many seconds these alerts go on after the best of fixes: `increase(errors[30m])` looks back that far."""
    expressions = filter(None, _by_expression(incident, episodes))
    return min(max(map(_shortest_range, expressions), default=0), LONGEST_MEMORY_SECONDS)


def _as_their_sender_says(episodes: Sequence[Episode]) -> Reading:
    latest = {each.fingerprint: each for each in sorted(episodes, key=lambda each: each.seen_at)}
    if any(each.ends_at is None for each in episodes):
        return "firing"
    return "unknown" if any(each.lost_sight for each in latest.values()) else "clear"


def _by_expression(incident: Incident, episodes: Sequence[Episode]) -> dict[str | None, list[Episode]]:
    grouped: dict[str | None, list[Episode]] = {}
    for episode in episodes:
        known = incident.diagnosis.expression if incident.diagnosis and episode.name == incident.title else None
        grouped.setdefault(expression_in(episode.generator_url) or known, []).append(episode)
    return grouped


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
            for query in _signs_of_life(expression, members[0].labels):
                if reading == "clear" or await finds_members(server, query):
                    reading = "clear"
        except ToolError:
            return "unknown"
    return reading


def _signs_of_life(expression: str, alert: Mapping[str, str]) -> list[str]:
    if not (
        selectors := selectors_in(expression)
    ):  # another dialect, of which all that we can tell is that the server answers
        return ["vector(1)"]
    queries = [f"count by ({_IDENTITY}) ({each})" for each in selectors[:MAX_EXPRESSIONS]]
    # A series such as {reason="CrashLoopBackOff"} exists only while something is wrong, so its target counts too.
    if target := {name: alert[name] for name in ("job", "instance") if name in alert}:
        queries.append(f"count(up{selector(target)} == 1)")
    return queries


def _shortest_range(expression: str) -> float:
    ranges: list[float] = []

    def visit(node: object) -> None:
        if isinstance(node, promql_parser.MatrixSelector):
            ranges.append(node.range.total_seconds())

    with suppress(ValueError):
        promql_parser.walk(promql_parser.parse(expression), visit)
    return min(ranges, default=0)


def _agree(series: Mapping[str, str], alert: Mapping[str, str]) -> bool:
    if "pod" in series and "pod" in alert:
        series, alert = _of_any_pod(series), _of_any_pod(alert)
    return all(alert[name] in (value, MASK) for name, value in series.items() if name in alert)


def _of_any_pod(labels: Mapping[str, str]) -> dict[str, str]:
    """A restart or a rollback replaces the pod, and it is the new one that tells whether that helped."""
    lasting = {name: value for name, value in labels.items() if name not in _OF_ONE_POD}
    return lasting | {"pod": service_of_pod(labels["pod"])}
