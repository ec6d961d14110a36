"""Which components to read next: from the alert down the calls, for as long as they lead to trouble."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from tools.diagnosis.health import FAILING, SLOWER, SLOWER_BY, Health, health_of, worth_following
from tools.diagnosis.map.graph import Call
from tools.diagnosis.map.sitemap import ENDPOINT, MACHINE, SERVICE, SiteMap
from tools.diagnosis.observations import Observations, Signal
from tools.diagnosis.observe.probe_results import ProbeResults

WHOLE_SITE = 100  # components. A site with no more is read whole, which needs no calls to be known
RING = 24  # components that are read at once
MAX_RINGS = 10
MAX_COMPONENTS = 120
MAX_BYSTANDERS = 16
OF_EACH_SORT = 8  # of bystanders, where a site may have any number


@dataclass
class Walk:
    site: SiteMap
    found: ProbeResults  # grows as it goes
    question: Observations  # only its times, and the alert's component
    read: list[str] = field(default_factory=list)
    noticed: list[str] = field(default_factory=list)  # troubled, at a glance over the whole site; the worst first
    idle: list[str] = field(default_factory=list)  # at that glance; those that were the busiest first
    told: set[Call] = field(default_factory=set)  # calls that other sources have shown
    _health: dict[str, Health] = field(default_factory=dict)
    _judged: dict[str, int] = field(default_factory=dict)  # by so many signals

    def judge(self) -> None:
        """By its own signals and by its callers' views: a mesh may be all that measures it."""
        by_component = defaultdict(list)
        for signal in self.found.signals:
            by_component[signal.service].append(signal)
        for name, its in by_component.items():
            if len(its) != self._judged.get(name):
                self._health[name], self._judged[name] = health_of(its, self.question), len(its)

    @property
    def well(self) -> set[str]:
        return {name for name, health in self._health.items() if health.is_well}

    @property
    def troubled(self) -> set[str]:
        return {*(name for name, health in self._health.items() if health.suffers), *self.noticed}

    def trail(self) -> list[str]:
        """Where the alert's trouble may come from, the nearest first. It ends at what is still unread."""
        trail: list[str] = []
        beneath, read = self._beneath(), set(self.read)
        for start in filter(None, (self.question.service, *self.noticed)):
            place = len(trail)
            trail += [start] if start not in trail else []
            while place < len(trail):
                if (name := trail[place]) in read and (name == self.question.service or not self._of(name).is_well):
                    callees = {each: self._of(each) for each in beneath[name]}
                    trail += [each for each in worth_following(callees) if each not in trail]
                place += 1
        return trail

    def open_ends(self) -> list[str]:
        """Those on the trail that are unread. The troubled come first, and the worst of them."""
        ends, troubled = [name for name in self.trail() if name not in self.read], self.troubled
        return sorted(ends, key=lambda name: (name not in troubled, -self._harm(name)))

    def next_ring(self) -> list[str]:
        return self.open_ends()[: max(0, min(RING, MAX_COMPONENTS - len(self.read)))]

    def is_in_the_dark(self) -> bool:
        """Whether the calls cannot show where to go on: they are not measured, or lead to too many."""
        if not (self.question.service and self.begins_at_a_service):  # a store's or a machine's trouble is its users'
            return True
        if len(set(self.open_ends()) - self.troubled) > RING:
            return True
        known = self.found.in_mesh | {each.caller for each in self.found.signals} | self.well
        ends = (name for name in self.trail() if name in self.read and name not in known)
        return any(self._technology(name) == SERVICE for name in ends)

    @property
    def begins_at_a_service(self) -> bool:
        return self._technology(self.question.service or "") == SERVICE

    def callers(self) -> list[str]:
        """Of the alert's component. The most harmed first."""
        callers = (name for name, callees in self._beneath().items() if self.question.service in callees)
        return sorted(callers, key=lambda name: (-self._harm(name), name))

    def bystanders(self, down: Iterable[str]) -> list[str]:
        """They seem well, or no call leads to them. But a slight change, a consumer or a client may be to blame."""
        beneath, trail = self._beneath(), self.trail()
        passed_by = [each for name in reversed(trail) for each in sorted(beneath[name])]
        stores = (name for name in self.site.components if self._technology(name) not in (SERVICE, MACHINE, ENDPOINT))
        ranked = [*down, *self.idle[:OF_EACH_SORT], *self.callers(), *passed_by, *stores]
        return [name for name in dict.fromkeys(ranked) if name not in {*self.read, *trail}][:MAX_BYSTANDERS]

    def _beneath(self) -> dict[str, set[str]]:
        beneath = defaultdict(set, {name: set(callees) for name, callees in self.site.calls.items()})
        for upper, lower in (*self.found.calls, *self.found.placements, *self.told):
            beneath[upper].add(lower)
        for name, component in self.site.components.items():
            beneath[name] |= component.machines
        return beneath

    def _technology(self, name: str) -> str:
        return self.site.components[name].technology if name in self.site.components else SERVICE

    def _harm(self, name: str) -> float:
        return self._of(name).delay + self._of(name).failures

    def _of(self, name: str) -> Health:
        return self._health.get(name, Health())


def worse_at_a_glance(signals: Iterable[Signal]) -> list[str]:
    """From a few points of each signal, the first of which is from before the alert. The worst first."""
    growth: dict[str, float] = {}
    for signal in (each for each in signals if each.kind != "traffic"):
        values = [value for _, value in signal.points]
        before, now = min(values[:2]), max(values[-2:])
        if now >= max(SLOWER * before, before + (SLOWER_BY if signal.kind == "latency" else FAILING)):
            growth[signal.service] = max(growth.get(signal.service, 0), now - before)
    return sorted(growth, key=lambda name: (-growth[name], name))


def idle_at_a_glance(signals: Iterable[Signal]) -> list[str]:
    """A consumer that is stuck, or a server that its proxy has lost, neither fails nor slows. The busiest first."""
    lost: dict[str, float] = {}
    for signal in (each for each in signals if each.kind == "traffic" and not each.caller):
        before, now = max(value for _, value in signal.points[:2]), signal.points[-1][1]
        if now < before / 2:  # a rate may not yet show all of the drop
            lost[signal.service] = max(lost.get(signal.service, 0), before)
    return sorted(lost, key=lambda name: (-lost[name], name))
