"""When each alert fired, from the samples that Prometheus writes at every evaluation of a rule.

A range query has a step, which would blur each start and lose short alerts. So the samples themselves are read.
"""

import asyncio
import math
import statistics
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.text.times import moment
from bot.triage.history import EARLIER_EPISODES
from engine.language import Language, Phrase
from engine.result import ToolError
from tools.prometheus.client import Prometheus, Series
from tools.prometheus.promql import selector
from tools.window import Window

FIRING = 'ALERTS{alertstate="firing"}'
STATE = "ALERTS_FOR_STATE"  # its value is when the alert became pending, and so tells one episode from the next

HOUR, DAY = 3600, 86_400
MAX_SAMPLES = 100_000  # in one answer
MAX_RUNS = 100_000
LOOK_BACK = 30 * DAY  # for the start of an alert that was firing when the window began
USUAL_PACE, SLOWEST_PACE = 60.0, 300.0  # seconds between evaluations: the default, and where a series goes stale
MAX_OUTAGE = HOUR  # after a longer one, Prometheus itself forgets its alerts
AWAY_SHARE = 0.75  # of its usual scrapes; it begins to scrape some evaluations before it records alerts again

TOO_MANY = Phrase(
    "{source}: alerts fired over {count:,} times. Choose a shorter time with --since.",
    "{source}：告警触发超过 {count:,} 次，请用 --since 缩短时间范围。",
)

Key = frozenset[tuple[str, str]]


@dataclass(frozen=True)
class Firing:
    """One alert, from when it fired until it resolved."""

    source: Prometheus
    labels: dict[str, str]
    start: float
    end: float | None  # None if it still fired when the window ended
    pace: float
    earlier: tuple[Window, ...]
    is_start_known: bool = True

    @property
    def name(self) -> str:
        return self.labels.get("alertname", "")


@dataclass
class Past:
    firings: list[Firing] = field(default_factory=list)  # oldest first
    left_out: int = 0  # older ones, past the limit
    gaps: list[str] = field(default_factory=list)
    sources_read: int = 0


async def read_past(
    sources: Sequence[Prometheus],
    window: Window,
    *,
    ignores: Callable[[dict[str, str]], bool],
    limit: int,
    language: Language,
) -> Past:
    """The newest `limit` of those that fired at any time in the window. A source that fails is a gap."""
    past, found = Past(), []
    for source in sources:
        record = _Record(source, window, ignores, language)
        try:
            await record.read()
            firings, left_out = await record.newest(limit)
        except ToolError as error:
            past.gaps.append(str(error))
            continue
        found += firings
        past.left_out += left_out
        past.gaps += sorted(record.warnings)
        past.sources_read += 1
    distinct = _without_copies(found)
    past.firings, past.left_out = distinct[-limit:], past.left_out + len(distinct[:-limit])
    return past


def _without_copies(firings: Sequence[Firing]) -> list[Firing]:
    """Replicas record the same alert, each at its own moments. One may have missed a part of it."""
    distinct: list[Firing] = []
    latest: dict[Key, int] = {}
    for firing in sorted(firings, key=lambda each: (each.start, sorted(each.labels.items()))):
        place = latest.get(key := frozenset(firing.labels.items()))
        if place is not None and ((last := distinct[place]).end is None or firing.start < last.end):
            distinct[place] = replace(last, end=last.end and firing.end and max(last.end, firing.end))
        else:
            latest[key] = len(distinct)
            distinct.append(firing)
    return distinct


@dataclass(slots=True)
class _Run:
    """Samples of one alert that follow each other."""

    first: float
    last: float
    active_at: float | None
    pace: float | None


