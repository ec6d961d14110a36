"""The rule behind an alert: how long it takes to fire, and what it measured around that time."""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from engine.result import Result, ToolError
from tools.diagnosis.observe.survey import PLACE_LABELS
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Answer, Point, Prometheus, Rule, Series
from tools.prometheus.digest import digest_range, number
from tools.prometheus.promql import Condition, condition_of, expression_in, narrowed
from tools.window import Window

USUAL_LEAD = timedelta(minutes=5)
MIN_LEAD, MAX_LEAD = timedelta(seconds=15), timedelta(hours=1)
HISTORY, HISTORY_STEP = timedelta(hours=6), 900
LEAD_MARGIN = 2  # a fault may build up for a while before the rule begins to count


@dataclass(frozen=True)
class AlertRule:
    expression: str | None = None
    condition: Condition | None = None
    lead: timedelta = USUAL_LEAD  # how long before the alert the fault may have begun


async def find_rule(symptom: Symptom, sources: Sequence[Prometheus]) -> AlertRule:
    expression, rules = expression_in(symptom.generator_url), []
    if name := symptom.labels.get("alertname"):
        for source in sources:
            with suppress(ToolError):  # rules may be evaluated elsewhere, and the sweep reports a server that is down
                rules += await source.rules(name)

    def likeness(rule: Rule) -> tuple[bool, int]:
        """One name often has two rules, a warning's and a page's."""
        return rule.expression == expression, len(rule.labels.items() & symptom.labels.items())

    rule = max(rules, key=likeness, default=None)
    if not (expression := expression or (rule.expression if rule else None)):
        return AlertRule()
    condition = condition_of(expression)
    if rule:
        lead = LEAD_MARGIN * (condition.looks_back + timedelta(seconds=rule.pending_seconds))
    else:
        lead = USUAL_LEAD + condition.looks_back
    return AlertRule(expression, condition, min(max(lead, MIN_LEAD), MAX_LEAD))


async def history(condition: Condition, symptom: Symptom, source: Prometheus) -> list[Point]:
    """A symptom that has crept up over hours looks flat in the minutes around its alert."""
    answer = await _near(condition, symptom, source, Window(symptom.at - HISTORY, symptom.at), HISTORY_STEP)
    return _finite(_own(answer.series, symptom))


async def measure(
    condition: Condition, symptom: Symptom, source: Prometheus, window: Window, step: float, grafana_url: str | None
) -> tuple[Result, list[Point]]:
    """What the rule measures, and the points of the series that alerted."""
    answer = await _near(condition, symptom, source, window, step)
    own = _own(answer.series, symptom)
    answer = replace(answer, series=own or answer.series)
    result = await asyncio.to_thread(digest_range, answer, window)
    text = f"The alert's own measure: {result.text}"
    if condition.threshold is not None:
        text += f"\nThe rule fires when it is {condition.operator} {number(condition.threshold)}."
    link = source.link(condition.measure, window, grafana_url)
    return replace(result, text=text, query=condition.measure, link=link), _finite(own)


async def _near(condition: Condition, symptom: Symptom, source: Prometheus, window: Window, step: float) -> Answer:
    """One rule watches every service. But which of the alert's labels its series have is learned only by asking."""
    labels = {label: value for label, value in symptom.labels.items() if label != "alertname"}
    tries = [narrowed(condition.measure, labels, optional) for optional in (("severity", *PLACE_LABELS), labels)]
    for query in dict.fromkeys([*tries, condition.measure]):
        if (answer := await source.query_range(query, window, step)).series:
            break
    return answer


def _own(found: Sequence[Series], symptom: Symptom) -> list[Series]:
    """Only the labels that both have can be compared: external and rule labels are on the alert alone."""
    fitting = [each for each in found if all(symptom.labels.get(k, v) == v for k, v in each.labels.items())]
    # Services that lack a label which the rule sums by make a series of their own, which fits any alert.
    return sorted(fitting, key=lambda each: -len(each.labels.keys() & symptom.labels.keys()))


def _finite(own: Sequence[Series]) -> list[Point]:
    return [point for point in own[0].points if math.isfinite(point[1])] if own else []
