"""Finds the metrics that are worse now than when all was well. Pure functions."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from statistics import fmean, median

from tools.diagnosis.compare.clues import CLEAR, MAX_STRENGTH, Clue, Shift, Split
from tools.diagnosis.map.graph import Call
from tools.diagnosis.observations import Observations, Signal
from tools.prometheus.client import Point
from tools.prometheus.digest import largest_step

# A value is compared as ln(value + floor): by its ratio, but so that a jump from nearly nothing counts for little.
FLOOR_OF_TYPICAL = 0.5  # of the same metric's level on a typical service
ERROR_FLOOR = 0.002  # one request in 500 failing is about where people start to care
DOWN_FLOOR = 0.05  # one replica in twenty is away during any rollout
UNIT_FLOORS = {"seconds": 0.001, "cores": 0.005, "per second": 0.05, "ratio": 0.01, "bytes": 1e6}
COUNT_FLOOR = 1.0  # for a metric that is zero everywhere
HEADROOM_FLOOR = 0.02  # of a capacity, what matters is how little is left
USUAL_HIGH = 0.75  # the healthy quantile to beat
DEVIATION_PER_MAD = 1.48  # for normal noise
DEVIATIONS = 2  # the usual bar for "not chance"
NOTICEABLE = 0.1
LITTLE_TRAFFIC = 0.3  # of a typical service's
NEARLY_NONE = 0.2  # of the traffic at the quietest healthy moment
SURGE = 2.5  # times the usual traffic: more than most services keep spare
FLOOD = 10  # times the usual traffic: more than a sale or a busy hour brings
STARVED_STRENGTH = 2.0  # traffic that stops is a plain sign, but its size says nothing


def split_of(observations: Observations) -> Split | None:
    """By the alert's rule, unless the symptom itself shows that it began earlier or later."""
    signals, at = observations.signals, observations.at
    if not signals:
        return None
    longest = max((signal.points for signal in signals), key=len)
    first = min(signal.points[0][0] for signal in signals)
    step = min((b - a for (a, _), (b, _) in pairwise(longest)), default=0)
    earliest = Split.around(at, at - first, first, step)
    symptoms = [
        s for s in signals if s.kind in ("errors", "latency", "down") and observations.service in (None, s.service)
    ]
    onsets = [clue.onset for clue in shifts(symptoms, earliest, signals) if clue.strength >= CLEAR and clue.onset]
    if change := largest_step(observations.symptom):
        onsets.append(change.at)
    usual = Split.around(at, observations.lead, first, step)
    began = min(onsets, default=usual.now_from)
    healthy_until = max(earliest.healthy_until, min(usual.healthy_until, began - 2 * step))
    return Split(healthy_until, max(usual.now_from, min(began, at) - step), step)


def shifts(signals: Sequence[Signal], split: Split, peers: Sequence[Signal] | None = None) -> list[Clue]:
    floors = _floors(peers or signals, {signal.metric for signal in signals}, split)
    growth = _traffic_growth(peers or signals, split)
    weights = _traffic_weights(peers or signals)
    clues = []
    for signal in signals:
        healthy, now = _parts(signal.points, split)
        if signal.kind == "traffic" or len(healthy) < 2 or not now or max(now) <= min(healthy):
            continue
        levels = _levels(signal, floors[signal.metric])
        usual, recent = sorted(levels[: len(healthy)]), fmean(levels[-len(now) :])
        middle = median(usual)
        noise = DEVIATION_PER_MAD * median(abs(level - middle) for level in usual)
        # Errors come in bursts, so only beating the worst healthy moment counts.
        ceiling = usual[-1] if signal.kind == "errors" else _quantile(usual, USUAL_HIGH)
        rise, spread = max(0, recent - middle), (ceiling - middle + noise) * DEVIATIONS
        excess = rise * rise / (rise + spread) if rise else 0  # about rise - spread, but a faint rise keeps a little
        if signal.kind in ("cpu", "saturation") and signal.unit != "fullness":
            excess -= growth.get(signal.service, 0)  # more work for more requests is no fault
        if excess >= NOTICEABLE:
            strength = min(MAX_STRENGTH, excess) * (weights.get(signal.service, 1) if signal.kind == "errors" else 1)
            start = _start(levels, min(ceiling + noise + CLEAR, (middle + recent) / 2))
            since = [value for _, value in signal.points[max(start, len(levels) - len(now)) :]]
            fact = Shift(signal, median(healthy), fmean(since))
            clues.append(Clue(signal.service, signal.kind, strength, signal.points[start][0], fact))
    return clues


