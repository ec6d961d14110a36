"""Takes what ranking needs from log records as they stream past, in bounded memory."""

import re
import sys
import zlib
from collections import defaultdict
from dataclasses import dataclass, field

from engine.redact import redact
from engine.text import clip, one_line
from tools.diagnosis.map.naming import Naming
from tools.diagnosis.observations import Complaint, Observations, Signal, Spells, Step
from tools.logs.record import Level, Record
from tools.logs.template import gist, template_of

MAX_SERVICES = 2000
MAX_COMPLAINTS_PER_SERVICE = 300  # so that one service's chatter cannot crowd out another's one error
MAX_COMPLAINTS = 10_000
MAX_STEPS = 60_000
EXAMPLE_LENGTH = 400
READ_LENGTH = 400  # of a line, at each end: ids and durations are in its head or its tail
OPENING_WORDS = 8
DURATION_POINTS = 90
DURATION_METRIC = "durations in its log"

_REQUEST_ID = re.compile(r"""(?:trace|request|req|correlation)[_.-]?id["']?[=:] ?["']?([\w-]{8,64})""", re.IGNORECASE)
_IDS = re.compile(r"""(?:trace|span|request|req|correlation)[_.-]?id["']?[=:] ?["']?[\w-]+""", re.IGNORECASE)
_VALUES = re.compile(r"[=:{]")  # a line's fixed words come first, and its values after one of these
_DURATION = re.compile(
    r"""\b(?:duration|latency|elapsed|took|(?:request|response)_time)_?(?P<named>ms|us|s|seconds)?
        ["']?[=:\ ]\ ?["']?(?P<amount>\d{1,9}(?:\.\d+)?)\ ?(?P<unit>ms|[uµ]s|s)?\b""",
    re.VERBOSE,
)
_SECONDS_IN = {"s": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6}
_WORD = re.compile(r"\b[^\W\d]{2,}\b")


@dataclass
class LogWatch:
    naming: Naming
    ignored: Spells = field(default_factory=Spells)
    _names: dict[str, str] = field(default_factory=dict)
    _spans: dict[str, tuple[float, float]] = field(default_factory=dict)
    _complaints: dict[str, dict[str, Complaint]] = field(default_factory=lambda: defaultdict(dict))
    _complaint_count: int = 0
    _durations: dict[str, dict[int, tuple[float, int]]] = field(default_factory=lambda: defaultdict(dict))
    _requests: dict[int, list[Step]] = field(default_factory=lambda: defaultdict(list))
    _step_count: int = 0
    _one_in: int = 1  # of the requests is followed

    def __call__(self, records: list[Record]) -> None:
        for record in records:
            if record.time is None or record.time in self.ignored or not (service := self._service(record.service)):
                continue
            first, last = self._spans.get(service, (record.time, record.time))
            self._spans[service] = (min(first, record.time), max(last, record.time))
            line = record.message.partition("\n")[0]
            line = f"{line[:READ_LENGTH]} {line[READ_LENGTH:][-READ_LENGTH:]} {record.extra[:READ_LENGTH]}"
            if (took := _duration(line)) is not None:
                total, count = self._durations[service].get(int(record.time), (0, 0))
                self._durations[service][int(record.time)] = (total + took, count + 1)
            if request := _REQUEST_ID.search(line):
                self._follow(request[1], record, service, record.time, took)
            if record.level >= Level.WARNING:
                self._count(record, service, record.time, in_request=bool(request))

    def add_to(self, observations: Observations) -> None:
        observations.log_spans = self._spans
        observations.complaints = [each for of_service in self._complaints.values() for each in of_service.values()]
        observations.requests = [sorted(steps, key=lambda step: step.at) for steps in self._requests.values()]
        timed = {signal.service for signal in observations.signals if signal.kind == "latency"}
        observations.signals += [self._latency(service) for service in sorted(self._durations.keys() - timed)]

    def _service(self, name: str) -> str | None:
        if name not in self._names and len(self._names) < MAX_SERVICES:
            self._names[name] = self.naming.canonical(name)
        return self._names.get(name)

    def _count(self, record: Record, service: str, at: float, in_request: bool) -> None:
        template, known = template_of(record.message), self._complaints[service]
        if template not in known:
            if len(known) >= MAX_COMPLAINTS_PER_SERVICE or self._complaint_count >= MAX_COMPLAINTS:
                return
            said = " | ".join(filter(None, gist(record.message)))
            example = one_line(redact(_IDS.sub("", said[:4000])))
            known[template] = Complaint(service, template, clip(example, EXAMPLE_LENGTH), record.level, in_request)
            self._complaint_count += 1
        known[template].per_second[int(at)] += 1

    def _follow(self, request_id: str, record: Record, service: str, at: float, took: float | None) -> None:
        """Past the limit, whole requests are dropped, evenly over time, so that those kept are complete."""
        key = zlib.crc32(request_id.encode())
        if key % self._one_in or not request_id.strip("0-"):  # all zeros: outside any trace
            return
        said = _IDS.sub("", record.message[:READ_LENGTH])
        opening = sys.intern(" ".join(_WORD.findall(_VALUES.split(said, maxsplit=1)[0])[:OPENING_WORDS]))
        self._requests[key].append(Step(at, service, opening, record.level >= Level.ERROR, took))
        self._step_count += 1
        if self._step_count > MAX_STEPS:
            self._one_in *= 2
            self._requests = defaultdict(list, {k: v for k, v in self._requests.items() if k % self._one_in == 0})
            self._step_count = sum(map(len, self._requests.values()))

    def _latency(self, service: str) -> Signal:
        seconds = self._durations[service]
        width = max(1, (max(seconds) - min(seconds)) // DURATION_POINTS)
        buckets = defaultdict(list)
        for second, sums in seconds.items():
            buckets[(second // width + 1) * width].append(sums)
        points = [
            (float(at), sum(t for t, _ in sums) / sum(n for _, n in sums)) for at, sums in sorted(buckets.items())
        ]
        return Signal(service, "latency", DURATION_METRIC, "seconds", points)


def _duration(line: str) -> float | None:
    """Only where the line gives the unit: a guess would be wrong by a factor of a thousand."""
    found = _DURATION.search(line)
    unit = found and (found["unit"] or found["named"])
    return float(found["amount"]) * _SECONDS_IN[unit] if found and unit else None
