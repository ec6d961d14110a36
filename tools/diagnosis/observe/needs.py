"""Reads what the inspectors need, for the components nearest to the alert: one request for each inspector."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from string import Template

from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.graph import Call, CallGraph
from tools.diagnosis.map.sitemap import SERVICE, SiteMap, Target
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.survey import place_of
from tools.prometheus.client import Series
from tools.prometheus.promql import one_of, quoted

MAX_TARGETS = 150
MAX_NEEDS = 24  # of one inspector
NEED = "pulse_need"  # a label that keeps the parts of one answer apart

_METRIC = re.compile(r"([A-Za-z_:][\w:]*)\{")


def needs_of(inspector: Inspector, names: Collection[str]) -> list[Need]:
    """Those that this Prometheus can meet."""
    needs = inspector.needs(names) if callable(inspector.needs) else inspector.needs
    return [need for need in needs if all(metric in names for metric in _METRIC.findall(need.query))][:MAX_NEEDS]


def nearest(site: SiteMap, calls: Iterable[Call], subject: str | None, source: str) -> tuple[str, list[str]]:
    """A matcher for the targets to read, if there are any, and the components left out: the furthest from the alert."""
    components = site.components
    graph, order = CallGraph({*site.graph().calls, *calls}), [subject] if subject else []
    for name in order:  # grows as it is walked
        machines = components[name].machines if name in components else set()
        order += sorted((graph.callees(name) | machines).difference(order))
    order += sorted(components.keys() - order, key=lambda name: (components[name].technology == SERVICE, name))
    near = [components[name] for name in order if name in components]
    targets = [(each.name, target.instance) for each in near for target in each.targets if target.source == source]
    left_out = list(dict.fromkeys(name for name, _ in targets[MAX_TARGETS:]))
    return one_of("instance", {instance for _, instance in targets[:MAX_TARGETS]}) if targets else "", left_out


def query_for(needs: Sequence[Need], mine: str, seconds: float) -> str:
    parts = (
        f'label_replace({_filled(need, mine, seconds)}, "{NEED}", "{place}", "", "")'
        for place, need in enumerate(needs)
    )
    return " or ".join(parts)


def readings_in(
    rows: Sequence[Series], needs: Sequence[Need], seconds: float, directory: Directory, source: str
) -> Iterator[Reading]:
    for row in rows:
        labels = {label: value for label, value in row.labels.items() if label not in (NEED, "__name__")}
        need, points = needs[int(row.labels[NEED])], [point for point in row.points if math.isfinite(point[1])]
        if points and (component := directory.target(labels)):
            job, instance = labels.get("job", ""), labels.get("instance", "")
            of_exporter = Target(job, instance, source, True) in directory.site.components[component].targets
            mine = ",".join([f"job={quoted(job)}", f"instance={quoted(instance)}", *place_of(labels)])
            query = _filled(need, mine, seconds)
            yield Reading(component, need.name, labels, points, need.unit, query, source, of_exporter)


def _filled(need: Need, mine: str, seconds: float) -> str:
    return Template(need.query).substitute(mine=mine, span=f"{math.ceil(seconds)}s")
