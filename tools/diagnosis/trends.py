"""Whether a series is bad, or a log line is coming, at the moment that is judged; and since when. Pure functions."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from statistics import linear_regression, median

from tools.diagnosis.observations import Complaint, Observations
from tools.prometheus.client import Point

# What is usual is a low quantile, so that neither this fault nor an earlier one passes for it.
USUAL_QUANTILE = 0.3
LOW_QUANTILE, NOISE_MARGIN = 0.05, 4
CREEP = 0.05  # of a climb: what came slowly before it
MIN_HISTORY = 3  # points, before anything can be called usual
MIN_SILENCE = 10  # seconds without a line, after which it has stopped
MIN_GROWTH = 4  # of a line that was always there; less than this may be a busy hour


@dataclass(frozen=True)
class Spell:
    """The points for which a series has been bad without a break."""

    points: Sequence[Point]
    since: float | None  # None if it was bad from the first
    usual: float

    @property
    def level(self) -> float:
        """By its later half: a rate takes a while to show all of a change."""
        return median(value for _, value in self.points[len(self.points) // 2 :])

    @property
    def last(self) -> float:
        return self.points[-1][1]

    @property
    def added(self) -> float:
        return self.level - self.usual


@dataclass(frozen=True)
class Burst:
    """A log line that is coming now."""

    complaint: Complaint
    start: int
    count: int
    since: float | None  # None if it has always come, about as often


def usual(points: Sequence[Point], seen: Observations, quantile: float = USUAL_QUANTILE) -> float | None:
    before = sorted(value for _, value in points[: bisect_left(points, seen.at, key=itemgetter(0))])
    return before[int(quantile * len(before))] if len(before) >= MIN_HISTORY else None


def current(points: Sequence[Point], seen: Observations) -> float | None:
    present = _present(points, seen)
    return points[present[-1]][1] if present else None


def spell(points: Sequence[Point], bad: Callable[[float], bool], seen: Observations, least: int = 1) -> Spell | None:
    """One good point among bad ones is no break. `least` is how many bad points it takes."""
    last = next((place for place in reversed(_present(points, seen)) if bad(points[place][1])), None)
    if last is None:
        return None
    first = last
    while earlier := [
        p for p in (first - 1, first - 2) if p >= 0 and bad(points[p][1]) and _adjoin(points, p, first, seen)
    ]:
        first = earlier[0]
    while last + 1 < len(points) and bad(points[last + 1][1]):
        last += 1
    if len(run := [point for point in points[first : last + 1] if bad(point[1])]) < least:
        return None
    normal = usual(points[:first], seen)
    return Spell(run, points[first][0] if first else None, points[max(0, first - 1)][1] if normal is None else normal)


def rise(
    points: Sequence[Point], seen: Observations, *, times: float, by: float, quantile: float = USUAL_QUANTILE
) -> Spell | None:
    """To so many times the usual level, and by no less than so much."""
    if (normal := usual(points, seen, quantile)) is None:
        return None
    # Faults push a series up, so its noise is judged by how far it strays down.
    noise = normal - (usual(points, seen, LOW_QUANTILE) or 0)
    line = max(normal * times, normal + by, normal + NOISE_MARGIN * noise)
    found = spell(points, lambda value: value >= line, seen, least=2)
    if not found or found.since is None:
        return None
    # A noisy series crosses a low line long before the fault, so the beginning is where it has come a good way.
    well_up = max(line, normal + (found.level - normal) / 5)
    return replace(spell(points, lambda value: value >= well_up, seen) or found, usual=normal)


def climb(points: Sequence[Point], seen: Observations, slip: float = 0.02) -> Spell | None:
    """The stretch over which it has grown up to now. `slip` is the share of that growth that it may fall back by."""
    if not (present := _present(points, seen)):
        return None
    first = last = present[-1]
    top = points[last][1]
    for place in range(last - 1, -1, -1):
        value, lowest = points[place][1], points[first][1]
        if value - lowest > slip * (top - lowest) + 1e-3 * abs(top):
            break
        first = place if value <= lowest else first
    bottom = points[first][1]
    if top <= bottom:
        return None
    first = max(place for place in range(first, last) if points[place][1] <= bottom + max(slip, CREEP) * (top - bottom))
    return Spell(points[first : last + 1], points[first + 1][0] if first else None, bottom)


def slope(points: Sequence[Point]) -> float:
    """Per second."""
    return linear_regression(*zip(*points, strict=True)).slope if len(points) > 1 else 0


def burst(complaints: Sequence[Complaint], seen: Observations) -> Burst | None:
    """Of lines that say the same thing, taken together."""
    seconds = sum((each.per_second for each in complaints), Counter[int]())
    silence = max(MIN_SILENCE, seen.lead / 4)
    times = sorted(seconds)
    last = bisect_right(times, seen.now + 1) - 1
    if last < 0 or times[last] < seen.now - silence:
        return None
    first = last
    while first and times[first] - times[first - 1] <= silence:
        first -= 1
    opened = min((start for start, _ in seen.log_spans.values()), default=times[0])
    since: float | None = times[first]
    # A program that started a little after the others has not been silent, but absent.
    is_old = seen.now - times[first] > max(seen.lead, 4 * (times[first] - opened))
    if is_old or not _stands_out(seconds, times[first], opened, seen.now):
        # It has been coming all along, but it may have grown.
        starts = range(int(seen.now - seen.lead), int(seen.now), max(1, int(silence // 2)))
        grown = [start for start in starts if start > times[first] and _stands_out(seconds, start, opened, seen.now)]
        since = (
            max(grown, key=lambda start: _lines_between(seconds, start, seen.now) / (seen.now - start))
            if grown
            else None
        )
    start = int(since or max(times[first], seen.now - seen.lead))
    loudest = max(complaints, key=lambda each: _lines_between(each.per_second, start, times[-1]))
    return Burst(loudest, start, _lines_between(seconds, start, times[-1]), since)


def _stands_out(seconds: Counter[int], start: int, opened: float, now: float) -> bool:
    """Against the typical stretch of the same length before, which an earlier burst does not raise."""
    length = max(MIN_SILENCE, now - start)
    if start - opened < MIN_SILENCE:
        return False
    stretches = Counter[int]()
    for second, count in seconds.items():
        if second < start:
            stretches[int((start - second) // length)] += count
    whole = max(1, int((start - opened) // length))
    typical = median(stretches[place] for place in range(whole)) * max(1, length / (start - opened))
    count = _lines_between(seconds, start, now + 1)
    return count >= MIN_GROWTH * typical and (count >= MIN_GROWTH or not stretches)


def _lines_between(seconds: Counter[int], start: float, end: float) -> int:
    return sum(count for second, count in seconds.items() if start <= second <= end)


def _present(points: Sequence[Point], seen: Observations) -> range:
    """A rule fires on samples a little older than itself."""
    start = bisect_left(points, seen.now - 2 * seen.step, key=itemgetter(0))
    return range(start, bisect_right(points, seen.now + seen.step, key=itemgetter(0)))


def _adjoin(points: Sequence[Point], earlier: int, later: int, seen: Observations) -> bool:
    return points[later][0] - points[earlier][0] <= max(3 * seen.step, seen.lead / 4)
