"""Reads the services' signals and the inspectors' needs from one Prometheus. Of a big site, only near the alert."""

import asyncio
import math
import statistics
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property

from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.inspect.inspector import Inspector
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.map.sitemap import ENDPOINT, SERVICE
from tools.diagnosis.observations import Observations, Signal
from tools.diagnosis.observe.asking import MAX_SECONDS, SILENT, SKIPPED, USUAL_INTERVAL, Asking, Sweep, listed
from tools.diagnosis.observe.catalogue import Recipe, may_be_native, native_recipes, recipes_for
from tools.diagnosis.observe.enquiry import Enquiry
from tools.diagnosis.observe.layout import Layout
from tools.diagnosis.observe.need_reader import MAX_CHECKUP_TARGETS, MAX_TARGETS, NeedReader
from tools.diagnosis.observe.needs import Dialect
from tools.diagnosis.observe.opentelemetry import Metadata
from tools.diagnosis.observe.prober import Prober
from tools.diagnosis.observe.pushed import pacers
from tools.diagnosis.observe.samples import Sampled, Sampler
from tools.diagnosis.observe.survey import Survey, askable, within
from tools.diagnosis.observe.walk import OF_EACH_SORT, WHOLE_SITE, Walk
from tools.diagnosis.observe.walker import WITH_TRAFFIC, Walker
from tools.diagnosis.types import Symptom
from tools.prometheus.client import Prometheus, Series
from tools.prometheus.promql import selector
from tools.window import Window, stamp

MAX_NAMES = 5000
SECONDS_TO_GO_ON = 5
POINTS = 90  # enough for a baseline and an onset, and cheap for the server
LEADS_SEEN = 3  # the fault may fill a third of the window; the rest shows what is normal
POINTS_AFTER, MAX_SECONDS_AFTER = 24, 120  # later than this, it may be people's remedies that we measure

_TOO_SLOW = Phrase(
    "{source}: {count} metrics not read within {seconds} s: {names}",
    "{source}：{count} 个指标未能在 {seconds} 秒内读取：{names}",
)
_NOTHING = Phrase("{source}: no metrics of services at {time}", "{source}：{time} 没有任何服务指标")


