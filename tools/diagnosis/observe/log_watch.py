"""Takes what a diagnosis needs from log records as they stream past, in bounded memory.

It runs in workers, which have no map. So it goes by the names that the logs use, and `log_reading` says what they mean.
"""

import math
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from engine.redact import redact
from tools.diagnosis.map.addresses import addresses_in
from tools.diagnosis.map.routes import route_in
from tools.logs.record import Level, Record
from tools.logs.repeats import Repeats
from tools.logs.template import gist, template_of

MAX_SERVICES = 5000
# Errors and lesser lines, of the window and of the baseline, have a share each. So chatter crowds out no news.
MAX_KINDS_PER_SERVICE = 500
MAX_KINDS = 5000
MAX_ADDRESSES = 8  # that one template is told apart by
MAX_STEPS = 60_000
MAX_ROUTES = 100
ENOUGH_SEARCHED = 50  # lines of a template
EXAMPLE_LENGTH = 500
READ_LENGTH = 400  # of a line, at each end: ids and durations are in its head or its tail
NOTICE_LENGTH = 100
OPENING_WORDS = 8

IDS = re.compile(r"""(?:trace|span|request|req|correlation)[_.-]?id["']?[=:] ?["']?[\w-]+""", re.IGNORECASE)
_REQUEST_ID = re.compile(r"""(?:trace|request|req|correlation)[_.-]?id["']?[=:] ?["']?([\w-]{8,64})""", re.IGNORECASE)
_NUMBERED_REQUEST = re.compile(r"""(?:trace|request|req|correlation)[_.-]?id["']?[=:] ?["']?([\w-]*\d)""", re.I)
_UUID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_VALUES = re.compile(r"[=:{]")  # a line's fixed words come first, and its values after one of these
_AMOUNT = r"\d{1,9}(?:\.\d+)?"
_DURATION = re.compile(
    rf"""\b(?:duration|latency|elapsed|took|(?:request|response)_time)_?(?P<named>ms|us|s|seconds)?
        ["']?[=:\ ]\ ?["']?(?P<amount>{_AMOUNT})\ ?(?P<unit>ms|[uµ]s|s)?\b""",
    re.VERBOSE,
)
_SECONDS_IN = {"s": 1, "seconds": 1, "ms": 1e-3, "us": 1e-6, "µs": 1e-6}
_WORD = re.compile(r"\b[^\W\d]{2,}\b")
_NUMBER = re.compile(r"\d+")

# Of one line of a request: its id's hash, time, place, service, opening words, whether an error, and duration.
# A plain tuple crosses between processes several times quicker than a named one.
Sighting = tuple[int, float, int, str, str, bool, float | None]


class Kind(NamedTuple):
    """A template hides addresses, but a failure to reach one is not a failure to reach another."""

    template: str
    level: Level
    address: str = ""


@dataclass
class Count:
    latest: Record
    in_request: bool
    per_second: Counter[int]

    def merge(self, other: "Count") -> None:
        self.per_second.update(other.per_second)
        self.in_request |= other.in_request
        if (other.latest.time or 0) > (self.latest.time or 0):
            self.latest = other.latest


@dataclass
class ServiceLog:
    first: float = math.inf
    last: float = -math.inf
    routes: set[str] = field(default_factory=set)
    counts: dict[Kind, Count] = field(default_factory=dict)
    durations: dict[int, tuple[float, int]] = field(default_factory=dict)  # by second: their sum and number
    shares: Counter[tuple[bool, bool]] = field(default_factory=Counter)  # of the limit on kinds
    addresses: Counter[str] = field(default_factory=Counter)  # how many each template has

    def add_durations(self, durations: Iterable[tuple[int, tuple[float, int]]]) -> None:
        for second, (total, count) in durations:
            before = self.durations.get(second, (0, 0))
            self.durations[second] = (before[0] + total, before[1] + count)


