"""Takes what a diagnosis needs from log records as they stream past, in bounded memory."""

import re
import zlib
from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from engine.redact import redact
from engine.text import clip, one_line
from tools.diagnosis.map.addresses import addresses_in, without_tips
from tools.diagnosis.map.directory import Directory
from tools.diagnosis.map.routes import route_in
from tools.diagnosis.map.sitemap import SERVICE
from tools.diagnosis.observations import Complaint, Observations, Signal, Spells, Step
from tools.logs.record import Level, Record
from tools.logs.template import gist, template_of

MAX_SERVICES = 2000
MAX_COMPLAINTS_PER_SERVICE = 300  # so that one service's chatter cannot crowd out another's one error
MAX_COMPLAINTS = 10_000
MAX_ADDRESSES = 8  # that one template is told apart by
MAX_STEPS = 60_000
ROUTE_LINES = 300  # of each service are enough to show its common paths
EXAMPLE_LENGTH, TRACE_LENGTH = 500, 3000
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
class _Log:
    """What has been seen of one component."""

    name: str
    technology: str
    notices: re.Pattern[str] | None
    first: float
    last: float
    lines: int = 0
    aliases: set[str] = field(default_factory=set)
    routes: set[str] = field(default_factory=set)
    complaints: dict[tuple[str, str], tuple[Complaint, Record]] = field(default_factory=dict)  # each with its latest
    addresses: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by template
    durations: dict[int, tuple[float, int]] = field(default_factory=dict)


@dataclass
class LogWatch:
    directory: Directory
    notices: Mapping[str, str] = field(default_factory=dict)  # by technology: lines that tell, whatever their level
    ignored: Spells = field(default_factory=Spells)
    observed: Container[str] = ()  # the names on the map by now: a cluster adds its own, and then gives their logs
    _by_alias: dict[str, _Log] = field(default_factory=dict)
    _logs: dict[str, _Log] = field(default_factory=dict)
    _left_out: set[str] = field(default_factory=set)  # the templates of errors in the time that is ignored
    _complaint_count: int = 0
    _requests: dict[int, list[Step]] = field(default_factory=lambda: defaultdict(list))
    _openings: dict[str, str] = field(default_factory=dict)  # each with its redacted form, which is slow to make
    _step_count: int = 0
    _one_in: int = 1  # of the requests is followed

    def __call__(self, records: list[Record]) -> None:
        for record in records:
            at = record.time
            if at is not None and at in self.ignored:
                if record.level >= Level.ERROR and len(self._left_out) < MAX_COMPLAINTS:
                    self._left_out.add(template_of(record.message))
                continue
            if at is None or not (log := self._log_of(record.service, at)):
                continue
            log.first, log.last, log.lines = min(log.first, at), max(log.last, at), log.lines + 1
            head = record.message.partition("\n")[0]
            line = f"{head[:READ_LENGTH]} {head[READ_LENGTH:][-READ_LENGTH:]} {record.extra[:READ_LENGTH]}"
            # Of a database only the slow statements are logged, which say nothing of the rest.
            if log.technology not in ("postgresql", "mysql") and (took := _duration(line)) is not None:
                total, count = log.durations.get(int(at), (0, 0))
                log.durations[int(at)] = (total + took, count + 1)
            else:
                took = None
            if request := _REQUEST_ID.search(line):
                self._follow(request[1], record, log.name, at, took)
            if record.level >= Level.WARNING or (log.notices and log.notices.search(head, 0, 100)):
                self._count(record, log, at, in_request=bool(request))
            elif log.lines <= ROUTE_LINES and (route := route_in(head)):
                log.routes.add(route)

    def add_to(self, seen: Observations) -> dict[str, set[str]]:
        """Returns the routes that each component was seen to serve."""
        timed = {signal.service for signal in seen.signals if signal.kind == "latency" and not signal.caller}
        for name, log in sorted(self._logs.items()):
            seen.map.add(name, log.technology, *log.aliases)
            seen.log_spans[name] = (log.first, log.last)
            seen.complaints += [_quoted(*each) for each in log.complaints.values()]
            if log.durations and name not in timed:
                seen.signals.append(_latency(name, log.durations))
        for complaint in seen.complaints:
            complaint.came_before = complaint.template in self._left_out
        seen.requests = [sorted(steps, key=lambda step: step.at) for steps in self._requests.values()]
        return {name: log.routes for name, log in self._logs.items()}

    def _log_of(self, alias: str, at: float) -> _Log | None:
        if alias not in self._by_alias and len(self._by_alias) < MAX_SERVICES:
            is_new = alias in self.observed and alias not in self.directory.site.components
            name = alias if is_new else self.directory.of_log(alias)
            known = self.directory.technology_of(name) or self.directory.technology_called(alias)
            technology = known.name if known else SERVICE
            notices = "|".join(filter(None, (self.notices.get(SERVICE), self.notices.get(technology) if known else "")))
            fresh = _Log(name, technology, re.compile(notices, re.IGNORECASE) if notices else None, at, at)
            self._by_alias[alias] = self._logs.setdefault(name, fresh)
            self._by_alias[alias].aliases.add(alias)
        return self._by_alias.get(alias)

    def _count(self, record: Record, log: _Log, at: float, in_request: bool) -> None:
        """A template hides addresses, but a failure to reach one is not a failure to reach another."""
        template, address = template_of(record.message), ""
        if record.level >= Level.ERROR and len(known := log.addresses[template]) < MAX_ADDRESSES:
            address = str(next(addresses_in(" ".join(gist(record.message))[:EXAMPLE_LENGTH]), ""))
            known.add(address)
        if (template, address) not in log.complaints:
            if len(log.complaints) >= MAX_COMPLAINTS_PER_SERVICE or self._complaint_count >= MAX_COMPLAINTS:
                log.addresses.pop(template, None)
                return
            log.complaints[template, address] = Complaint(log.name, template, "", record.level, in_request), record
            self._complaint_count += 1
        complaint, latest = log.complaints[template, address]
        complaint.per_second[int(at)] += 1
        if at > (latest.time or 0):
            log.complaints[template, address] = complaint, record

    def _follow(self, request_id: str, record: Record, service: str, at: float, took: float | None) -> None:
        """Past the limit, whole requests are dropped, evenly over time, so that those kept are complete."""
        key = zlib.crc32(request_id.encode())
        if key % self._one_in or not request_id.strip("0-"):  # all zeros: outside any trace
            return
        if (words := _opening(record.message)) not in self._openings and len(self._openings) >= MAX_STEPS:
            self._openings.clear()
        if words not in self._openings:  # a secret that is cut into words can no longer be recognised
            self._openings[words] = _opening(redact(record.message[:4000]))
        opening = self._openings[words]
        self._requests[key].append(Step(at, service, opening, record.level >= Level.ERROR, took))
        self._step_count += 1
        if self._step_count > MAX_STEPS:
            self._one_in *= 2
            self._requests = defaultdict(list, {k: v for k, v in self._requests.items() if k % self._one_in == 0})
            self._step_count = sum(map(len, self._requests.values()))


