"""Weighs the clues, and tells cause from victim. Pure functions."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tools.diagnosis.bursts import bursts
from tools.diagnosis.clues import Burst, Clue, OtherAlert, Split
from tools.diagnosis.journeys import calls_in, lost_steps, slow_hops
from tools.diagnosis.observations import Call, Observations
from tools.diagnosis.shifts import CLEAR, shifts, split_of
from tools.diagnosis.types import Confidence, Kind

# Clues of one family say the same thing, so only a service's strongest counts.
FAMILIES: dict[Kind, str] = {
    **dict.fromkeys(("down", "errors"), "failing"),
    **dict.fromkeys(("logs", "blamed"), "complaints"),
    **dict.fromkeys(("cpu", "memory", "disk", "saturation"), "resources"),
    **dict.fromkeys(("deploy", "restarts", "warning"), "changes"),
}
FELT: frozenset[Kind] = frozenset({"down", "errors", "latency", "requests", "blamed"})  # by whoever calls the service

CALLER_SHARE = 0.3  # of a symptom, that a service gains for each caller to whom it has passed it on
RELAY_WEIGHT = 0.3  # of the blame on a service that in turn blames another
UNRELATED_WEIGHT = 0.5  # for a service that the alerting one is known not to depend on
HARMLESS_WEIGHT = 0.5  # for one that is busy or noisy while its requests go as well as ever
LATE_WEIGHT = 0.5  # for what began only after the alert fired
LONE_MACHINE_WEIGHT = 0.3  # for a machine whose services do not suffer together
CHANGE_STRENGTHS = {"deploy": 1.5, "restart": 1.0, "warning": 0.7}  # most outages follow a change
CHANGE_HALF_LIFE = 600  # seconds between the change and the fault
ALERT_STRENGTH = 0.5  # an alert repeats what the metrics said, but someone thought it worth waking for
STANDS_OUT = 0.7  # twofold
CLEAR_LEAD = 1.0
FAIR_LEAD = 0.4


@dataclass(frozen=True)
class Ranked:
    service: str
    total: float
    clues: list[Clue]  # the strongest first
    victims: list[str]  # its callers that share a symptom; for a machine, its services that suffer
    onset: float | None


@dataclass(frozen=True)
class Ranking:
    suspects: list[Ranked]
    confidence: Confidence
    clues: list[Clue]
    calls: set[Call]
    split: Split | None


def rank(observations: Observations, canonical: Callable[[str], str] = str) -> Ranking:
    split = split_of(observations)
    calls = observations.calls | calls_in(observations.requests)
    clues = shifts(observations.signals, split) if split else []
    clues += _from_logs(replace(observations, calls=calls), split, canonical)
    clues += _from_events(observations, split)
    calls |= {(c.fact.complaint.service, c.service) for c in clues if isinstance(c.fact, Burst) and c.fact.callee}
    clues = sorted(_discounted(clues, observations), key=lambda clue: -clue.strength)
    ranked = sorted(
        _weigh(clues, calls, observations), key=lambda each: (-each.total, each.onset or math.inf, each.service)
    )
    suspects = [each for each in ranked if each.total >= STANDS_OUT]
    return Ranking(suspects, _confidence(ranked), clues, calls, split)


def _from_logs(observations: Observations, split: Split | None, canonical: Callable[[str], str]) -> list[Clue]:
    if not (spans := observations.log_spans.values()):
        return []
    at, first = observations.at, min(start for start, _ in spans)
    own = Split.around(at, max(observations.lead, at - split.healthy_until if split else 0), first)
    services = {*observations.log_spans, *(signal.service for signal in observations.signals)}
    services.update(*observations.calls)
    return [
        *bursts(observations, own, services, canonical),
        *slow_hops(observations.requests, at),
        *lost_steps(observations.requests, at),
    ]


def _from_events(observations: Observations, split: Split | None) -> Iterator[Clue]:
    since = min(observations.at - observations.lead, split.healthy_until if split else math.inf)
    earlier = {(change.service, change.kind) for change in observations.changes if change.at.timestamp() < since}
    for change in observations.changes:
        at = change.at.timestamp()
        if change.kind != "deploy" and (change.service, change.kind) in earlier and at >= since:
            continue  # it was doing this while all was well
        strength = CHANGE_STRENGTHS[change.kind] * 0.5 ** (max(0, since - at) / CHANGE_HALF_LIFE)
        yield Clue(change.service, "restarts" if change.kind == "restart" else change.kind, strength, at, change)
    for service, name, at in observations.alerts:
        if at >= since and service != observations.service:
            yield Clue(service, "alert", ALERT_STRENGTH, at, OtherAlert(name))


def _discounted(clues: Sequence[Clue], observations: Observations) -> Iterator[Clue]:
    passed_on: dict[str, float] = defaultdict(float)
    for clue in clues:
        if isinstance(clue.fact, Burst) and clue.fact.callee:
            writer = clue.fact.complaint.service
            passed_on[writer] = max(passed_on[writer], clue.strength)
    for clue in clues:
        relayed = clue.kind == "blamed" and passed_on[clue.service] >= clue.strength / 2
        late = clue.kind in ("deploy", "restarts") and (clue.onset or 0) > observations.at
        yield replace(clue, strength=clue.strength * (RELAY_WEIGHT if relayed else 1) * (LATE_WEIGHT if late else 1))


def _weigh(clues: Sequence[Clue], calls: set[Call], observations: Observations) -> list[Ranked]:
    by_service: dict[str, list[Clue]] = defaultdict(list)
    strongest: dict[str, dict[str, float]] = defaultdict(dict)
    for clue in clues:
        by_service[clue.service].append(clue)
        strongest[clue.service].setdefault(FAMILIES.get(clue.kind, clue.kind), clue.strength)
    callers_of, callees_of = _index((callee, caller) for caller, callee in calls), _index(calls)
    alerting = observations.service
    needed = _reach(callees_of, alerting) if alerting in callees_of else None
    measured = {signal.service for signal in observations.signals if signal.kind in ("errors", "latency")}

    ranked = {}
    for service in by_service.keys() - observations.hosts.keys():
        own, total, victims = strongest[service], 0.0, set()
        for family, strength in own.items():
            shared = {caller: strongest.get(caller, {}).get(family, 0) for caller in _reach(callers_of, service)}
            total += strength + CALLER_SHARE * sum(min(strength, theirs) for theirs in shared.values())
            victims |= {caller for caller, theirs in shared.items() if min(strength, theirs) >= STANDS_OUT}
        if service != alerting:
            if needed is not None and service not in needed and (service in callers_of or service in callees_of):
                total *= UNRELATED_WEIGHT
            nearby = [clue for each in (service, *callers_of.get(service, ())) for clue in by_service.get(each, ())]
            if service in measured and not _is_felt(nearby, STANDS_OUT / 2):
                total *= HARMLESS_WEIGHT
        ranked[service] = Ranked(service, total, by_service[service], sorted(victims), _onset(by_service[service]))
    machines = [
        _machine(name, by_service[name], [ranked[each] for each in tenants if each in ranked], len(tenants), alerting)
        for name, tenants in observations.hosts.items()
        if name in by_service
    ]
    return [*ranked.values(), *machines]


def _machine(name: str, clues: list[Clue], tenants: Sequence[Ranked], count: int, alerting: str | None) -> Ranked:
    """A machine outranks its services when most of them suffer, unless it is one of them that eats it."""
    worst = clues[0]
    suffering = [tenant for tenant in tenants if _is_felt(tenant.clues, STANDS_OUT)]
    hog = worst.kind != "down" and any(
        clue.kind == worst.kind and clue.strength >= CLEAR for tenant in tenants for clue in tenant.clues
    )
    if worst.strength >= CLEAR and len(suffering) >= max(2, count / 2) and not hog:
        total = worst.strength + max(tenant.total for tenant in suffering)
        return Ranked(name, total, clues, sorted(tenant.service for tenant in suffering), _onset(clues))
    return Ranked(name, worst.strength * (1 if name == alerting else LONE_MACHINE_WEIGHT), clues, [], _onset(clues))


def _is_felt(clues: Iterable[Clue], strength: float) -> bool:
    return any(clue.kind in FELT and clue.strength >= strength for clue in clues)


def _onset(clues: Sequence[Clue]) -> float | None:
    telling = [
        clue for clue in clues if clue.strength >= clues[0].strength / 2 and clue.kind not in ("deploy", "alert")
    ]
    return min((clue.onset for clue in telling if clue.onset), default=None)


def _confidence(ranked: Sequence[Ranked]) -> Confidence:
    first, second = [*(each.total for each in ranked[:2]), 0, 0][:2]
    if first >= 2 * CLEAR and first - second >= CLEAR_LEAD:
        return "high"
    return "medium" if first >= CLEAR and first - second >= FAIR_LEAD else "low"


def _index(pairs: Iterable[Call]) -> dict[str, set[str]]:
    index: dict[str, set[str]] = {}
    for start, end in pairs:
        index.setdefault(start, set()).add(end)
    return index


def _reach(links: Mapping[str, set[str]], start: str | None) -> set[str]:
    found: set[str] = set()
    todo = [start or ""]
    while todo:
        fresh = links.get(todo.pop(), set()) - found
        found |= fresh
        todo += fresh
    return found - {start}
