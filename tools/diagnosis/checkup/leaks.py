"""Growth in a process, which each restart takes back. Pure functions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tools.diagnosis.checkup.gather import Usage
from tools.diagnosis.checkup.growth import Growth, growth
from tools.prometheus.client import Point

LIVES_JUDGED = 6
MOST_OF_A_LIFE = 0.5
WARMING = 3600  # seconds for which a young process may still be filling its caches


@dataclass(frozen=True)
class Leak:
    growth: Growth
    resets: int = 0  # restarts that have cut the same growth short
    may_be_warming: bool = False


def leak(usage: Usage, limit: float | None) -> Leak | None:
    def of(life: Sequence[Point]) -> Growth | None:
        return growth(life, usage.gauge.least, limit, is_collected=usage.gauge.is_collected)

    *earlier, life = _lives(usage)
    found, (now, used) = of(life), life[-1]
    leaked: list[Growth] = []
    for past in reversed(earlier[-LIVES_JUDGED:]):
        if not (grew := of(past)) or grew.length < MOST_OF_A_LIFE * (past[-1][0] - past[0][0]):
            break
        leaked.append(grew)
    if leaked:
        pace, length = median(each.pace for each in leaked), median(each.length for each in leaked)
        if found and found.pace <= 2 * pace:
            return Leak(found, len(leaked))
        age = now - life[0][0]
        is_too_young = age < length / 3 or used - life[0][1] >= pace * age / 2
        if not found and len(leaked) > 1 and is_too_young:  # to show what its forerunners did
            return Leak(Growth(now - length, now, pace, used, used), len(leaked))
    if not found:
        return None
    is_from_birth = bool(usage.starts) and found.length >= MOST_OF_A_LIFE * (now - usage.starts[-1][1])
    if is_from_birth and earlier and not leaked and _levelled_off(earlier[-1], used, found, limit):
        return None
    return Leak(found, may_be_warming=is_from_birth and found.length < WARMING)


def _levelled_off(life: Sequence[Point], used: float, found: Growth, limit: float | None) -> bool:
    """It lived longer, held more than this one has come to, and did not end at its limit."""
    last = life[-1][1]
    return life[-1][0] - life[0][0] > found.length and used <= 1.1 * last and not (limit and last >= 0.9 * limit)


def _lives(usage: Usage) -> list[list[Point]]:
    """A sample outlives its process until the next scrape, so they are parted where a new start is first seen."""
    bounds = pairwise((0.0, *(seen_at for seen_at, _ in usage.starts), float("inf")))
    return [life for start, end in bounds if (life := [point for point in usage.points if start <= point[0] < end])]