@dataclass
class LogWatch:
    began: float = 0  # the window
    notices: str = ""  # a pattern for the lines that tell, whatever their level
    ignored: Sequence[tuple[float, float]] = ()
    near: frozenset[str] = frozenset()  # services that the others cannot crowd out
    skimming: bool = False
    one_in: int = 1  # of the requests is followed
    logs: dict[str, ServiceLog] = field(default_factory=dict)
    sightings: list[Sighting] = field(default_factory=list)
    left_out: set[str] = field(default_factory=set)  # the templates of errors in the time that is ignored
    cut: set[str] = field(default_factory=set)  # services of which a limit left something out
    _shares: Counter[tuple[bool, bool]] = field(default_factory=Counter)
    _searched: Counter[tuple[str, str]] = field(default_factory=Counter)

    def blank(self, skimming: bool = False) -> "LogWatch":
        return LogWatch(self.began, self.notices, self.ignored, self.near, skimming, self.one_in)

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            if (at := record.time) is None:
                continue
            if self.ignored and any(start <= at <= end for start, end in self.ignored):
                self._leave_out(record)
            elif log := self._log_of(record.service, at, at):
                self._add(record, log, at)
        self._thin()

    def add_repeats(self, repeats: Repeats) -> None:
        for span in self.ignored:
            if repeats.within(*span):
                self._leave_out(repeats.record)
            if not (rest := repeats.outside(*span)):
                return
            repeats = rest
        if (log := self._log_of(repeats.record.service, repeats.first, repeats.last)) and not self._add_all(
            repeats, log
        ):
            self.add(repeats.records())
        self._thin()

    def merge(self, other: "LogWatch") -> None:
        for name, theirs in other.logs.items():
            self.take(name, theirs)
        self.left_out |= other.left_out if len(self.left_out) < MAX_KINDS else set()
        self.cut |= other.cut if len(self.cut) < MAX_SERVICES else set()
        self.sightings += other.sightings
        if other.one_in != self.one_in:
            self._follow_one_in(max(self.one_in, other.one_in))
        self._thin()

    def take(self, name: str, theirs: ServiceLog) -> None:
        """Adds what was seen elsewhere, or under another name."""
        if log := self._log_of(name, theirs.first, theirs.last):
            log.routes = set(sorted(log.routes | theirs.routes)[:MAX_ROUTES])
            log.add_durations(theirs.durations.items())
            for kind, count in theirs.counts.items():
                self._count(name, log, kind, count)

    def requests(self) -> list[list[Sighting]]:
        """Each one's lines in order. Of lines with one time, a service's keep the order in which it wrote them."""
        turns = {name: turn for turn, name in enumerate(self.logs)}
        requests: dict[int, list[Sighting]] = {}
        known = (each for each in self.sightings if each[3] in turns)
        for sighting in sorted(known, key=lambda each: (each[1], turns[each[3]], each[2])):
            requests.setdefault(sighting[0], []).append(sighting)
        return list(requests.values())

    def _log_of(self, service: str, first: float, last: float) -> ServiceLog | None:
        if (log := self.logs.get(service)) is None:
            if len(self.logs) >= MAX_SERVICES and service not in self.near:
                self.cut |= {service} if len(self.cut) < MAX_SERVICES else set()
                return None
            log = self.logs[service] = ServiceLog()
        log.first, log.last = min(log.first, first), max(log.last, last)
        return log

    def _leave_out(self, record: Record) -> None:
        if record.level >= Level.ERROR and len(self.left_out) < MAX_KINDS:
            self.left_out.add(template_of(record.message))

    def _add(self, record: Record, log: ServiceLog, at: float) -> None:
        head, line = _head_and_line(record)
        request = _REQUEST_ID.search(line) if "id" in line.lower() else None
        if not self.skimming:
            if (took := _duration(line)) is not None:
                log.add_durations([(int(at), (took, 1))])
            if request and (key := zlib.crc32(request[1].encode())) % self.one_in == 0 and _is_an_id(request[1]):
                is_error = record.level >= Level.ERROR
                self.sightings.append((key, at, record.place, record.service, _opening(record), is_error, took))
        if record.level < Level.WARNING and self._is_dull(record, head):
            return
        if record.level >= Level.WARNING or is_notice(self.notices, head):
            kind = Kind(template_of(record.message), record.level, _address(record))
            self._count(record.service, log, kind, Count(record, bool(request), Counter([int(at)])))
        elif len(log.routes) < MAX_ROUTES and (route := route_in(head)):
            log.routes.add(route)

    def _is_dull(self, record: Record, head: str) -> bool:
        """Whether enough lines of its template have been searched for a notice and a route, which is slow."""
        if len(self._searched) >= MAX_KINDS:
            self._searched.clear()
        key = record.service, template_of(record.message)
        self._searched[key] += 1
        if self._searched[key] == ENOUGH_SEARCHED and (is_notice(self.notices, head) or self._hangs_on_a_number(head)):
            self._searched[key] = 0
        return self._searched[key] > ENOUGH_SEARCHED

    def _hangs_on_a_number(self, head: str) -> bool:
        return _numbers_decide(self.notices, _NUMBER.sub("0", head[:NOTICE_LENGTH]))

    def _add_all(self, repeats: Repeats, log: ServiceLog) -> bool:
        """As `_add` for each line, without parsing them. False, and nothing is added, if that cannot be done."""
        record = repeats.record
        head, line = _head_and_line(record)
        durations, ids = _durations_in(repeats, line), _ids_in(repeats, line)
        if durations is None or ids is None or (address := _common_address(repeats)) is None:
            return False
        if record.level < Level.WARNING and self._hangs_on_a_number(head):
            return False
        if not self.skimming:
            log.add_durations(_by_second(repeats.times, durations))
            self._follow_all(repeats, ids, durations)
        if record.level >= Level.WARNING or is_notice(self.notices, head):
            count = Count(repeats.record_of(repeats.last), any(map(_is_long, ids)), Counter(map(int, repeats.times)))
            self._count(record.service, log, Kind(template_of(record.message), record.level, address), count)
        elif len(log.routes) < MAX_ROUTES and (route := route_in(head)):
            log.routes.add(route)
        return True

    def _follow_all(self, repeats: Repeats, ids: list[str], durations: list[float]) -> None:
        record, one_in = repeats.record, self.one_in
        about = record.service, _opening(record) if ids else "", record.level >= Level.ERROR
        self.sightings += [
            (key, repeats.times[n], repeats.offset + repeats.places[n], *about, durations[n] if durations else None)
            for n, key in enumerate(map(zlib.crc32, map(str.encode, ids)))
            if key % one_in == 0 and _is_an_id(ids[n])
        ]

    def _count(self, service: str, log: ServiceLog, kind: Kind, count: Count) -> None:
        if kind not in log.counts and log.addresses[kind.template] >= MAX_ADDRESSES:
            kind = kind._replace(address="")
        if known := log.counts.get(kind):
            known.merge(count)
            return
        share = kind.level >= Level.ERROR, (count.latest.time or 0) >= self.began
        most = MAX_KINDS * (2 if service in self.near else 1)
        if log.shares[share] >= MAX_KINDS_PER_SERVICE or self._shares[share] >= most:
            self.cut.add(service)
            return
        log.counts[kind] = count
        log.addresses[kind.template] += bool(kind.address)
        log.shares[share] += 1
        self._shares[share] += 1

    def _thin(self) -> None:
        """Past the limit, whole requests are dropped, evenly over time, so that those kept are complete."""
        while len(self.sightings) > MAX_STEPS and self.one_in < 2**32:
            self._follow_one_in(2 * self.one_in)

    def _follow_one_in(self, one_in: int) -> None:
        self.one_in, self.sightings = one_in, [each for each in self.sightings if each[0] % one_in == 0]


