"""All of a checkup's I/O: what a diagnosis observes, a long look back at what can run out, and the alert rules."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import pairwise

from engine.context import Context
from engine.language import Language, Phrase, in_language
from engine.result import ToolError
from engine.text import clip
from tools.diagnosis.checkup.gauges import CERTIFICATE, GAUGES, Gauge
from tools.diagnosis.diagnoser import Diagnoser
from tools.diagnosis.map.naming import SERVICE_LABELS
from tools.diagnosis.observations import Observations
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Answer, Point, Prometheus, Series, in_parts
from tools.prometheus.promql import label_list, one_of, selectors_in
from tools.window import Window

# How far back, and the seconds between points. No step divides an hour, so that none keeps time with a cron job.
TIERS = ((timedelta(days=15), 5407), (timedelta(days=2), 907), (timedelta(hours=4), 89), (timedelta(minutes=15), 5))
MAX_SECONDS = 40  # for one Prometheus
MAX_PARALLEL = 3
MAX_RANKED = 5000  # series of one gauge, as they are now
MAX_FOLLOWED = 300  # of those, into the past
MAX_SELECTORS, SELECTORS_AT_ONCE = 1000, 25  # of the alert rules
MAX_WATCHED = 20_000
SAME_START = 10  # seconds: a start time wavers as the clock is set

_ANY = 'pulse_any=""'  # a matcher that every series meets
_OF_ITSELF = ("up", "process_", "go_", "scrape_")  # under an exporter's job, such metrics describe the exporter

_TOO_MANY = Phrase(
    "{source}: only the {kept} nearest to their limit were forecast, of {count} series of {what}",
    "{source}：{what} 的 {count} 条序列中，只预测了最接近上限的 {kept} 条",
)
_TOO_SLOW = Phrase("{source}: not read within {seconds} s: {what}", "{source}：未能在 {seconds} 秒内读取：{what}")
_TOO_MANY_RULES = Phrase(
    "{source}: its alert rules are too many to tell what they cover", "{source}：告警规则过多，无法判断其覆盖范围"
)
_NO_METRICS = Phrase(
    "Metrics: no source is set up, so nothing can be foretold", "指标：未配置数据源，因此无法做任何预测"
)


@dataclass(frozen=True)
class Usage:
    """One series of a gauge."""

    gauge: Gauge
    labels: dict[str, str]
    points: list[Point]  # up to now, the further back the sparser
    limit: float | None = None
    starts: tuple[Point, ...] = ()  # of its process: when each was first seen, and when it was
    query: str = ""


@dataclass
class Watched:
    """What the alert rules read."""

    selectors: list[str] = field(default_factory=list)
    series: list[tuple[dict[str, str], bool]] = field(default_factory=list)  # and whether of the target itself


@dataclass(frozen=True)
class Gathered:
    seen: Observations
    usages: list[Usage]
    watched: Watched | None  # None unless every rule is known
    gaps: list[str]
    has_metrics: bool  # a source of them is set up
    has_logs: bool


async def gather(diagnoser: Diagnoser, context: Context, at: datetime | None) -> Gathered:
    now, sources = at or datetime.now(UTC), diagnoser.sources.usable(context, None)
    seen = await diagnoser.observe(Symptom(now, until=at, is_checkup=True), context)
    service_labels = diagnoser.config.service_labels
    readers = [_Reader(each, now, context.language, service_labels) for each in sources.prometheus]
    # One that could not even be mapped is among the gaps, and is not asked twenty times more.
    await asyncio.gather(*(each.run() for each in readers if each.source.name in seen.graphs))
    watched = [each.watched for each in readers if each.watched]
    together = Watched([s for each in watched for s in each.selectors], [s for each in watched for s in each.series])
    gaps = [*seen.gaps, *(gap for each in readers for gap in each.gaps)]
    return Gathered(
        seen,
        [usage for each in readers for usage in each.usages],
        together if len(watched) == len(readers) else None,
        gaps if readers else [*gaps, _NO_METRICS(context.language)],
        has_metrics=bool(readers),
        has_logs=bool(sources.logs),
    )


def is_of_itself(selector: str) -> bool:
    metric = selector.partition("{")[0]
    return metric == _OF_ITSELF[0] or metric.startswith(_OF_ITSELF[1:])


@dataclass
class _Reader:
    source: Prometheus
    now: datetime
    language: Language
    service_labels: Sequence[str]
    usages: list[Usage] = field(default_factory=list)
    watched: Watched | None = None
    gaps: list[str] = field(default_factory=list)

    async def run(self) -> None:
        turn, unread, failures = asyncio.Semaphore(MAX_PARALLEL), list[str](), defaultdict(list)

        async def in_turn(what: str, read: Callable[[], Awaitable[None]]) -> None:
            unread.append(what)
            try:
                async with turn:
                    await read()
            except ToolError as error:
                failures[in_language(error, self.language)].append(what)
            unread.remove(what)

        jobs = [in_turn(each.resource, partial(self._follow, each)) for each in GAUGES]
        try:
            await asyncio.wait_for(asyncio.gather(*jobs, in_turn("alert rules", self._read_rules)), MAX_SECONDS)
        except TimeoutError:
            self._note(_TOO_SLOW, seconds=MAX_SECONDS, what=", ".join(dict.fromkeys(unread)))
        self.gaps += [f"{error} ({', '.join(dict.fromkeys(what))})" for error, what in failures.items()]
        self.usages.sort(key=lambda each: (GAUGES.index(each.gauge), sorted(each.labels.items())))

    async def _follow(self, gauge: Gauge) -> None:
        rank = "bottomk" if gauge is CERTIFICATE else "topk"
        if not (present := await self._ask(f"{rank}({MAX_RANKED}, {gauge.query(gauge.used, _ANY)})")):
            return
        limits = {}
        if gauge.limit:
            rows = await self._ask(
                f"{gauge.query(gauge.limit, _ANY)} and topk({MAX_RANKED}, {gauge.query(gauge.used, _ANY)})"
            )
            limits = {_identity(row): row.points[0][1] for row in rows if row.points[0][1] > 0}

        def nearness(row: Series) -> tuple[float, float]:
            used = row.points[0][1]
            return used / limits.get(_identity(row), math.inf), -used if gauge is CERTIFICATE else used

        present = sorted((row for row in present if math.isfinite(row.points[0][1])), key=nearness, reverse=True)
        if len(present) > MAX_FOLLOWED:
            self._note(_TOO_MANY, kept=MAX_FOLLOWED, count=len(present), what=gauge.resource)
        chosen = present[:MAX_FOLLOWED]
        pasts = await self._past(gauge, gauge.used, chosen)
        starts = await self._past(gauge, gauge.started, chosen) if gauge.started else {}
        for row in chosen:
            key = _identity(row)
            changes = pairwise([(0.0, 0.0), *starts.get(key, ())])
            began = tuple((at, new) for (_, old), (at, new) in changes if abs(new - old) > SAME_START)
            query = gauge.query(gauge.used, _matchers(list(row.labels), [row]))
            self.usages.append(Usage(gauge, row.labels, pasts[key] + row.points, limits.get(key), began, query))

    async def _past(self, gauge: Gauge, expression: str, chosen: Sequence[Series]) -> dict[object, list[Point]]:
        found: dict[object, list[Point]] = {_identity(row): [] for row in chosen}
        ends = [*(reach for reach, _ in TIERS[1:]), timedelta(0)]
        for (reach, step), end in zip(TIERS, ends, strict=True):
            window = Window(self.now - reach, self.now - end - timedelta(seconds=1))
            rows = await in_parts(chosen, partial(self._ranged, gauge, expression, window, step))
            for key, row in {_identity(row): row for row in rows}.items():  # one may be in two parts
                if key in found:
                    found[key] += (point for point in row.points if math.isfinite(point[1]))
        return found

    async def _ranged(
        self, gauge: Gauge, expression: str, window: Window, step: int, some: Sequence[Series]
    ) -> list[Series]:
        query = gauge.query(expression, _matchers(gauge.labels, some))
        return self._heeded(await self.source.query_range(query, window, step, timeout=MAX_SECONDS))

    async def _read_rules(self) -> None:
        rules = await self.source.rules()
        selectors = await asyncio.to_thread(
            lambda: sorted({each for rule in rules[: 10 * MAX_SELECTORS] for each in selectors_in(rule.expression)})
        )
        if len(selectors) > MAX_SELECTORS:
            self._note(_TOO_MANY_RULES)
            return
        by, watched = label_list(["job", "instance", *self.service_labels, *SERVICE_LABELS]), Watched(selectors)

        async def ask(some: Sequence[str]) -> list[Series]:
            return await self._ask(" or ".join(f"group by ({by}) ({each})" for each in some))

        for of_itself in (True, False):
            alike = [each for each in selectors if is_of_itself(each) == of_itself]
            found: dict[object, dict[str, str]] = {}
            for start in range(0, len(alike), SELECTORS_AT_ONCE):
                rows = await in_parts(alike[start : start + SELECTORS_AT_ONCE], ask)
                found |= {_identity(row): row.labels for row in rows}
                if len(found) > MAX_WATCHED:
                    self._note(_TOO_MANY_RULES)
                    return
            watched.series += [(labels, of_itself) for labels in found.values()]
        self.watched = watched

    async def _ask(self, query: str) -> list[Series]:
        return self._heeded(await self.source.query(query, self.now, timeout=MAX_SECONDS))

    def _heeded(self, answer: Answer) -> list[Series]:
        self.gaps += [f"{self.source.name}: {clip(warning, 200)}" for warning in answer.warnings]
        return answer.series

    def _note(self, phrase: Phrase, **values: object) -> None:
        self.gaps.append(phrase(self.language, source=self.source.name, **values))


def _identity(row: Series) -> frozenset[tuple[str, str]]:
    return frozenset(row.labels.items())


def _matchers(labels: Sequence[str], rows: Sequence[Series]) -> str:
    """For the labels that any of them has."""
    had = [label for label in labels if any(label in row.labels for row in rows)]
    return ",".join(one_of(label, {row.labels.get(label, "") for row in rows}) for label in had) or _ANY
