"""Weighs the clues of each component, and tells cause from victim."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tools.diagnosis.compare.bursts import in_logs
from tools.diagnosis.compare.clues import CLEAR, FAINT, RESOURCES, Clue, Sign
from tools.diagnosis.compare.journeys import lost_steps, slow_hops
from tools.diagnosis.compare.metrics import in_metrics
from tools.diagnosis.compare.reading import read
from tools.diagnosis.compare.shifts import shifts
from tools.diagnosis.faults import Proof
from tools.diagnosis.map.graph import CallGraph
from tools.diagnosis.map.sitemap import MACHINE
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Confidence
from tools.diagnosis.words import Words

# The signs of one family tell the same story, so only a component's strongest of them counts.
SLOW: tuple[Sign, ...] = ("latency", "way")
FAILING: tuple[Sign, ...] = ("errors", "blamed")
FAMILIES: tuple[tuple[Sign, ...], ...] = (SLOW, FAILING, RESOURCES, ("logs",), ("steps",))

CALLER_SHARE = 0.3  # of a symptom, gained for each caller that it has spread to
CLEAR_LEAD, FAIR_LEAD = 1.0, 0.4  # over the runner-up, for high and for medium confidence
HALF_SCORE = 3.0  # the total that scores 0.5
MAX_SUSPECTS = 5

Clues = Mapping[Sign, Clue]  # one component's strongest of each sign


@dataclass(frozen=True)
class Suspicion:
    component: str
    score: float  # from 0 to 1; not a probability
    since: float | None
    kind: str | None  # None where the evidence does not show what is wrong
    summary: Words  # a whole sentence with the figures
    proofs: tuple[Proof, ...]  # the most telling first
    victims: frozenset[str]  # those that depend on it, and suffer
    shown: bool = False  # False where the kind is only the likeliest reading


@dataclass(frozen=True)
class Comparison:
    suspects: list[Suspicion]  # the likeliest first; none when nothing stands out
    confidence: Confidence
    affected: set[str]  # the components whose requests clearly got worse


def compare(seen: Observations) -> Comparison:
    moved = shifts(seen)
    clues = [
        *in_metrics(moved),
        *in_logs(seen),
        *slow_hops(seen.requests, seen.now),
        *lost_steps(seen.requests, seen.now),
    ]
    calls = {(clue.witness, clue.component) for clue in clues if clue.sign == "blamed" and clue.witness}
    graph = CallGraph(seen.map.graph().calls | calls)
    found = _strongest(clues, without={machine.name for machine in seen.map.of(MACHINE)})
    affected = {name for name, own in found.items() if _strength(own, (*SLOW, *FAILING, "steps")) >= CLEAR}
    totals = {name: _total(name, found, graph) for name in found}
    ranked = sorted((name for name in found if totals[name] >= FAINT), key=lambda name: (-totals[name], name))
    if not ranked or totals[ranked[0]] < CLEAR:
        return Comparison([], "low", affected)

    with_cpu = {shift.signal.service for shift in moved if shift.signal.kind == "cpu"}
    suspects = []
    for name in ranked[:MAX_SUSPECTS]:
        kind, clue, summary, shown = read(found[name], has_cpu=name in with_cpu)
        others = [each for each in found[name].values() if each is not clue and each.strength >= FAINT]
        proofs = tuple(each.proof() for each in (clue, *others))
        score = totals[name] / (totals[name] + HALF_SCORE)
        victims = frozenset(graph.dependents(name) & affected)
        suspects.append(Suspicion(name, score, clue.since, kind, summary, proofs, victims, shown))
    top = suspects[0]
    lead = totals[top.component] - (totals[ranked[1]] if ranked[1:] else 0)
    on_path = seen.service in {top.component, *graph.dependents(top.component)}
    if top.shown and on_path and lead >= CLEAR_LEAD:
        return Comparison(suspects, "high", affected)
    return Comparison(suspects, "medium" if lead >= FAIR_LEAD else "low", affected)


def _strongest(clues: Iterable[Clue], without: set[str]) -> dict[str, Clues]:
    found: dict[str, dict[Sign, Clue]] = defaultdict(dict)
    for clue in sorted(clues, key=lambda clue: (-clue.strength, clue.clause.en)):
        if clue.component not in without:
            found[clue.component].setdefault(clue.sign, clue)
    return dict(found)


def _strength(clues: Clues, family: Iterable[Sign]) -> float:
    return max((clues[sign].strength for sign in family if sign in clues), default=0)


def _total(name: str, found: Mapping[str, Clues], graph: CallGraph) -> float:
    """A symptom spreads from callee to caller, so the component at the bottom gains from all those above it."""
    own = found[name]
    callers = [found[caller] for caller in graph.dependents(name) & found.keys()]
    spread = math.fsum(
        min(_strength(own, family), _strength(each, family)) for family in (SLOW, FAILING) for each in callers
    )
    return sum(_strength(own, family) for family in FAMILIES) + CALLER_SHARE * spread
