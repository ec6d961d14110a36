"""Compares each metric now with how it was when all was well."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import itemgetter
from statistics import fmean, median, median_low

from tools.diagnosis.compare.clues import CLEAR, MAX_STRENGTH, Split
from tools.diagnosis.observations import Observations, Signal

# A value is compared as ln(value + floor): by its ratio, but so that a jump from nearly nothing counts for little.
FLOOR_OF_TYPICAL = 0.5  # of the same metric's level on a typical component
ERROR_FLOOR = 0.002  # one request in 500 failing is about where people start to care
UNIT_FLOORS = {"seconds": 0.001, "cores": 0.02, "per second": 0.05, "ratio": 0.05, "fullness": 0.05, "bytes": 1e6}
THROTTLING_FLOOR = 0.1  # any container with a limit is throttled now and then
MEMORY_FLOORS = {"bytes": 5e7, "ratio": 0.1}  # one more thread or process takes some tens of megabytes
MEMORY_WEIGHT = 2  # memory is steady: twice as much is as rare as four times the CPU
DRY_SHARE = 0.05  # of its peak: traffic below this is as good as none
HEADROOM_FLOOR = 0.1  # near a limit, what matters is how little is left
USUAL_HIGH = 0.75  # the healthy quantile to beat
DEVIATION_PER_MAD = 1.48  # for normal noise
CALM_SAMPLES = 2  # in a row, between one bad spell and another
LITTLE_TRAFFIC = 0.3  # of a typical component's


@dataclass(frozen=True)
class Shift:
    signal: Signal
    before: float
    now: float
    strength: float  # 0 if it is no worse
    since: float

    @property
    def rise(self) -> float:
        return self.now - self.before


def shifts(seen: Observations) -> list[Shift]:
    """One for each signal that has both a past and a present."""
    signals = [signal for signal in seen.signals if signal.points]
    if not signals:
        return []
    longest = max((signal.points for signal in signals), key=len)
    step = median_low([b - a for (a, _), (b, _) in pairwise(longest)] or [0])
    split = Split.of(seen, min(signal.points[0][0] for signal in signals), step)
    parts = [
        (signal, _without_worst_spell(signal, [value for _, value in signal.points[:end]]), start)
        for signal in signals
        if (end := bisect_right(signal.points, split.healthy_until, key=itemgetter(0))) >= 2
        and (start := bisect_right(signal.points, split.now_from, key=itemgetter(0))) < len(signal.points)
    ]
    peers = defaultdict(list)
    for signal, healthy, _ in parts:
        if (before := median(healthy)) > 0:
            peers[signal.kind, signal.metric].append(before)
    typical = {key: median(levels) for key, levels in peers.items()}
    busy = _busyness(signals)
    found = []
    for signal, healthy, start in parts:
        level = _scale(signal, typical.get((signal.kind, signal.metric), 0))
        levels, usual = [level(value) for _, value in signal.points], sorted(map(level, healthy))
        # Memory that was given back at once is no shortage.
        recent = min(fmean(levels[start:]), levels[-1]) if signal.kind == "memory" else fmean(levels[start:])
        strength = min(MAX_STRENGTH, max(0, recent - _ceiling(usual, bursty=signal.kind in ("errors", "traffic"))))
        if signal.kind == "errors":
            strength *= busy.get(signal.service, 1)
        onset = _onset(levels, (median(usual) + recent) / 2)
        now = fmean(value for _, value in signal.points[max(start, onset) if strength else start :])
        found.append(Shift(signal, median(healthy), now, strength, signal.points[onset][0]))
    return found


def _scale(signal: Signal, typical: float) -> Callable[[float], float]:
    """From a value to its level, on which a step of 1 is clearly worse whatever is measured."""
    peak = max(value for _, value in signal.points)
    is_share = signal.unit in ("ratio", "fullness")
    floor = max(UNIT_FLOORS.get(signal.unit, 0), FLOOR_OF_TYPICAL * typical) or 1
    weight = 1
    match signal.kind:
        case "traffic":  # more requests are no fault, but none may be
            weight, floor = -1, DRY_SHARE * peak or 1
        case "errors" if is_share:
            is_share, floor = False, ERROR_FLOOR
        case "memory":
            weight, floor = MEMORY_WEIGHT, MEMORY_FLOORS.get(signal.unit, floor)
        case "cpu" if is_throttling(signal):
            floor = max(floor, THROTTLING_FLOOR)
    is_limited = is_share and peak <= 1 + HEADROOM_FLOOR

    def level(value: float) -> float:
        headroom = max(0, 1 - value) + HEADROOM_FLOOR if is_limited else 1
        return weight * math.log((max(0, value) + floor) / headroom)

    return level


def is_throttling(signal: Signal) -> bool:
    return "throttl" in signal.metric


def _ceiling(usual: Sequence[float], bursty: bool) -> float:
    """The highest level that is no news. Of what comes in bursts, only beating the worst moment is news."""
    middle = median(usual)
    noise = DEVIATION_PER_MAD * median(abs(level - middle) for level in usual)
    return usual[-1 if bursty else round(USUAL_HIGH * (len(usual) - 1))] + noise


def _without_worst_spell(signal: Signal, values: list[float]) -> list[float]:
    """One bad spell that ended was an earlier fault, and says nothing of what is normal. A second is a habit."""
    levels = list(map(_scale(signal, 0), values))
    line = sorted(levels)[len(levels) // 4] + CLEAR
    start = end = levels.index(max(levels))
    while start > 0 and levels[start - 1] > line:
        start -= 1
    while end < len(levels) and levels[end] > line:
        end += 1
    return values[:start] + values[end:] if end - start > 1 and end < len(values) else values


def _busyness(signals: Sequence[Signal]) -> dict[str, float]:
    """A share of a handful of requests is mostly chance. Chance shrinks with the square root of their number."""
    rates: dict[str, dict[str, float]] = defaultdict(dict)
    for signal in signals:
        if signal.kind == "traffic" and not signal.caller and (rate := fmean(value for _, value in signal.points)) > 0:
            rates[signal.metric][signal.service] = rate
    weights: dict[str, float] = {}
    for of_metric in rates.values():
        enough = LITTLE_TRAFFIC * median(of_metric.values())
        for service, rate in of_metric.items():
            weights[service] = max(weights.get(service, 0), math.sqrt(min(1, rate / enough)))
    return weights


def _onset(levels: Sequence[float], line: float) -> int:
    """Where the last run above the line began. A short dip does not end a run."""
    onset = None
    for index in reversed(range(len(levels))):
        if levels[index] > line:
            onset = index
        elif onset is not None and onset - index >= CALM_SAMPLES:
            break
    return len(levels) - 1 if onset is None else onset
