"""A plugin's inspector, in the diagnosis's own terms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import islice

from engine.language import Phrase
from engine.result import ToolError
from pulseagent import api
from pulseagent._inspectors import DeclaredInspector
from tools.diagnosis import trends
from tools.diagnosis.advice import advice
from tools.diagnosis.faults import Fault, Proof
from tools.diagnosis.inspect.inspector import Inspector, Need
from tools.diagnosis.kinds import KINDS
from tools.diagnosis.observations import Observations, Reading
from tools.diagnosis.proofs import measured
from tools.diagnosis.words import Words, amount, say
from tools.plugins.guard import Guard, plain

SECONDS = 2
MAX_FAULTS = 20
MAX_STEPS = 5
MAX_PROOFS = 4
MAX_LENGTH = 300

_STANDS = Phrase("{name}: {metric} is {value} ({labels})", "{name}：{metric} 为 {value}（{labels}）")


def inspector_of(declared: DeclaredInspector) -> Inspector:
    # Needs of one name are pooled, and these must stay apart from every other inspector's.
    needs = {name: Need(f"{name} [{declared.name}]", f"{name}{{$mine}}") for name in declared.gauges}
    needs |= {
        name: Need(f"{name} [{declared.name}]", f"rate({name}{{$mine}}[$span])", "per second")
        for name in declared.counters
    }
    inspection = _Inspection(declared, {need.name: metric for metric, need in needs.items()})
    return Inspector(inspection, needs=list(needs.values()), name=f"inspector {declared.name}")


@dataclass(frozen=True)
class _Given:
    metric: str
    series: api.Series
    reading: Reading


@dataclass
class _Inspection:
    declared: DeclaredInspector
    metrics: dict[str, str]  # by need
    guard: Guard = field(default_factory=lambda: Guard(most_stuck=1))

    def __call__(self, seen: Observations) -> list[Fault]:
        if not (given := self._given(seen)):
            return []
        faults, error = self.guard.collect(lambda: islice(self._faults(given, seen), MAX_FAULTS + 1), SECONDS)
        if error:
            raise error
        if len(faults) > MAX_FAULTS:
            raise ToolError(f"it gave more than {MAX_FAULTS} faults", "ERR_TOO_LARGE")
        return faults

    def _given(self, seen: Observations) -> dict[str, list[_Given]]:
        """By service, copies of the series that are still reported."""
        given = defaultdict(list)
        for reading in seen.readings:
            if reading.need in self.metrics and trends.current(reading.points, seen) is not None:
                points = tuple(point for point in reading.points if point[0] <= seen.now + seen.step)
                series = api.Series(dict(reading.labels), points)
                given[reading.component].append(_Given(self.metrics[reading.need], series, reading))
        return given

    def _faults(self, given: dict[str, list[_Given]], seen: Observations) -> Iterator[Fault]:
        opened = min(reading.points[0][0] for reading in seen.readings)
        rule = seen.condition.measure if seen.condition else ""
        for service, its in sorted(given.items()):
            metrics = {name: [each.series for each in its if each.metric == name] for name in self.metrics.values()}
            for fault in self.declared(service, metrics):
                yield _translated(_checked(fault, seen), service, its, rule, opened)


def _checked(fault: object, seen: Observations) -> api.Fault:
    if not isinstance(fault, api.Fault):
        raise ToolError(f"it gave a {type(fault).__name__}, and not a Fault")
    if fault.kind not in KINDS:
        [nearest] = get_close_matches(fault.kind, KINDS, n=1, cutoff=0)
        raise ToolError(f"there is no kind of fault {fault.kind}. The nearest is {nearest}")
    if not isinstance(fault.summary, str) or not fault.summary.strip():
        raise ToolError("a fault's summary must be a sentence")
    if fault.since is not None and not (
        isinstance(fault.since, int | float) and 0 < fault.since <= seen.now + seen.step
    ):
        raise ToolError("a fault's `since` must be a past time, in Unix seconds")
    return fault


def _translated(fault: api.Fault, service: str, given: Sequence[_Given], rule: str, opened: float) -> Fault:
    """`opened` is when the series begin: what was so by then has no known beginning."""
    cited = [each for series in fault.evidence[:MAX_PROOFS] for each in given if each.series is series]
    # A fault is taken to be what the alert is about if its first proof reads a metric of the rule.
    cited = sorted(cited or given, key=lambda each: each.metric not in rule)[:MAX_PROOFS]
    steps = [fault.steps] if isinstance(fault.steps, str) else fault.steps[:MAX_STEPS]
    return Fault(
        fault.kind,
        service,
        _words(fault.summary),
        fault.since if fault.since and fault.since > opened else None,
        tuple(map(_proof, cited)),
        tuple(map(_words, steps)) or advice(fault.kind, service),
        undated=fault.since is None,
    )


def _proof(given: _Given) -> Proof:
    reading = given.reading
    labels = ", ".join(f"{label}={value}" for label, value in sorted(reading.labels.items()) if label != "job")
    value = amount(given.series.last, reading.unit)
    text = say(_STANDS, name=reading.component, metric=given.metric, value=value, labels=plain(labels, 150))
    return measured(text, reading)


def _words(text: str) -> Words:
    line = plain(text, MAX_LENGTH)
    return Words(line, line)
