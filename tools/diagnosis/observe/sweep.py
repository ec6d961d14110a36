"""Reads the services' signals and the inspectors' needs from one Prometheus, gently: it may be suffering too."""

import asyncio
import math
import statistics
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property

from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import job_of
from tools.diagnosis.map.sitemap import ENDPOINT, SERVICE, Target
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.catalogue import may_be_native, native_recipes, recipes_for
from tools.diagnosis.observe.needs import MAX_CHECKUP_TARGETS, MAX_TARGETS, Dialect, nearest, query_for, readings_in
from tools.diagnosis.observe.opentelemetry import NEEDS, Metadata
from tools.diagnosis.observe.probe_results import ProbeResults, read_rows
from tools.diagnosis.observe.probes import Probe, plan
from tools.diagnosis.observe.pushed import Pulse, fell_silent_together, pacers, pulses_of
from tools.diagnosis.observe.samples import Sampler
from tools.diagnosis.observe.survey import askable, place_of
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Answer, Point, Prometheus, Series, in_parts
from tools.prometheus.promql import selector
from tools.window import Window, stamp

MAX_PROBES = 38
MAX_PARALLEL = 4  # a fifth of what a default Prometheus runs at once
MAX_SECONDS = 15
MAX_NAMES = 1000
MAX_ROWS = 1000  # of one probe, after aggregation
MAX_NEEDED_ROWS = 3000  # of one inspector
MAX_PULSES = 8  # queries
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
_ALL_SILENT = Phrase(
    "{source}: nothing has been pushed to it since {time}, so what carries the metrics may be down",
    "{source}：自 {time} 起未收到任何推送的指标，转发指标的组件可能已宕机",
)
_NOTHING = Phrase("{source}: no metrics of services at {time}", "{source}：{time} 没有任何服务指标")


