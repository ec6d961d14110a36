"""The tools that read metrics and alerts."""

import asyncio
import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from engine.context import Context
from engine.patterns import matcher
from engine.result import Result, ToolError
from engine.text import clip, counted, one_line
from engine.tool import Tool, from_function
from tools.prometheus.alert import Alert, digest_alerts
from tools.prometheus.alertmanager import Alertmanager
from tools.prometheus.client import RECENT, Prometheus
from tools.prometheus.digest import digest_instant, digest_range
from tools.prometheus.promql import label_name, selector
from tools.source import over, usable
from tools.window import Window

MAX_NAMES_SHOWN = 150
MAX_NAMES_DESCRIBED = 8
SERIES_SAMPLED = 200
MAX_VALUES_SHOWN = 8

_NATIVE = "native histogram: use histogram_count, histogram_sum or histogram_quantile of its rate"


def prometheus_tools(
    prometheus: Sequence[Prometheus], alertmanagers: Sequence[Alertmanager], grafana_url: str | None = None
) -> list[Tool]:
    async def query_prometheus(
        source: Prometheus, query: str, start: str | None = None, end: str | None = None
    ) -> Result:
        """Run PromQL. With start (RFC 3339, or an age such as 30m): each series before, now, and when it changed."""
        window = Window.parse(start, end, default=RECENT)
        if start:
            result = await asyncio.to_thread(digest_range, await source.query_range(query, window), window)
        else:
            result = await asyncio.to_thread(digest_instant, await source.query(query, window.end if end else None))
        return replace(result, query=query, link=source.link(query, window, grafana_url))

    async def query_prometheus_alerts(context: Context) -> Result:
        """List the alerts that are firing or pending now."""
        _, result, _ = await active_alerts(usable(prometheus, context), usable(alertmanagers, context))
        return result

    alerts = replace(
        from_function(query_prometheus_alerts),
        offered=lambda context: bool(usable(prometheus, context) or usable(alertmanagers, context)),
    )
    if prometheus:
        return [alerts, over(prometheus, list_metrics), over(prometheus, query_prometheus)]
    return [alerts] if alertmanagers else []


async def active_alerts(
    prometheus: Sequence[Prometheus], alertmanagers: Sequence[Alertmanager]
) -> tuple[list[Alert], Result, list[str]]:
    """Each alert once, their digest, and the failures. Only Alertmanager knows of silences."""
    sources: list[Alertmanager | Prometheus] = [*alertmanagers, *prometheus]
    failures, quiet, managed = [], [], False

    async def ask(source: Alertmanager | Prometheus) -> list[Alert]:
        nonlocal managed
        try:
            alerts = await source.alerts()
        except ToolError as error:
            failures.append(error)
            return []
        if isinstance(source, Alertmanager):
            managed = True
        elif not alerts:
            quiet.append(source)
        return alerts

    async def doubt(source: Prometheus) -> None:
        try:
            await source.require_rules()
        except ToolError as error:
            failures.append(error)

    answers = await asyncio.gather(*map(ask, sources))
    if not managed:
        await asyncio.gather(*map(doubt, quiet))
    alerts = await asyncio.to_thread(_merged, answers)
    if failures and not alerts:
        others = " The other sources report no alerts." if len(failures) < len(sources) else ""
        return (
            [],
            ToolError("; ".join(map(str, failures)) + others, failures[0].code).as_result(),
            list(map(str, failures)),
        )
    result = await asyncio.to_thread(digest_alerts, alerts)
    link = alertmanagers[0].link() if alertmanagers else f"{prometheus[0].config.public_url}/alerts"
    text = "\n".join([result.text, *(f"Not checked: {failure}" for failure in failures)])
    return alerts, replace(result, text=text, link=link), list(map(str, failures))


def _merged(answers: Sequence[list[Alert]]) -> list[Alert]:
    """Alertmanager's copy of an alert is Prometheus's plus the external labels."""
    merged: list[Alert] = []
    for alerts in answers:
        shapes = {tuple(alert.labels) for alert in alerts}
        known = {(shape, tuple(map(alert.labels.get, shape))) for alert in merged for shape in shapes}
        merged += [alert for alert in alerts if (tuple(alert.labels), tuple(alert.labels.values())) not in known]
    return merged


async def list_metrics(source: Prometheus, pattern: str | None = None, at: str | None = None) -> Result:
    """List metric names that match a regex. Eight or fewer come with their labels. `at` looks at a past time."""
    window = Window.parse(None, at, default=RECENT)
    names = await source.metric_names(window)
    found = list(filter(matcher(pattern), names)) if pattern else names
    if not found:
        return Result(f"None of the {len(names)} metrics with data from {window} matches.", status="empty")
    if len(found) <= MAX_NAMES_DESCRIBED:
        return Result("\n".join([f"{counted(len(found), 'metric')}.", *await _described(source, found, window)]))
    shown = found if len(found) <= MAX_NAMES_SHOWN else _by_prefix(found)
    return Result(
        f"{len(found)} metrics. Narrow the pattern to see labels.\n{' '.join(shown)}", detail="\n".join(found)
    )


def _by_prefix(names: Sequence[str]) -> list[str]:
    groups = defaultdict(list)
    for name in names:
        groups[re.split(r"(?<=[_.])", name, maxsplit=1)[0]].append(name)
    largest = sorted(groups.items(), key=lambda group: -len(group[1]))[:MAX_NAMES_SHOWN]
    return sorted(f"{prefix}*({len(members)})" if len(members) > 1 else members[0] for prefix, members in largest)


async def _described(source: Prometheus, names: Sequence[str], window: Window) -> list[str]:
    metadata = {}
    with suppress(ToolError):  # not every server keeps any
        metadata = await source.metadata()
    lines = []
    for name in names:
        about = metadata.get(name) or metadata.get(name.rpartition("_")[0], {})
        written = selector({}, metric=name)
        # `topk` skips a native histogram, of which `count` makes a number.
        sample = await source.query(f"topk({SERIES_SAMPLED}, count without () ({written}))", window.end)
        for series in sample.series[:1]:
            one = await source.query(selector(series.labels, metric=name), window.end)
            about = about | {"type": _NATIVE} if any(each.is_histogram for each in one.series) else about
        help_text = f": {clip(one_line(about['help']), 150)}" if about.get("help") else ""
        lines.append(f"{written} ({about['type']}){help_text}" if about.get("type") else written)
        values = defaultdict(set)
        for series in sample.series:
            for label, value in series.labels.items():
                values[label].add(clip(value, 60))
        for label in sorted(values.keys() - {"__name__"}):
            more = ", …" if len(values[label]) > MAX_VALUES_SHOWN else ""
            lines.append(f"  {label_name(label)}: {', '.join(sorted(values[label])[:MAX_VALUES_SHOWN])}{more}")
    return lines