def _opening(message: str) -> str:
    said = _IDS.sub("", message[:READ_LENGTH])
    return " ".join(_WORD.findall(_VALUES.split(said, maxsplit=1)[0])[:OPENING_WORDS])


def _quoted(complaint: Complaint, record: Record) -> Complaint:
    said = " | ".join(filter(None, gist(record.message)))
    complaint.example = clip(one_line(redact(_IDS.sub("", without_tips(said[:4000])))), EXAMPLE_LENGTH)
    # Some languages put the point of a trace first, and some last. The cut comes after redaction, to halve no secret.
    whole, half = redact(record.message), TRACE_LENGTH // 2
    complaint.trace = whole if len(whole) <= TRACE_LENGTH else f"{whole[:half]}\n…\n{whole[-half:]}"
    complaint.context = clip(redact(record.extra[:4000]), READ_LENGTH)
    return complaint


def _latency(service: str, seconds: Mapping[int, tuple[float, int]]) -> Signal:
    width = max(1, (max(seconds) - min(seconds)) // DURATION_POINTS)
    buckets = defaultdict(list)
    for second, sums in seconds.items():
        buckets[(second // width + 1) * width].append(sums)
    points = [(float(at), sum(t for t, _ in sums) / sum(n for _, n in sums)) for at, sums in sorted(buckets.items())]
    return Signal(service, "latency", DURATION_METRIC, "seconds", points)


def _duration(line: str) -> float | None:
    """Only where the line gives the unit: a guess would be wrong by a factor of a thousand."""
    found = _DURATION.search(line)
    unit = found and (found["unit"] or found["named"])
    return float(found["amount"]) * _SECONDS_IN[unit] if found and unit else None