@dataclass
class Sweep:
    window: Window
    step: float = USUAL_INTERVAL
    probed: ProbeResults = field(default_factory=ProbeResults)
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

    @cached_property
    def labels(self) -> dict[str, str]:
        return askable(self.symptom.labels, self.names)

    @cached_property
    def jobs(self) -> dict[str, str]:
        """Those on the map, each with its component."""
        targets = ((each.name, target) for each in self.directory.site.components.values() for target in each.targets)
        return {target.job: name for name, target in targets if target.source == self.prometheus.name}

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
        sweep.probed.signals.sort(key=lambda signal: (signal.metric, signal.kind))  # whichever answered first
        return sweep

    async def _sweep(self, sweep: Sweep, unread: list[Probe]) -> None:
        present = {each.technology for each in self.directory.site.components.values()}
        technologies = [each for each in self.directory.technologies if each.name in present | {ENDPOINT}]
        metadata = await self._metadata()
        recipes = await asyncio.to_thread(recipes_for, self.names, metadata, technologies)
        wanted = list(dict.fromkeys(["up", *(recipe.metric for recipe in recipes)]))
        durations = await asyncio.to_thread(list, filter(may_be_native, self.names))

        async def ask(query: str) -> list[Series]:
            return self._heeded(await self.prometheus.query(query, self.at, timeout=MAX_SECONDS), sweep)

        sampler = Sampler(ask, wanted[:MAX_NAMES], durations[:MAX_NAMES], self.labels)
        samples = await sampler.samples(self.jobs, self.at - sweep.window.start)
        natives = {sample.labels["__name__"] for sample in samples if sample.is_histogram}
        recipes += native_recipes(natives, metadata, technologies)
        probes = await asyncio.to_thread(plan, recipes, samples, self.labels, self.directory.naming)
        if not (samples := sampler.here(samples)):
            sweep.gaps.append(self._say(_NOTHING, time=stamp(self.at)))
            return
        if skipped := [probe.recipe.metric for probe in probes[MAX_PROBES:]] + wanted[MAX_NAMES:]:
            sweep.gaps.append(self._left_out(_SKIPPED, skipped))
        intervals = await self._fit_window(sweep, samples, await sampler.intervals(samples))
        unread += probes[:MAX_PROBES]
        turn, failures = asyncio.Semaphore(MAX_PARALLEL), defaultdict(list)

        async def in_turn(probe: Probe) -> None:
            try:
                async with turn:
                    await self._read(probe, max(intervals.get(job, USUAL_INTERVAL) for job in probe.jobs), sweep)
            except ToolError as error:
                failures[str(error)].append(probe.recipe.metric)
            unread.remove(probe)

        async def for_inspector(technology: str, needs: list[Need], dialect: Dialect, targets: list[Target]) -> None:
            try:
                async with turn:
                    await self._meet(needs, dialect, targets, self._pace_of(technology, intervals), sweep)
            except ToolError as error:
                failures[str(error)] += [need.name for need in needs]

        async def for_pushers() -> None:
            try:
                async with turn:
                    await self._take_pulses(pulses_of(samples, self.jobs, intervals), sweep)
            except ToolError as error:
                failures[str(error)].append("up")

        try:
            await asyncio.gather(*map(in_turn, list(unread)))
            dialect = await asyncio.to_thread(Dialect.of, self.names, metadata, samples)
            targets, wants = await asyncio.to_thread(self._wants, dialect, sweep)
            await asyncio.gather(for_pushers(), *(for_inspector(*each, dialect, targets) for each in wants))
        finally:
            sweep.gaps += [f"{error} ({_listed(metrics)})" for error, metrics in failures.items()]

    async def _read(self, probe: Probe, interval: float, sweep: Sweep) -> None:
        seconds = _rate_range(interval, sweep.step)
        rows = await self._ranged(probe.expression(seconds), sweep)
        if len(rows) > MAX_ROWS:
            sweep.gaps.append(self._say(_TOO_MANY, kept=MAX_ROWS, count=len(rows), metric=probe.recipe.metric))
        source = self.prometheus.name
        sweep.probed.add(await asyncio.to_thread(read_rows, probe, seconds, rows[:MAX_ROWS], self.directory, source))

    def _wants(self, dialect: Dialect, sweep: Sweep) -> tuple[list[Target], list[tuple[str, list[Need]]]]:
        """Which targets to read, by the calls that the signals have shown; each inspector's technology and needs."""
        subject = self.directory.subject(self.symptom.labels)
        most = MAX_CHECKUP_TARGETS if self.symptom.is_checkup else MAX_TARGETS
        targets, too_far = nearest(self.directory.site, sweep.probed.calls, subject, self.prometheus.name, most)
        if too_far:
            sweep.gaps.append(self._left_out(_TOO_FAR, too_far))
        if not targets or not self.inspectors:
            return [], []
        asked = [(each.technology.name if each.technology else SERVICE, each.needs) for each in self.inspectors]
        wants = [(kind, needs) for kind, wanted in [*asked, (SERVICE, NEEDS)] if (needs := dialect.needs(wanted))]
        return targets, wants

    def _pace_of(self, technology: str, intervals: Mapping[str, float]) -> float:
        """That of its slowest job."""
        components = self.directory.site.of(technology)
        jobs = {target.job for component in components for target in component.targets} & intervals.keys()
        return max((intervals[job] for job in jobs or intervals), default=USUAL_INTERVAL)

    async def _meet(
        self, needs: list[Need], dialect: Dialect, targets: list[Target], interval: float, sweep: Sweep
    ) -> None:
        seconds = _rate_range(interval, sweep.step)

        async def ask(some: Sequence[Target]) -> list[Series]:
            mine = ",".join([*dialect.matchers(some), *place_of(self.labels)])
            return await self._ranged(query_for(needs, mine, seconds), sweep)

        # Targets may share an instance, or have none, and so be in two parts.
        rows = list({frozenset(row.labels.items()): row for row in await in_parts(targets, ask)}.values())
        if len(rows) > MAX_NEEDED_ROWS:
            sweep.gaps.append(self._say(_TOO_MANY, kept=MAX_NEEDED_ROWS, count=len(rows), metric=needs[0].name))
        found = readings_in(rows[:MAX_NEEDED_ROWS], needs, seconds, self.directory, self.prometheus.name)
        sweep.needed += await asyncio.to_thread(list, found)

    async def _take_pulses(self, groups: Sequence[Sequence[Pulse]], sweep: Sweep) -> None:
        if not self.inspectors:
            return
        if skipped := [pulse.job for group in groups[MAX_PULSES:] for pulse in group]:
            sweep.gaps.append(self._left_out(_SKIPPED, [selector({"job": job}, metric="up") for job in skipped]))
        window, step, here = sweep.window, sweep.step, place_of(self.labels)

        async def hear(group: Sequence[Pulse]) -> list[Series]:
            return await self._ranged(group[0].query(step, [pulse.job for pulse in group], here), sweep)

        ups: dict[Pulse, list[Point]] = {}
        for group in groups[:MAX_PULSES]:
            heard = {job_of(row.labels): row.points for row in await in_parts(group, hear)}
            ups |= {each: up for each in group if (up := each.as_up(heard.get(each.job, []), window, step))}
        if since := fell_silent_together(ups, step):
            sweep.gaps.append(self._say(_ALL_SILENT, time=stamp(datetime.fromtimestamp(since, UTC))))
            return
        for pulse, up in ups.items():
            query = f"max({pulse.query(step, [pulse.job], here)}) or vector(0)"
            labels = {"job": pulse.job, "instance": pulse.job}
            sweep.needed.append(Reading(self.jobs[pulse.job], "up", labels, up, "", query, self.prometheus.name))

    async def _metadata(self) -> Metadata:
        with suppress(ToolError):  # not every server keeps metadata, and names say enough
            return await self.prometheus.metadata()
        return {}

    async def _fit_window(self, sweep: Sweep, samples: Sequence[Series], timed: dict[str, float]) -> dict[str, float]:
        """Set the window and step by how often samples come and how far back they go. Returns each job's interval."""
        paces = {job: sample.labels["__name__"] for job, sample in pacers(samples).items()}
        pacer = "up" if "up" in paces.values() else statistics.mode(sorted(paces.values()))
        interval = _usual(timed[job] for job in timed if paces.get(job) == pacer)
        after = max(interval, min(POINTS_AFTER * interval, MAX_SECONDS_AFTER))
        end = min(self.symptom.until or self.at + timedelta(seconds=after), datetime.now(UTC))
        window = Window(end - max(timedelta(seconds=POINTS * interval), end - sweep.window.start), end)

        # A young server has little history, and deserves all the finer a look at it.
        coarse = math.ceil(window.length.total_seconds() / POINTS)
        history = await self.prometheus.query_range(
            f"count({selector({}, metric=pacer)})", window, coarse, timeout=MAX_SECONDS
        )
        first = min((series.points[0][0] - coarse for series in history.series), default=0)
        length = end.timestamp() - max(first, window.start.timestamp())
        sweep.step = max(interval, math.ceil(length / POINTS))
        sweep.window = Window(end - timedelta(seconds=length // sweep.step * sweep.step), end)
        # A job with no `up` pushes its metrics, at a pace of its own.
        pushed = _usual(timed[job] for job in timed if paces.get(job) != "up")
        return {job: timed.get(job, interval if metric == "up" else pushed) for job, metric in paces.items()}

    async def _ranged(self, query: str, sweep: Sweep) -> list[Series]:
        answer = await self.prometheus.query_range(query, sweep.window, sweep.step, timeout=MAX_SECONDS)
        return self._heeded(answer, sweep)

    def _heeded(self, answer: Answer, sweep: Sweep) -> list[Series]:
        sweep.gaps += [f"{self.prometheus.name}: {clip(warning, 200)}" for warning in answer.warnings]
        return answer.series

    def _left_out(self, phrase: Phrase, metrics: Sequence[str]) -> str:
        return self._say(phrase, count=len(set(metrics)), names=_listed(metrics))

    def _say(self, phrase: Phrase, **values: object) -> str:
        return phrase(self.language, source=self.prometheus.name, seconds=MAX_SECONDS, **values)


def _usual(intervals: Iterable[float]) -> float:
    return statistics.median_low(list(intervals) or [USUAL_INTERVAL])


def _rate_range(interval: float, step: float) -> float:
    return max(INTERVALS_PER_RATE * interval, step + interval)


def _listed(metrics: Sequence[str]) -> str:
    return clip(", ".join(dict.fromkeys(metrics)), 150)