@dataclass
class Sweeper:
    prometheus: Prometheus
    survey: Survey
    enquiry: Enquiry
    inspectors: Sequence[Inspector]
    symptom: Symptom
    question: Observations  # only its times, and the alert's component
    sampled: Sampled = field(default_factory=Sampled)  # by an earlier sweep; this one adds to it
    _prober: Prober | None = None
    _walker: Walker | None = None  # of a big site, once it has walked from the alert
    _dialect: Dialect | None = None

    @property
    def at(self) -> datetime:
        return self.symptom.until or self.symptom.at

    @property
    def lead(self) -> timedelta:
        return timedelta(seconds=self.question.lead)

    @property
    def directory(self) -> Directory:
        return self.enquiry.directory

    @cached_property
    def labels(self) -> dict[str, str]:
        return askable(self.symptom.labels, self.survey.names)

    @cached_property
    def jobs(self) -> dict[str, str]:
        """Those on the map, each with its component; the nearest first."""
        site, source = self.directory.site, self.prometheus.name
        names = self.enquiry.nearness.nearest_first(site.components)
        targets = [(t.job, name) for name in names for t in site.components[name].targets if t.source == source]
        return dict(targets) | dict(reversed(targets))

    @cached_property
    def asking(self) -> Asking:
        sweep = Sweep(Window(self.symptom.at - LEADS_SEEN * self.lead, self.at))
        return Asking(self.prometheus, sweep, self.enquiry.context.language)

    async def run(self) -> Sweep:
        """Whatever could be read. All that could not is named in `gaps`."""
        asking, sweep = self.asking, self.asking.sweep
        try:
            async with asyncio.timeout(MAX_SECONDS):
                await self._sweep()
        except ToolError as error:
            sweep.gaps.append(str(error))
        except TimeoutError:
            names = [probe.recipe.metric for probe in self._prober.under_way] if self._prober else []
            asking.left_out(_TOO_SLOW if names else SILENT, names)
            sweep.unread |= {*self._scraped(), *(each.service for each in sweep.probed.signals)}
        self._tell_failures()
        sweep.probed.signals = _in_order(sweep.probed.signals)
        return sweep

    async def go_on(self, calls: Iterable[Call]) -> Sweep:
        """Down the calls that other sources have shown since `run`. Returns only what that adds."""
        sweep, probed = self.asking.sweep, self.asking.sweep.probed
        signals, changes, readings, gaps = len(probed.signals), len(probed.changes), len(sweep.needed), len(sweep.gaps)
        if self._walker:
            await self._walk_on(self._walker, calls)
        more = replace(probed, signals=_in_order(probed.signals[signals:]), changes=probed.changes[changes:])
        had = {(each.need, frozenset(each.labels.items())) for each in sweep.needed[:readings]}
        needed = [each for each in sweep.needed[readings:] if (each.need, frozenset(each.labels.items())) not in had]
        return Sweep(sweep.window, sweep.step, more, needed, sweep.gaps[gaps:])

    async def _walk_on(self, walker: Walker, calls: Iterable[Call]) -> None:
        sweep, walk, first = self.asking.sweep, walker.walk, len(walker.walk.read)
        passed_over = sweep.unread.difference(walk.read)
        sweep.unread -= passed_over  # so that what a limit cuts from here on stays in it
        try:
            async with asyncio.timeout(SECONDS_TO_GO_ON):
                await walker.along(calls)
                await self._meet_needs(walker.prober.layout, walk.read[first:])
            passed_over.difference_update(walk.read)
        except TimeoutError:
            self.asking.say(SILENT, seconds=SECONDS_TO_GO_ON)
        finally:
            sweep.unread |= passed_over
        self._tell_failures()

    def _tell_failures(self) -> None:
        self.asking.sweep.gaps += [f"{error} ({listed(names)})" for error, names in self.asking.failures.items()]
        self.asking.failures.clear()

    async def _sweep(self) -> None:
        asking, sweep, directory = self.asking, self.asking.sweep, self.directory
        metadata = await self._metadata()
        sampler, recipes = await self._sample(metadata)
        if not (samples := within(self.labels, self.sampled.series)):
            asking.say(_NOTHING, time=stamp(self.at))
            return
        layout = await asyncio.to_thread(Layout, samples, directory)
        everybody = layout.components | self._scraped()
        is_big = len(everybody) > WHOLE_SITE and not self.symptom.is_checkup
        self.sampled.intervals = self.sampled.intervals | await sampler.intervals(samples, self.jobs)
        await self._fit_window(samples)
        prober = self._prober = Prober(asking, recipes, layout, directory, self.enquiry.nearness, self.labels)
        if is_big and self.enquiry.for_map:
            sweep.probed = await prober.glance(WITH_TRAFFIC, self._glanced)
            return
        walk = Walk(directory.site, sweep.probed, replace(self.question, step=sweep.step))
        walker = Walker(walk, prober, everybody, self._glanced)
        await (walker.from_the_alert(self._down()) if is_big else walker.over_the_whole_site())
        sweep.well, sweep.troubled = walk.well, walk.troubled
        sweep.unread |= everybody.difference(walk.read) if is_big else set(walker.open_ends)
        if self.inspectors:
            order = [*walk.trail(), *walk.read] if is_big else [*walk.trail(), *self._the_rest_of_the_site()]
            order = sorted(dict.fromkeys(order), key=sweep.well.difference([self.question.service]).__contains__)
            self._dialect = await asyncio.to_thread(Dialect.of, self.survey.names, metadata, samples)
            await self._meet_needs(layout, [name for name in order if not is_big or name in walk.read])
        self._walker = walker if is_big else None

    async def _meet_needs(self, layout: Layout, components: Sequence[str]) -> None:
        if self._dialect and components:
            most = MAX_CHECKUP_TARGETS if self.symptom.is_checkup else MAX_TARGETS
            reader = NeedReader(self.asking, self.directory, layout, self._dialect, self.labels, components, most)
            await reader.run(self.inspectors, self.jobs)

    @property
    def _glanced(self) -> Window:
        return Window(self.symptom.at - 2 * self.lead, self.at)

    def _scraped(self) -> set[str]:
        components = self.directory.site.components.values()
        return {each.name for each in components if any(t.source == self.prometheus.name for t in each.targets)}

    def _down(self) -> list[str]:
        """Those with a target that does not answer; the nearest first, and few, as some always are."""
        ups = (each for each in self.survey.signs if each.labels["__name__"] == "up" and not each.points[-1][1])
        names = {name for each in ups if (name := self.directory.target(each.labels))}
        return self.enquiry.nearness.nearest_first(sorted(names))[:OF_EACH_SORT]

    def _the_rest_of_the_site(self) -> list[str]:
        site, subject = self.directory.site, self.question.service
        near = Nearness.to(subject, site, calls=self.asking.sweep.probed.calls)
        return sorted(site.components, key=lambda n: (near.distance(n), site.components[n].technology == SERVICE, n))

    async def _sample(self, metadata: Metadata) -> tuple[Sampler, list[Recipe]]:
        names, directory, nearness = self.survey.names, self.directory, self.enquiry.nearness
        present = {each.technology for each in directory.site.components.values()}
        technologies = [each for each in directory.technologies if each.name in present | {ENDPOINT}]

        def choose() -> tuple[list[Recipe], list[str], list[str]]:
            recipes = recipes_for(names, metadata, technologies)
            wanted = nearness.by_name(dict.fromkeys(recipe.metric for recipe in recipes))
            return recipes, ["up", *wanted], nearness.by_name(filter(may_be_native, names))

        recipes, wanted, durations = await asyncio.to_thread(choose)
        if skipped := wanted[MAX_NAMES:]:
            self.asking.left_out(SKIPPED, skipped)
        sampler = Sampler(
            self.asking, self.at, wanted[:MAX_NAMES], durations[:MAX_NAMES], self.labels, directory.naming
        )
        await sampler.add_to(self.sampled, self.jobs, self.survey.instances)
        natives = {sample.labels["__name__"] for sample in self.sampled.series if sample.is_histogram}
        return sampler, recipes + native_recipes(natives, metadata, technologies)

    async def _metadata(self) -> Metadata:
        with suppress(ToolError):  # not every server keeps metadata, and names say enough
            return await self.prometheus.metadata()
        return {}

    async def _fit_window(self, samples: Sequence[Series]) -> None:
        """Set the window and step by how often samples come and how far back they go, and each job's interval."""
        sweep, timed = self.asking.sweep, self.sampled.intervals
        paces = {job: sample.labels["__name__"] for job, sample in pacers(samples).items()}
        pacer = "up" if "up" in paces.values() else statistics.mode(sorted(paces.values()))
        interval = _usual(timed[job] for job in timed if paces.get(job) == pacer)
        after = max(interval, min(POINTS_AFTER * interval, MAX_SECONDS_AFTER))
        end = min(self.symptom.until or self.at + timedelta(seconds=after), datetime.now(UTC))
        window = Window(end - max(timedelta(seconds=POINTS * interval), end - sweep.window.start), end)

        # A young server has little history, and deserves all the finer a look at it.
        length = end.timestamp() - await self._first_sample(pacer, window)
        sweep.step = max(interval, math.ceil(length / POINTS))
        sweep.window = Window(end - timedelta(seconds=length // sweep.step * sweep.step), end)
        # A job with no `up` pushes its metrics, at a pace of its own.
        pushed = _usual(timed[job] for job in timed if paces.get(job) != "up")
        self.asking.intervals = {job: timed.get(job, interval if m == "up" else pushed) for job, m in paces.items()}

    async def _first_sample(self, metric: str, window: Window) -> float:
        """Most servers have one at the window's start, which spares a look at all the rest."""
        start = window.start.timestamp()
        for points in (1, POINTS):
            step = math.ceil(window.length.total_seconds() / points)
            history = await self.asking.ranged(f"count({selector({}, metric=metric)})", window, step)
            first = min((series.points[0][0] for series in history), default=math.inf)
            if first <= start + 1:
                break
        return max(start, first - step) if history else start


def _in_order(signals: Iterable[Signal]) -> list[Signal]:
    """Whichever answer came first."""
    return sorted(signals, key=lambda each: (each.metric, each.kind, each.service, each.caller or ""))


def _usual(intervals: Iterable[float]) -> float:
    return statistics.median_low(list(intervals) or [USUAL_INTERVAL])
