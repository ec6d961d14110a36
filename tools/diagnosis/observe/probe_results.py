"""What the answer to a probe says: signals, calls, where services run, restarts and new versions."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise
from typing import NamedTuple

from tools.change import Change
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.naming import CALL_LABELS
from tools.diagnosis.observations import Signal
from tools.diagnosis.observe.probes import Probe
from tools.prometheus.client import Point, Series

_COMMIT = re.compile(r"[\da-f]{7,64}")


class _Build(NamedTuple):
    version: str
    commit: str

    @property
    def exact(self) -> str:
        return self.commit or self.version


@dataclass
class ProbeResults:
    signals: list[Signal] = field(default_factory=list)
    calls: dict[Call, str] = field(default_factory=dict)  # each with the metric that shows it
    machines: set[str] = field(default_factory=set)
    placements: set[tuple[str, str]] = field(default_factory=set)  # a service, and where it runs
    changes: list[Change] = field(default_factory=list)
    in_mesh: set[str] = field(default_factory=set)  # all their calls are measured, so with none they call nobody
    _had: set[tuple[str, ...]] = field(default_factory=set)

    def add(self, more: "ProbeResults") -> None:
        """A call may be read twice, from each of its ends."""
        keys = [(each.service, each.caller or "", each.kind, each.metric) for each in more.signals]
        self.signals += [each for each, key in zip(more.signals, keys, strict=True) if key not in self._had]
        self._had.update(keys)
        self.in_mesh |= more.in_mesh
        self.calls |= more.calls
        self.machines |= more.machines
        self.placements |= more.placements
        self.changes += more.changes


def read_rows(probe: Probe, seconds: float, rows: Sequence[Series], directory: Directory, source: str) -> ProbeResults:
    """`seconds` is the range that the probe's rates were taken over."""
    recipe, found = probe.recipe, ProbeResults()
    versions: dict[str, dict[_Build, list[Point]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        # A latency of zero means that there were no requests, not that they were quick.
        points = [(at, v) for at, v in row.points if 0 <= v < math.inf and (v or recipe.purpose != "latency")]
        if not (subject := probe.subject(row.labels, directory)) or not points:
            continue
        if recipe.form == "shortfall" and all(value >= 1 for _, value in points):
            continue  # a gauge of success that has never left zero is not being set
        service, caller, shape = subject
        detail = row.labels[shape.detail] if shape.detail else ""
        if recipe.of_process and _has_only_exporters(service, directory):
            continue
        if caller:
            found.calls[caller, service] = recipe.metric.removesuffix("_count")
        if (shape.caller, shape.owner) in CALL_LABELS:
            found.in_mesh.add(service)
        if recipe.of_machine:
            found.machines.add(service)
        match recipe.purpose:
            case "calls":
                pass
            case "placement":
                found.placements.add((service, directory.resolve(detail)))
            case "versions":
                revision = row.labels[shape.revision] if shape.revision else ""
                versions[service][_Build(detail, revision if _COMMIT.fullmatch(revision) else "")] += points
            case "restarts":  # one restart shows for as long as it is within the range
                times = [b for (a, _), (b, _) in pairwise([(0, 0), *points]) if b - a > seconds]
                found.changes += [Change(service, recipe.metric, _time(at), "restart") for at in times]
            case kind:
                query = probe.expression(seconds, row.labels)
                found.signals.append(Signal(service, kind, recipe.metric, recipe.unit, points, caller, query, source))
    for service, seen in versions.items():
        found.changes += _deploys(service, seen)
    return found


def _deploys(service: str, versions: dict[_Build, list[Point]]) -> Iterator[Change]:
    """Each time that a version appears beside or after another. One that had run before is a rollback."""
    running: dict[float, set[_Build]] = defaultdict(set)
    for version, points in versions.items():
        for at, _ in points:
            running[at].add(version)
    known: set[_Build] = set()
    for (_, before), (at, now) in pairwise(sorted(running.items())):
        known |= before
        arrived = now - before or (now if now < before and now <= running[min(running)] else set())
        for new in sorted(arrived):
            olds = sorted(before - {new})
            is_renamed = all(each.version != new.version for each in olds)
            *were, became = (each.version if is_renamed else each.exact[:12] for each in (*olds, new))
            summary, last = f"{', '.join(were)} → {became}", olds[0].exact if len(olds) == 1 else ""
            yield Change(service, summary, _time(at), is_rollback=new in known, before=last, after=new.exact)


def _has_only_exporters(service: str, directory: Directory) -> bool:
    component = directory.site.components.get(service)
    return bool(component and component.targets and all(target.is_exporter for target in component.targets))


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
