"""Asks Prometheus what it has scraped in the last hours, so that a target that has since died is still known."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tools.diagnosis.map.routes import ROUTE_LABELS
from tools.diagnosis.map.targets import signs_among
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observe.catalogue import counts_requests
from tools.prometheus.client import Prometheus, Series
from tools.prometheus.promql import one_of, selector
from tools.window import Window

REACH = timedelta(hours=3)
MAX_SERIES = 20_000
MAX_COUNTERS = 100
MAX_SECONDS = 5
PLACE_LABELS = ("cluster", "environment", "env")


@dataclass(frozen=True)
class Survey:
    names: list[str] = field(default_factory=list)  # of all metrics
    signs: list[Series] = field(default_factory=list)
    routes: list[Series] = field(default_factory=list)  # the paths that each target serves
    left_out: int = 0


def place_of(alert: Mapping[str, str]) -> list[str]:
    """Matchers for its cluster. An external label is on the alert and on no series, so a series without it is kept."""
    return [one_of(label, ["", alert[label]]) for label in PLACE_LABELS if label in alert]


async def survey(source: Prometheus, at: datetime, labels: dict[str, str], known: Sequence[Technology]) -> Survey:
    names = await source.metric_names(Window(at - REACH, at))
    if not (signs := await asyncio.to_thread(signs_among, names, known)):
        return Survey(names)
    here = place_of(labels)
    query = f"last_over_time({selector({}, one_of('__name__', signs), *here)}[{REACH.total_seconds():.0f}s])"
    found = (await source.query(query, at, timeout=MAX_SECONDS)).series
    routes = []
    has_proxy = any(each.is_proxy and not signs.isdisjoint(each.signs) for each in known)
    if has_proxy and (counters := list(filter(counts_requests, names))[:MAX_COUNTERS]):
        counted = selector({}, one_of("__name__", counters), *here)
        query = f"group by (job, instance, {', '.join(ROUTE_LABELS)}) ({counted})"
        routes = (await source.query(query, at, timeout=MAX_SECONDS)).series
    return Survey(names, found[:MAX_SERIES], routes[:MAX_SERIES], max(0, len(found) - MAX_SERIES))
