"""Asks Prometheus what it has scraped or been sent of late, so that a target that has since died is still known."""

import asyncio
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from tools.diagnosis.map.naming import SERVICE_LABELS, Naming, call_labels, first_of, plain, with_target
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.map.routes import ROUTE_LABELS
from tools.diagnosis.map.targets import signs_among
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observe.catalogue import counts_requests
from tools.diagnosis.observe.opentelemetry import OF_A_PROCESS, RESOURCE, conventional, is_dotted
from tools.prometheus.client import Prometheus, Series, in_parts
from tools.prometheus.promql import label_list, one_of, selector
from tools.window import Window

REACH = timedelta(hours=3)
PUSHED_REACH = timedelta(minutes=30)  # shorter, as a program that pushes is a new instance at each start
LATELY = timedelta(seconds=150)  # two scrapes, at the usual pace
MAX_SERIES = 20_000
MAX_COUNTERS = 1000
MAX_SECONDS = 5
PLACE_LABELS = ("cluster", "environment", "env", "k8s_cluster_name", "deployment_environment_name")


@dataclass(frozen=True)
class Survey:
    names: list[str] = field(default_factory=list)  # of all metrics
    signs: list[Series] = field(default_factory=list)
    routes: list[Series] = field(default_factory=list)  # the paths that each target serves
    left_out: int = 0

    @property
    def instances(self) -> set[str]:
        return {each.labels["instance"] for each in self.signs if "instance" in each.labels}


def place_labels(alert: Mapping[str, str]) -> list[str]:
    return [label for name in PLACE_LABELS if (label := first_of([name], alert))]


def place_of(alert: Mapping[str, str]) -> list[str]:
    """Matchers for its cluster. An external label is on the alert and on no series, so a series without it is kept."""
    return [one_of(label, ["", alert[label]]) for label in place_labels(alert)]


def within(alert: Mapping[str, str], series: Iterable[Series]) -> list[Series]:
    """Those that are not of another cluster or environment than the alert."""
    place = {label: alert[label] for label in place_labels(alert)}
    return [each for each in series if all(each.labels.get(k, value) == value for k, value in place.items())]


def askable(alert: Mapping[str, str], names: Iterable[str]) -> dict[str, str]:
    """The alert's labels that a server with these metrics can be asked about. An old one refuses quoted names."""
    has_dots = any(map(is_dotted, names))
    return {label: value for label, value in alert.items() if has_dots or not is_dotted(label)}


def either_spelling(dotted: Sequence[str], names: Iterable[str]) -> list[str]:
    """These labels, in each spelling that a server with these metrics may have."""
    return [*map(plain, dotted), *(dotted if any(map(is_dotted, names)) else ())]


async def survey(
    source: Prometheus, at: datetime, labels: dict[str, str], known: Sequence[Technology], earlier: Survey | None = None
) -> Survey:
    """With an `earlier` survey, of all places and not long ago, only the present is asked about."""
    reach, pushed_reach = (LATELY, LATELY) if earlier else (REACH, PUSHED_REACH)
    names = await source.metric_names(Window(at - REACH, at))
    signs, counters, of_processes = await asyncio.to_thread(_telling, names, known, labels)
    here, found, routes = place_of(askable(labels, names)), [], []
    if signs:
        found = (await source.query(_latest(signs, here, reach), at, timeout=MAX_SECONDS)).series
    target = ["job", "instance", *either_spelling(["service.name", "service.instance.id"], counters + of_processes)]

    async def one_of_each_target(jobs: Sequence[str]) -> list[Series]:
        theirs, parts = [*here, one_of("job", jobs)], []
        if metrics := counters + of_processes:
            # `topk` keeps all the labels of a series but skips a native histogram, of which `count` makes a number.
            numbers = f"count without () ({_latest(metrics, theirs, pushed_reach)})"
            parts.append(f"topk by ({label_list([*target, *SERVICE_LABELS])}) (1, {numbers})")
        if RESOURCE in names:
            parts.append(f"group by (job, instance) ({_latest([RESOURCE], theirs, pushed_reach)})")
        return (await source.query(" or on (job, instance) ".join(parts), at, timeout=MAX_SECONDS)).series

    if counters or of_processes or RESOURCE in names:
        scraped = {each.labels.get("job") for each in found if each.labels["__name__"] == "up"}
        others = [job for job in await source.label_values("job", Window(at - PUSHED_REACH, at)) if job not in scraped]
        found += await asyncio.to_thread(_pushers, await in_parts(["", *others], one_of_each_target))
    has_proxy = any(each.is_proxy and not signs.isdisjoint(each.signs) for each in known)
    if earlier:
        found = list(
            {frozenset(each.labels.items()): each for each in (*within(labels, earlier.signs), *found)}.values()
        )
        routes = earlier.routes
    elif has_proxy and counters:
        counted = selector({}, one_of("__name__", counters), *here)
        by = label_list([*target, *ROUTE_LABELS, *either_spelling(["http.route"], counters)])
        rows = (await source.query(f"group by ({by}) ({counted})", at, timeout=MAX_SECONDS)).series[:MAX_SERIES]
        routes = [Series({plain(k): v for k, v in with_target(row.labels).items()}, row.points) for row in rows]
    if len(found) > MAX_SERIES:
        found.sort(key=lambda each: -len(each.labels.items() & labels.items()))
    return Survey(names, found[:MAX_SERIES], routes, max(0, len(found) - MAX_SERIES))


def _telling(
    names: Sequence[str], known: Sequence[Technology], alert: Mapping[str, str]
) -> tuple[set[str], list[str], list[str]]:
    """The metrics that tell what a target is, that count its requests, and that OpenTelemetry has of any process."""
    counters = Nearness(dict.fromkeys(alert.values(), 0)).by_name(filter(counts_requests, names))[:MAX_COUNTERS]
    return signs_among(names, known), counters, [name for name in names if conventional(name) in OF_A_PROCESS]


def _latest(metrics: Iterable[str], matchers: Sequence[str], reach: timedelta) -> str:
    return f"last_over_time({selector({}, one_of('__name__', metrics), *matchers)}[{reach.total_seconds():.0f}s])"


def _pushers(rows: Sequence[Series]) -> list[Series]:
    """One sign for each target with no `up`. A collector or a mesh, which speaks for many services, is none."""
    by_target = defaultdict(list)
    for row in rows:
        labels = with_target(row.labels)
        if (job := labels.get("job")) and not call_labels(labels):
            by_target[job, labels.get("instance")].append(Series(labels | {"__name__": RESOURCE}, row.points))
    return [its[0] for its in by_target.values() if len(its) == 1 and not Naming.reports_on_others(its[0].labels)]
