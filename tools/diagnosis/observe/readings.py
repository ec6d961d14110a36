"""What the answer to a probe says: signals, calls, where services run, restarts and new versions."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import pairwise

from tools.change import Change
from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.observations import Signal
from tools.diagnosis.observe.probes import Probe
from tools.prometheus.client import Series


@dataclass
class Readings:
    signals: list[Signal] = field(default_factory=list)
    calls: set[Call] = field(default_factory=set)
    machines: set[str] = field(default_factory=set)
    placements: set[tuple[str, str]] = field(default_factory=set)  # a service, and where it runs
    changes: list[Change] = field(default_factory=list)

    def add(self, more: "Readings") -> None:
        self.signals += more.signals
        self.calls |= more.calls
        self.machines |= more.machines
        self.placements |= more.placements
        self.changes += more.changes


def read_rows(probe: Probe, seconds: float, rows: Sequence[Series], naming: Naming, source: str) -> Readings:
    """`seconds` is the range that the probe's rates were taken over."""
    recipe, found, versions = probe.recipe, Readings(), defaultdict(list)
    for row in rows:
        # A latency of zero means that there were no requests, not that they were quick.
        points = [(at, v) for at, v in row.points if 0 <= v < math.inf and (v or recipe.purpose != "latency")]
        if not (subject := probe.subject(row.labels, naming)) or not points:
            continue
        service, caller, detail = subject
        if caller:
            found.calls.add((caller, service))
        if recipe.of_machine:
            found.machines.add(service)
        match recipe.purpose:
            case "calls":
                pass
            case "placement":
                found.placements.add((service, naming.canonical(detail)))
            case "versions":
                versions[service].append((points[0][0], detail))
            case "restarts":  # one restart shows for as long as it is within the range
                times = [b for (a, _), (b, _) in pairwise([(0, 0), *points]) if b - a > seconds]
                found.changes += [Change(service, recipe.metric, _time(at), "restart") for at in times]
            case kind:
                query = probe.expression(seconds, row.labels)
                found.signals.append(Signal(service, kind, recipe.metric, recipe.unit, points, caller, query, source))
    for service, seen in versions.items():
        for (since, old), (at, new) in pairwise(sorted(seen)):
            if at > since and new != old:
                found.changes.append(Change(service, f"{recipe.metric}: {old} → {new}", _time(at)))
    return found


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
