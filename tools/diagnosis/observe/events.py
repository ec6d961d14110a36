"""What else happened around an alert: other alerts, and changes."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from engine.result import Result, ToolError
from engine.text import clip, counted, one_line
from tools.change import Change
from tools.prometheus.alert import Alert, digest_alerts
from tools.prometheus.client import Prometheus
from tools.window import Window, stamp

MAX_CHANGES_SHOWN = 30


async def past_alerts(sources: Sequence[Prometheus], window: Window, at: datetime, grafana_url: str | None) -> Result:
    """Those that fired at that time, or soon after."""
    query, step = 'ALERTS{alertstate="firing"}', max(1, window.length.total_seconds() // 30)
    answers = await asyncio.gather(*(each.query_range(query, window, step) for each in sources))
    alerts = [
        Alert(
            {label: value for label, value in series.labels.items() if label not in ("__name__", "alertstate")},
            datetime.fromtimestamp(series.points[0][0], UTC),
        )
        for answer in answers
        for series in answer.series
        if series.points[-1][0] >= at.timestamp() - step
    ]
    result = digest_alerts(alerts) if alerts else await _none_recorded(sources)
    return replace(result, query=query, link=sources[0].link(query, window, grafana_url))


async def _none_recorded(sources: Sequence[Prometheus]) -> Result:
    try:
        for source in sources:
            await source.require_rules()
    except ToolError as error:
        return error.as_result()
    return Result("Prometheus recorded no alerts at that time.", "empty")


def digest_changes(changes: Sequence[Change], window: Window, unread: Sequence[str]) -> Result:
    notes = [f"Not checked: {', '.join(unread)}."] if unread else []
    asked = str(window)
    if not changes:
        text = " ".join([*notes, f"No changes were seen from {asked}."])
        return Result(text, "error" if unread else "empty", query=asked, code="ERR_UNAVAILABLE" if unread else None)
    ordered = sorted(changes, key=lambda change: (change.kind != "deploy", -change.at.timestamp()))
    lines = [f"{stamp(c.at)} {c.service} {c.kind}: {clip(one_line(c.summary), 200)}" for c in ordered]
    heading = f"{counted(len(lines), 'change')} from {asked}, deploys first."
    text = "\n".join([heading, *notes, *lines[:MAX_CHANGES_SHOWN]])
    link = next(filter(None, (change.link for change in ordered)), None)
    return Result(text, detail="\n".join(lines), query=asked, link=link)