class _Record:
    """What one Prometheus holds."""

    def __init__(
        self, source: Prometheus, window: Window, ignores: Callable[[dict[str, str]], bool], language: Language
    ) -> None:
        self._source, self._ignores, self._language = source, ignores, language
        self._since, self._until = window.start.timestamp(), window.end.timestamp()
        self._from = self._since - MAX_OUTAGE  # so that the first alerts have their own recent past too
        self._runs: dict[Key, list[_Run]] = defaultdict(list)
        self._paces: dict[str | None, float] = {}  # by the rule's name
        self._count = 0
        self.warnings: set[str] = set()

    async def read(self) -> None:
        for day in range(math.ceil((self._until - self._from) / DAY)):
            start = self._from + day * DAY
            async for seconds, end in self._slices(start, min(start + DAY, self._until)):
                if firing := await self._ask(f"{FIRING}[{seconds}s]", end):
                    await asyncio.to_thread(self._take, firing, await self._ask(f"{STATE}[{seconds}s]", end))

    async def newest(self, limit: int) -> tuple[list[Firing], int]:
        """And how many are left."""
        places = [
            (key, n)
            for key, runs in self._runs.items()
            for n, run in enumerate(runs)
            if self._end(key, run) > self._since
        ]
        places.sort(key=lambda place: self._runs[place[0]][place[1]].first)
        firings: list[Firing] = []
        while places and len(firings) < limit:
            key, number = places.pop()
            runs = self._runs[key]
            run = runs[number]
            if number and await self._was_an_outage(key, before := runs[number - 1], run):
                if self._end(key, before) <= self._since:
                    places.insert(0, (key, number - 1))
                before.last = run.last
                continue
            end = self._end(key, run)
            is_cut = number == 0 and run.first - 1.5 * self._pace(key, run) <= self._from
            start, is_known = await self._start_of(key, run) if is_cut else (run.first, True)
            earlier = runs[max(0, number - EARLIER_EPISODES) : number]
            firings.append(
                Firing(
                    self._source,
                    self._labels(key),
                    start,
                    end if end <= self._until else None,
                    self._pace(key, run),
                    tuple(Window(moment(each.first), moment(self._end(key, each))) for each in earlier),
                    is_known,
                )
            )
        return firings, len(places)

    async def _slices(self, start: float, end: float) -> AsyncIterator[tuple[int, float]]:
        """Each with its length and its end. To count costs the server little, and keeps its answers small."""
        seconds = math.ceil(end - start)
        counts = [await self._ask(f"sum(count_over_time({each}[{seconds}s]))", end) for each in (FIRING, STATE)]
        if not counts[0]:
            return
        samples = max(series.points[0][1] for found in counts for series in found)
        if samples <= MAX_SAMPLES or seconds <= USUAL_PACE:
            yield seconds, end
            return
        parts = math.ceil(min(1.25 * samples / MAX_SAMPLES, seconds / USUAL_PACE))
        for first, last in pairwise([*(start + n * (end - start) / parts for n in range(parts)), end]):
            async for each in self._slices(first, last):
                yield each

    def _take(self, firing: Sequence[Series], states: Sequence[Series]) -> None:
        state_of = {_key(series): dict(series.points) for series in states}
        wanted = [(key, each) for each in firing if not self._ignores(self._labels(key := _key(each)))]
        paces = {key: _pace_in(series, state_of.get(key, {})) for key, series in wanted}
        for key, series in wanted:
            if pace := paces[key]:
                name = series.labels.get("alertname")
                self._paces[name] = min(pace, self._paces.get(name, pace))
        for key, series in wanted:
            runs, state = self._runs[key], state_of.get(key, {})
            pace = self._paces.get(series.labels.get("alertname"))
            if (own := paces[key]) and (state or not pace or len(series.points) > 10):  # few may be single flaps
                pace = own
            for at, _ in series.points:
                if runs and _continues(runs[-1], at, state.get(at), pace):
                    run = runs[-1]
                    run.pace = pace or run.pace or max(0, at - run.last) or None  # a slice may hold only one sample
                    run.last, run.active_at = max(at, run.last), state.get(at)
                else:
                    runs.append(_Run(at, at, state.get(at), pace))
                    self._count += 1
        if self._count > MAX_RUNS:
            raise ToolError(TOO_MANY(self._language, source=self._source.name, count=MAX_RUNS), "ERR_TOO_LARGE")

    async def _was_an_outage(self, key: Key, before: _Run, after: _Run) -> bool:
        """Prometheus marks an alert stale when it resolves. If it did not, and scraped little then, it was away."""
        pace, woke = self._pace(key, before), after.active_at or after.first
        if not pace < (hole := woke - before.last) <= MAX_OUTAGE:
            return False
        span, alert = f"{hole * 1000:.0f}ms", _selector(key)
        unmarked = f"{alert} offset {max(1, (hole - 1.5 * pace) * 1000):.0f}ms"
        during, usual = f"sum(count_over_time(up[{span}]))", f"sum(count_over_time(up[{span}] offset {span}))"
        return bool(await self._ask(f"{unmarked} and on () ({during} or vector(0)) < {AWAY_SHARE} * {usual}", woke))

    async def _start_of(self, key: Key, run: _Run) -> tuple[float, bool]:
        """Of one that was firing when reading began. Hours find the place, and the samples there the moment."""
        alert = _selector(key)
        floor = max(run.active_at or 0, run.first - LOOK_BACK)
        hours = math.ceil(max(0, run.first - floor) / HOUR)
        span = Window(moment(run.first - hours * HOUR), moment(run.first))
        counts = (await self._source.query_range(f"sum(count_over_time({alert}[1h]))", span, HOUR)).series
        fired = {round((run.first - at) / HOUR) for series in counts for at, _ in series.points}
        ago = next(n for n in range(hours + 1) if n + 1 not in fired)
        # Its first hour may hold only the end of an earlier episode, so the next one is read too.
        found = await self._ask(f"{alert}[2h]", run.first - max(0, ago - 1) * HOUR)
        times = [at for series in found if _key(series) == key for at, _ in series.points if at >= floor] or [run.first]
        pace = self._pace(key, run)
        resumed = [b for a, b in pairwise(times) if b - a > 2.5 * pace and not run.active_at]
        start = resumed[-1] if resumed else times[0]
        if start - pace <= run.first - LOOK_BACK:
            return start, False
        # If Prometheus has nothing of the moment before, that is only where its data begins.
        return start, bool(await self._ask("count(up)", start - pace)) or start - floor <= pace

    def _pace(self, key: Key, run: _Run) -> float:
        return run.pace or self._paces.get(dict(key).get("alertname"), USUAL_PACE)

    def _end(self, key: Key, run: _Run) -> float:
        """It resolved at the first evaluation that left no sample."""
        return run.last + self._pace(key, run)

    def _labels(self, key: Key) -> dict[str, str]:
        """External labels are on no series. The source's `match` stands for them, or it would not serve the alert."""
        return self._source.config.match | dict(sorted(key))

    async def _ask(self, query: str, at: float) -> list[Series]:
        answer = await self._source.query(query, moment(at))
        self.warnings |= {f"{self._source.name}: {warning}" for warning in answer.warnings}
        return answer.series


def _key(series: Series) -> Key:
    return frozenset(each for each in series.labels.items() if each[0] not in ("__name__", "alertstate"))


def _selector(key: Key) -> str:
    return selector(dict(key) | {"alertstate": "firing"}, metric="ALERTS")


def _pace_in(series: Series, state: dict[float, float]) -> float | None:
    if state:
        steps = [b - a for (a, was), (b, now) in pairwise(state.items()) if was == now]
    else:
        steps = [b - a for (a, _), (b, _) in pairwise(series.points) if b - a <= SLOWEST_PACE]
    return round(statistics.median_low(steps), 3) if steps else None


def _continues(run: _Run, at: float, active_at: float | None, pace: float | None) -> bool:
    gap = at - run.last
    if active_at is None or run.active_at is None:
        return gap <= 2.5 * (pace or USUAL_PACE)  # a busy server skips an evaluation now and then
    return active_at == run.active_at or gap <= 1.5 * (pace or 0)  # Thanos may change to another replica midway
