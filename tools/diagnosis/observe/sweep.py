"""Reads the services' signals and the inspectors' needs from one Prometheus, gently: it may be suffering too."""

import asyncio
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.sitemap import ENDPOINT, SERVICE
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.catalogue import Recipe, recipes_for
from tools.diagnosis.observe.needs import nearest, needs_of, query_for, readings_in
from tools.diagnosis.observe.probes import SCOPE_LABELS, Probe, plan
from tools.diagnosis.observe.readings import Readings, read_rows
from tools.diagnosis.observe.survey import place_of
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Answer, Prometheus, Series
from tools.prometheus.promql import one_of, selector
from tools.window import Window, stamp

MAX_PROBES = 38
MAX_PARALLEL = 4  # a fifth of what a default Prometheus runs at once
MAX_SECONDS = 15
MAX_NAMES = 1000
MAX_ROWS = 1000  # of one probe, after aggregation
MAX_NEEDED_ROWS = 3000  # of one inspector
MAX_JOBS_TIMED = 50
POINTS = 90  # enough for a baseline and an onset, and cheap for the server
LEADS_SEEN = 3  # the fault may fill a third of the window; the rest shows what is normal
POINTS_AFTER, MAX_SECONDS_AFTER = 24, 120  # later than this, it may be people's remedies that we measure
USUAL_INTERVAL = 60  # Prometheus's and OpenTelemetry's default
INTERVALS_PER_RATE = 2.5  # `rate` needs two samples; a longer range would blur the onset

_SKIPPED = Phrase(
    "{source}: {count} metrics over the limit of queries: {names}", "{source}：{count} 个指标超出查询上限：{names}"
)
_TOO_SLOW = Phrase(
    "{source}: {count} metrics not read within {seconds} s: {names}",
    "{source}：{count} 个指标未能在 {seconds} 秒内读取：{names}",
)
_TOO_MANY = Phrase(
    "{source}: only {kept} of {count} series of {metric}", "{source}：{metric} 的 {count} 条序列中只读取了 {kept} 条"
)
_TOO_FAR = Phrase(
    "{source}: {count} components, the furthest from the alert, were not inspected: {names}",
    "{source}：离告警最远的 {count} 个组件未做检查：{names}",
)
SILENT = Phrase("{source}: no answer within {seconds} s", "{source}：{seconds} 秒内没有响应")
_NOTHING = Phrase("{source}: no metrics of services at {time}", "{source}：{time} 没有任何服务指标")


@dataclass
class Sweep:
    window: Window
    step: float = USUAL_INTERVAL
    readings: Readings = field(default_factory=Readings)
    needed: list[Reading] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)


