"""Weighs the clues of each service, and tells cause from victim. Pure functions."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from tools.diagnosis.compare.clues import CLEAR, FAINT, FELT, MARKED, MAX_STRENGTH, Burst, Clue, Split, blames
from tools.diagnosis.compare.detect import detect
from tools.diagnosis.compare.shifts import FLOOD, split_of, surge
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Confidence, Kind
from tools.logs.record import Level

# The kinds of one family tell the same story, so only a service's strongest of them counts.
FAMILIES: dict[Kind, Kind] = {
    **dict.fromkeys(("memory", "disk", "saturation"), "cpu"),
    **dict.fromkeys(("restarts", "warning"), "deploy"),
}
# What a family looks like from the services that call it.
SHOWS_AS: dict[Kind, tuple[Kind, ...]] = {
    "down": ("errors",),
    "errors": ("errors",),
    "traffic": ("errors",),
    "blamed": ("errors", "blamed"),
    "steps": ("errors", "steps"),
    "latency": ("latency", "errors"),  # calls time out
    "waits": ("latency", "waits"),
    "cpu": ("latency",),
    "graph": ("latency",),
}

CALLER_SHARE = 0.4  # of a symptom, gained for each caller that it has spread to: two of them outweigh chance
UNRELATED_WEIGHT = 0.5  # for a service that the alerting one does not depend on, as far as the graph knows
FRONT_DOOR_WEIGHT = 0.8  # for the alerting service, if its calls are unknown: alerts are set where faults end up
HARMLESS_WEIGHT = 0.5  # for one that is busy or noisy while its requests, and its callers', go as well as ever
HARMLESS_BAR = MAX_STRENGTH * HARMLESS_WEIGHT  # such a one is named only if something about it is extreme
LONE_MACHINE_WEIGHT = 0.3  # for a machine whose services do not suffer together
CLEAR_LEAD, FAIR_LEAD = 1.0, 0.4  # over the runner-up, for high and for medium confidence


@dataclass(frozen=True)
class Ranked:
    service: str
    total: float
    clues: list[Clue]  # the strongest first
    victims: list[str]  # the callers that a symptom has spread to; for a machine, its services that suffer
    harmless: bool = False  # its requests, and its callers', go as well as ever

    @property
    def onset(self) -> float | None:
        """A deploy or an alert has a time, but is not the fault's beginning."""
        telling = [clue for clue in self.clues if clue.strength >= self.clues[0].strength / 2]
        return min(
            (clue.onset for clue in telling if clue.onset and clue.kind not in ("deploy", "alert")), default=None
        )


@dataclass(frozen=True)
class Ranking:
    suspects: list[Ranked]  # none when nothing stands out
    confidence: Confidence
    clues: list[Clue]
    graph: CallGraph
    split: Split | None


def rank(observations: Observations) -> Ranking:
    split = split_of(observations)
    clues, graph = detect(observations, split)
    by_service: dict[str, list[Clue]] = defaultdict(list)
    for clue in clues:
        by_service[clue.service].append(clue)
    hosts = {machine.name for machine in observations.map.of(MACHINE)}
    services = _services({name: own for name, own in by_service.items() if name not in hosts}, graph)
    services = _by_relevance(services, graph, observations)
    machines = [_machine(name, own, services, observations) for name, own in by_service.items() if name in hosts]
    ranked = sorted(
        [*services.values(), *machines], key=lambda each: (-each.total, each.onset or math.inf, each.service)
    )
    if not ranked or ranked[0].total < (HARMLESS_BAR if ranked[0].harmless else MARKED):
        return Ranking(_overloaded(observations, split, by_service), "low", clues, graph, split)
    confidence = "low" if _may_be_coincidence(ranked[0], graph, observations.service) else _confidence(ranked)
    return Ranking([each for each in ranked if each.total >= FAINT], confidence, clues, graph, split)