def is_notice(notices: str, head: str) -> bool:
    return bool(notices and _compiled(notices).search(head, 0, NOTICE_LENGTH))


@lru_cache(maxsize=64)
def _compiled(notices: str) -> re.Pattern[str]:
    return re.compile(notices, re.IGNORECASE)


@lru_cache(maxsize=4096)
def _numbers_decide(notices: str, head: str) -> bool:
    """As in `got signal 9`."""
    return len({is_notice(notices, head.replace("0", digit)) for digit in "0123456789"}) > 1


def _head_and_line(record: Record) -> tuple[str, str]:
    head = record.message.partition("\n")[0]
    return head, f"{head[:READ_LENGTH]} {head[READ_LENGTH:][-READ_LENGTH:]} {record.extra[:READ_LENGTH]}"


def _is_long(request_id: str) -> bool:
    return len(request_id) >= 8


def _is_an_id(request_id: str) -> bool:
    return _is_long(request_id) and bool(request_id.strip("0-"))  # all zeros: outside any trace


def _opening(record: Record) -> str:
    words = _first_words(record.message)
    if (safe := _openings.get(words)) is None:
        if len(_openings) >= MAX_KINDS:
            _openings.clear()
        # A secret that is cut into words can no longer be recognised.
        safe = _openings[words] = _first_words(redact(record.message[:4000]))
    return safe


