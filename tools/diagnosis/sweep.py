"""Reads the signals of every service from one Prometheus, within a budget, since it may be suffering too."""

import asyncio
import math
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import pairwise

from engine.language import Language, Phrase
from engine.result import ToolError
from engine.text import clip
from tools.change import Change
from tools.diagnosis.catalogue import recipes_for
from tools.diagnosis.naming import Naming
from tools.diagnosis.observations import Call, Signal
from tools.diagnosis.probes import SCOPE_LABELS, Probe, plan
from tools.prometheus.client import Answer, Prometheus, Series
from tools.prometheus.promql import one_of, selector
from tools.window import Window, stamp

MAX_PROBES = 38  # with discovery and the alert's own queries, under 50 requests
MAX_PARALLEL = 4  # a fifth of what a default Prometheus runs at once
MAX_SECONDS = 15
MAX_NAMES = 1000
MAX_ROWS = 1000  # of one probe, after aggregation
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
_SILENT = Phrase("{source}: no answer within {seconds} s", "{source}：{seconds} 秒内没有响应")
_NOTHING = Phrase("{source}: no metrics of services at {time}", "{source}：{time} 没有任何服务指标")


@dataclass
class Sweep:
    window: Window
    step: float = USUAL_INTERVAL
    signals: list[Signal] = field(default_factory=list)
    calls: set[Call] = field(default_factory=set)
    machines: set[str] = field(default_factory=set)
    placements: set[tuple[str, str]] = field(default_factory=set)  # a service, and where it runs
    changes: list[Change] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)