def _services(by_service: Mapping[str, list[Clue]], graph: CallGraph) -> dict[str, Ranked]:
    """A symptom spreads from callee to caller, so the service at the bottom gains from all those above it."""
    families: dict[str, dict[Kind, float]] = defaultdict(dict)
    for service, clues in by_service.items():
        for clue in clues:
            families[service].setdefault(FAMILIES.get(clue.kind, clue.kind), clue.strength)
    blamed = CallGraph(blames(clue for clues in by_service.values() for clue in clues))
    ranked = {}
    for service, clues in by_service.items():
        spread = [
            (caller, min(strength, max(families[caller].get(kind, 0) for kind in SHOWS_AS[family])))
            for caller in sorted(graph.dependents(service) & by_service.keys())
            for family, strength in families[service].items()
            if family in SHOWS_AS
        ]
        total = sum(families[service].values()) + CALLER_SHARE * sum(part for _, part in spread if part >= FAINT)
        victims = {caller for caller, part in spread if part >= MARKED} | blamed.dependents(service)
        ranked[service] = Ranked(service, total, clues, sorted(victims))
    return ranked


def _by_relevance(services: Mapping[str, Ranked], graph: CallGraph, observations: Observations) -> dict[str, Ranked]:
    """There is always something odd somewhere. It matters if it can be what people notice."""
    alerting = observations.service
    needed = graph.dependencies(alerting) if alerting else set()
    measured = {signal.service for signal in observations.signals if signal.kind in ("errors", "latency")}
    felt = {name for name, each in services.items() if _is_felt(each.clues, FAINT)}
    traced = {step.service for steps in observations.requests for step in steps}

    def fails_requests(clue: Clue) -> bool:
        """Where lines carry request ids, one without is from some job in the background."""
        if not isinstance(clue.fact, Burst) or clue.strength < CLEAR or clue.fact.complaint.level < Level.ERROR:
            return False
        return clue.fact.complaint.in_request or clue.service not in traced

    def weighed(each: Ranked) -> Ranked:
        if (service := each.service) == alerting:
            return each if needed else replace(each, total=each.total * FRONT_DOOR_WEIGHT)
        unrelated = needed and service in graph and service not in needed
        harmless = service in measured and felt.isdisjoint({service, *graph.callers(service)})
        harmless = harmless and not any(map(fails_requests, each.clues))
        weight = (UNRELATED_WEIGHT if unrelated else 1) * (HARMLESS_WEIGHT if harmless else 1)
        return replace(each, total=each.total * weight, harmless=harmless)

    return {name: weighed(each) for name, each in services.items()}


def _machine(name: str, clues: list[Clue], services: Mapping[str, Ranked], observations: Observations) -> Ranked:
    """A machine outranks its services when they suffer together, unless it is one of them that eats it."""
    worst = clues[0]
    tenants = [services[tenant] for tenant in sorted(observations.map.tenants(name)) if tenant in services]
    suffering = [tenant for tenant in tenants if _is_felt(tenant.clues, MARKED)]
    together = len(suffering) >= max(2, len(observations.map.tenants(name)) / 3)
    eaten = worst.kind != "down" and any(
        clue.kind == worst.kind and clue.strength >= CLEAR for tenant in tenants for clue in tenant.clues
    )
    if worst.strength >= CLEAR and together and not eaten:
        total = worst.strength + max(tenant.total for tenant in suffering)
        return Ranked(name, total, clues, [tenant.service for tenant in suffering])
    return Ranked(name, worst.strength * (1 if name == observations.service else LONE_MACHINE_WEIGHT), clues, [])


def _overloaded(observations: Observations, split: Split | None, by_service: Mapping[str, list[Clue]]) -> list[Ranked]:
    """With nothing else to blame, a flood of requests to the alerting service is the best lead."""
    if split and (service := observations.service) and (flood := surge(service, observations.signals, split, FLOOD)):
        return [Ranked(service, MARKED, [replace(flood, strength=MARKED), *by_service.get(service, [])], [])]
    return []


def _is_felt(clues: Iterable[Clue], strength: float) -> bool:
    return any(clue.kind in FELT and clue.strength >= strength for clue in clues)


def _may_be_coincidence(top: Ranked, graph: CallGraph, alerting: str | None) -> bool:
    """Somebody is always deploying something."""
    related = alerting is not None and top.service in {alerting, *graph.dependencies(alerting)}
    return top.harmless or (not related and all(clue.kind == "deploy" for clue in top.clues))


def _confidence(ranked: Sequence[Ranked]) -> Confidence:
    total = ranked[0].total
    lead = total - (ranked[1].total if len(ranked) > 1 else 0)
    if total >= 2 * CLEAR and lead >= CLEAR_LEAD:
        return "high"
    return "medium" if total >= CLEAR and lead >= FAIR_LEAD else "low"