_openings: dict[str, str] = {}  # each with its redacted form, which is slow to make


def _first_words(message: str) -> str:
    said = _VALUES.split(IDS.sub("", message[:READ_LENGTH]), maxsplit=1)[0]
    return " ".join(_WORD.findall(_UUID.sub("", said))[:OPENING_WORDS])


def _address(record: Record) -> str:
    return _address_in(" ".join(gist(record.message))) if record.level >= Level.ERROR else ""


def _address_in(text: str) -> str:
    return str(next(addresses_in(text[:EXAMPLE_LENGTH]), ""))


def _common_address(repeats: Repeats) -> str | None:
    """The one that all the lines name, or "" if they name none. None if they may differ."""
    if repeats.record.level < Level.ERROR:
        return ""
    said = " ".join(gist(repeats.record.message))
    if not (address := _address_in(said)):
        return None if _address_in(_NUMBER.sub("80", said)) else ""
    is_a_name = address == _address_in(_NUMBER.sub("80", said)) == _address_in(_NUMBER.sub("81", said))
    return address if is_a_name or repeats.column(rf"(?<![\w.])({re.escape(address)})(?!\w)") else None


def _duration(line: str) -> float | None:
    """Only where the line gives the unit: a guess would be wrong by a factor of a thousand."""
    found = _DURATION.search(line)
    unit = found and (found["unit"] or found["named"])
    return float(found["amount"]) * _SECONDS_IN[unit] if found and unit else None


def _durations_in(repeats: Repeats, line: str) -> list[float] | None:
    """`line` is what the first says once it is parsed. None if they cannot be found in the lines as they stand."""
    said = _DURATION.search(line)
    if not said or not (unit := said["unit"] or said["named"]):
        return []
    found = _DURATION.search(repeats.lines[0])
    if not found or found["named"] != said["named"] or float(found["amount"]) != float(said["amount"]):
        return None
    before, after = found.string[found.start() : found.start("amount")], found.string[found.end("amount") : found.end()]
    amounts = repeats.column(rf"{re.escape(before)}({_AMOUNT}){re.escape(after)}")
    scale = _SECONDS_IN[unit]
    return [float(amount) * scale for amount in amounts] if amounts else None


def _ids_in(repeats: Repeats, line: str) -> list[str] | None:
    """As `_durations_in`. A number that is too short for an id in one line may be long enough in another."""
    pattern = _REQUEST_ID if _REQUEST_ID.search(line) else _NUMBERED_REQUEST
    if not (said := pattern.search(line)):
        return []
    if not (found := pattern.search(repeats.lines[0])) or found[1] != said[1]:
        return None
    return repeats.column(rf"{re.escape(found.string[found.start() : found.start(1)])}([\w-]{{1,64}})")


def _by_second(times: list[float], durations: list[float]) -> Iterable[tuple[int, tuple[float, int]]]:
    for second, some in groupby(zip(map(int, times), durations, strict=False), itemgetter(0)):
        amounts = list(map(itemgetter(1), some))
        yield second, (sum(amounts), len(amounts))
