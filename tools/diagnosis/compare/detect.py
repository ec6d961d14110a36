"""Collects the clues from every kind of observation, and marks down those that others explain. Pure functions."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tools.diagnosis.compare.bursts import bursts
from tools.diagnosis.compare.clues import (
    CLEAR,
    FELT,
    MARKED,
    MAX_STRENGTH,
    Burst,
    Clue,
    CommonCaller,
    OtherAlert,
    Shift,
    Split,
    blames,
)
from tools.diagnosis.compare.journeys import lost_steps, slow_hops
from tools.diagnosis.compare.shifts import shifts, starved
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.observations import Observations

CHANGE_STRENGTHS = {"deploy": 1.5, "restart": 1.0, "warning": 0.7}  # most outages follow a change
CHANGE_HALF_LIFE = 600  # seconds; a change that did no harm for this long is half as likely to be the cause
ALERT_STRENGTH = 0.5  # another alert mostly repeats what the metrics said
RELAY_WEIGHT = 0.3  # of the blame on a service that in turn blames another
LATE_WEIGHT = 0.5  # what began after the alert fired is more likely an effect
TAIL_WEIGHT = 0.75  # when only the slowest requests are slower, which is often chance
MIN_SLOW_CALLEES = 3  # two may be a coincidence
MOST = 0.75


def detect(observations: Observations, split: Split | None) -> tuple[list[Clue], CallGraph]:
    """The clues, strongest first, and the call graph with all that the logs add to it."""
    clues = [*_in_logs(observations, split), *_in_events(observations, split)]
    graph = CallGraph(observations.map.graph().calls | blames(clues))
    if split:
        clues += shifts(observations.signals, split)
        clues += _unexplained(starved(observations.signals, graph.calls, split), clues, graph)
    clues = list(_relays(clues))
    clues = list(_tails(clues, observations))
    in_time = observations.at + (split.step / 2 if split else 0)
    clues = [clue.times(LATE_WEIGHT) if (clue.onset or 0) > in_time else clue for clue in clues]
    clues += _common_callers(clues, graph)
    return sorted(clues, key=lambda clue: -clue.strength), graph


def _in_logs(observations: Observations, split: Split | None) -> Iterator[Clue]:
    if not observations.log_spans:
        return
    at, first = observations.at, min(start for start, _ in observations.log_spans.values())
    lead = max(observations.lead, at - split.healthy_until if split else 0)
    yield from bursts(observations, Split.around(at, lead, first))
    yield from slow_hops(observations.requests, at)
    yield from lost_steps(observations.requests, at)


def _in_events(observations: Observations, split: Split | None) -> Iterator[Clue]:
    since = min(observations.at - observations.lead, split.healthy_until if split else math.inf)
    habits = {(each.service, each.kind) for each in observations.changes if each.at.timestamp() < since}
    for change in observations.changes:
        at = change.at.timestamp()
        if change.kind == "deploy" or (change.service, change.kind) not in habits:  # it did this while all was well
            strength = CHANGE_STRENGTHS[change.kind] * 0.5 ** (max(0, since - at) / CHANGE_HALF_LIFE)
            yield Clue(change.service, "restarts" if change.kind == "restart" else change.kind, strength, at, change)
    for service, name, at in observations.alerts:
        if at >= since and service != observations.service:
            yield Clue(service, "alert", ALERT_STRENGTH, at, OtherAlert(name))


def _unexplained(stoppages: Iterator[Clue], clues: Sequence[Clue], graph: CallGraph) -> list[Clue]:
    """A service that gives up because one call fails, or hangs, is only a victim."""
    broken = {c.service for c in clues if c.kind in FELT and c.strength >= CLEAR * (2 if c.kind == "latency" else 1)}
    return [clue for clue in stoppages if broken.isdisjoint(graph.dependencies(clue.service))]


def _relays(clues: Sequence[Clue]) -> Iterator[Clue]:
    passed_on: dict[str, float] = defaultdict(float)
    for clue in clues:
        if isinstance(clue.fact, Burst) and clue.fact.callee:
            writer = clue.fact.complaint.service
            passed_on[writer] = max(passed_on[writer], clue.strength)
    for clue in clues:
        relayed = clue.kind == "blamed" and passed_on[clue.service] >= clue.strength / 2
        yield clue.times(RELAY_WEIGHT) if relayed else clue


def _tails(clues: Sequence[Clue], observations: Observations) -> Iterator[Clue]:
    """Where a service has several measures of latency, the more of them agree, the surer."""
    measures = Counter((each.service, each.caller) for each in observations.signals if each.kind == "latency")
    slowed = defaultdict(list)
    for clue in clues:
        if isinstance(clue.fact, Shift) and clue.kind == "latency":
            slowed[clue.service, clue.fact.signal.caller].append(clue)
        else:
            yield clue
    for view, same in slowed.items():
        strengths = [clue.strength for clue in same]
        agreement = sum(strengths) / measures[view] / max(strengths)
        yield from (clue.times(TAIL_WEIGHT + (1 - TAIL_WEIGHT) * agreement) for clue in same)


def _common_callers(clues: Sequence[Clue], graph: CallGraph) -> list[Clue]:
    """Several services do not each turn slow by themselves at once. More likely, the way to them has."""
    slow: dict[str, float] = {}
    for clue in clues:
        if clue.kind == "latency" and clue.strength >= MARKED:
            slow[clue.service] = max(slow.get(clue.service, 0), clue.strength)
    deepest = {service for service in slow if slow.keys().isdisjoint(graph.dependencies(service))}
    found = []
    for caller in sorted({caller for service in deepest for caller in graph.callers(service)}):
        callees = sorted(graph.callees(caller) & deepest)
        if len(callees) >= max(MIN_SLOW_CALLEES, MOST * len(deepest)):
            *lesser, _ = sorted(slow[callee] for callee in callees)
            found.append(Clue(caller, "graph", min(MAX_STRENGTH, sum(lesser)), None, CommonCaller(tuple(callees))))
    return found
