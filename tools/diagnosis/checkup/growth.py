"""Whether a series grows steadily, and how fast. Pure functions.

They go by its floor: at each time, the least that it has been since. A spike or a tooth leaves no mark on that.
"""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise
from statistics import median

from tools.prometheus.client import Point

DAY = 86_400
SHORTEST = 45  # seconds
LONGER = 1.25  # each stretch that is tried, than the one before
PARTS, MIN_POINTS = 6, 9
LEAST_PART, MOST_PART = 0.35, 2.5  # of the mean rise from one part to the next: a step is all in one
SLOWING = 0.85  # of the pace before, twice in a row
FASTER = 1.5  # times the pace, to be a new trend on top of an old one
OVERSHOOT = 0.25  # of a tooth's height, by which the next may be higher
AT_LIMIT = 0.97


@dataclass(frozen=True)
class Growth:
    start: float
    end: float
    pace: float  # per second
    floor: float  # at its end
    peak: float  # there too: what its teeth reach, if it has any

    @property
    def length(self) -> float:
        return self.end - self.start

    @property
    def gain(self) -> float:
        return self.pace * self.length


class _Series:
    def __init__(self, points: Sequence[Point]) -> None:
        self.points, self.times = points, [at for at, _ in points]
        self.end = self.times[-1]
        lowest = accumulate(((value, at) for at, value in reversed(points)), min)
        self.floors: list[Point] = [(at, value) for value, at in lowest][::-1]

    def place(self, at: float) -> int:
        return min(bisect_left(self.times, at), len(self.times) - 1)

    def floor(self, at: float) -> Point:
        """The lowest point from then on."""
        return self.floors[self.place(at)]

    def between(self, start: float, end: float) -> Sequence[Point]:
        return self.points[bisect_left(self.times, start) : bisect_left(self.times, end + 1e-3)]


def growth(points: Sequence[Point], least: float, limit: float | None, *, is_collected: bool = False) -> Growth | None:
    """The longest steady growth up to the last point; or a later one, if that is much faster and new."""
    if len(points) < MIN_POINTS or points[-1][1] - min(value for _, value in points) <= least / 2:
        return None
    series, best, slowed_to = _Series(points), None, None
    for length, parts in _stretches(series.end - series.times[0]):
        start = series.end - length
        if len(inside := series.between(start, series.end)) < MIN_POINTS:
            continue
        if parts == PARTS and (pace := _slowed_to(series, start)) is not None:
            slowed_to = pace
            continue
        if not (found := _steady(series, start, parts)) or found.gain < least:
            continue
        if (is_collected or parts < PARTS) and len(list(_falls(inside, found.gain / parts / 2))) < 2:
            continue
        if slowed_to is not None and found.pace <= FASTER * slowed_to:
            continue
        if _is_usual(found, series, None if is_collected else limit):
            continue
        if not best or _outruns(found, best, series):
            best = found
    return best


def _stretches(longest: float) -> list[tuple[float, int]]:
    """Lengths, the longest first, and in how many parts to judge each. A few days are judged day by day."""
    found = [(float(days * DAY), days) for days in range(3, PARTS) if days * DAY <= longest + DAY / 12]
    while longest >= SHORTEST:
        found.append((longest, PARTS))
        longest /= LONGER
    return sorted(found, reverse=True)


def _steady(series: _Series, start: float, parts: int) -> Growth | None:
    width = (series.end - start) / parts
    lows = [series.floor(start + width * part) for part in range(parts)]
    mean = (lows[-1][1] - lows[0][1]) / (parts - 1)
    if mean <= 0 or not all(LEAST_PART <= (b - a) / mean <= MOST_PART for (_, a), (_, b) in pairwise(lows)):
        return None
    pace = median((b - a) / (later - at) for (at, a), (later, b) in combinations(lows, 2))
    if _has_stopped(series, start, pace):
        return None
    floor = median(value + pace * (series.end - at) for at, value in lows)
    in_parts = (series.between(start + width * part, start + width * (part + 1)) for part in range(parts))
    peak = median(max(value + pace * (series.end - at) for at, value in each) for each in in_parts if each)
    now = series.points[-1][1]
    return Growth(start, series.end, pace, min(floor, now), max(min(peak, now + peak - floor), now))


def _has_stopped(series: _Series, start: float, pace: float) -> bool:
    """For much longer than it ever paused on its way up."""
    length = series.end - start
    floors = series.floors[series.place(start) : series.place(series.end - length / 3) + 1]
    risen = sorted({value: at for at, value in reversed(floors)}.values())
    of_late = max(length / 20, 2 * max((b - a for a, b in pairwise([start, *risen])), default=0))
    since = series.end - min(of_late, length)
    return series.points[-1][1] - series.floor(since)[1] < 0.4 * pace * (series.end - series.times[series.place(since)])


def _slowed_to(series: _Series, start: float) -> float | None:
    """Its last pace, if it keeps slowing, as what warms up does."""
    places = [series.place(start + (series.end - start) * third / 3) for third in range(4)]
    if len(set(places)) < len(places):
        return None
    first, second, last = (
        (series.floors[b][1] - series.floors[a][1]) / (series.times[b] - series.times[a]) for a, b in pairwise(places)
    )
    return last if last < SLOWING * second < SLOWING**2 * first else None


def _is_usual(found: Growth, series: _Series, limit: float | None) -> bool:
    """It has come this far before, as fast, and gone down again with room to spare."""
    before, now = series.between(series.times[0], found.start + found.length / PARTS), series.points[-1][1]
    teeth = [
        peak
        for peak, trough in _falls(before, found.gain / 2)
        if peak + OVERSHOOT * (peak - trough) >= now and not (limit and peak >= AT_LIMIT * limit)
    ]
    # One fall may be yesterday's. It says nothing of what has outlasted a day: somebody may have cleaned up.
    needed = 1 if found.length <= 1.1 * DAY else 2
    is_rise_unseen = found.start - series.times[0] < found.length
    return len(teeth) >= needed and (is_rise_unseen or _most_gained(before, found.length) >= found.gain / 2)


def _outruns(found: Growth, older: Growth, series: _Series) -> bool:
    """Not so the busy hours of a day, or a nightly import, which the older trend has had before."""
    before = series.between(older.start, found.start)
    return found.pace > FASTER * older.pace and found.gain > FASTER * _most_gained(before, found.length)


def _most_gained(points: Sequence[Point], length: float) -> float:
    """Within that time, or from one point to the next where they are further apart."""
    most, lows = 0.0, deque[Point]()
    for at, value in points:
        while len(lows) > 1 and lows[0][0] < at - length:
            lows.popleft()
        most = max(most, value - lows[0][1]) if lows else 0
        while lows and lows[-1][1] >= value:
            lows.pop()
        lows.append((at, value))
    return most


def _falls(points: Sequence[Point], least: float) -> Iterator[tuple[float, float]]:
    """The peak and the trough of each fall by at least so much."""
    peak = trough = points[0][1] if points else 0
    for _, value in points:
        has_fallen = peak - trough >= least
        if has_fallen and value - trough >= least:
            yield peak, trough
            peak = trough = value
        elif not has_fallen and value > peak:
            peak = trough = value
        trough = min(trough, value)
    if peak - trough >= least:
        yield peak, trough