def starved(signals: Sequence[Signal], calls: Iterable[Call], split: Split) -> Iterator[Clue]:
    """A service that gets its requests as ever, and has stopped making its own, gives up on them halfway."""
    steady, stopped = set(), {}
    for signal in signals:
        healthy, now = _parts(signal.points, split) if signal.kind == "traffic" and not signal.caller else ([], [])
        if len(healthy) >= 2 and now and min(healthy) > 0:
            before, recent = median(healthy), fmean(now)
            if recent >= before / 2:
                steady.add(signal.service)
            elif recent <= NEARLY_NONE * min(healthy):
                stopped[signal.service] = Shift(signal, before, recent)
    for caller, callee in sorted(calls):
        if caller in steady and callee not in steady and (shift := stopped.get(callee)):
            onset = shift.signal.points[_start([-value for _, value in shift.signal.points], -shift.before / 2)][0]
            yield Clue(caller, "traffic", STARVED_STRENGTH, onset, shift)


def surge(service: str, signals: Sequence[Signal], split: Split, times: float = SURGE) -> Clue | None:
    """More requests are no fault, and so count for nothing in the ranking. But they may be why a service suffers."""
    for signal in signals:
        if (signal.service, signal.kind, signal.caller) == (service, "traffic", None):
            healthy, now = _parts(signal.points, split)
            usual = max(median(healthy), UNIT_FLOORS["per second"]) if healthy else math.inf
            if now and fmean(now) >= times * usual and max(now) > max(healthy):
                start = _start([value for _, value in signal.points], (usual + fmean(now)) / 2)
                since = fmean(value for _, value in signal.points[start:])
                return Clue(service, "surge", 0, signal.points[start][0], Shift(signal, median(healthy), since))
    return None


def _parts(points: Sequence[Point], split: Split) -> tuple[list[float], list[float]]:
    healthy = points[: bisect_right(points, split.healthy_until, key=itemgetter(0))]
    now = points[bisect_right(points, split.now_from, key=itemgetter(0)) :]
    return [value for _, value in healthy], [value for _, value in now]


def _floors(signals: Sequence[Signal], metrics: set[str], split: Split) -> dict[str, float]:
    """Keyed by metric. Errors and availability have floors of their own."""
    typical: dict[str, list[float]] = {metric: [] for metric in metrics}
    least = {}
    for signal in signals:
        if signal.metric in metrics and signal.kind != "traffic" and (signal.kind, signal.unit) != ("errors", "ratio"):
            least[signal.metric] = UNIT_FLOORS.get(signal.unit, COUNT_FLOOR)
            if (healthy := _parts(signal.points, split)[0]) and (level := median(healthy)) > 0:
                typical[signal.metric].append(level)
    return {
        metric: max(least.get(metric, 0), FLOOR_OF_TYPICAL * median(levels or [0]))
        for metric, levels in typical.items()
    }


def _levels(signal: Signal, floor: float) -> list[float]:
    if signal.unit == "fullness":
        return [-math.log(max(0, 1 - value) + HEADROOM_FLOOR) for _, value in signal.points]
    if signal.kind == "down":
        floor = DOWN_FLOOR
    elif (signal.kind, signal.unit) == ("errors", "ratio"):
        floor = ERROR_FLOOR
    return [math.log(value + floor) for _, value in signal.points]


def _traffic_growth(signals: Sequence[Signal], split: Split) -> dict[str, float]:
    growth = defaultdict(list)
    for signal in signals:
        if signal.kind == "traffic":
            healthy, now = _parts(signal.points, split)
            if any(healthy) and any(now):
                growth[signal.service].append(math.log(fmean(now) / fmean(healthy)))
    return {service: max(0, median(ratios)) for service, ratios in growth.items()}


def _traffic_weights(signals: Sequence[Signal]) -> dict[str, float]:
    """A share of a handful of requests is mostly chance. Chance shrinks with the square root of their number."""
    rates: dict[str, dict[str, float]] = defaultdict(dict)
    for signal in signals:
        if signal.kind == "traffic" and not signal.caller and (rate := fmean(value for _, value in signal.points)):
            rates[signal.metric][signal.service] = rate
    weights: dict[str, float] = {}
    for of_metric in rates.values():
        enough = LITTLE_TRAFFIC * median(of_metric.values())
        for service, rate in of_metric.items():
            weights[service] = max(weights.get(service, 0), math.sqrt(min(1, rate / enough)))
    return weights


def _start(levels: Sequence[float], line: float) -> int:
    """The index from which the levels stay above the line, on balance."""
    above = list(accumulate(level - line for level in reversed(levels)))
    return len(levels) - 1 - above.index(max(above))


def _quantile(ordered: Sequence[float], share: float) -> float:
    index, fraction = divmod(share * (len(ordered) - 1), 1)
    low, high = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    return low + (high - low) * fraction
