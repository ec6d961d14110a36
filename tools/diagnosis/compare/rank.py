"""Weighs the clues of each component, and tells cause from victim."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass

from tools.diagnosis.compare.clues import FAILING, FAINT, RESOURCES, SLOW, strength
from tools.diagnosis.compare.scene import Scene
from tools.diagnosis.compare.verdict import judge
from tools.diagnosis.faults import Proof
from tools.diagnosis.health import health_of
from tools.diagnosis.kinds import RESIDUAL
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Confidence
from tools.diagnosis.words import Words
from tools.prometheus.digest import largest_step

RESOURCE_WEIGHT = 1.5  # a victim is slow and fails too, but one that waits uses less, not more
RELAY_WEIGHT = 0.3  # of the failures of a component whose own log blames a callee
CALLER_SHARE = 0.4  # of a symptom, gained for each caller that it has spread to
OFF_PATH_WEIGHT = 0.5  # for a component that the alerting one is not known to need: the map may lack a call
FRONT_DOOR_WEIGHT = 0.7  # for the alerting one, if its calls are unknown: alerts are set where faults end up
BAR, UNFELT_BAR = 0.7, 2.5  # the total that stands out, and that does when the alerting service is as well as ever
SYMPTOM_LEADS = 3  # how far back a step in what the alert measures is looked for
CLEAR_LEAD, FAIR_LEAD = 1.0, 0.4  # over the runner-up, for high and for medium confidence
HALF_SCORE = 3.0  # the total that scores 0.5
MAX_SUSPECTS = 5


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
    scene = Scene.of(seen)
    totals = {name: _relevance(name, scene) * _total(name, scene) for name in scene.clues}
    ranked = _ranked({name: total for name, total in totals.items() if total >= FAINT}, seen)
    if not ranked or totals[ranked[0]] < _bar(seen, scene):
        return Comparison([], "low", scene.affected)
    suspects = [_suspicion(name, totals[name], scene) for name in ranked[:MAX_SUSPECTS]]
    top, lead = suspects[0], totals[ranked[0]] - (totals[ranked[1]] if ranked[1:] else 0)
    is_linked = top.component in {scene.alerting, *scene.needed} and not {scene.alerting, top.component} <= scene.well
    # A delay is shown by the callers that wait for it, even where the network and the code cannot be told apart.
    is_shown = top.shown or (top.kind == "network.delay" and bool(top.victims))
    if is_shown and is_linked and lead >= CLEAR_LEAD:
        return Comparison(suspects, "high", scene.affected)
    return Comparison(suspects, "medium" if lead >= FAIR_LEAD else "low", scene.affected)


def _ranked(totals: dict[str, float], seen: Observations) -> list[str]:
    """Strength has a ceiling, so all that are far worse draw. Then the one that has lost the most comes first."""
    signals = defaultdict(list)
    for signal in seen.signals:
        signals[signal.service].append(signal)
    draws = Counter(totals.values())

    def rank(name: str) -> tuple[float, float, str]:
        health = health_of(signals[name] if draws[totals[name]] > 1 else (), seen)
        return -totals[name], -health.delay - health.failures, name

    return sorted(totals, key=rank)


def _total(name: str, scene: Scene) -> float:
    """A symptom spreads from callee to caller, so the component at the bottom gains from all those above it."""
    own = scene.clues[name]
    slow, failing = strength(own, *SLOW, *RESOURCES), strength(own, *FAILING)
    spread = math.fsum(
        min(slow, strength(scene.clues[caller], *SLOW)) + min(failing, strength(scene.clues[caller], *FAILING))
        for caller in scene.graph.dependents(name) & scene.clues.keys()
    )
    # The signs in one `strength` tell the same story, so only the strongest of them counts.
    failures = strength(own, "errors", "blamed") + strength(own, "logs") + strength(own, "steps")
    return (
        strength(own, "latency")
        + strength(own, "way", "hub")
        + strength(own, *RESOURCES) * RESOURCE_WEIGHT
        + failures * (RELAY_WEIGHT if name in scene.blaming else 1)
        + spread * CALLER_SHARE
    )


def _relevance(name: str, scene: Scene) -> float:
    """There is always something odd somewhere. It matters if it can be what the alert is about."""
    if name in scene.well and strength(scene.clues[name], *RESOURCES) <= scene.busier.get(name, -1):
        return 0  # more work for more requests
    if name == scene.alerting:
        return 1 if scene.needed else FRONT_DOOR_WEIGHT
    if scene.needed and name not in scene.needed:
        return 0 if scene.well & {name, scene.alerting} else OFF_PATH_WEIGHT
    return 1


def _bar(seen: Observations, scene: Scene) -> float:
    """The total that stands out."""
    if scene.alerting not in scene.well:
        return BAR
    moved = largest_step([point for point in seen.symptom if point[0] >= seen.at - SYMPTOM_LEADS * seen.lead])
    return UNFELT_BAR if moved or not seen.symptom else math.inf


def _suspicion(name: str, total: float, scene: Scene) -> Suspicion:
    own = scene.clues[name]
    beneath = [scene.clues[each] for each in sorted(scene.graph.dependencies(name) & scene.clues.keys())]
    kind, clue, summary, shown = judge(own, beneath, has_cpu=name in scene.with_cpu)
    shown &= not (name in scene.blaming and kind in RESIDUAL)
    others = [each for each in own.values() if each is not clue and each.strength >= FAINT]
    proofs = tuple(each.proof() for each in (clue, *others))
    victims = frozenset(scene.graph.dependents(name) & scene.affected)
    return Suspicion(name, total / (total + HALF_SCORE), clue.since, kind, summary, proofs, victims, shown)
