"""All that was seen of one component, arranged for an inspector's questions."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import gt
from typing import Any

from engine.language import Phrase
from tools.change import Change
from tools.database.activity import Activity
from tools.diagnosis import trends
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.health import Health, health_of
from tools.diagnosis.kinds import Topic
from tools.diagnosis.map.sitemap import Component
from tools.diagnosis.map.technology import Technology
from tools.diagnosis.observations import Complaint, Measure, Observations, Reading, Signal
from tools.diagnosis.proofs import logged
from tools.diagnosis.topics import topic_of
from tools.diagnosis.trends import Burst, Spell
from tools.diagnosis.words import Words, say
from tools.logs.record import Level
from tools.traces.calls import TracedCall

IDLE = 0.1  # of its usual work

_NAMED = Phrase("{name} ({title})", "{name}（{title}）")


@dataclass
class Look:
    site: "Site"
    component: Component
    readings: dict[str, list[Reading]] = field(default_factory=lambda: defaultdict(list))  # by need
    signals: list[Signal] = field(default_factory=list)  # its own, and its callers' views of it
    log: list[Complaint] = field(default_factory=list)
    mentions: list[Complaint] = field(default_factory=list)  # its callers' lines about it
    changes: list[Change] = field(default_factory=list)
    activity: Activity | None = None
    traces: list[TracedCall] = field(default_factory=list)  # of the requests that it served

    @property
    def seen(self) -> Observations:
        return self.site.seen

    @property
    def name(self) -> str:
        return self.component.name

    @property
    def technology(self) -> Technology | None:
        return self.site.technologies.get(self.component.technology)

    @property
    def title(self) -> Words:
        """What to call it in a sentence: `Redis`, `sessions (Redis)`, `shop`."""
        name, known = self.name, self.technology
        if known and known.names and name.casefold() in known.title.casefold():
            name = known.title
        elif known and known.names and not re.search(known.names, name, re.IGNORECASE):
            return say(_NAMED, name=name, title=known.title)
        return Words(name, name)

    @cached_property
    def health(self) -> Health:
        return health_of([signal for signal in self.signals if not signal.caller], self.seen)

    @property
    def times_its_calls(self) -> bool:
        """Then the services that it calls are known."""
        return any(
            each.caller == self.name for name in self.site.graph.callees(self.name) for each in self.site[name].signals
        )

    def is_asked_about(self, topic: Topic) -> bool:
        """Whoever wrote the alert knows better than we do how much is too much."""
        return self.seen.service == self.name and self.site.topic == topic

    def own(self, measure: Measure) -> list[Signal]:
        return [signal for signal in self.signals if signal.kind == measure and not signal.caller]

    def spells(self, need: str, bad: Callable[[float], bool], least: int = 1) -> list[tuple[Reading, Spell]]:
        """The worst first."""
        found = [(r, s) for r in self.readings[need] if (s := trends.spell(r.points, bad, self.seen, least))]
        return sorted(found, key=lambda pair: -pair[1].last)

    def rises(self, need: str, *, times: float, by: float) -> list[tuple[Reading, Spell]]:
        found = [(r, s) for r in self.readings[need] if (s := trends.rise(r.points, self.seen, times=times, by=by))]
        return sorted(found, key=lambda pair: -pair[1].added)

    def beside(self, reading: Reading, need: str) -> Reading | None:
        """The series of another need that describes the same thing."""
        alike = (r for r in self.readings[need] if all(reading.labels.get(k, v) == v for k, v in r.labels.items()))
        return next(alike, None)

    def latest(self, need: str, beside: Reading | None = None) -> float | None:
        """The last value up to now, however old: a server in trouble stops reporting its limits."""
        reading = self.beside(beside, need) if beside else next(iter(self.readings[need]), None)
        known = [value for at, value in reading.points if at <= self.seen.now + self.seen.step] if reading else []
        return known[-1] if known else None

    def logs(self, pattern: str) -> Burst | None:
        """Such lines, if it is writing them now."""
        return trends.burst(matching(pattern, self.log), self.seen)

    def complaints(self, pattern: str) -> list[Burst]:
        """Such lines about it, from each that is writing them now: its callers first, and then itself."""
        by_writer = defaultdict(list)
        for complaint in matching(pattern, [*self.mentions, *self.log]):
            by_writer[complaint.service].append(complaint)
        return [burst for lines in by_writer.values() if (burst := trends.burst(lines, self.seen))]

    def from_callers(self, pattern: str) -> list[Burst]:
        return [each for each in self.complaints(pattern) if each.complaint.service != self.name]

    def idle(self) -> tuple[Signal, Spell] | None:
        """If its work has all but stopped."""
        for signal in self.own("traffic"):
            bar = IDLE * (trends.usual(signal.points, self.seen, quantile=0.7) or 0)
            if (spell := trends.spell(signal.points, partial(gt, bar), self.seen, least=2)) and spell.since:
                return signal, spell
        return None

    def fault(
        self,
        kind: str,
        summary: Words,
        *,
        since: float | None,
        proofs: Sequence[Proof] = (),
        lines: Sequence[Burst] = (),
        steps: Sequence[Words],
        **more: Any,
    ) -> Fault:
        """`lines` are quoted as proofs, date the fault if they came first, and tie their writers to it."""
        began = min(filter(None, (since, *(burst.since for burst in lines))), default=None)
        quoted = [logged(burst.complaint, burst.start) for burst in lines[:2]]
        victims = {burst.complaint.service for burst in lines} | set(more.pop("victims", ()))
        all_proofs = (*proofs, *quoted)
        return Fault(
            kind, self.name, summary, began, all_proofs, tuple(steps), victims=frozenset(victims - {self.name}), **more
        )


class Site:
    """Every component's `Look`."""

    def __init__(self, seen: Observations, technologies: Sequence[Technology]) -> None:
        self.seen = seen
        self.technologies = {each.name: each for each in technologies}
        self.graph = seen.map.graph()
        self.topic = topic_of(seen.condition.measure if seen.condition else None, seen.labels.get("alertname", ""))
        self._reach: dict[str, set[str]] = {}
        self._looks = {name: Look(self, component) for name, component in sorted(seen.map.components.items())}
        for reading in seen.readings:
            self[reading.component].readings[reading.need].append(reading)
        for signal in seen.signals:
            self[signal.service].signals.append(signal)
        for complaint in seen.complaints:
            self[complaint.service].log.append(complaint)
            if complaint.callee:
                self[complaint.callee].mentions.append(complaint)
        for change in sorted(seen.changes, key=lambda change: change.at):
            self[change.service].changes.append(change)
        for activity in seen.databases:
            self[activity.component].activity = activity
        for call in seen.traces:
            self[call.service].traces.append(call)

    def __getitem__(self, name: str) -> Look:
        if name not in self._looks:
            self._looks[name] = Look(self, Component(name))
        return self._looks[name]

    def __iter__(self) -> Iterator[Look]:
        return iter(list(self._looks.values()))

    @property
    def subject(self) -> Look:
        """The alert's. One that has none gets a component of which nothing is known."""
        return self[self.seen.service or ""]

    @cached_property
    def path(self) -> set[str]:
        """The alert's subject, and all that it is known to depend on."""
        return {self.subject.name, *self.graph.dependencies(self.subject.name)}

    def reach(self, name: str) -> set[str]:
        """Whose trouble could get to it: its callees, and theirs, but not through one whose requests go well."""
        if name not in self._reach:
            found = [name]
            for each in found:  # grows as it is walked
                found += (
                    self.graph.callees(each).difference(found) if each == name or not self[each].health.is_well else ()
                )
            self._reach[name] = set(found[1:])
        return self._reach[name]

    def of(self, *technologies: str) -> list[Look]:
        return [look for look in self if look.component.technology in technologies]


def matching(pattern: str, complaints: Sequence[Complaint]) -> list[Complaint]:
    search = re.compile(pattern, re.IGNORECASE).search
    return [each for each in complaints if search(each.example) or search(each.trace.rpartition("\n")[2])]


def errors_among(complaints: Sequence[Complaint]) -> list[Complaint]:
    return [each for each in complaints if each.level >= Level.ERROR]