@dataclass
class Sweeper:
    prometheus: Prometheus
    names: Sequence[str]  # of its metrics
    directory: Directory
    inspectors: Sequence[Inspector]
    symptom: Symptom
    lead: timedelta
    language: Language = "en"

    @property
    def at(self) -> datetime:
        return self.symptom.until or self.symptom.at

    async def run(self) -> Sweep:
        """Whatever could be read. All that could not is named in `gaps`."""
        sweep = Sweep(Window(self.symptom.at - LEADS_SEEN * self.lead, self.at))
        unread: list[Probe] = []
        try:
            async with asyncio.timeout(MAX_SECONDS):
                await self._sweep(sweep, unread)
        except ToolError as error:
            sweep.gaps.append(str(error))
        except TimeoutError:
            names = [probe.recipe.metric for probe in unread]
            sweep.gaps.append(self._left_out(_TOO_SLOW, names) if names else self._say(SILENT))
        sweep.readings.signals.sort(key=lambda signal: (signal.metric, signal.kind))  # whichever answered first
        return sweep

    async def _sweep(self, sweep: Sweep, unread: list[Probe]) -> None:
        present = {each.technology for each in self.directory.site.components.values()}
        technologies = [each for each in self.directory.technologies if each.name in present | {ENDPOINT}]
        recipes = await asyncio.to_thread(recipes_for, self.names, await self._types(), technologies)
        wanted = list(dict.fromkeys(["up", *(recipe.metric for recipe in recipes)]))
        samples = await self._samples(wanted[:MAX_NAMES], sweep)
        samples += await self._native_samples(recipes, samples)
        probes = await asyncio.to_thread(plan, recipes, samples, self.symptom.labels, self.directory.naming)
        if not samples:
            sweep.gaps.append(self._say(_NOTHING, time=stamp(self.at)))
            return
        if skipped := [probe.recipe.metric for probe in probes[MAX_PROBES:]] + wanted[MAX_NAMES:]:
            sweep.gaps.append(self._left_out(_SKIPPED, skipped))
        intervals = await self._fit_window(sweep, samples)
        unread += probes[:MAX_PROBES]
        turn, failures = asyncio.Semaphore(MAX_PARALLEL), defaultdict(list)

        async def in_turn(probe: Probe) -> None:
            try:
                async with turn:
                    await self._read(probe, max(intervals.get(job, USUAL_INTERVAL) for job in probe.jobs), sweep)
            except ToolError as error:
                failures[str(error)].append(probe.recipe.metric)
            unread.remove(probe)

        async def for_inspector(inspector: Inspector, needs: list[Need], mine: str) -> None:
            try:
                async with turn:
                    await self._meet(needs, mine, self._pace_of(inspector, intervals), sweep)
            except ToolError as error:
                failures[str(error)] += [need.name for need in needs]

        try:
            await asyncio.gather(*map(in_turn, list(unread)))
            mine, wants = await asyncio.to_thread(self._wants, sweep)
            await asyncio.gather(*(for_inspector(*each, mine) for each in wants))
        finally:
            sweep.gaps += [f"{error} ({_listed(metrics)})" for error, metrics in failures.items()]

    async def _read(self, probe: Probe, interval: float, sweep: Sweep) -> None:
        seconds = _rate_range(interval, sweep.step)
        query = probe.expression(seconds)
        rows = self._heeded(
            await self.prometheus.query_range(query, sweep.window, sweep.step, timeout=MAX_SECONDS), sweep
        )
        if len(rows) > MAX_ROWS:
            sweep.gaps.append(self._say(_TOO_MANY, kept=MAX_ROWS, count=len(rows), metric=probe.recipe.metric))
        source = self.prometheus.name
        sweep.readings.add(await asyncio.to_thread(read_rows, probe, seconds, rows[:MAX_ROWS], self.directory, source))

    def _wants(self, sweep: Sweep) -> tuple[str, list[tuple[Inspector, list[Need]]]]:
        """Which targets to read, by the calls that the signals have shown, and each inspector's needs."""
        subject = self.directory.subject(self.symptom.labels)
        mine, too_far = nearest(self.directory.site, sweep.readings.calls, subject, self.prometheus.name)
        if too_far:
            sweep.gaps.append(self._left_out(_TOO_FAR, too_far))
        names = set(self.names)
        wants = [(each, needs) for each in self.inspectors if mine and (needs := needs_of(each, names))]
        return ",".join([mine, *place_of(self.symptom.labels)]), wants

    def _pace_of(self, inspector: Inspector, intervals: Mapping[str, float]) -> float:
        """That of the slowest job that it may look at."""
        components = self.directory.site.of(inspector.technology.name if inspector.technology else SERVICE)
        jobs = {target.job for component in components for target in component.targets} & intervals.keys()
        return max((intervals[job] for job in jobs or intervals), default=USUAL_INTERVAL)

    async def _meet(self, needs: list[Need], mine: str, interval: float, sweep: Sweep) -> None:
        seconds = _rate_range(interval, sweep.step)
        query = query_for(needs, mine, seconds)
        answer = await self.prometheus.query_range(query, sweep.window, sweep.step, timeout=MAX_SECONDS)
        if len(rows := self._heeded(answer, sweep)) > MAX_NEEDED_ROWS:
            sweep.gaps.append(self._say(_TOO_MANY, kept=MAX_NEEDED_ROWS, count=len(rows), metric=needs[0].name))
        found = readings_in(rows[:MAX_NEEDED_ROWS], needs, seconds, self.directory, self.prometheus.name)
        sweep.needed += await asyncio.to_thread(list, found)

    async def _types(self) -> dict[str, str]:
        with suppress(ToolError):  # not every server keeps metadata, and names say enough
            return {name: about.get("type", "") for name, about in (await self.prometheus.metadata()).items()}
        return {}

    async def _samples(self, names: Sequence[str], sweep: Sweep) -> list[Series]:
        """One series of each metric from each job, to learn its labels."""
        found = await self._one_of_each(names, "{}", sweep)
        # A job that is down or overloaded just now has only its `up`, and is the one that matters most.
        metrics_of = Counter(each.labels.get("job", "") for each in found if each.labels["__name__"] != "up")
        if silent := {each.labels.get("job", "") for each in found} - metrics_of.keys():
            seconds = (self.at - sweep.window.start).total_seconds()
            found += await self._one_of_each(
                names[1:], f"last_over_time({{}}[{seconds:.0f}s])", sweep, one_of("job", silent)
            )
        return found

    async def _one_of_each(self, names: Sequence[str], form: str, sweep: Sweep, *matchers: str) -> list[Series]:
        if not names:
            return []
        by = ", ".join(["__name__", "job", *(label for label in SCOPE_LABELS if label in self.symptom.labels)])
        # cAdvisor's largest series is that of the whole machine, which lacks the labels of a container.
        of_containers = {name for name in names if name.startswith("container_")}
        groups = [(of_containers, ['image!=""']), (set(names) - of_containers, [])]
        chosen = (selector({}, one_of("__name__", group), *more, *matchers) for group, more in groups if group)
        query = " or ".join(f"topk by ({by}) (1, {form.format(each)})" for each in chosen)
        return self._heeded(await self.prometheus.query(query, self.at, timeout=MAX_SECONDS), sweep)

    async def _native_samples(self, recipes: Sequence[Recipe], samples: Sequence[Series]) -> list[Series]:
        """`topk` does not keep native histograms, so these are read as they are, from one instance of each job."""
        names = [recipe.metric for recipe in recipes if (recipe.purpose, recipe.form) == ("latency", "level")]
        if not names:
            return []
        instances = {sample.labels.get("job"): sample.labels.get("instance", "") for sample in samples}
        query = selector({}, one_of("__name__", names[:MAX_NAMES]), one_of("instance", {"", *instances.values()}))
        answer = await self.prometheus.query(query, self.at, timeout=MAX_SECONDS)
        return [series for series in answer.series if series.is_histogram][:MAX_ROWS]

    async def _intervals(self, pacer: str, samples: Sequence[Series], jobs: set[str]) -> dict[str, float]:
        """The seconds between two samples of each job, from the raw samples of a few series."""
        paced = [s.labels for s in samples if s.labels["__name__"] == pacer and s.labels.get("job", "") in jobs]
        if not paced:
            return {}
        instances = [labels["instance"] for labels in paced[:MAX_JOBS_TIMED] if "instance" in labels]
        few = one_of("instance", instances) if instances else one_of("job", [paced[0].get("job", "")])
        raw = await self.prometheus.query(f"{selector({}, few, metric=pacer)}[20m]", self.at, timeout=MAX_SECONDS)
        gaps: dict[str, list[float]] = defaultdict(list)
        for series in raw.series[:MAX_ROWS]:
            gaps[series.labels.get("job", "")] += (b - a for (a, _), (b, _) in pairwise(series.points[-10:]))
        return {job: max(1, round(statistics.median_low(seconds))) for job, seconds in gaps.items() if seconds}

    async def _fit_window(self, sweep: Sweep, samples: Sequence[Series]) -> dict[str, float]:
        """Set the window and step by how often samples come and how far back they go. Returns each job's interval."""
        metrics = {sample.labels["__name__"] for sample in samples if not sample.is_histogram} or {"up"}
        pacer = "up" if "up" in metrics else min(metrics)
        jobs = {sample.labels.get("job", "") for sample in samples}
        intervals = await self._intervals(pacer, samples, jobs)
        interval = statistics.median_low(intervals.values()) if intervals else USUAL_INTERVAL
        after = max(interval, min(POINTS_AFTER * interval, MAX_SECONDS_AFTER))
        end = min(self.symptom.until or self.at + timedelta(seconds=after), datetime.now(UTC))
        window = Window(end - max(timedelta(seconds=POINTS * interval), end - sweep.window.start), end)

        # A young server has little history, and deserves all the finer a look at it.
        coarse = math.ceil(window.length.total_seconds() / POINTS)
        history = await self.prometheus.query_range(f"count({pacer})", window, coarse, timeout=MAX_SECONDS)
        first = min((series.points[0][0] - coarse for series in history.series), default=0)
        length = end.timestamp() - max(first, window.start.timestamp())
        sweep.step = max(interval, math.ceil(length / POINTS))
        sweep.window = Window(end - timedelta(seconds=length // sweep.step * sweep.step), end)
        # A job with no `up` pushes its metrics, at a pace of its own.
        scraped = {sample.labels.get("job", "") for sample in samples if sample.labels["__name__"] == "up"}
        return dict.fromkeys(scraped or jobs, interval) | intervals

    def _heeded(self, answer: Answer, sweep: Sweep) -> list[Series]:
        sweep.gaps += [f"{self.prometheus.name}: {clip(warning, 200)}" for warning in answer.warnings]
        return answer.series

    def _left_out(self, phrase: Phrase, metrics: Sequence[str]) -> str:
        return self._say(phrase, count=len(set(metrics)), names=_listed(metrics))

    def _say(self, phrase: Phrase, **values: object) -> str:
        return phrase(self.language, source=self.prometheus.name, seconds=MAX_SECONDS, **values)


def _rate_range(interval: float, step: float) -> float:
    return max(INTERVALS_PER_RATE * interval, step + interval)


def _listed(metrics: Sequence[str]) -> str:
    return clip(", ".join(dict.fromkeys(metrics)), 150)