@dataclass
class Sweeper:
    prometheus: Prometheus
    naming: Naming
    labels: Mapping[str, str]
    at: datetime
    lead: timedelta
    language: Language = "en"

    async def run(self) -> Sweep:
        """Whatever could be read. All that could not is named in `gaps`."""
        sweep = Sweep(Window(self.at - LEADS_SEEN * self.lead, self.at))
        unread: list[Probe] = []
        try:
            async with asyncio.timeout(MAX_SECONDS):
                await self._sweep(sweep, unread)
        except ToolError as error:
            sweep.gaps.append(str(error))
        except TimeoutError:
            names = [probe.recipe.metric for probe in unread]
            sweep.gaps.append(self._left_out(_TOO_SLOW, names) if names else self._say(_SILENT))
        sweep.signals.sort(key=lambda signal: (signal.metric, signal.kind))  # whichever answered first
        return sweep

    async def _sweep(self, sweep: Sweep, unread: list[Probe]) -> None:
        names, types = await asyncio.gather(self.prometheus.metric_names(sweep.window), self._types())
        recipes = await asyncio.to_thread(recipes_for, names, types)
        wanted = list(dict.fromkeys(recipe.metric for recipe in recipes))
        samples = await self._samples(wanted[:MAX_NAMES], sweep)
        samples += await self._native_samples(
            [r.metric for r in recipes if r.purpose == "latency" and r.form == "level"]
        )
        probes = await asyncio.to_thread(plan, recipes, samples, self.labels, self.naming)
        if not probes:
            sweep.gaps.append(self._say(_NOTHING, time=stamp(self.at)))
            return
        if skipped := [probe.recipe.metric for probe in probes[MAX_PROBES:]] + wanted[MAX_NAMES:]:
            sweep.gaps.append(self._left_out(_SKIPPED, skipped))
        intervals = await self._fit_window(sweep, samples, probes)
        unread += probes[:MAX_PROBES]
        turn = asyncio.Semaphore(MAX_PARALLEL)

        async def read(probe: Probe) -> None:
            interval = max(intervals.get(job, USUAL_INTERVAL) for job in probe.jobs)
            seconds = max(INTERVALS_PER_RATE * interval, sweep.step + interval)
            async with turn:
                try:
                    expression = probe.expression(seconds)
                    answer = await self.prometheus.query_range(
                        expression, sweep.window, sweep.step, timeout=MAX_SECONDS
                    )
                    self._take(probe, seconds, self._heeded(answer, sweep), sweep)
                except ToolError as error:
                    sweep.gaps.append(f"{error} ({probe.recipe.metric})")
            unread.remove(probe)

        await asyncio.gather(*map(read, list(unread)))

    async def _types(self) -> dict[str, str]:
        with suppress(ToolError):  # not every server keeps metadata, and names say enough
            return {name: about.get("type", "") for name, about in (await self.prometheus.metadata()).items()}
        return {}

    async def _samples(self, names: Sequence[str], sweep: Sweep) -> list[Series]:
        """One series of each metric from each job, to learn its labels."""
        if not names:
            return []
        query = f"topk by (__name__, {self._apart}) (1, {selector({}, one_of('__name__', names))})"
        return self._heeded(await self.prometheus.query(query, self.at, timeout=MAX_SECONDS), sweep)

    async def _native_samples(self, names: Sequence[str]) -> list[Series]:
        """`topk` does not keep native histograms, and `histogram_count` does not keep their names."""
        named = (
            f'label_replace({selector({}, one_of("__name__", names[:MAX_NAMES]))}, "metric", "$1", "__name__", "(.+)")'
        )
        query = f"topk by (metric, {self._apart}) (1, histogram_count({named}))"
        with suppress(ToolError):  # a server that lacks the function has no such histograms
            found = (await self.prometheus.query(query, self.at, timeout=MAX_SECONDS)).series if names else []
            return [Series(each.labels | {"__name__": each.labels["metric"]}, [], is_histogram=True) for each in found]
        return []

    @property
    def _apart(self) -> str:
        return ", ".join(["job", *(label for label in SCOPE_LABELS if label in self.labels)])

    async def _intervals(self, pacer: str, samples: Sequence[Series], jobs: set[str]) -> dict[str, float]:
        """The seconds between two samples of each job, from the raw samples of a few series."""
        paced = [s.labels for s in samples if s.labels["__name__"] == pacer and s.labels.get("job", "") in jobs]
        instances = [labels["instance"] for labels in paced[:MAX_JOBS_TIMED] if "instance" in labels]
        few = one_of("instance", instances) if instances else one_of("job", [paced[0].get("job", "")])
        raw = await self.prometheus.query(f"{selector({}, few, metric=pacer)}[20m]", self.at, timeout=MAX_SECONDS)
        gaps: dict[str, list[float]] = defaultdict(list)
        for series in raw.series[:MAX_ROWS]:
            gaps[series.labels.get("job", "")] += (b - a for (a, _), (b, _) in pairwise(series.points[-10:]))
        return {job: max(1, round(statistics.median_low(seconds))) for job, seconds in gaps.items() if seconds}

    async def _fit_window(self, sweep: Sweep, samples: Sequence[Series], probes: Sequence[Probe]) -> dict[str, float]:
        """Set the window and step by how often samples come and how far back they go. Returns each job's interval."""
        metrics = [probe.recipe.metric for probe in probes]
        pacer = "up" if "up" in metrics else metrics[0]
        jobs = {job for probe in probes for job in probe.jobs}
        intervals = await self._intervals(pacer, samples, jobs)
        interval = statistics.median_low(intervals.values()) if intervals else USUAL_INTERVAL
        after = max(interval, min(POINTS_AFTER * interval, MAX_SECONDS_AFTER))
        end = min(self.at + timedelta(seconds=after), datetime.now(UTC))
        window = Window(end - max(timedelta(seconds=POINTS * interval), end - sweep.window.start), end)

        # A young server has little history, and deserves all the finer a look at it.
        coarse = math.ceil(window.length.total_seconds() / POINTS)
        history = await self.prometheus.query_range(f"count({pacer})", window, coarse, timeout=MAX_SECONDS)
        first = min((series.points[0][0] - coarse for series in history.series), default=0)
        length = end.timestamp() - max(first, window.start.timestamp())
        sweep.step = max(interval, math.ceil(length / POINTS))
        sweep.window = Window(end - timedelta(seconds=length // sweep.step * sweep.step), end)
        return intervals if pacer == "up" else dict.fromkeys(jobs, interval)

    def _take(self, probe: Probe, seconds: float, rows: list[Series], sweep: Sweep) -> None:
        recipe = probe.recipe
        if len(rows) > MAX_ROWS:
            sweep.gaps.append(self._say(_TOO_MANY, kept=MAX_ROWS, count=len(rows), metric=recipe.metric))
        versions = defaultdict(list)
        for row in rows[:MAX_ROWS]:
            # A latency of zero means that there were no requests, not that they were quick.
            points = [(at, v) for at, v in row.points if 0 <= v < math.inf and (v or recipe.purpose != "latency")]
            if not (subject := probe.subject(row.labels, self.naming)) or not points:
                continue
            service, caller, detail = subject
            if caller:
                sweep.calls.add((caller, service))
            if recipe.of_machine:
                sweep.machines.add(service)
            match recipe.purpose:
                case "calls":
                    pass
                case "placement":
                    sweep.placements.add((service, self.naming.canonical(detail or "")))
                case "versions":
                    versions[service].append((points[0][0], detail))
                case "restarts":
                    # One restart shows for as long as it is within the range.
                    times = [b for (a, _), (b, _) in pairwise([(0, 0), *points]) if b - a > 1.5 * sweep.step]
                    sweep.changes += [Change(service, recipe.metric, _time(at), "restart") for at in times]
                case kind:
                    query = probe.expression(seconds, row.labels)
                    sweep.signals.append(
                        Signal(service, kind, recipe.metric, recipe.unit, points, caller, query, self.prometheus.name)
                    )
        for service, seen in versions.items():
            for (since, old), (at, new) in pairwise(sorted(seen)):
                if at > since:
                    sweep.changes.append(Change(service, f"{recipe.metric}: {old} → {new}", _time(at)))

    def _heeded(self, answer: Answer, sweep: Sweep) -> list[Series]:
        sweep.gaps += [f"{self.prometheus.name}: {clip(warning, 200)}" for warning in answer.warnings]
        return answer.series

    def _left_out(self, phrase: Phrase, metrics: Sequence[str]) -> str:
        names = list(dict.fromkeys(metrics))
        return self._say(phrase, count=len(names), names=clip(", ".join(names), 200))

    def _say(self, phrase: Phrase, **values: object) -> str:
        return phrase(self.language, source=self.prometheus.name, seconds=MAX_SECONDS, **values)


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)
