"""Reads what the inspectors need, for the components nearest to the alert: one request for each inspector."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from engine.language import Phrase
from engine.result import ToolError
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.naming import job_of
from tools.diagnosis.map.sitemap import SERVICE, Target
from tools.diagnosis.observations import Reading
from tools.diagnosis.observe.asking import SKIPPED, TOO_MANY, USUAL_INTERVAL, Asking
from tools.diagnosis.observe.layout import FEW, Layout
from tools.diagnosis.observe.needs import Dialect, metrics_in, query_for, readings_in
from tools.diagnosis.observe.opentelemetry import NEEDS
from tools.diagnosis.observe.pushed import Pulse, fell_silent_together, pulses_of
from tools.diagnosis.observe.survey import place_of
from tools.prometheus.client import Point, Series, in_parts
from tools.prometheus.promql import selector
from tools.window import stamp

MAX_TARGETS, MAX_CHECKUP_TARGETS = 150, 1000
REPLICAS = 10  # of each component come before any more of one
MAX_NEEDS = 200  # of one inspector
MAX_ROWS = 3000  # of one inspector
MAX_PULSES = 8  # queries

_TOO_FAR = Phrase(
    "{source}: {count} components, the furthest from the alert, were not inspected: {names}",
    "{source}：离告警最远的 {count} 个组件未做检查：{names}",
)
_SOME_REPLICAS = Phrase(
    "{source}: only some replicas were inspected of {names}", "{source}：以下组件只检查了部分副本：{names}"
)
_ALL_SILENT = Phrase(
    "{source}: nothing has been pushed to it since {time}, so what carries the metrics may be down",
    "{source}：自 {time} 起未收到任何推送的指标，转发指标的组件可能已宕机",
)


@dataclass
class NeedReader:
    asking: Asking
    directory: Directory
    layout: Layout
    dialect: Dialect
    alert: Mapping[str, str]
    components: Sequence[str]  # the most telling first
    most_targets: int

    @cached_property
    def _rank(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.components)}

    async def run(self, inspectors: Sequence[Inspector], jobs: Mapping[str, str]) -> None:
        """`jobs` are those on the map, each with its component."""
        targets = self._targets()
        wants = await asyncio.to_thread(self._wants, inspectors) if targets else []
        await asyncio.gather(self._take_pulses(jobs), *(self._meet(*each, targets) for each in wants))

    def _targets(self) -> list[Target]:
        known, source = self.directory.site.components, self.asking.prometheus.name
        own = {
            name: [t for t in known[name].targets if t.source == source] for name in self.components if name in known
        }
        ranked = [(place // REPLICAS, name, each) for name, its in own.items() for place, each in enumerate(its)]
        ranked.sort(key=lambda each: each[0])
        kept, rest = ranked[: self.most_targets], ranked[self.most_targets :]
        inspected = {name for _, name, _ in kept}
        if too_far := [name for _, name, _ in rest if name not in inspected]:
            self.asking.left_out(_TOO_FAR, too_far)
        if partly := [name for _, name, _ in rest if name in inspected]:
            self.asking.left_out(_SOME_REPLICAS, partly)
        self.asking.sweep.unread.update(too_far, partly)
        return [target for *_, target in kept]

    def _wants(self, inspectors: Sequence[Inspector]) -> list[tuple[str, list[Need]]]:
        """Each inspector's technology and needs, less those for the private metrics of components that are not read."""
        asked = [(each.technology.name if each.technology else SERVICE, each.needs) for each in inspectors]
        wants = []
        for technology, wanted in [*asked, (SERVICE, NEEDS)]:
            ranks = {need: self._rank_of(need) for need in self.dialect.needs(wanted)}
            needs = sorted((need for need in ranks if ranks[need] < len(self.components)), key=ranks.__getitem__)
            if skipped := needs[MAX_NEEDS:]:
                self.asking.left_out(SKIPPED, [metric for need in skipped for metric in metrics_in(need)])
                self.asking.sweep.unread.update(*map(self._owners_of, skipped))
            wants += [(technology, needs[:MAX_NEEDS])] if needs else []
        return wants

    def _owners_of(self, need: Need) -> set[str]:
        sampled = (re.sub(r"_bucket$", "_count", metric) for metric in metrics_in(need))
        return set[str]().union(*map(self.layout.owners, sampled))

    def _rank_of(self, need: Need) -> int:
        if (
            not (owners := self._owners_of(need))
            or len(owners) > FEW
            or not owners <= self.directory.site.components.keys()
        ):
            return 0
        return min(self._rank.get(name, len(self.components)) for name in owners)

    async def _meet(self, technology: str, needs: list[Need], targets: list[Target]) -> None:
        asking, seconds = self.asking, self.asking.rate_range(self._pace_of(technology))

        async def for_needs(some_needs: Sequence[Need]) -> list[Series]:
            async def for_targets(some: Sequence[Target]) -> list[Series]:
                mine = ",".join([*self.dialect.matchers(some), *place_of(self.alert)])
                return await asking.ranged(query_for(some_needs, mine, seconds))

            # Targets may share an instance, or have none, and so be in two parts.
            rows = {frozenset(row.labels.items()): row for row in await in_parts(targets, for_targets)}.values()
            found = readings_in(list(rows), some_needs, seconds, self.directory, asking.prometheus.name)
            readings.extend(await asyncio.to_thread(list, found))
            return []

        readings: list[Reading] = []
        try:
            await in_parts(needs, for_needs)
        except ToolError as error:
            asking.failed(error, [need.name for need in needs])
        if len(readings) > MAX_ROWS:
            readings.sort(key=lambda each: self._rank.get(each.component, len(self.components)))
            asking.say(TOO_MANY, kept=MAX_ROWS, count=len(readings), metric=needs[0].name)
            asking.sweep.unread.update(each.component for each in readings[MAX_ROWS:])
        asking.sweep.needed += readings[:MAX_ROWS]

    def _pace_of(self, technology: str) -> float:
        """That of its slowest job."""
        intervals, components = self.asking.intervals, self.directory.site.of(technology)
        jobs = {target.job for component in components for target in component.targets} & intervals.keys()
        return max((intervals[job] for job in jobs or intervals), default=USUAL_INTERVAL)

    async def _take_pulses(self, jobs: Mapping[str, str]) -> None:
        near = {job: name for job, name in jobs.items() if name in self._rank}
        groups = pulses_of(self.layout.samples, near, self.asking.intervals)
        groups.sort(key=lambda group: min(self._rank[near[pulse.job]] for pulse in group))
        if skipped := [pulse.job for group in groups[MAX_PULSES:] for pulse in group]:
            self.asking.left_out(SKIPPED, [selector({"job": job}, metric="up") for job in skipped])
            self.asking.sweep.unread.update(near[job] for job in skipped)
        try:
            await self._hear(groups[:MAX_PULSES], near)
        except ToolError as error:
            self.asking.failed(error, ["up"])

    async def _hear(self, groups: Sequence[Sequence[Pulse]], jobs: Mapping[str, str]) -> None:
        asking, sweep, here = self.asking, self.asking.sweep, place_of(self.alert)

        async def hear(group: Sequence[Pulse]) -> list[Series]:
            return await asking.ranged(group[0].query(sweep.step, [pulse.job for pulse in group], here))

        ups: dict[Pulse, list[Point]] = {}
        for group in groups:
            heard = {job_of(row.labels): row.points for row in await in_parts(group, hear)}
            ups |= {each: up for each in group if (up := each.as_up(heard.get(each.job, []), sweep.window, sweep.step))}
        if since := fell_silent_together(ups, sweep.step):
            asking.say(_ALL_SILENT, time=stamp(datetime.fromtimestamp(since, UTC)))
            return
        for pulse, up in ups.items():
            query = f"max({pulse.query(sweep.step, [pulse.job], here)}) or vector(0)"
            labels = {"job": pulse.job, "instance": pulse.job}
            sweep.needed.append(Reading(jobs[pulse.job], "up", labels, up, "", query, asking.prometheus.name))
