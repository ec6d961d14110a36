"""Reads the signals of the whole site, or of a few of its components."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.result import ToolError
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.nearness import Nearness
from tools.diagnosis.observations import Signal
from tools.diagnosis.observe.asking import SKIPPED, TOO_MANY, USUAL_INTERVAL, Asking
from tools.diagnosis.observe.catalogue import Purpose, Recipe
from tools.diagnosis.observe.layout import Layout
from tools.diagnosis.observe.probe_results import ProbeResults, read_rows
from tools.diagnosis.observe.probes import Probe, plan
from tools.prometheus.client import Series, in_parts
from tools.prometheus.promql import PART, one_of, together
from tools.window import Window

MAX_PROBES = 1500  # at once
MAX_PROBES_EACH = 60  # for one component
MAX_REQUESTS = 38  # more probes than this share them
MAX_ROWS = 1000  # of one probe, after aggregation
GLANCE_STEPS = 3
OF_HEALTH: tuple[Purpose, ...] = ("errors", "latency")

_MESH_NAMESPACES = {
    "source_workload": "source_workload_namespace",
    "destination_service_name": "destination_service_namespace",
    "destination_workload": "destination_workload_namespace",
}


@dataclass
class Prober:
    asking: Asking
    recipes: Sequence[Recipe]
    layout: Layout
    directory: Directory
    nearness: Nearness
    alert: Mapping[str, str]
    under_way: list[Probe] = field(default_factory=list)
    _values: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # by label, and then by component

    async def everywhere(self) -> None:
        """In the alert's namespace, if it has one."""
        await self._read(await asyncio.to_thread(self._plan, self.layout.samples, self.alert, None))

    async def glance(self, purposes: Collection[Purpose], window: Window) -> ProbeResults:
        """As `everywhere`, but a few points of each signal, at a thirtieth of the cost."""
        probes = await asyncio.to_thread(self._plan, self.layout.samples, self.alert, purposes)
        return await self._read(probes, window)

    async def among(
        self,
        components: Sequence[str],
        purposes: Collection[Purpose],
        subject: str | None = None,
        with_calls: bool = True,
    ) -> None:
        """Their own signals and their calls; and the calls to the alert's component, if it is one of them."""
        by_home, probes = defaultdict(list), []
        for name in components:
            by_home[self.layout.home(name, self.alert.get("namespace"))].append(name)
        anywhere = {label: value for label, value in self.alert.items() if label != "namespace"}
        between = await asyncio.to_thread(self._plan, self.layout.between, anywhere, purposes)
        for home, names in by_home.items():
            alert = anywhere | ({"namespace": home} if home else {})
            own = await asyncio.to_thread(self._plan, self.layout.of(names), alert, purposes)
            probes += [await self._narrowed(each, names, home) for each in (*own, *between)]
            if subject and subject in names:
                clients = await asyncio.to_thread(self._plan, self.layout.shared(), anywhere, purposes)
                probes += [await self._narrowed(each, [subject], home, inbound=True) for each in (*between, *clients)]
        probes = [each for each in probes if each.among and (with_calls or not all(s.caller for s in each.shapes))]
        counted = {each.recipe.metric for each in probes if each.recipe.purpose == "errors"}  # which shows its calls
        await self._read(
            [each for each in probes if each.recipe.purpose != "calls" or each.recipe.metric not in counted]
        )

    def _plan(
        self, samples: Sequence[Series], alert: Mapping[str, str], purposes: Collection[Purpose] | None
    ) -> list[Probe]:
        recipes = [each for each in self.recipes if purposes is None or each.purpose in purposes]
        return plan(recipes, samples, alert, self.directory)

    async def _narrowed(self, probe: Probe, names: Sequence[str], home: str | None, inbound: bool = False) -> Probe:
        labels = [s.owner if inbound else s.caller or s.owner for s in probe.shapes if s.caller or not inbound]
        among = []
        for label in dict.fromkeys(labels):
            values = await self._values_of(label)
            if theirs := [value for name in names for value in values.get(name, ())]:
                at_home = [one_of(_MESH_NAMESPACES[label], ["", home])] if home and label in _MESH_NAMESPACES else []
                among.append((one_of(label, theirs), *at_home))
        return replace(probe, among=tuple(among), owners=frozenset(names) & probe.owners or frozenset(names))

    async def _values_of(self, label: str) -> dict[str, list[str]]:
        """The server has these in its index, and reads no sample for them."""

        def by_component(values: Sequence[str]) -> dict[str, list[str]]:
            found = defaultdict(list)
            for value in values:
                found[self.directory.by_label(label, value)].append(value)
            return found

        if label not in self._values:
            values = await self.asking.prometheus.label_values(label, self.asking.sweep.window)
            self._values[label] = await asyncio.to_thread(by_component, values)
        return self._values[label]

    async def _read(self, probes: Sequence[Probe], glanced: Window | None = None) -> ProbeResults:
        """What is read goes into the sweep at once, so that running out of time does not lose it; a glance does not."""
        probes, found = self._within_limits(probes), ProbeResults() if glanced else self.asking.sweep.probed
        step = max(1, glanced.length.total_seconds() // GLANCE_STEPS) if glanced else None
        self.under_way = list(probes)

        async def ask(some: Sequence[Probe]) -> list[Series]:
            queries = [each.expression(self._range_of(each)) for each in some]
            rows = await self.asking.ranged(together(queries), glanced, step)
            found.add(await asyncio.to_thread(self._understood, some, rows, bool(glanced)))
            return []

        async def request(some: Sequence[Probe]) -> None:
            try:
                await in_parts(some, ask)
            except ToolError as error:
                self.asking.failed(error, [each.recipe.metric for each in some])
                self.lose(some)
            self.under_way = [each for each in self.under_way if not any(each is done for done in some)]

        await asyncio.gather(*(request(probes[first::MAX_REQUESTS]) for first in range(min(len(probes), MAX_REQUESTS))))
        return found

    def lose(self, probes: Sequence[Probe]) -> None:
        self.asking.sweep.unread.update(*(each.owners for each in probes if each.recipe.purpose in OF_HEALTH))

    def _within_limits(self, probes: Sequence[Probe]) -> list[Probe]:
        """They come the most useful first. Each component has its share, and then the furthest go without."""
        had: Counter[str] = Counter()
        kept: list[Probe] = []
        skipped: list[Probe] = []
        for probe in probes:
            has_room = any(had[name] < MAX_PROBES_EACH for name in probe.owners)
            (kept if has_room else skipped).append(probe)
            had.update(probe.owners)
        kept.sort(key=lambda probe: min(map(self.nearness.distance, probe.owners)))
        if skipped := skipped + kept[MAX_PROBES:]:
            self.asking.left_out(SKIPPED, [each.recipe.metric for each in skipped])
            self.lose(skipped)
        return kept[:MAX_PROBES]

    def _range_of(self, probe: Probe) -> float:
        return self.asking.rate_range(max(self.asking.intervals.get(job, USUAL_INTERVAL) for job in probe.jobs))

    def _understood(self, probes: Sequence[Probe], rows: Sequence[Series], is_glance: bool) -> ProbeResults:
        by_probe, found = defaultdict(list), ProbeResults()
        for row in rows:
            by_probe[int(row.labels.pop(PART))].append(row)
        for place, its in sorted(by_probe.items()):
            probe = probes[place]
            part = read_rows(probe, self._range_of(probe), its, self.directory, self.asking.prometheus.name)
            if len(signals := part.signals) > MAX_ROWS and not is_glance:
                signals.sort(key=lambda each: (_is_steady(each), self.nearness.distance(each.caller or each.service)))
                self.asking.say(TOO_MANY, kept=MAX_ROWS, count=len(signals), metric=probe.recipe.metric)
                self.asking.sweep.unread.update(each.service for each in signals[MAX_ROWS:] if not _is_steady(each))
                del signals[MAX_ROWS:]
            found.add(part)
        return found


def _is_steady(signal: Signal) -> bool:
    values = [value for _, value in signal.points]
    return max(values) <= 1.5 * min(values)
